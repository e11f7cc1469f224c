"""An Armournaut sheet as a row: the base pool, and a pool for each skill."""

from dataclasses import replace

from engine.armournaut.dice import MAX_POOL
from engine.armournaut.sheet import ARMOURNAUT, DICE, Sheet
from engine.armournaut.skills import SKILL_WORDS, Skill
from engine.refusal import within
from engine.sheets.columns import Columns, cell_number

_BASE = "Base"


class ArmournautColumns(Columns[Sheet]):
    game = ARMOURNAUT
    names = (_BASE, *Skill)
    words = dict.fromkeys((_BASE, "Base pool", "Default"), _BASE) | SKILL_WORDS

    def cells(self, sheet: Sheet) -> dict[str, str]:
        return {_BASE: str(sheet.base), **{skill: str(pool) for skill, pool in sheet.pools.items()}}

    def with_cell(self, sheet: Sheet, column: str, cell: str) -> Sheet:
        pool = within(cell_number(cell, DICE), 1, MAX_POOL, "A pool")
        if column == _BASE:
            return replace(sheet, base=pool)
        return replace(sheet, pools=dict(sorted({**sheet.pools, Skill(column): pool}.items())))
