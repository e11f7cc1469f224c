"""Deleting a campaign: when its GM asks, or some time after the bot has left its server."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from sqlalchemy import Connection

from engine.records import record
from engine.refusal import Refusal
from engine.service.access import Caller, enter_as_gm
from engine.store import campaigns, removal

GRACE = timedelta(days=30)


@record
class Holdings:
    campaign_id: int
    channel_ids: tuple[int, ...]
    characters: int
    maps: int
    scenes: int


def holdings(conn: Connection, caller: Caller) -> Holdings:
    """What deleting the campaign would take."""
    campaign_id = _to_delete(conn, caller)
    return Holdings(campaign_id, tuple(campaigns.channel_ids(conn, campaign_id)), *removal.sizes(conn, campaign_id))


def delete(conn: Connection, caller: Caller, campaign_id: int) -> bool:
    """False if there is more to do."""
    if _to_delete(conn, caller) != campaign_id:
        raise Refusal("That campaign is no longer this channel's, so nothing changed.")
    return removal.delete(conn, campaign_id)


def note(conn: Connection, guild_id: int, removed_at: datetime | None) -> None:
    """None for a server that has invited the bot back."""
    removal.mark(conn, guild_id, removed_at)


def reconcile(conn: Connection, present: Collection[int], is_ours: Callable[[int], bool], now: datetime) -> None:
    """Catch up with the servers that the bot left or rejoined while it was offline."""
    for guild_id, marked in removal.guilds(conn):
        if is_ours(guild_id) and marked == (guild_id in present):
            removal.mark(conn, guild_id, None if marked else now)


def expired(conn: Connection, now: datetime) -> list[tuple[int, int]]:
    """Campaigns, with their servers."""
    return [(campaign_id, guild_id) for campaign_id, guild_id in removal.removed_by(conn, now - GRACE)]


def delete_expired(conn: Connection, campaign_id: int, now: datetime) -> bool:
    """False if there is more to do. The bot may just have been invited back, and then there is nothing."""
    return not removal.removed_by(conn, now - GRACE, campaign_id) or removal.delete(conn, campaign_id)


def _to_delete(conn: Connection, caller: Caller) -> int:
    return enter_as_gm(conn, caller, "delete it", or_manager=True).campaign.id
