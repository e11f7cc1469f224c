"""Turning the people and NPCs that a user names into personas for seats."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from engine.records import load, record
from engine.refusal import Refusal, Remedy
from engine.scene import latecomers
from engine.scene.game import Game
from engine.scene.moves import AddSeats, AskToJoin, Join
from engine.scene.names import Name
from engine.scene.table import Persona
from engine.service.access import Member, Person, introduce
from engine.service.fields import Fields, Resolvers, read
from engine.service.scenes import Scene
from engine.sheets.npc_list import parse_npcs
from engine.store import campaigns, characters
from engine.store.transaction import Transaction
from engine.text import find, listed, name_key, quoted, slips

_MOST_NPCS = 30


class NoParty(Refusal):
    def __init__(self) -> None:
        super().__init__("No player has a character in this campaign yet. Name the players.", Remedy.JOIN)


@record
class _Seating:
    side: int | None = None
    players: tuple[Person, ...] = ()
    npcs: str = ""
    asked_at: int | None = None  # the step of a request to join


def players(tx: Transaction, campaign_id: int, game: Game[Any], *people: Person | None) -> tuple[Persona, ...]:
    return tuple(_player(tx, campaign_id, game, person) for person in people if person)


def npcs(
    tx: Transaction, gm: Member, game: Game[Any], typed: str, seated: Iterable[Persona] = ()
) -> tuple[Persona, ...]:
    """The NPCs in a typed list. Several of a kept one, or one more of it, are fresh copies that leave it untouched."""
    # The player of a practice game mustn't learn of the campaign's NPCs.
    kept = characters.npc_ids(tx, gm.campaign.id) if gm.is_gm and typed else {}
    names = {key: name for key, (_, name) in kept.items()}
    taken = {each.character_id for each in seated}
    personas = []
    for request in parse_npcs(typed, game, lambda name: names.get(name_key(name))):
        persona = Persona(Name(request.name), gm.user_id, npc=True)
        if request.stats is not None:
            persona = replace(persona, sheet=game.quick(request.stats))
        elif kept and (found := kept.get(name_key(request.name)) or kept.get(_meant(tx, gm, request.name))):
            character_id, own = found[0], sheet(tx, found[0], game)
            persona = replace(persona, name=Name(found[1]), sheet=own and game.fresh(own))
            if request.count == 1 and character_id not in taken:
                persona = replace(persona, character_id=character_id, sheet=own)
                taken.add(character_id)
        personas += [persona] * request.count
        if len(personas) > _MOST_NPCS:
            raise Refusal(f"That is more than {_MOST_NPCS} NPCs, and no scene has room for so many.")
    return tuple(personas)


def party(tx: Transaction, campaign_id: int, game: Game[Any], but: Collection[int]) -> tuple[Persona, ...]:
    """Every player who has a character in the campaign, `but` some."""
    owners = dict.fromkeys(row["owner_id"] for row in characters.in_campaign(tx, campaign_id) if row["owner_id"])
    members = {user: campaigns.member(tx, campaign_id, user) for user in owners if user not in but}
    return players(tx, campaign_id, game, *(Person(user, row.member_name) for user, row in members.items() if row))


def sheet(tx: Transaction, character_id: int, game: Game[Any]) -> object:
    data = characters.sheets_of(tx, character_id).get(game.key)
    return None if data is None else load(game.sheet_type, data)


def _player(tx: Transaction, campaign_id: int, game: Game[Any], person: Person) -> Persona:
    introduce(tx, campaign_id, person)
    if (row := characters.played_by(tx, campaign_id, person.id, game.key)) is None:
        return Persona(person.name, person.id)
    own = None if row.data is None else load(game.sheet_type, row.data)
    return Persona(Name(row.name, person.id), person.id, character_id=row.id, sheet=own)


def _meant(tx: Transaction, gm: Member, typed: str) -> str:
    """The key of the kept name that was meant. A slip, or a part of one, is suggested and never taken."""
    alike = characters.names_near(tx, gm.campaign.id, typed, npcs=True)
    if found := find(typed, alike):
        return name_key(found)
    words = set(name_key(typed).split())
    guesses = slips(typed, alike) or [name for name in alike if words <= set(name_key(name).split())]
    if guesses:
        raise Refusal(
            f"{quoted(typed)} isn't one of your NPCs. Did you mean {listed(guesses[:3], 'or')}? "
            f"For a new one, add a number: {quoted(f'{typed}: 6')}."
        )
    return name_key(typed)


def _join(tx: Transaction, scene: Scene, member: Member, fields: Fields) -> Join:
    return Join(read(_Seating, fields).side, _player(tx, member.campaign.id, scene.rules.game, member.caller.person))


def _ask_to_join(tx: Transaction, scene: Scene, member: Member, _: Fields) -> AskToJoin:
    return AskToJoin(_player(tx, member.campaign.id, scene.rules.game, member.caller.person).name)


def _asker(tx: Transaction, scene: Scene, asked_at: int | None) -> Person | None:
    if asked_at is None:
        return None
    for request in latecomers.waiting(scene.table):
        if request.step == asked_at and (known := campaigns.member(tx, scene.campaign.id, request.user_id)):
            return Person(request.user_id, known.member_name)
    raise Refusal("That request to join has been answered already.")


def _add_seats(tx: Transaction, scene: Scene, gm: Member, fields: Fields) -> AddSeats:
    seating, game = read(_Seating, fields), scene.rules.game
    personas = (
        *players(tx, gm.campaign.id, game, *seating.players, _asker(tx, scene, seating.asked_at)),
        *npcs(tx, gm, game, seating.npcs, scene.table.cast.values()),
    )
    if not personas:
        raise Refusal("Choose a player or name an NPC to add.")
    return AddSeats(seating.side, personas)


RESOLVERS: Resolvers = {Join: _join, AskToJoin: _ask_to_join, AddSeats: _add_seats}
