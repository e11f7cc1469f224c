"""Rosters, sheets and campaign files for benchmarks.parsers: the largest that can be exported, and repetitive ones."""

import csv
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import StringIO
from itertools import count
from random import Random
from string import ascii_lowercase
from typing import Any

from engine.armournaut.battle.map_text import map_text
from engine.armournaut.battle.ready_maps import SIEGE_OF_HARROW_GATE
from engine.armournaut.sheet import Sheet as Pools
from engine.armournaut.skills import Skill as Pool
from engine.c22.cards import Colour, every_suit, in_order
from engine.c22.sheet import MAX_DECK, MAX_RESISTANCES, Health
from engine.c22.sheet import Sheet as Deck
from engine.c22.skills import MAX_SKILLS, READY_SKILLS, Skill
from engine.campaign.characters import MAX_CHARACTERS
from engine.campaign.file import layout
from engine.campaign.roster.headings import COLUMNS
from engine.campaign.roster.spreadsheet import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from engine.cofd import traits
from engine.cofd.merits import Merit
from engine.cofd.published.markup import MAX_CHARACTERS as MAX_TEXT
from engine.cofd.published.markup import MAX_LINES, MAX_PIECES
from engine.cofd.sheet import MAX_AFFLICTIONS, MAX_MERITS, MAX_SPECIALTIES, MAX_VEHICLES, NOTES_LIMIT, Advantage, Tilt
from engine.cofd.sheet import Sheet as Dots
from engine.cofd.vehicles import SAMPLE_VEHICLES
from engine.kinds import GAMES
from engine.text import LIST_LIMIT, NAME_LIMIT
from tests.support.actors import actor, effect, item
from tests.support.workbooks import ods, xlsx, zipped

Build = Callable[[int], bytes]  # given 1 for a file at the limit, or 10 for one of ten times that

_RNG, _SERIAL = Random(0), count()
_ACCENTS = "\u0301" * 1990 + "\u0316" * 1990


def _name() -> str:
    return f"Zoë {next(_SERIAL)} ".ljust(NAME_LIMIT, "x")


def _word() -> str:
    """Short enough for a sheet to hold as many as it can list."""
    return "É" + "".join(_RNG.choices(ascii_lowercase, k=7))


