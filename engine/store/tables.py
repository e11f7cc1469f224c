"""The schema. A change here needs a migration."""

import secrets
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


def _part_of(parent: str, **options: Any) -> Column[int]:
    return Column(f"{parent}_id", Integer, ForeignKey(f"{parent}s.id", ondelete="CASCADE"), nullable=False, **options)


def _character() -> tuple[Column[int], Index]:
    # Most are null, and SQLite would walk an index of those in place of a far shorter way.
    given = text("character_id IS NOT NULL")
    return (
        Column("character_id", Integer, ForeignKey("characters.id", ondelete="SET NULL")),
        Index(None, "character_id", sqlite_where=given, postgresql_where=given),
    )


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _only_where(name: str, flag: str, *columns: str) -> Index:
    """An index of the rows that have a flag. Its condition is spelled as each database's queries spell it."""
    return Index(name, *columns, sqlite_where=text(f"{flag} = 1"), postgresql_where=text(flag))


def new_key() -> str:
    return secrets.token_urlsafe(6)


def _key() -> Column[str]:
    # Controls carry this beside the id, since a database that is restored from a backup gives ids out again.
    return Column("key", Text, default=new_key)


def _created() -> Column[Any]:
    return Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now())


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("gm_role_id", BigInteger),
    Column("house_rules", JSON, nullable=False),
    Column("removed_at", DateTime(timezone=True), index=True),  # when the bot was taken out of the server
    Column("application_id", BigInteger),  # of the bot that serves it; no other marks it as left, or deletes it
    _flag("deleting"),
    _only_where("ix_campaigns_deleting", "deleting", "id"),
    sqlite_autoincrement=True,
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _part_of("campaign", index=True),
)

users = Table(
    "users",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("wants_dms", Boolean, nullable=False, default=True),
    Column("wants_reminders", Boolean, nullable=False, default=True),
    Column("dm_channel_id", BigInteger),
)

# A user becomes a member by using the bot in a campaign, or by being named in it.
members = Table(
    "members",
    metadata,
    _part_of("campaign", primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("is_gm", Boolean, nullable=False, default=False),
    Column("has_used_bot", Boolean, nullable=False, default=False),
    *_character(),
    Index(None, "user_id"),
)

characters = Table(
    "characters",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("campaign"),
    _key(),
    Column("owner_id", BigInteger),  # null for an NPC
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    UniqueConstraint("campaign_id", "name_key"),
    sqlite_autoincrement=True,
)

sheets = Table(
    "sheets",
    metadata,
    _part_of("character", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("data", JSON, nullable=False),
)

maps = Table(
    "maps",
    metadata,
    _part_of("campaign", primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("data", JSON, nullable=False),
)

prepared = Table(
    "prepared",
    metadata,
    _part_of("campaign", primary_key=True),
    Column("name_key", Text, primary_key=True),
    _key(),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("set_up", JSON, nullable=False),
)

purses = Table(
    "purses",
    metadata,
    _part_of("campaign", primary_key=True),
    Column("purse", BigInteger, primary_key=True),
    Column("points", Integer, nullable=False),
    CheckConstraint("points >= 0", name="never_negative"),
)

ledger = Table(
    "ledger",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("campaign", index=True),
    Column("purse", BigInteger, nullable=False),
    Column("amount", Integer, nullable=False),
    Column("balance", Integer, nullable=False),
    Column("reason", Text, nullable=False),
    Column("channel_id", BigInteger),  # where the reason was given; 0 if that is unknown, and null if it is public
    Column("scene_id", Integer),
    Column("step", Integer),
    _created(),
)

scenes = Table(
    "scenes",
    metadata,
    Column("id", Integer, primary_key=True),
    _part_of("campaign"),
    _key(),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("home_id", BigInteger),  # that channel, or a thread's parent; null if it isn't known yet
    Column("live_channel_id", BigInteger, unique=True),  # null if paused or over, so a channel runs one at a time
    _flag("paused"),
    Column("kind", Text, nullable=False),
    Column("game", Text),
    Column("gm_user_id", BigInteger, nullable=False),
    Column("next_seat", Integer, nullable=False),
    Column("step", Integer, nullable=False),  # of the journal's last entry
    Column("revision", Integer, nullable=False, server_default="0"),  # grows whenever its cards may have changed
    Column("snapshot", JSON, nullable=False),
    Column("practice_points", JSON(none_as_null=True)),  # a solo game's own purses; null in any other
    Column("delivered_revision", Integer, nullable=False, default=0),
    Column("news_after", Integer, nullable=False, default=0),  # the live board tells of the steps after this
    Column("delivery", JSON, nullable=False, default=dict),
    Column("leased_until", Double),  # while one of several processes is sending it, in seconds since 1970
    Column("reminder_hours", Integer),  # null to follow the campaign, and 0 for none
    Column("waiting_step", Integer, nullable=False, server_default="0"),  # of the last move
    Column("waiting_since", DateTime(timezone=True)),
    Column("reminded_step", Integer, nullable=False, default=0),
    Column("reminding_until", DateTime(timezone=True)),  # while a process is sending its reminder
    Column("deadline_step", Integer, nullable=False, server_default="0"),  # the last wait whose deadline has passed
    Column("late", JSON(none_as_null=True)),
    Column("join_requests", JSON(none_as_null=True)),
    Column("set_up", JSON(none_as_null=True)),  # what its GMs chose before it began, as they gave it
    _created(),
    Index(None, "campaign_id", "live_channel_id"),
    Index(
        "ix_scenes_undelivered",
        "campaign_id",
        sqlite_where=text("delivered_revision < revision"),
        postgresql_where=text("delivered_revision < revision"),
    ),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    _part_of("scene", primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_owner_id", BigInteger),  # not the user's if the seat was given to them; null for an NPC
    Column("npc", Boolean, nullable=False),
    Column("autopilot", Boolean, nullable=False, default=False),
    *_character(),
    Column("sheet", JSON(none_as_null=True)),  # for an NPC made up on the spot
    _flag("in_play"),  # its scene isn't over; this finds a character's seats without reading its past
    Index(None, "user_id", "scene_id"),
    _only_where("ix_seats_in_play", "in_play", "character_id", "scene_id"),
)

journal = Table(
    "journal",
    metadata,
    _part_of("scene", primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("events", JSON, nullable=False),  # public; even the name of a sealed move would be a secret
    _created(),
    sqlite_with_rowid=False,
)

# What undo needs to take a step back: the snapshot before it, secrets included, and what else it changed.
checkpoints = Table(
    "checkpoints",
    metadata,
    _part_of("scene", primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("snapshot", JSON, nullable=False),
    Column("data", JSON, nullable=False),
)

rolls = Table(
    "rolls",
    metadata,
    _part_of("scene", primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("throws", JSON, nullable=False),  # for each roll: the sides of its dice, its faces, and if it was secret
    Index(None, "user_id", "scene_id", "step"),
    sqlite_with_rowid=False,
)

# Users who are being forgotten, and the last scene that has been gone through.
erasures = Table(
    "erasures",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("after_scene_id", Integer, nullable=False),
    Column("names", JSON, nullable=False),  # those of theirs that have been met, by campaign
)

requests = Table(
    "requests",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
