"""Sending reminders: by DM to those who may have one, and in the scene's channel to the rest."""

import logging
from datetime import datetime

import discord

from bot.cards.scene.reminders import Nudge, channel_card, dm_card
from bot.delivery.direct import send_dm
from bot.delivery.posted import board_url
from bot.failures import DISCORD_FAILURES
from bot.interactions.request import message_parts
from engine.service import reminders
from engine.service.reminders import Reminder, Wait
from engine.store.database import Database

log = logging.getLogger(__name__)

SCENES_AT_ONCE = 50  # the rest wait for the next sweep, so that a backlog doesn't flood Discord


async def send_reminders(client: discord.Client, database: Database, now: datetime) -> None:
    claimed = await _claim(database, await _overdue(database, now))
    by_user: dict[int, list[Reminder]] = {}
    for each in claimed:
        for user_id, contact in each.contacts.items():
            if contact.may_dm:
                by_user.setdefault(user_id, []).append(each)
    cards = {user_id: dm_card(user_id, [*map(_nudge, theirs)]) for user_id, theirs in by_user.items()}
    reached = {user_id for user_id, shown in cards.items() if await send_dm(client, database, user_id, shown)}
    for each in claimed:
        rest = [user_id for user_id, contact in each.contacts.items() if not (contact.may_dm and user_id in reached)]
        if rest and not await _post(client, rest, each) and len(rest) == len(each.contacts):
            await database.run(reminders.release, each.wait)


async def _overdue(database: Database, now: datetime) -> list[Wait]:
    waits: list[Wait] = []
    after: int | None = 0
    while after is not None:
        page, after = await database.run(reminders.overdue, now, after)
        waits += page
    return waits


async def _claim(database: Database, waits: list[Wait]) -> list[Reminder]:
    """The oldest first, but a campaign's together, since its people then get one DM for all of them."""
    oldest: dict[int, datetime] = {}
    for wait in waits:
        oldest[wait.campaign_id] = min(wait.since, oldest.get(wait.campaign_id, wait.since))
    claimed = []
    for wait in sorted(waits, key=lambda each: (oldest[each.campaign_id], each.campaign_id))[:SCENES_AT_ONCE]:
        try:
            if reminder := await database.run(reminders.claim, wait):
                claimed.append(reminder)
        except Exception:
            log.exception("Couldn't prepare the reminder of scene %d", wait.scene_id)
    return claimed


def _nudge(reminder: Reminder) -> Nudge:
    return Nudge(reminder.scene.rules.kind, board_url(reminder.scene), reminder.wait.since, reminder.tasks)


async def _post(client: discord.Client, user_ids: list[int], reminder: Reminder) -> bool:
    """False if it is worth trying again."""
    parts = await message_parts(channel_card(user_ids, _nudge(reminder)), user_ids, "files")
    try:
        await client.get_partial_messageable(reminder.scene.channel_id).send(**parts)
    except DISCORD_FAILURES as error:
        log.info("Couldn't post the reminder of scene %d: %s", reminder.scene.id, error)
        return isinstance(error, discord.HTTPException) and error.status < 500
    return True
