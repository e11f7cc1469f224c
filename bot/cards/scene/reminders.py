"""A nudge for someone whom play is waiting for."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot.cards.card import GOLD, Card, card, row
from bot.cards.scene.cards import back_to
from bot.cards.text import lines
from engine.records import record
from engine.text import listed

_MUTE = "-# /campaign reminders mutes these."
_MOST_IN_A_DM = 15


@record
class Nudge:
    kind: str
    channel_id: int
    url: str
    since: datetime
    tasks: Mapping[int, tuple[str, ...]]  # by user
    deadline: datetime | None = None

    @property
    def last_move(self) -> str:
        warning = f" The autopilot stands in <t:{int(self.deadline.timestamp())}:R>." if self.deadline else ""
        return f"The last move was <t:{int(self.since.timestamp())}:R>.{warning}"


def dm_card(user_id: int, nudges: Sequence[Nudge]) -> Card:
    first, *others = (
        f"⏰ The {each.kind} in <#{each.channel_id}> is waiting for you to {listed(each.tasks[user_id])}."
        for each in nudges[:_MOST_IN_A_DM]
    )
    if not others:
        return card(lines(nudges[0].last_move, _MUTE), row(back_to(nudges[0].url)), colour=GOLD, alert=first)
    more = f"And {len(nudges) - _MOST_IN_A_DM} more. /scene show here lists them." * (len(nudges) > _MOST_IN_A_DM)
    waits = (f"{wait} {each.last_move}" for wait, each in zip(others, nudges[1:], strict=False))
    return card(lines(*waits, more, _MUTE), colour=GOLD, alert=f"{first} {nudges[0].last_move}")


def channel_card(user_ids: Sequence[int], nudge: Nudge) -> Card:
    waits = (f"<@{each}> to {listed(nudge.tasks[each])}" for each in user_ids)
    return card(
        lines(nudge.last_move, "-# /scene show brings the board down.", _MUTE),
        row(back_to(nudge.url)),
        colour=GOLD,
        alert=f"⏰ This {nudge.kind} is waiting for {listed(waits)}.",
    )
