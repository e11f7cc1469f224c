"""Cards and sums in text."""

from collections.abc import Iterable

from bot.cards.text import bold, plain
from engine.c22.cards import PlayingCard
from engine.c22.encounter.events import Checked
from engine.c22.skills import Skill


def face(card: PlayingCard) -> str:
    """As code, or else ♠ and ♣ would be emoji that are hard to see on a dark theme."""
    return f"`{card}`"


def faces(cards: Iterable[PlayingCard]) -> str:
    return " ".join(map(face, cards))


def working(skill: Skill, card: PlayingCard, modifier: int = 0) -> str:
    terms = ((card.suit_modifier(skill.colour), "suit"), (skill.bonus, "bonus"), (modifier, "modifier"))
    return " ".join([str(card.rank), *(f"{'+' if n > 0 else '−'} {abs(n)} {what}" for n, what in terms if n)])


def sum_text(made: Checked, aim: str = "") -> str:
    spare = f" (also spent: {faces(made.spare)})" if made.spare else ""
    return (
        f"{face(made.card)} on {plain(made.skill.name)} ({made.skill.colour}){aim}{spare}\n"
        f"> {working(made.skill, made.card, made.modifier)} = **{made.total}**"
    )


def verdict(passed: bool) -> str:
    return "✅ **Pass**" if passed else "❌ **Fail**"


def brief(made: Checked) -> str:
    return f"{bold(made.name)}'s {plain(made.skill.name)} of **{made.total}**"
