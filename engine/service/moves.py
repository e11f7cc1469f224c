"""A move as a user asks for it, by name and with loose fields, made into the one that the rules take."""

from random import Random

from sqlalchemy import Connection

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.view import DecisionId
from engine.service import casting, contests, encounters, scenes
from engine.service.access import Caller
from engine.service.fields import Fields, Resolvers, read
from engine.service.scenes import Scene
from engine.store import deliveries

_RESOLVERS: Resolvers = {**casting.RESOLVERS, **contests.RESOLVERS, **encounters.RESOLVERS}


@record
class Played:
    scene: Scene
    private: bool  # it was made on a secret card
    by_gm: bool
    others_owed: bool  # it changed points or sheets, and other scenes must be redrawn


def play(
    conn: Connection, caller: Caller, scene_id: int, step: DecisionId, name: str, fields: Fields, rng: Random
) -> Played:
    scene, member = scenes.visit(conn, caller, scene_id)
    move_type, view = named(scene, name), scene.view()
    # Rights come before reading the fields, whose refusals can suggest a GM's private NPCs and maps.
    view.permit(member.actor, move_type, step)
    resolve = _RESOLVERS.get(move_type)
    move = resolve(conn, scene, member, fields) if resolve else read(move_type, fields)
    after = scenes.make_move(conn, scene, member, move, step, rng)
    decision = view.decision(move_type)
    others_owed = after.table != scene.table and bool(deliveries.owed(conn, scene.campaign.id).keys() - {scene_id})
    return Played(after, bool(decision and decision.private), member.is_gm, others_owed)


def play_here(conn: Connection, caller: Caller, move: object, rng: Random) -> int:
    """Make a move in the channel's scene, and return the scene's id."""
    scene, member = scenes.visit(conn, caller, scenes.here(conn, caller))
    return scenes.make_move(conn, scene, member, move, None, rng).id


def named(scene: Scene, name: str) -> type:
    if name not in scene.rules.moves:
        raise Refusal("That control doesn't belong to this scene.", Remedy.SHOW_BOARD)
    return scene.rules.moves[name]
