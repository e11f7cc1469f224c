"""Turning the people and NPCs that a user names into personas for seats."""

from functools import cache
from typing import Any

from rapidfuzz import fuzz
from sqlalchemy import RowMapping

from engine.records import load, record
from engine.refusal import Refusal
from engine.scene.game import Game
from engine.scene.moves import AddSeats, Begin, Join
from engine.scene.names import Name
from engine.scene.table import Persona
from engine.service.access import Member, Person, introduce
from engine.service.fields import Fields, Resolvers, read
from engine.service.scenes import Scene
from engine.sheets.npc_list import NpcRequest, parse_npcs
from engine.store import characters
from engine.store.transaction import Transaction
from engine.text import listed, name_key, quoted

_NEAR_MISS = 80


@record
class _Seating:
    side: int | None = None
    players: tuple[Person, ...] = ()
    npcs: str = ""


def players(tx: Transaction, campaign_id: int, game: Game[Any], *people: Person | None) -> tuple[Persona, ...]:
    return tuple(_player(tx, campaign_id, game, person) for person in people if person)


def npcs(tx: Transaction, gm: Member, game: Game[Any], typed: str) -> tuple[Persona, ...]:
    @cache
    def kept(name: str) -> RowMapping | None:
        # The player of a practice game mustn't learn of the campaign's NPCs.
        row = characters.named(tx, gm.campaign.id, name) if gm.is_gm else None
        return row if row and row["owner_id"] is None else None

    requests = parse_npcs(typed, game, lambda name: row["name"] if (row := kept(name)) else None)
    return tuple(persona for each in requests for persona in [_npc(tx, gm, game, each, kept(each.name))] * each.count)


def opening(side: int, player: tuple[Persona, ...], rivals: tuple[Persona, ...]) -> list[object]:
    """The first moves of a scene with two sides. With a player named, it begins at once."""
    seating = [AddSeats(each, team) for each, team in ((side, player), (1 - side, rivals)) if team]
    return [*seating, Begin()] if player else [*seating]


def sheet(tx: Transaction, character_id: int, game: Game[Any]) -> object:
    data = characters.sheets_of(tx, character_id).get(game.key)
    return None if data is None else load(game.sheet_type, data)


def _player(tx: Transaction, campaign_id: int, game: Game[Any], person: Person) -> Persona:
    introduce(tx, campaign_id, person)
    if (row := characters.played_by(tx, campaign_id, person.id, game.key)) is None:
        return Persona(person.name, person.id)
    own = None if row.data is None else load(game.sheet_type, row.data)
    return Persona(Name(row.name, person.id), person.id, character_id=row.id, sheet=own)


def _npc(tx: Transaction, gm: Member, game: Game[Any], request: NpcRequest, kept: RowMapping | None) -> Persona:
    """One of the campaign's NPCs or, for a new name or one with stats, an NPC for this scene only."""
    if request.stats is not None:
        return Persona(Name(request.name), gm.user_id, npc=True, sheet=game.quick(request.stats))
    if kept is None:
        if gm.is_gm:
            _refuse_near_miss(tx, gm.campaign.id, request.name)
        return Persona(Name(request.name), gm.user_id, npc=True)
    # Several at once are copies, so that what happens to one is not written to the original.
    own = sheet(tx, kept["id"], game)
    if request.count == 1:
        return Persona(Name(kept["name"]), gm.user_id, npc=True, character_id=kept["id"], sheet=own)
    return Persona(Name(kept["name"]), gm.user_id, npc=True, sheet=own and game.fresh(own))


def _refuse_near_miss(tx: Transaction, campaign_id: int, typed: str) -> None:
    """A slip, or a part of a kept name, is suggested and never taken."""
    key = name_key(typed)
    alike = {name: name_key(name) for name in characters.names_near(tx, campaign_id, typed, npcs=True)}
    guesses = [
        name
        for name, other in sorted(alike.items(), key=lambda each: -fuzz.ratio(key, each[1]))
        if fuzz.ratio(key, other) >= _NEAR_MISS or set(key.split()) <= set(other.split())
    ]
    if guesses:
        raise Refusal(
            f"{quoted(typed)} isn't one of your NPCs. Did you mean {listed(guesses[:3], 'or')}? "
            f"For a new one, add a number: {quoted(f'{typed}: 6')}."
        )


def _join(tx: Transaction, scene: Scene, member: Member, fields: Fields) -> Join:
    return Join(read(_Seating, fields).side, _player(tx, member.campaign.id, scene.rules.game, member.caller.person))


def _add_seats(tx: Transaction, scene: Scene, gm: Member, fields: Fields) -> AddSeats:
    seating, game = read(_Seating, fields), scene.rules.game
    personas = (*players(tx, gm.campaign.id, game, *seating.players), *npcs(tx, gm, game, seating.npcs))
    if not personas:
        raise Refusal("Choose a player or name an NPC to add.")
    return AddSeats(seating.side, personas)


RESOLVERS: Resolvers = {Join: _join, AddSeats: _add_seats}
