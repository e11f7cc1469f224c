"""An Armournaut sheet."""

from bot.cards.sheet import SheetCards
from bot.cards.text import lines
from engine.armournaut.sheet import Sheet


def _summary(sheet: Sheet) -> str:
    pools = " · ".join(f"{skill} **{pool}**" for skill, pool in sorted(sheet.pools.items(), key=lambda each: -each[1]))
    return lines(pools, f"{'Every other skill' if pools else 'Every skill'} **{sheet.base}**")


POOLS = SheetCards(
    _summary,
    "Pools",
    "A skill that isn't listed rolls the base pool, which is 6 unless you give Base too.",
    "Piloting 8, Stealth 6\nDeceive 7",
)
