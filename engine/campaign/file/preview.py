"""What importing a file would do to a campaign, worked out before anything is done."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from engine.armournaut.battle.map_text import map_text as battle_text
from engine.c22.card_text import cards_text
from engine.c22.encounter.maps import map_text as encounter_text
from engine.c22.game import C22_GAME
from engine.campaign import prepared
from engine.campaign.characters import require_room
from engine.campaign.file.contents import Contents, KeptCharacter
from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE
from engine.kinds import GAMES
from engine.records import load, record
from engine.refusal import Refusal
from engine.text import name_key, quoted


@record
class Destination:
    campaign_id: int
    held: Contents
    seated: frozenset[str]  # the keys of the names of those who are in a scene


@record
class Changes:
    added: tuple[str, ...]
    replaced: Mapping[str, tuple[str, ...]]  # by name, what each would lose


@record
class ImportPreview:
    at_stake: object
    characters: Changes
    battle_maps: Changes
    encounter_maps: Changes
    prepared: Changes
    points: tuple[tuple[str, int | None, int], ...]  # whose, from what if the purse is open, and to what
    house_before: HouseRules
    house: HouseRules


def at_stake(into: Destination, contents: Contents) -> object:
    """All of the campaign that the file names. A preview holds for as long as this stays the same."""
    held = into.held
    return (
        into.campaign_id,
        held.house,
        [(old, name_key(new.name) in into.seated) for old, new in _paired(held.characters, contents.characters)],
        _paired(held.battle_maps, contents.battle_maps),
        _paired(held.encounter_maps, contents.encounter_maps),
        _paired(held.prepared, contents.prepared),
        [held.purses.get(owner) for owner in contents.purses],
    )


def require_fit(into: Destination, contents: Contents) -> None:
    pairs = _paired(into.held.characters, contents.characters)
    added = Counter(new.owner_id for old, new in pairs if old is None)
    require_room(Counter(each.owner_id for each in into.held.characters), added, _names(contents))
    prepared.require_room(len({name_key(each.name) for each in (*into.held.prepared, *contents.prepared)}))
    for old, new in pairs:
        if old and old.owner_id != new.owner_id:
            raise Refusal(f"{quoted(new.name)} is someone else's here than in the file. Rename one of the two.")


def preview(into: Destination, contents: Contents) -> ImportPreview:
    held = into.held
    characters = _changes(held.characters, contents.characters, _sheet_losses)
    if seated := next((name for name in characters.replaced if name_key(name) in into.seated), None):
        raise Refusal(f"The file would replace {quoted(seated)}, who is in a running scene. Finish it first.")
    balances, names = {owner: purse.points for owner, purse in held.purses.items()}, _names(contents)
    return ImportPreview(
        at_stake(into, contents),
        characters,
        _changes(held.battle_maps, contents.battle_maps, lambda old, _: [f"was {battle_text(old)}"]),
        _changes(held.encounter_maps, contents.encounter_maps, lambda old, _: [f"was {encounter_text(old.layout)}"]),
        _changes(held.prepared, contents.prepared, lambda old, _: [f"was {old.text}"]),
        tuple(
            (names[owner], balances.get(owner), purse.points)
            for owner, purse in contents.purses.items()
            if balances.get(owner) != purse.points
        ),
        held.house,
        contents.house,
    )


def _names(contents: Contents) -> dict[int, str]:
    return {GM_PURSE: "GM", **{each.id: each.name for each in contents.players}}


def _paired(held: Sequence[Any], incoming: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Each incoming thing, after the one of the same name that is held, or None."""
    by_name = {name_key(each.name): each for each in held}
    return [(by_name.get(name_key(each.name)), each) for each in incoming]


def _changes(held: Sequence[Any], incoming: Sequence[Any], losses: Callable[[Any, Any], Any]) -> Changes:
    pairs = _paired(held, incoming)
    replaced = {new.name: tuple(losses(old, new)) for old, new in pairs if old and old != new}
    return Changes(tuple(new.name for old, new in pairs if old is None), {k: v for k, v in replaced.items() if v})


def _sheet_losses(old: KeptCharacter, new: KeptCharacter) -> Iterator[str]:
    for key, data in new.sheets.items():
        game = GAMES[key]
        if key not in old.sheets:
            yield f"a new sheet for {game.title}"
        elif old.sheets[key] != data:
            was, now = (load(game.sheet_type, each) for each in (old.sheets[key], data))
            yield from map(str, game.changes(was, now))
            if game is C22_GAME and (was.discards, was.faces) != (now.discards, now.faces):
                yield f"Discards and face cards {_piles(was)} → {_piles(now)}"


def _piles(sheet: Any) -> str:
    return cards_text(sheet.discards + sheet.faces) or "none"
