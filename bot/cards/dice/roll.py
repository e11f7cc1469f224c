"""A loose roll."""

from bot.cards.armournaut.dice import dice_text
from bot.cards.card import BLUE, VIOLET, Card, card
from bot.cards.cofd import dice as d10
from bot.cards.text import bold, lines, plain, some
from engine.armournaut.dice import successes
from engine.dice.loose_roll import LooseRoll, SixSided


def roll_card(loose: LooseRoll, note: str | None = None) -> Card:
    roll, who = loose.roll, bold(loose.name) + (f" · {plain(loose.reason)}" if loose.reason else "")
    if isinstance(roll, SixSided):
        pool = d10.sum_text(roll.pool, f"{roll.pool.dice}d6")
        return card(lines(who, dice_text(roll.dice), _verdict(roll), f"-# {pool} · Armournaut"), note, colour=BLUE)
    spent = "" if loose.willpower_left is None else f" · {loose.willpower_left} Willpower left"
    pool = f"-# {d10.pool_text(roll.pool)}{spent} · Chronicles of Darkness"
    unused = (
        f"-# No Specialty counted. To add one, name it: {some(map(plain, loose.unused), 200)}" if loose.unused else None
    )
    return card(lines(who, d10.dice_text(roll), f"**{roll.result.capitalize()}**", pool, unused), note, colour=VIOLET)


def _verdict(roll: SixSided) -> str | None:
    if roll.difficulty is None:
        return None
    return f"**{'Passed' if successes(roll.dice) >= roll.difficulty else 'Failed'}** Difficulty {roll.difficulty}"
