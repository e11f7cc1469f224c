"""Pools and dice in words."""

from bot.cards.text import bold, count, plain
from engine.armournaut.dice import Dice, OpenRoll, Roller, successes


def dice_text(dice: Dice) -> str:
    return f"🎲 {' '.join(map(str, dice))} · {count(successes(dice), 'success', 'successes')}"


def pool_label(roller: Roller) -> str:
    """`Gunnery 7 (6, +1 High Ground)`. It isn't escaped, and a bonus can be named after a GM's own segment."""
    if not roller.modifiers:
        return f"{roller.skill} {roller.base}"
    changes = "".join(f", {f'{each.dice:+}'.replace('-', '−')} {each.source}" for each in roller.modifiers)
    return f"{roller.skill} {roller.pool} ({roller.base}{changes})"


def pool_text(roller: Roller) -> str:
    return plain(pool_label(roller))


def roller_text(roller: Roller) -> str:
    return f"{bold(roller.name)}, {pool_text(roller)}"


def roll_text(roll: OpenRoll, note: str = "") -> str:
    return f"-# {roller_text(roll.roller)}{note}\n{dice_text(roll.dice)}"
