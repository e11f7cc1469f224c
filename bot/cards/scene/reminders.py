"""A nudge for someone whom play is waiting for."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot.cards.card import GOLD, Card, card, row
from bot.cards.scene.cards import back_to
from bot.cards.text import lines
from engine.records import record
from engine.text import listed

_MUTE = "-# `/campaign reminders enabled:False` mutes these."
_MOST_IN_A_DM = 15


@record
class Nudge:
    kind: str
    url: str
    since: datetime
    tasks: Mapping[int, tuple[str, ...]]  # by user

    @property
    def last_move(self) -> str:
        return f"The last move was <t:{int(self.since.timestamp())}:R>."


def dm_card(user_id: int, nudges: Sequence[Nudge]) -> Card:
    waits = [
        f"⏰ The {each.kind} in {each.url} is waiting for you to {listed(each.tasks[user_id])}. {each.last_move}"
        for each in nudges[:_MOST_IN_A_DM]
    ]
    more = len(nudges) - len(waits)
    return card(
        lines(*waits, f"And {more} more. `/scene show` here lists them." if more else None, _MUTE),
        row(back_to(nudges[0].url)) if len(nudges) == 1 else None,
        colour=GOLD,
    )


def channel_card(user_ids: Sequence[int], nudge: Nudge) -> Card:
    waits = (f"<@{each}> to {listed(nudge.tasks[each])}" for each in user_ids)
    text = f"⏰ This {nudge.kind} is waiting for {listed(waits)}. {nudge.last_move}"
    return card(lines(text, "-# `/scene show` brings the board down.", _MUTE), row(back_to(nudge.url)), colour=GOLD)
