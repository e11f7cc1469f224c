"""Reading a campaign's file. Whatever is wrong with it is refused, with the place."""

import json
from collections.abc import Container, Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from engine.armournaut.battle.map_text import parse_map as parse_battle_map
from engine.c22.card_text import parse_cards, written_cards
from engine.c22.cards import Cards, without
from engine.c22.encounter.maps import exported_map
from engine.c22.game import C22_GAME
from engine.campaign.characters import MAX_CHARACTERS
from engine.campaign.file import bounded_json, layout
from engine.campaign.file.contents import Contents, Entry, KeptCharacter, Player, Purse
from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE
from engine.campaign.prepared import MAX_PREPARED, Prepared, SetUp
from engine.cofd.game import CHRONICLES
from engine.kinds import GAMES, KINDS
from engine.records import dump, load
from engine.refusal import Refusal, Remedy, at, within
from engine.text import DESCRIPTION_LIMIT, clean, listed, name_key, quoted, tidy, unknown

_REASON_LIMIT = 2 * DESCRIPTION_LIMIT  # the bot adds words of its own to what was typed
_MOST = {
    "characters": (MAX_CHARACTERS, "characters"),
    "players": (layout.MAX_PLAYERS, "players"),
    "prepared_scenes": (MAX_PREPARED, "prepared scenes"),
    **dict.fromkeys(("battle_maps", "encounter_maps"), (layout.MAX_MAPS, "maps of each kind")),
}
_TIMES = datetime(2000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
_PROBLEMS = {
    "missing": "It is missing",
    "extra_forbidden": "A campaign file has no such field",
    "model_type": "It should be an object, in braces",
    "string_pattern_mismatch": "It should be a Discord user id",
}


def require_size(size: int) -> None:
    if size > layout.MAX_BYTES:
        raise Refusal(f"A campaign's file can be at most {layout.MAX_BYTES // 10**6} MB, and this one is larger.")


def read(data: bytes) -> Contents:
    require_size(len(data))
    with _at("The file"):
        file = layout.CampaignFile.model_validate(_document(data))
    purses = {GM_PURSE: file.gm_purse, **{int(each.id): each.purse for each in file.players}}
    _at_most(
        [each for purse in purses.values() if purse for each in purse.ledger], layout.MAX_ENTRIES, "ledger entries"
    )
    _distinct((each.id for each in file.players), "players with the id")
    _distinct((each.name for each in file.characters), "characters called")
    _distinct((each.name for each in file.battle_maps), "battle maps called")
    _distinct((each.name for each in file.encounter_maps), "encounter maps called")
    _distinct((each.name for each in file.prepared_scenes), "prepared scenes called")
    house = _settings(file.settings)
    balances = {owner: _purse(owner, purse) for owner, purse in purses.items() if purse}
    by_name = {name_key(each.name): each for each in file.characters}
    players = tuple(_player(each, by_name) for each in file.players)
    battle_maps, encounter_maps = [], []
    for battle in file.battle_maps:
        with _at(f"Battle map {quoted(battle.name)}"):
            segments = "\n".join(battle.segments)
            battle_maps.append(parse_battle_map(battle.name, segments, battle.enemy, foothold=battle.foothold))
    for encounter in file.encounter_maps:
        with _at(f"Encounter map {quoted(encounter.name)}"):
            encounter_maps.append(exported_map(encounter.name, encounter.layout))
    sheets = _SheetReader()
    characters = tuple(_character(each, purses, sheets) for each in file.characters)
    prepared = tuple(map(_prepared, file.prepared_scenes))
    return Contents(house, players, characters, tuple(battle_maps), tuple(encounter_maps), balances, prepared)


class _SheetReader:
    """Reads any number of sheets as they were exported, and so many typed ones as can be read at once."""

    def __init__(self) -> None:
        self._typed = 0

    def read(self, key: str, lines: list[str]) -> Any:
        if key not in GAMES:
            raise Refusal(f"{quoted(tidy(key[:100]))} isn't a game. They are {listed(GAMES)}.")
        game = GAMES[key]
        with suppress(Refusal):  # reading it as typed will name the line
            if (sheet := game.exported(lines)) is not None:
                return sheet
        self._count(sum(map(len, lines)) + len(lines))
        sheet = game.sheet_type()
        # A line at a time, since a sheet that grew by many edits can be longer than one typed text may be.
        for number, line in enumerate(lines, 1):
            with at(f"Line {number} of its {key} sheet"):
                sheet = game.parse(line, sheet, whole=False)
        return sheet

    def cards(self, text: str, deck: Cards) -> Cards:
        if (cards := written_cards(text)) is None:
            self._count(len(text))
            cards = parse_cards(text)
        if stray := cards and without(cards, deck):
            raise Refusal(f"Its deck has too few of the {stray[0]} for that to be discarded or kept.")
        return cards

    def _count(self, typed: int) -> None:
        self._typed += typed
        if self._typed > layout.MAX_TYPED:
            raise Refusal(
                f"Sheets that aren't just as they were exported can come to {layout.MAX_TYPED:,} characters in one "
                "file, and with this one they pass that. Split the file, or bring these in as a roster."
            )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors()[0]
        path = ", ".join(
            f"item {each + 1}" if isinstance(each, int) else quoted(tidy(each[:100])) for each in error["loc"]
        )
        problem = _PROBLEMS.get(error["type"], error["msg"].replace("Input", "It"))
        raise Refusal(f"{place}, at {path}: {problem}.") from None
    except Refusal as refusal:
        raise refusal.at(place) from None


def _document(data: bytes) -> dict[str, Any]:
    document = bounded_json.load(data)
    if not isinstance(document, dict) or document.get("format") != layout.FORMAT:
        raise Refusal("It isn't a Setpiece campaign.", Remedy.EXPORT_CAMPAIGN)
    if isinstance(version := document.get("version"), int) and version > layout.VERSION:
        raise Refusal("It was made by a newer Setpiece. Ask this bot's host to upgrade.")
    if version != layout.VERSION:
        raise Refusal(f"Its version should be {layout.VERSION}.")
    for field, (most, what) in _MOST.items():
        if isinstance(given := document.get(field), list):
            _at_most(given, most, what)
    return document


def _at_most(items: Sized, most: int, what: str) -> None:
    if len(items) > most:
        raise Refusal(f"A campaign's file can hold at most {most:,} {what}, and this one has {len(items):,}.")


def _distinct(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise Refusal(f"The file has two {what} {quoted(name)}. Keep one.")
        seen.add(name_key(name))


def _settings(given: dict[str, Any]) -> HouseRules:
    usual = dump(HouseRules())
    with _at("Settings"):
        for name, value in given.items():
            if name not in usual:
                raise unknown(tidy(name[:100]), "a setting", usual, f"They are {listed(usual)}.")
            if type(value) is not type(usual[name]):
                raise Refusal(f"{quoted(name)} takes a value like {json.dumps(usual[name])}.")
        return HouseRules().changed(given)


def _player(part: layout.PlayerPart, characters: dict[str, layout.CharacterPart]) -> Player:
    with _at(f"Player {part.id}"):
        if int(part.id) >= 2**63:
            raise Refusal("That isn't a Discord user id.")
        plays = characters.get(name_key(part.plays or ""))
        if part.plays and (plays is None or plays.player != part.id):
            raise Refusal(f"They play {quoted(part.plays)}, which isn't one of their characters in this file.")
        return Player(int(part.id), clean(part.name, "A player's name"), plays.name if plays else None)


def _character(part: layout.CharacterPart, player_ids: Container[int], reader: _SheetReader) -> KeptCharacter:
    with _at(f"Character {quoted(part.name)}"):
        name, owner_id = clean(part.name, "A character's name"), None if part.player is None else int(part.player)
        if owner_id is not None and owner_id not in player_ids:
            raise Refusal(f"Its player, {owner_id}, isn't among the file's players.")
        sheets = {game: reader.read(game, lines) for game, lines in sorted(part.sheets.items())}
        if part.discards or part.face_cards:
            sheet = sheets.get(C22_GAME.key) or C22_GAME.sheet_type()
            faces = reader.cards(part.face_cards, sheet.deck)
            if not all(card.is_face for card in faces):
                raise Refusal("Only jacks, queens and kings can be kept as face cards.")
            sheets[C22_GAME.key] = replace(sheet, discards=reader.cards(part.discards, sheet.deck), faces=faces)
        if part.notes:
            sheets[CHRONICLES.key] = (sheets.get(CHRONICLES.key) or CHRONICLES.sheet_type()).with_notes(part.notes)
        return KeptCharacter(name, owner_id, {game: dump(sheet) for game, sheet in sheets.items()})


def _prepared(part: layout.PreparedPart) -> Prepared:
    """Its choices are checked later, against the campaign that they will be made in."""
    with _at(f"Prepared scene {quoted(part.name)}"):
        if part.kind not in KINDS:
            raise unknown(part.kind, "a kind of scene", KINDS, f"They are {listed(KINDS)}.")
        set_up = load(SetUp, part.model_dump(exclude={"name", "kind"}))
        set_up.require_fit()
        return Prepared(clean(part.name, "A prepared scene's name"), part.kind, set_up)


def _purse(owner: int, part: layout.PursePart) -> Purse:
    with _at("The GMs' purse" if owner == GM_PURSE else f"The purse of player {owner}"):
        points, total, entries = within(part.points, 0, layout.MAX_BALANCE, "Its points"), 0, []
        for number, entry in enumerate(part.ledger, 1):
            with at(f"Entry {number} of its ledger"):
                total = within(total + entry.amount, 0, layout.MAX_BALANCE, "The balance")
                if not _TIMES[0] <= entry.at < _TIMES[1]:
                    raise Refusal(f"The year {entry.at.year} can't be right.")
                entries.append(
                    Entry(entry.amount, clean(entry.reason, "A reason", _REASON_LIMIT), entry.at.astimezone(UTC))
                )
        if entries and total != points:
            raise Refusal(
                f"Its points are {points}, but its ledger adds up to {total}. Correct one, or drop the ledger."
            )
        return Purse(points, tuple(entries))
