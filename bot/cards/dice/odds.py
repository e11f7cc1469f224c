"""The answer to /odds."""

from bot.cards.card import VIOLET, Card, Picture, card
from bot.cards.text import lines, percent
from bot.pictures.chart import Chart, Series
from engine.cofd.dice import EXCEPTIONAL
from engine.dice.odds import Odds, Spread

_WORTH_SHOWING = 0.005
_MOST_ROWS = 12


def odds_card(odds: Odds) -> Card:
    own, other = odds.own, odds.other
    spreads = [own, other] if other else [own]
    likely = [count for each in spreads for count, chance in enumerate(each.chances) if chance >= _WORTH_SHOWING]
    counts = range(min(likely), max(likely) + 1)
    names = [_name(each) for each in spreads]
    if odds.difficulty:
        names[0] += f", passing on {odds.difficulty} or more"
    series = (Series(name, tuple(map(each.exactly, counts))) for name, each in zip(names, spreads, strict=True))
    peaks = (f"{_name(each)} most often rolls {each.chances.index(max(each.chances))}." for each in spreads)
    alt = " ".join(["A bar chart of the chance of each number of successes.", *peaks])
    return card(
        _opposed(own, other) if other else _alone(own, odds.difficulty),
        Picture(Chart(counts, tuple(series), odds.difficulty or 0), alt),
        None if other else _table(own, counts),
        "-# A 4 or 5 is one success and a 6 is two. For ten-sided dice, set `dice`." if own.sides == 6 else None,
        colour=VIOLET,
    )


def _name(spread: Spread) -> str:
    if spread.sides == 6:
        return f"{spread.dice}d6"
    again = f"{spread.again}-again" if spread.again else "no 10-again"
    return (f"{spread.dice}d10, {again}" if spread.dice else "Chance die") + ", rote" * spread.rote


def _alone(own: Spread, difficulty: int | None) -> str:
    if difficulty:
        headline = f" against Difficulty {difficulty}\n## {_fine(own.at_least(difficulty))} to pass"
    else:
        headline = f"\n## {_fine(own.at_least(1))} to succeed" if own.sides == 10 else ""
    return lines(
        f"### 🎲 {_name(own)}{headline}",
        f"On average **{own.mean:.2f}** successes",
        f"Exceptional success: **{_fine(own.at_least(EXCEPTIONAL))}**" if own.sides == 10 and own.dice else None,
        f"Dramatic failure: **{_fine(own.dramatic)}**" if own.dramatic else None,
    )


def _opposed(own: Spread, other: Spread) -> str:
    return lines(
        f"### 🎲 {_name(own)} against {_name(other)}",
        f"## {_fine(own.beats(other))} to win",
        f"Tie **{_fine(own.ties(other))}** · lose **{_fine(other.beats(own))}**",
        f"On average **{own.mean:.2f}** successes against **{other.mean:.2f}**",
        "-# For an open roll. In a bluff, the claims decide." if own.sides == 6 else None,
    )


def _table(own: Spread, counts: range) -> str:
    rows = range(max(1, counts.start), counts.stop)
    shown = rows[:: -(-len(rows) // _MOST_ROWS)]
    return lines(
        *(f"**{each}** or more: {_fine(own.at_least(each))} · exactly: {_fine(own.exactly(each))}" for each in shown)
    )


def _fine(chance: float) -> str:
    return percent(chance, decimals=2)
