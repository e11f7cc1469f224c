"""A C22 sheet as a row. Skills that a character has learnt share a cell, as no two casts have the same ones."""

import re
from contextlib import suppress
from dataclasses import replace

from engine.c22.card_text import cards_text, parse_cards, written_cards
from engine.c22.cards import STARTER
from engine.c22.game import C22_GAME
from engine.c22.sheet import MAX_HEALTH, Health, Sheet
from engine.c22.sheet_text import (
    About,
    standing_reaction_text,
    with_deck,
    with_number,
    with_resistances,
    with_standing_reaction,
)
from engine.c22.skill_text import learn, skill_text, traits_text, with_written_skills
from engine.c22.skills import MAX_SKILLS, READY_SKILLS
from engine.numbers import amount
from engine.refusal import Refusal, at, within
from engine.sheets.columns import FRACTION, Columns, cell_number
from engine.text import DESCRIPTION_LIMIT, items, name_key, ordinary

# Health takes two columns, because a spreadsheet turns 7/10 into a date.
_DECK, _LEFT, _HEALTH, _MOVEMENT, _REACTIONS = "Deck", "Health left", "Health", "Movement", "Reactions"
_RESISTANCES, _SKILLS, _OPPOSE = "Resistances", "Skills", "Oppose"
_MOST_TRAITS = 8  # of a skill, on average
_READY = {skill.name: skill for skill in READY_SKILLS}
_SYNONYMS = {"Cards": _DECK, "HP": _HEALTH, "HP left": _LEFT, "Move": _MOVEMENT, "Speed": _MOVEMENT}
_SYNONYMS |= dict.fromkeys(("Opposes", "Opposes with", "Standing reaction"), _OPPOSE)


class C22Columns(Columns[Sheet]):
    game = C22_GAME
    names = (_LEFT, _HEALTH, _MOVEMENT, _REACTIONS, *_READY, _SKILLS, _OPPOSE, _RESISTANCES, _DECK)
    words = {name: name for name in names} | _SYNONYMS | dict.fromkeys(("Resist", "Resists"), _RESISTANCES)
    advice = "If one is a skill, give its colour in the heading, like: Rifle (black, weapon)."

    def named(self, heading: str) -> str | None:
        if len(heading) <= DESCRIPTION_LIMIT and re.search(r"\W(?:red|black|under)\b", heading, re.IGNORECASE):
            with suppress(Refusal):
                learn(Sheet(), heading)
                return heading
        return super().named(heading)

    def cells(self, sheet: Sheet) -> dict[str, str]:
        cells = {_MOVEMENT: str(sheet.metres), _REACTIONS: str(sheet.reactions)}
        if health := sheet.health:
            cells |= {_HEALTH: str(health.full), _LEFT: str(health.now) if health.now < health.full else ""}
        learnt = []
        for skill in sorted(sheet.skills, key=lambda each: each.general is not None):
            ready = _READY.get(skill.name)
            if ready is None or ready.general != skill.general:
                learnt.append(skill_text(skill))
            elif replace(skill, bonus=0) != ready:
                cells[skill.name] = traits_text(skill)
            elif skill.bonus:
                cells[skill.name] = str(skill.bonus)
        cells |= {
            _SKILLS: "; ".join(learnt),
            _OPPOSE: "" if sheet.opposes is None else standing_reaction_text(sheet),
            _RESISTANCES: ", ".join(sheet.resistances),
            _DECK: "starter" if sheet.deck == STARTER else cards_text(sheet.deck),
        }
        return {column: cell for column, cell in cells.items() if cell}

    def with_cell(self, sheet: Sheet, column: str, cell: str) -> Sheet:
        if column == _DECK:
            return with_deck(sheet, written_cards(cell) or parse_cards(cell))
        if column in (_LEFT, _HEALTH):
            return _with_health(sheet, column, cell)
        if column == _OPPOSE:
            return replace(sheet, opposes=cell)  # read last, as its skill may have a column of its own
        if column == _RESISTANCES:
            return with_resistances(sheet, items(ordinary(cell.replace("\n", ","))))
        if column in (_MOVEMENT, _REACTIONS):
            number = cell if "hex" in cell and cell[0].isdecimal() else str(cell_number(cell, "m|met(?:re|er)s?"))
            return with_number(sheet, About(column.lower()), number)
        if column == _SKILLS:
            return self._with_skills(sheet, items(cell, "[;\n]"))
        with suppress(Refusal):
            # A spreadsheet can show a negative number in brackets.
            cell = str(amount(re.sub(r"^\((\d+)\)$", r"-\1", cell), "A bonus").number)
        return learn(sheet, column if name_key(cell) in ("x", "yes") else f"{column}, {cell}")[0]

    def _with_skills(self, sheet: Sheet, lines: list[str]) -> Sheet:
        if written := with_written_skills(sheet, lines):
            return written
        if sum(line.count(",") + line.count("|") for line in lines) > _MOST_TRAITS * MAX_SKILLS:
            raise Refusal(f"That is more than {MAX_SKILLS} skills can have.")
        typed = self.game.parse("\n".join(lines), sheet, whole=False)
        if replace(typed, skills=sheet.skills) != sheet:
            raise Refusal("Only skills go here, like: Rifle, black, +2, weapon; Leap, under Athletics.")
        return typed

    def finished(self, sheet: Sheet, before: Sheet) -> Sheet:
        if sheet.opposes:
            with at(_OPPOSE):
                sheet = with_standing_reaction(sheet, sheet.opposes)
        return with_deck(replace(sheet, discards=before.discards, faces=before.faces), sheet.deck)


def _with_health(sheet: Sheet, column: str, cell: str) -> Sheet:
    if FRACTION.fullmatch(cell):
        return with_number(sheet, About.HEALTH, cell)
    number = within(cell_number(cell, "hp"), 0 if column == _LEFT else 1, MAX_HEALTH, column)
    left = number if sheet.health is None else within(sheet.health.now, 0, number, _LEFT)
    return replace(sheet, health=Health(left, max(number, 1)))
