"""Deadlines, and reminders: by DM to those who may have one, and in the scene's channel to the rest."""

import logging
from datetime import datetime

from bot.cards.scene.reminders import Nudge, channel_card, dm_card
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.failures import Failure
from bot.delivery.views import board_url
from engine.service import deadlines, reminders
from engine.service.reminders import Reminder, Wait

log = logging.getLogger(__name__)

SCENES_AT_ONCE = 50  # the rest wait for the next sweep, so that a backlog doesn't flood Discord


async def send_reminders(dispatcher: Dispatcher, now: datetime) -> None:
    claimed = await _claim(dispatcher, await _after_deadlines(dispatcher, now), now)
    reached: dict[int, bool] = {}
    for reminder in claimed:
        for user_id, contact in reminder.contacts.items():
            if contact.may_dm and user_id not in reached:
                theirs = [each for each in claimed if user_id in each.contacts and each.contacts[user_id].may_dm]
                shown, identity = dm_card(user_id, [*map(_nudge, theirs)]), [each.wait for each in theirs]
                sent = await dispatcher.messages.dm(user_id, contact.dm_channel_id, shown, identity)
                reached[user_id] = not isinstance(sent, Failure)
        rest = [user_id for user_id, contact in reminder.contacts.items() if not (contact.may_dm and reached[user_id])]
        shown, channel_id = channel_card(rest, _nudge(reminder)), reminder.scene.channel_id
        failed = (
            bool(rest) and await dispatcher.messages.post(channel_id, shown, rest, reminder.wait) is Failure.PASSING
        )
        await dispatcher.run(reminders.finish, reminder.wait, again=failed and len(rest) == len(reminder.contacts))


async def _after_deadlines(dispatcher: Dispatcher, now: datetime) -> list[Wait]:
    """Enforce the deadlines that have passed, and return the waits that are then due a reminder."""
    waits = await _overdue(dispatcher, now)
    late = sorted((each for each in waits if each.past_deadline), key=lambda each: each.since)
    for wait in late[:SCENES_AT_ONCE]:
        try:
            await dispatcher.run(deadlines.enforce, wait)
        except Exception:
            log.exception("Couldn't enforce the deadline of scene %d", wait.scene_id)
    return [each for each in (await _overdue(dispatcher, now) if late else waits) if not each.past_deadline]


async def _overdue(dispatcher: Dispatcher, now: datetime) -> list[Wait]:
    waits: list[Wait] = []
    after: int | None = 0
    while after is not None:
        page, after = await dispatcher.run(reminders.overdue, now, after)
        waits += page
    return waits


async def _claim(dispatcher: Dispatcher, waits: list[Wait], now: datetime) -> list[Reminder]:
    """Take the oldest first, but a campaign's together, since its people then get one DM for all of them."""
    oldest: dict[int, datetime] = {}
    for wait in waits:
        oldest[wait.campaign_id] = min(wait.since, oldest.get(wait.campaign_id, wait.since))
    claimed = []
    for wait in sorted(waits, key=lambda each: (oldest[each.campaign_id], each.campaign_id))[:SCENES_AT_ONCE]:
        try:
            if reminder := await dispatcher.run(reminders.claim, wait, now):
                claimed.append(reminder)
        except Exception:
            log.exception("Couldn't prepare the reminder of scene %d", wait.scene_id)
    return claimed


def _nudge(reminder: Reminder) -> Nudge:
    scene, since = reminder.scene, reminder.wait.since
    deadline = deadlines.falls_at(scene, since)
    return Nudge(scene.rules.kind, scene.channel_id, board_url(scene), since, reminder.tasks, deadline)
