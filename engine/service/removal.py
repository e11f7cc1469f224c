"""Deleting a campaign: when someone with the right asks, or some time after the bot has left its server."""

import logging
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from engine.campaign.holdings import Holdings
from engine.refusal import Refusal
from engine.service.access import Caller, enter, require_gm
from engine.service.campaigns import numbered
from engine.store import campaigns, characters, removal
from engine.store.transaction import Transaction

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)


def in_server(tx: Transaction, caller: Caller) -> list[Holdings]:
    """List the server's campaigns, less those in which nothing has been done."""
    if caller.guild_id is None or not caller.manages_server:
        raise Refusal("Listing a server's campaigns takes Manage Server there.")
    rows = campaigns.of_guild(tx, caller.guild_id)
    return [_holdings(tx, row.id) for row in rows if campaigns.holds_anything(tx, row.id)]


def holdings(tx: Transaction, caller: Caller, number: int | None) -> Holdings:
    """Say what deleting a campaign would take, if the caller may. By default it is the channel's."""
    if number not in (None, enter(tx, caller).campaign.id):
        return _holdings(tx, numbered(tx, caller, number).id)
    member = require_gm(tx, caller, "delete it", or_manager=True)
    campaign_id, user_id = member.campaign.id, member.user_id
    held = _holdings(tx, campaign_id)
    if caller.manages_server or (caller.manages_channel and (member.is_gm or len(held.channel_ids) == 1)):
        return held
    if characters.counts_by_owner(tx, campaign_id).keys() - {None, user_id}:
        raise Refusal(
            "This campaign holds other people's characters. Deleting it takes Manage Server or Manage Channel."
        )
    if not member.is_gm and any(row["user_id"] != user_id for row in campaigns.members_of(tx, campaign_id)):
        raise Refusal(
            "Others use this campaign, and you aren't its GM. Deleting it takes Manage Server or Manage Channel."
        )
    return held


def delete(tx: Transaction, caller: Caller, campaign_id: int, stamp: str) -> Holdings:
    """Take the campaign out of use if its holdings still have the `stamp`, and return them. `delete_some` follows."""
    held = holdings(tx, caller, campaign_id)
    if held.stamp == stamp:
        removal.begin_deleting(tx, campaign_id)
        log.info("Campaign %d of server %s is being deleted, as a user asked", campaign_id, caller.guild_id)
    return held


def delete_some(tx: Transaction) -> bool:
    """Go a little further with deleting a campaign. False if none is being deleted."""
    if (campaign_id := removal.being_deleted(tx)) and removal.delete_some(tx, campaign_id):
        log.info("Campaign %d is deleted", campaign_id)
    return campaign_id is not None


def note(tx: Transaction, application_id: int, guild_id: int, removed_at: datetime | None) -> None:
    """Record that the bot left a server at a time or, with None, that it is there."""
    if removal.mark(tx, guild_id, application_id=application_id, removed_at=removed_at):
        if removed_at:
            log.warning("The bot isn't in server %d, whose data will be deleted in %d days", guild_id, GRACE.days)
        else:
            log.info("The bot is in server %d, so its data is kept", guild_id)


def reconcile(
    tx: Transaction, application_id: int, present: Collection[int], is_ours: Callable[[int], bool], now: datetime
) -> None:
    """Catch up with the servers that the bot left or rejoined while it was offline."""
    strangers = set()
    for row in removal.guilds(tx):
        served = row.application_id == application_id
        if row.guild_id in present:
            if row.marked or not served:
                note(tx, application_id, row.guild_id, None)
        elif is_ours(row.guild_id) and not served:
            strangers.add(row.guild_id)
        elif is_ours(row.guild_id) and not row.marked:
            note(tx, application_id, row.guild_id, now)
    if strangers:
        log.warning("%d servers' data belongs to another bot, and is left alone. Check DISCORD_TOKEN.", len(strangers))


def expire(tx: Transaction, application_id: int, has_left: Callable[[int], bool], now: datetime) -> None:
    """Begin deleting the campaigns of servers that the bot left long enough ago."""
    for row in removal.removed_by(tx, application_id, now - GRACE):
        if has_left(row.guild_id):
            removal.begin_deleting(tx, row.id)
            log.warning("Campaign %d is being deleted, as the bot left server %d long ago", row.id, row.guild_id)


def _holdings(tx: Transaction, campaign_id: int) -> Holdings:
    return Holdings(campaign_id, tuple(campaigns.channel_ids(tx, campaign_id)), *removal.sizes(tx, campaign_id))
