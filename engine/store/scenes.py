"""Scenes, their seats and their journals. The statements that every move runs are built once."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, and_, bindparam, exists, func, or_, select

from engine.campaign.points import GM_PURSE
from engine.store.prepared import Prepared, Row
from engine.store.tables import campaigns, checkpoints, journal, members, purses, scenes, seats, sheets, users
from engine.store.upsert import upsert

IS_LIVE = scenes.c.live_channel_id > 0  # unlike IS NOT NULL, this always seeks in the index

_THIS_SCENE = scenes.c.id == bindparam("scene")
_SCENE = Prepared(
    select(
        *scenes.c["kind", "campaign_id", "channel_id", "gm_user_id", "next_seat", "step", "snapshot"],
        *scenes.c["live_channel_id", "practice_points", "delivered_step", "news_after", "delivery"],
        *campaigns.c["guild_id", "gm_role_id", "house_rules"],
        purses.c.points,
    )
    .join_from(scenes, campaigns)
    .outerjoin(purses, and_(purses.c.campaign_id == campaigns.c.id, purses.c.purse == GM_PURSE))
    .where(_THIS_SCENE)
)
_SEATS = Prepared(
    select(
        seats,
        sheets.c.data,
        purses.c.points,
        members.c.has_used_bot,
        users.c.wants_dms,
        users.c.dm_channel_id,
    )
    .select_from(seats)
    .outerjoin(sheets, and_(sheets.c.character_id == seats.c.character_id, sheets.c.game == bindparam("game")))
    .outerjoin(purses, and_(purses.c.campaign_id == bindparam("campaign"), purses.c.purse == seats.c.user_id))
    .outerjoin(members, and_(members.c.campaign_id == bindparam("campaign"), members.c.user_id == seats.c.user_id))
    .outerjoin(users, users.c.id == seats.c.user_id)
    .where(seats.c.scene_id == bindparam("scene"))
    .order_by(seats.c.seat)
)
_JOURNAL = Prepared(
    select(journal.c.step, journal.c.events)
    .where(journal.c.scene_id == bindparam("scene"), journal.c.step > bindparam("after"))
    .order_by(journal.c.step)
)
_UPDATE = Prepared(scenes.update().where(_THIS_SCENE))
_WRITE_JOURNAL = Prepared(journal.insert())
_CREATE = scenes.insert().returning(scenes.c.id)
_LIVE_IN = Prepared(select(scenes.c.id).where(scenes.c.live_channel_id == bindparam("channel")))
_LATEST_IN = Prepared(select(func.max(scenes.c.id)).where(scenes.c.channel_id == bindparam("channel")))
_LIVE_IN_GUILD = Prepared(
    select(func.count()).select_from(scenes.join(campaigns)).where(campaigns.c.guild_id == bindparam("guild"), IS_LIVE)
)
_OTHERS = and_(scenes.c.campaign_id == bindparam("campaign"), IS_LIVE, scenes.c.id != bindparam("but"))
_TOUCH = Prepared(scenes.update().where(_OTHERS).values(step=scenes.c.step + 1))
_OTHER_SEATS = Prepared(
    select(seats.c.character_id, seats.c.seat, seats.c.scene_id)
    .join_from(scenes, seats)
    .where(_OTHERS, scenes.c.kind == bindparam("kind"))
)
_FINISHED_SINCE = select(scenes.c.created_at > bindparam("since")).where(
    scenes.c.id
    == select(scenes.c.id)
    .where(scenes.c.campaign_id == bindparam("campaign"), scenes.c.live_channel_id.is_(None))
    .order_by(scenes.c.id.desc())
    .offset(bindparam("newer"))
    .limit(1)
    .scalar_subquery()
    .correlate(None)
)


def create(conn: Connection, **row: Any) -> int:
    scene_id: int = conn.execute(_CREATE, row).scalar_one()
    return scene_id


def by_id(conn: Connection, scene_id: int) -> Row | None:
    return _SCENE.first(conn, scene=scene_id)


def live_in(conn: Connection, channel_id: int) -> int | None:
    return _LIVE_IN.number(conn, channel=channel_id)


def latest_in(conn: Connection, channel_id: int) -> int | None:
    return _LATEST_IN.number(conn, channel=channel_id)


def live_with(conn: Connection, user_id: int) -> Sequence[int]:
    """The live scenes that the user sits in or began."""
    seated = exists().where(seats.c.scene_id == scenes.c.id, seats.c.user_id == user_id)
    query = select(scenes.c.id).where(IS_LIVE, or_(scenes.c.gm_user_id == user_id, seated))
    return sorted(conn.scalars(query))


def live_in_guild(conn: Connection, guild_id: int | None) -> int:
    return _LIVE_IN_GUILD.number(conn, guild=guild_id) or 0


def finished_since(conn: Connection, campaign_id: int, how_many: int, since: datetime) -> bool:
    """Whether at least that many of the campaign's finished scenes began after a time."""
    return bool(conn.scalar(_FINISHED_SINCE, {"campaign": campaign_id, "newer": how_many - 1, "since": since}))


