"""The autopilot's moves: ordinary ones, each chosen and saved in one transaction so that none can be stale."""

from random import Random

from engine.armournaut.autopilot.book import Book, Unsolved
from engine.armournaut.autopilot.duel import Duel
from engine.kinds import PLAYERS
from engine.refusal import Refusal
from engine.scene.autopilot import Cue, actor_for, due
from engine.service import scenes, steps
from engine.service.scenes import Scene
from engine.store.transaction import Transaction

_MOVES_AT_ONCE = 6  # when it plays both sides, the board and other tables get their turn in between


def require_player(kind: str) -> None:
    if kind not in PLAYERS:
        raise Refusal(f"The autopilot doesn't play {kind}s.")


def is_due(scene: Scene) -> bool:
    return any(map(scene.table.is_flown, scene.table.cast)) and due(scene.view()) is not None


def play_on(tx: Transaction, scene_id: int, book: Book, rng: Random) -> Duel | None:
    """Make the moves that are due, and return what must be solved before it can go on, if anything."""
    scene = scenes.find(tx, scene_id)
    tx.changed.add(scene_id)  # even with no move to make, the caller must learn how it stands
    for _ in range(_MOVES_AT_ONCE):
        if scene is None or (awaited := due(scene.view())) is None:
            break
        seat, decision = awaited
        cue = Cue(scene.seat_view(seat), seat, decision, rng, book)
        try:
            move = PLAYERS[scene.rules.kind](cue)
        except Unsolved as missing:
            return missing.duel
        scene = steps.act(tx, scene, actor_for(scene.table, seat), move, cue.asked(move), rng)
    return None
