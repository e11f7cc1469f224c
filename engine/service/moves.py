"""A move as a user asks for it, by name and with loose fields, made into the one that the rules take."""

import unicodedata
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy import Connection

from engine.battle.moves import UseMap
from engine.records import load, record
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Join
from engine.service import casting, maps, scenes
from engine.service.access import Caller, Member, Person
from engine.service.scenes import Scene
from engine.text import quoted

T = TypeVar("T")
Fields = Mapping[str, Any]


@record
class _Seating:
    side: int | None = None
    players: tuple[Person, ...] = ()
    npcs: str = ""


@record
class Played:
    scene: Scene
    private: bool  # it was made on a secret card
    by_gm: bool
    points_changed: bool


def play(conn: Connection, caller: Caller, scene_id: int, step: int, name: str, fields: Fields, rng: Random) -> Played:
    scene, member = scenes.visit(conn, caller, scene_id)
    move_type, view = named(scene, name), scene.view()
    # Rights come before reading the fields, whose refusals can suggest a GM's private NPCs and maps.
    view.permit(member.actor, move_type, step)
    resolve = _NEED_THE_CAMPAIGN.get(move_type)
    move = resolve(conn, member, fields) if resolve else read(move_type, fields)
    after = scenes.make_move(conn, scene, member, move, step, rng)
    decision = view.decision(move_type)
    return Played(after, bool(decision and decision.private), member.is_gm, after.table.points != scene.table.points)


def play_here(conn: Connection, caller: Caller, move: object, rng: Random) -> int:
    """Make a move in the channel's scene, and return the scene's id."""
    scene, member = scenes.visit(conn, caller, scenes.here(conn, caller))
    return scenes.make_move(conn, scene, member, move, None, rng).id


def named(scene: Scene, name: str) -> type:
    if name not in scene.rules.moves:
        raise Refusal("That control doesn't belong to this scene. /scene show brings the board back.")
    return scene.rules.moves[name]


def read(cls: type[T], fields: Fields) -> T:
    try:
        return load(cls, {name: _plain_digits(value) for name, value in fields.items()})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0]).replace("_", " ")
        if error["type"] == "missing":
            raise Refusal(f"Nothing was given for {quoted(name)}.") from None
        wanted = "a whole number" if error["type"].startswith("int") else "one of the choices offered"
        raise Refusal(f"{quoted(name.capitalize())} must be {wanted}, not {quoted(str(error['input']))}.") from None


def _plain_digits(value: object) -> object:
    """Some keyboards type full-width digits."""
    return unicodedata.normalize("NFKC", value) if isinstance(value, str) and value.strip().isdecimal() else value


def _join(conn: Connection, member: Member, fields: Fields) -> Join:
    return Join(read(_Seating, fields).side, casting.player(conn, member.campaign.id, member.caller.person))


def _add_seats(conn: Connection, gm: Member, fields: Fields) -> AddSeats:
    seating = read(_Seating, fields)
    players = (casting.player(conn, gm.campaign.id, person) for person in seating.players)
    personas = (*players, *casting.npcs(conn, gm, seating.npcs))
    if not personas:
        raise Refusal("Choose a player or name an NPC to add.")
    return AddSeats(seating.side, personas)


def _use_map(conn: Connection, gm: Member, fields: Fields) -> UseMap:
    if "kept" in fields:
        return UseMap(maps.find(conn, gm, fields["kept"]))
    battle_map = read(maps.TypedMap, fields).parse()
    return UseMap(maps.keep(conn, gm, battle_map) if fields.get("keep") else battle_map)


_NEED_THE_CAMPAIGN: Mapping[type, Callable[[Connection, Member, Fields], object]] = {
    Join: _join,
    AddSeats: _add_seats,
    UseMap: _use_map,
}
