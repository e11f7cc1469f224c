"""A C22 sheet as a row. Skills that a character has learnt share a cell, as no two casts have the same ones."""

import re
from contextlib import suppress
from dataclasses import replace

from engine.c22.card_text import cards_text
from engine.c22.cards import STARTER
from engine.c22.game import C22_GAME, changed
from engine.c22.sheet import MAX_HEALTH, Health, Sheet
from engine.c22.skill_text import learn, skill_text
from engine.c22.skills import READY_SKILLS
from engine.refusal import Refusal, within
from engine.sheets.columns import FRACTION, Columns, items, whole_number
from engine.text import DESCRIPTION_LIMIT, name_key

# Health takes two columns, because a spreadsheet turns 7/10 into a date.
_DECK, _LEFT, _HEALTH, _MOVEMENT, _REACTIONS = "Deck", "Health left", "Health", "Movement", "Reactions"
_RESISTANCES, _SKILLS = "Resistances", "Skills"
_READY = {skill.name: skill for skill in READY_SKILLS}
_SYNONYMS = {"Cards": _DECK, "HP": _HEALTH, "HP left": _LEFT, "Move": _MOVEMENT, "Speed": _MOVEMENT}


class C22Columns(Columns[Sheet]):
    game = C22_GAME
    names = (_LEFT, _HEALTH, _MOVEMENT, _REACTIONS, *_READY, _SKILLS, _RESISTANCES, _DECK)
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
                cells[skill.name] = skill_text(skill).partition(": ")[2]
            elif skill.bonus:
                cells[skill.name] = str(skill.bonus)
        cells |= {
            _SKILLS: "; ".join(learnt),
            _RESISTANCES: ", ".join(sheet.resistances),
            _DECK: "starter" if sheet.deck == STARTER else cards_text(sheet.deck),
        }
        return {column: cell for column, cell in cells.items() if cell}

    def with_cell(self, sheet: Sheet, column: str, cell: str) -> Sheet:
        with suppress(Refusal):
            cell = str(whole_number(cell))
        if column == _DECK:
            return self.game.parse(f"Deck: {cell}", sheet, whole=False)
        if column in (_LEFT, _HEALTH):
            return _with_health(sheet, column, cell)
        if column == _RESISTANCES:
            return changed(sheet, "resist", ",".join(items(cell)))
        if column in (_MOVEMENT, _REACTIONS):
            return changed(sheet, "metres" if column == _MOVEMENT else "reactions", cell)
        if column == _SKILLS:
            typed = self.game.parse(cell.replace(";", "\n"), sheet, whole=False)
            if replace(typed, skills=sheet.skills) != sheet:
                raise Refusal("Only skills go here, like: Rifle, black, +2, weapon; Leap, under Athletics.")
            return typed
        return learn(sheet, column if name_key(cell) in ("x", "yes") else f"{column}, {cell}")[0]

    def finished(self, sheet: Sheet, before: Sheet) -> Sheet:
        return self.game.parse("", replace(sheet, discards=before.discards, faces=before.faces), whole=False)


def _with_health(sheet: Sheet, column: str, cell: str) -> Sheet:
    if FRACTION.fullmatch(cell):
        return changed(sheet, "health", cell)
    number = within(whole_number(cell, "hp"), 0 if column == _LEFT else 1, MAX_HEALTH, column)
    left = number if sheet.health is None else within(sheet.health.now, 0, number, _LEFT)
    return replace(sheet, health=Health(left, max(number, 1)))
