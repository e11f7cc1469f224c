"""The autopilot's moves: ordinary ones, each chosen and saved in one transaction so that none can be stale."""

from random import Random

from sqlalchemy import Connection

from engine.armournaut.autopilot import player
from engine.armournaut.autopilot.book import Book, Unsolved
from engine.armournaut.autopilot.duel import Duel
from engine.records import record
from engine.service import scenes
from engine.service.scenes import Scene

_MOVES_AT_ONCE = 6  # when it plays both sides, the board and other tables get their turn in between


@record
class Progress:
    scene: Scene
    points_changed: bool  # which the campaign's other boards show too
    unsolved: Duel | None  # what must be in the book before it can go on


def is_due(scene: Scene) -> bool:
    return bool(scene.table.on_autopilot) and player.due(scene.view()) is not None


def play_on(conn: Connection, scene_id: int, book: Book, rng: Random) -> Progress:
    """Make the moves that are due, as far as that needs no solving."""
    scene = scenes.fetch(conn, scene_id)
    points, unsolved = scene.table.points, None
    for _ in range(_MOVES_AT_ONCE):
        if (seat := player.due(scene.view())) is None:
            break
        try:
            move = player.choose(scene.seat_view(seat), seat, book, rng)
        except Unsolved as missing:
            unsolved = missing.duel
            break
        scene = scenes.act(conn, scene, player.actor_for(scene.table, seat), move, None, rng)
    return Progress(scene, scene.table.points != points, unsolved)