def live_kind(conn: Connection, channel_id: int) -> str | None:
    return conn.scalars(select(scenes.c.kind).where(scenes.c.live_channel_id == channel_id)).first()


def update(conn: Connection, scene_id: int, **values: Any) -> bool:
    """False if the scene has been deleted."""
    return bool(_UPDATE.run(conn, scene=scene_id, **values))


def seats_in(conn: Connection, scene_id: int, campaign_id: int, game: str) -> Sequence[Row]:
    return _SEATS.rows(conn, scene=scene_id, campaign=campaign_id, game=game)


def save_seat(conn: Connection, scene_id: int, seat: int, **values: Any) -> None:
    upsert(conn, seats, scene_id=scene_id, seat=seat, **values)


def delete_seat(conn: Connection, scene_id: int, seat: int) -> None:
    conn.execute(seats.delete().where(seats.c.scene_id == scene_id, seats.c.seat == seat))


def journal_after(conn: Connection, scene_id: int, step: int) -> Sequence[Row]:
    return _JOURNAL.rows(conn, scene=scene_id, after=step)


def write_journal(conn: Connection, scene_id: int, step: int, events: list[Any]) -> None:
    _WRITE_JOURNAL.run(conn, scene_id=scene_id, step=step, events=events)


def on_autopilot(conn: Connection) -> Sequence[int]:
    """The live scenes in which it has a seat."""
    has_seat = exists().where(seats.c.scene_id == scenes.c.id, seats.c.autopilot)
    return conn.scalars(select(scenes.c.id).where(IS_LIVE, has_seat)).all()


def _live(campaign_id: int) -> ColumnElement[bool]:
    return and_(scenes.c.campaign_id == campaign_id, IS_LIVE)


def other_seats(conn: Connection, campaign_id: int, but: int, kind: str, character_ids: Collection[int]) -> list[Row]:
    """Where these characters sit in the campaign's other live scenes of a kind."""
    rows = _OTHER_SEATS.rows(conn, campaign=campaign_id, but=but, kind=kind)
    return [row for row in rows if row["character_id"] in character_ids]


def live_seats(conn: Connection, campaign_id: int, character_ids: Collection[int]) -> Sequence[RowMapping]:
    query = select(seats.c.scene_id, seats.c.name, scenes.c.step).join_from(seats, scenes)
    query = query.where(_live(campaign_id), seats.c.character_id.in_(character_ids))
    return conn.execute(query.order_by(seats.c.scene_id, seats.c.seat)).mappings().all()


def touch(conn: Connection, campaign_id: int, but: int = 0) -> None:
    """Mark the campaign's live boards as out of date, after a change to points or sheets."""
    _TOUCH.run(conn, campaign=campaign_id, but=but)


def give_character(conn: Connection, campaign_id: int, user_id: int, character_id: int, name: str) -> None:
    unnamed = and_(seats.c.user_id == user_id, seats.c.character_id.is_(None), ~seats.c.npc)
    _update_live_seats(conn, campaign_id, unnamed, character_id=character_id, name=name, sheet=None)


def leave_sheet(conn: Connection, character_id: int, kind: str, sheet: object) -> None:
    """A deleted character plays on as it was, in scenes that are running or that undo could reopen."""
    undoable = exists().where(checkpoints.c.scene_id == scenes.c.id)
    in_play = exists().where(scenes.c.id == seats.c.scene_id, scenes.c.kind == kind, or_(IS_LIVE, undoable))
    conn.execute(seats.update().where(seats.c.character_id == character_id, in_play), {"sheet": sheet})


def rename_character(conn: Connection, campaign_id: int, character_id: int, old: str, new: str) -> None:
    _update_live_seats(conn, campaign_id, and_(seats.c.character_id == character_id, seats.c.name == old), name=new)


def _update_live_seats(conn: Connection, campaign_id: int, which: ColumnElement[bool], **values: Any) -> None:
    conn.execute(
        seats.update().where(which, seats.c.scene_id.in_(select(scenes.c.id).where(_live(campaign_id)))),
        values,
    )