def _fullest(game: str) -> Any:
    """A sheet at every limit, on which no name is like any other."""
    if game == "armournaut":
        return Pools({skill: _RNG.randint(1, 30) for skill in Pool})
    if game == "cofd":
        return Dots(
            {each: _RNG.randint(1, 10) for each in traits.Attribute},
            {each: _RNG.randint(0, 10) for each in traits.Skill},
            dict.fromkeys(Advantage, 30),
            tilts=tuple(Tilt(_name(), -1) for _ in range(MAX_AFFLICTIONS)),
            conditions=tuple(_name() for _ in range(MAX_AFFLICTIONS)),
            specialties={each: (_word(), _word()) for each in tuple(traits.Skill)[: MAX_SPECIALTIES // 2]},
            merits=tuple(Merit(_word(), _RNG.randint(1, 5), _word()) for _ in range(MAX_MERITS)),
            vehicles=tuple(
                replace(SAMPLE_VEHICLES[0], name=_word(), speed=_RNG.randint(1, 999)) for _ in range(MAX_VEHICLES)
            ),
        )
    learnt = [Skill(_name(), Colour.RED, _RNG.randint(-9, 9), 2, True) for _ in range(MAX_SKILLS - len(READY_SKILLS))]
    return Deck(
        in_order(_RNG.choices(every_suit(*range(1, 14)), k=MAX_DECK)),
        skills=(*(replace(each, bonus=_RNG.randint(1, 9)) for each in READY_SKILLS), *learnt),
        health=Health(7, 10),
        resistances=tuple(_name() for _ in range(MAX_RESISTANCES)),
    )


def _rows(game: str, times: int) -> list[list[str]]:
    columns = COLUMNS[game]
    rows, room = [["Name", *columns.names]], (MAX_BYTES - 10_000) * times
    while len(rows) <= MAX_ROWS * times:
        cells = columns.cells(_fullest(game))
        row = [_name(), *(cells.get(column, "") for column in columns.names)]
        if (room := room - len(_csv([row]))) < 0:
            break
        rows.append(row)
    return rows


def _csv(rows: list[list[str]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _repeated(top: str, row: str, times: int) -> bytes:
    """The row again and again, with its number in place of any #."""
    room = (MAX_BYTES - 10_000) * times // len(row.replace("#", "500").encode())
    numbered = (row.replace("#", str(n)) for n in range(min(room, MAX_ROWS * times))) if "#" in row else [row * room]
    return f"{top}\n{''.join(numbered)}".encode()


def _cell(column: str, unit: str) -> Build:
    return partial(_repeated, f"Name,Reactions,{column}", f'N#,1,"{unit}"\n')


ROSTERS: dict[str, Build] = {
    **{f"fullest {game} sheets": partial(lambda game, times: _csv(_rows(game, times)), game) for game in GAMES},
    "fullest .xlsx": lambda times: xlsx(Cast=_rows("cofd", times)),
    "fullest .ods": lambda times: ods(_rows("armournaut", times)),
    "one row of accents": lambda times: ("Name,Aid\n" + "\u0301" * 25_000 * times + "\u0316" * 25_000 * times).encode(),
    "cells of accents": partial(_repeated, "Name,Aid,Notes", f"N#,1,{_ACCENTS}\n"),
    "headings of accents": partial(_repeated, "", ",".join(["Name", *[_ACCENTS[1900:2080]] * 50]) + "#\n"),
    "headings of skills": partial(_repeated, "", ",".join(["Name", *(f"S{n}x# red +1" for n in range(199))]) + "\n"),
    "empty lines": partial(_repeated, "Name,Aid", "\n" * 99_999 + "A"),
    "commas": partial(_repeated, "Name,Aid", "," * 99_999 + "A"),
    "quotes": partial(_repeated, "Name,Aid", '""\n'),
    "columns": partial(_repeated, "Name,Aid" + ",Notes" * (MAX_COLUMNS - 2), "N#,1" + ", x" * (MAX_COLUMNS - 2) + "\n"),
    "decks of copies": _cell("Deck", "starterx99" * 200),
    "typed decks": _cell("Deck", "seven of hearts " * MAX_DECK),
    "typed skills": _cell("Skills", ";".join(f"Skill{'x' * n}, red, +1, weapon, costs 2 actions" for n in range(19))),
    "one skill again": _cell("Skills", ("Climbs" + ", +1 red red" * 4 + ";") * 31),
    "one resistance again": _cell("Resistances", "a," * 1000),
    "longest notes": partial(_repeated, "Name,Dex,Notes", 'N#,1,"' + "é \n" * (NOTES_LIMIT // 3) + '"\n'),
    "typed Merits": partial(
        _repeated, "Name,Dex,Merits", 'N#,1,"' + ", ".join(["a# [b] ●●"] * MAX_MERITS).replace("a#", "#a") + '"\n'
    ),
    "typed vehicles": partial(
        _repeated, "Name,Dex,Vehicles", 'N#,1,"' + "V#a (van, speed 60), " * MAX_VEHICLES + '"\n'
    ),
    "unknown players": partial(_repeated, "Name,Aid,Player", f"N#,1,{'Morgan # ' * 200}\n"),
    "zip bomb": lambda times: zipped({"xl/workbook.xml": b" " * 50_000_000 * times}),
    "far cell": lambda times: xlsx(Cast=f'<row><c><v>1</v></c><c r="XFD{100_000 * times}"><v>1</v></c></row>'),
    "repeated .ods cell": lambda times: ods([["x" * 1000]], 1000 * times),
    "empty .xlsx cells": lambda times: xlsx(Cast="<row>" + "<c/>" * 2_000_000 * times + "</row>"),
}


def _sheet(unit: str, lines: bool, times: int) -> bytes:
    """After the Attributes, the unit again and again: on as many lines as a sheet can have, or on as few."""
    line = unit * (((8 if lines else LIST_LIMIT) - 1) // len(unit) or 1) + "\n"
    pieces = len(re.findall(r"[^\w \n]+|\d+|x", line)) or 1
    count = min((MAX_TEXT - 100) // len(line), (MAX_LINES - 5) // line.count("\n"), (MAX_PIECES - 10) // pieces)
    return ("Name: Ada\nInt 2, Wits 3, Str 2, Dex 3\n" + line * count * times).encode()


def _actor(times: int, *items: object) -> bytes:
    text: str = actor(*items * ((MAX_BYTES - 1000) // len(json.dumps(items)) * times))
    return text.encode()


_UNITS = (
    *(
        "a,",
        "1 ",
        "Dex 3, ",
        "Drive 1 (a) ",
        "Str|",
        "Str\n1\n",
        "a|b\n1|2\n",
        "● ",
        "*a ",
        "**a",
        "(",
        "[a",
        "<a",
        "x ",
    ),
    *(
        "Merits: a 1, ",
        "Specialty: a, ",
        "Vehicle: a, Size 1, ",
        "Conditions: a, ",
        "Drive, ",
        "a/",
        "_a",
        "Mental ",
        "é",
    ),
)
SHEETS: dict[str, Build] = {
    **{
        f"{unit!r}, in {'many' if lines else 'few'} lines": partial(_sheet, unit, lines)
        for unit in _UNITS
        for lines in (False, True)
    },
    "unlike words": lambda times: (
        _sheet("a", True, 0)
        + "\n".join(", ".join(f"{_word()} 1" for _ in range(2)) for _ in range((MAX_LINES - 5) * times)).encode()
    ),
    "an actor of many items": lambda times: actor(
        *[item("spell", "x" * 9, description="<p>a</p>" * 100)] * 1000 * times
    ).encode(),
    "an actor of many Merits": lambda times: actor(
        *(item("merit", _word(), rating=1) for _ in range(1000 * times))
    ).encode(),
    "an actor of effects": lambda times: _actor(times, item("form", "F", **effect("derivedTraits.speed", 1))),
    "an actor of empty lists": lambda times: _actor(times, []),
}


def _file(**parts: object) -> bytes:
    return json.dumps({"format": layout.FORMAT, "version": layout.VERSION, **parts}, ensure_ascii=False).encode()


def _fullest_campaign(times: int) -> bytes:
    ledger = [{"amount": 1, "reason": "Why ".ljust(200, "é"), "at": "2026-03-01T19:00:00Z"}] * 2
    grid = ["26 x 26", " ".join(f"{column}{row}" for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" for row in range(2, 27))]
    return _file(
        players=[
            {"id": str(10**17 + n), "name": _name(), "purse": {"points": 2, "ledger": ledger}}
            for n in range(layout.MAX_PLAYERS * times)
        ],
        characters=[
            {
                "name": _name(),
                "sheets": {key: game.text(_fullest(key)).split("\n") for key, game in GAMES.items()},
                "notes": "As long as the file has room for, Zoë.\n" * 190,
            }
            for _ in range(MAX_CHARACTERS)
        ]
        * times,
        battle_maps=[{"name": _name(), "segments": map_text(SIEGE_OF_HARROW_GATE).split("\n")} for _ in range(20)],
        encounter_maps=[{"name": _name(), "layout": grid} for _ in range(20)],
    )


def _json(start: str, unit: str, end: str, times: int) -> bytes:
    return (start + unit * ((layout.MAX_BYTES - 100) * times // len(unit.encode())) + end).encode()


def _typed(game: str, line: str, times: int) -> bytes:
    lines = [line] * max(1, min(100, LIST_LIMIT // len(line)))
    return _file(characters=[{"name": f"N{n}", "sheets": {game: lines}} for n in range(MAX_CHARACTERS * times)])


def _maps(field: str, part: str, lines: list[str], times: int) -> bytes:
    return _file(**{field: [{"name": f"M{n}", part: lines} for n in range(layout.MAX_MAPS * times)]})


CAMPAIGNS: dict[str, Build] = {
    "fullest export": _fullest_campaign,
    "fullest export, with a mistake last": lambda times: b"Base 99".join(_fullest_campaign(times).rsplit(b"Base 6", 1)),
    "longest notes": lambda times: _file(
        characters=[{"name": f"N{n}", "notes": "word\t\n" * (NOTES_LIMIT // 6)} for n in range(900 * times)]
    ),
    "unknown keys": lambda times: _file(**{f"{n:x}": 0 for n in range(1_000_000 * times)}),
    "empty lists": partial(_json, "[", "[],", "0]"),
    "numbers": partial(_json, "[", "0,", "0]"),
    "one number": partial(_json, "[", "9", "]"),
    "nesting": partial(_json, "", "[", ""),
    "spaces": partial(_json, "[", " ", "]"),
    "quotes": partial(_json, "[", '"', "]"),
    "escapes": partial(_json, '["', '\\"', '"]'),
    "strings of escapes": partial(_json, "[", '"' + "\\n" * 4000 + '",', "0]"),
    "wide strings": partial(_json, "[", '"😀' + "x" * 3000 + '",', "0]"),
    "names of accents": lambda times: _file(characters=[{"name": f"{n}{_ACCENTS}"} for n in range(1000 * times)]),
    "reasons of accents": lambda times: _file(
        gm_purse={
            "points": 0,
            "ledger": [{"amount": 0, "reason": _ACCENTS[1790:2190], "at": "2026-03-01T19:00:00Z"}]
            * (layout.MAX_ENTRIES * times),
        }
    ),
    "typed pools": partial(_typed, "armournaut", "aid 1"),
    "typed dots": partial(_typed, "cofd", "dex 1"),
    "typed Tilts": partial(_typed, "cofd", "tilts:" + ",".join("abcdefghijklmnopqrst")),
    "typed cards": partial(_typed, "c22", "+2h,-2h"),
    "typed skills": partial(_typed, "c22", "climbs 1," * 300),
    "battle maps": partial(
        _maps, "battle_maps", "segments", [f"S{n}" + ", key gm no n y y y y y" * 13 for n in range(12)]
    ),
    "grids": partial(
        _maps, "encounter_maps", "layout", ["26x26", " ".join(f"a{n % 26 + 1}-y{n // 26 + 1}" for n in range(500))]
    ),
    "zones": partial(_maps, "encounter_maps", "layout", ["A - B" + " - A - B" * 490] * 100),
}
