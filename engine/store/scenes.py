"""Scenes, their seats and their journals. The statements that every move runs are built once."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from pydantic_core import from_json
from sqlalchemy import (
    ColumnElement,
    Integer,
    RowMapping,
    Text,
    and_,
    bindparam,
    cast,
    exists,
    func,
    or_,
    select,
)

from engine.campaign.points import GM_PURSE
from engine.store.tables import campaigns, checkpoints, journal, members, purses, scenes, seats, sheets, users
from engine.store.transaction import AnyRow, Transaction
from engine.store.upsert import upserting

IS_LIVE = scenes.c.live_channel_id > 0  # unlike IS NOT NULL, this always seeks in the index
IS_OPEN = or_(IS_LIVE, scenes.c.paused)
IS_FINISHED = and_(scenes.c.live_channel_id.is_(None), ~scenes.c.paused)
IS_PRACTICE = scenes.c.practice_points.is_not(None)

_THIS_SCENE, _SCENE_IDS = scenes.c.id == bindparam("scene"), bindparam("scenes", expanding=True, type_=Integer)
_ENTRY = "[" + cast(journal.c.step, Text) + "," + cast(journal.c.events, Text) + "]"
_NEWS = select(func.aggregate_strings(_ENTRY, ",")).where(
    journal.c.scene_id == scenes.c.id, journal.c.step > scenes.c.news_after
)
_SCENES = (
    select(
        *scenes.c["id", "key", "kind", "campaign_id", "channel_id", "home_id", "live_channel_id", "paused"],
        *scenes.c["gm_user_id", "next_seat", "late", "join_requests"],
        *scenes.c["step", "revision", "snapshot", "practice_points", "delivered_revision", "news_after", "delivery"],
        *campaigns.c["guild_id", "gm_role_id", "house_rules", "removed_at"],
        purses.c.points,
        _NEWS.scalar_subquery().label("news"),
    )
    .join_from(scenes, campaigns)
    .outerjoin(purses, and_(purses.c.campaign_id == campaigns.c.id, purses.c.purse == GM_PURSE))
    .where(scenes.c.id.in_(_SCENE_IDS), ~campaigns.c.deleting)
)
_others = seats.alias()
_SITS_ELSEWHERE = exists().where(
    _others.c.character_id == seats.c.character_id, _others.c.in_play, _others.c.scene_id != seats.c.scene_id
)
_SEATS = (
    select(
        seats,
        sheets.c.data,
        purses.c.points,
        members.c.name.label("member_name"),
        members.c.character_id.label("plays"),
        *members.c["is_gm", "has_used_bot"],
        *users.c["wants_dms", "dm_channel_id"],
        _SITS_ELSEWHERE.label("sits_elsewhere"),
    )
    .join_from(seats, scenes)
    .outerjoin(sheets, and_(sheets.c.character_id == seats.c.character_id, sheets.c.game == scenes.c.game))
    .outerjoin(purses, and_(purses.c.campaign_id == scenes.c.campaign_id, purses.c.purse == seats.c.user_id))
    .outerjoin(members, and_(members.c.campaign_id == scenes.c.campaign_id, members.c.user_id == seats.c.user_id))
    .outerjoin(users, users.c.id == seats.c.user_id)
    .where(seats.c.scene_id.in_(_SCENE_IDS))
    .order_by(seats.c.scene_id, seats.c.seat)
)
_OPEN_SEATS = (
    select(*seats.c["scene_id", "seat", "name", "name_owner_id", "character_id"], *scenes.c["step", "kind", "game"])
    .join_from(seats, scenes)
    .where(seats.c.character_id.in_(bindparam("characters", expanding=True)), seats.c.in_play)
    .order_by(scenes.c.waiting_since.desc(), seats.c.scene_id, seats.c.seat)
)

_CREATE = scenes.insert().returning(scenes.c.id)
_UPDATE = scenes.update().where(_THIS_SCENE)
_SAVE_STEP = _UPDATE.values(revision=scenes.c.revision + 1)
_MARK_CHANGED = _UPDATE.values(revision=scenes.c.revision + 1)
_SET_UP = select(scenes.c.set_up).where(_THIS_SCENE)
_SAVE_SET_UP = scenes.update().where(_THIS_SCENE)
_SET_IN_PLAY = seats.update().where(seats.c.scene_id == bindparam("scene"))
_DELETE_SEAT = seats.delete().where(seats.c.scene_id == bindparam("scene"), seats.c.seat == bindparam("place"))
_WRITE_JOURNAL = journal.insert()
_LIVE_IN = select(scenes.c.id).where(scenes.c.live_channel_id == bindparam("channel"))

_past = scenes.alias()
_ROOM = select(
    _LIVE_IN.scalar_subquery(),
    select(func.count())
    .join_from(scenes, campaigns)
    .where(campaigns.c.guild_id == bindparam("guild"), IS_LIVE)
    .scalar_subquery(),
    select(_past.c.created_at > bindparam("since"))
    .where(
        _past.c.id
        == select(scenes.c.id)
        .where(scenes.c.campaign_id == bindparam("campaign"), scenes.c.live_channel_id.is_(None))
        .order_by(scenes.c.id.desc())
        .offset(bindparam("newer"))
        .limit(1)
        .scalar_subquery()
    )
    .scalar_subquery(),
)


def read(tx: Transaction, scene_ids: Collection[int]) -> list[tuple[AnyRow, list[AnyRow]]]:
    """Each scene with its seats, in two statements however many there are."""
    ids = {"scenes": list(scene_ids)}
    found: dict[int, tuple[AnyRow, list[AnyRow]]] = {row.id: (row, []) for row in tx.execute_safely(_SCENES, ids)}
    for seat in tx.execute_safely(_SEATS, {"scenes": list(found)}) if found else ():
        found[seat.scene_id][1].append(seat)
    return list(found.values())


def news_of(scene: AnyRow) -> list[tuple[int, list[Any]]]:
    """The steps that the scene's live board tells of, each with its stored events."""
    return sorted(from_json(f"[{scene.news}]"), key=lambda entry: entry[0]) if scene.news else []


def create(tx: Transaction, **row: Any) -> int:
    scene_id: int = tx.scalar(_CREATE, row)
    return scene_id


def save_step(tx: Transaction, scene_id: int, step: int, events: list[Any], **values: Any) -> None:
    """Add to the scene's journal, and change its row."""
    tx.defer(_SAVE_STEP, scene=scene_id, step=step, **values)
    tx.defer(_WRITE_JOURNAL, scene_id=scene_id, step=step, events=events)
    tx.changed.add(scene_id)


def add_news(tx: Transaction, scene_id: int, step: int, events: list[Any]) -> None:
    """Add an entry to the journal that is nobody's move, and so begins no new wait."""
    update(tx, scene_id, step=step)
    tx.defer(_WRITE_JOURNAL, scene_id=scene_id, step=step, events=events)
    mark_changed(tx, [scene_id])


def update(tx: Transaction, scene_id: int, **values: Any) -> None:
    tx.execute(_UPDATE, {"scene": scene_id, **values})


def set_up_of(tx: Transaction, scene_id: int) -> Any:
    return tx.execute_safely(_SET_UP, {"scene": scene_id}).scalar()


def save_set_up(tx: Transaction, scene_id: int, set_up: Any) -> None:
    tx.defer(_SAVE_SET_UP, scene=scene_id, set_up=set_up)


def mark_changed(tx: Transaction, scene_ids: Collection[int]) -> None:
    """Note that these scenes' cards may be out of date."""
    for scene_id in scene_ids:
        tx.defer(_MARK_CHANGED, scene=scene_id)
        tx.scenes.pop(scene_id, None)
        tx.changed.add(scene_id)


def save_seat(tx: Transaction, **row: Any) -> None:
    tx.defer(upserting(tx, seats, row), **row)


def delete_seat(tx: Transaction, scene_id: int, seat: int) -> None:
    tx.defer(_DELETE_SEAT, scene=scene_id, place=seat)


def set_in_play(tx: Transaction, scene_id: int, in_play: bool) -> None:
    tx.defer(_SET_IN_PLAY, scene=scene_id, in_play=in_play)


def journal_after(tx: Transaction, scene_id: int, step: int) -> Sequence[RowMapping]:
    query = select(journal).where(journal.c.scene_id == scene_id, journal.c.step > step)
    return tx.execute(query.order_by(journal.c.step)).mappings().all()


def live_in(tx: Transaction, channel_id: int) -> int | None:
    scene_id: int | None = tx.scalar(_LIVE_IN, {"channel": channel_id})
    return scene_id


def live_kind(tx: Transaction, channel_id: int) -> str | None:
    kind: str | None = tx.scalar(select(scenes.c.kind).where(scenes.c.live_channel_id == channel_id))
    return kind


def paused_in(tx: Transaction, campaign_id: int, channel_id: int) -> Sequence[AnyRow]:
    """The one that was set aside last comes first."""
    query = select(scenes.c.id, scenes.c.kind).filter_by(campaign_id=campaign_id, channel_id=channel_id)
    return tx.execute(query.where(scenes.c.paused).order_by(scenes.c.waiting_since.desc(), scenes.c.id.desc())).all()


def last_in(tx: Transaction, campaign_id: int, channel_id: int, user_id: int) -> int | None:
    """The campaign's scene that was played last in a channel, passing over other people's practice games."""
    recent = select(scenes).where(scenes.c.channel_id == channel_id).order_by(scenes.c.id.desc()).limit(200).subquery()
    theirs = or_(recent.c.practice_points.is_(None), recent.c.gm_user_id == user_id)
    query = select(recent.c.id).where(recent.c.campaign_id == campaign_id, theirs)
    scene_id: int | None = tx.scalar(query.order_by(recent.c.waiting_since.desc(), recent.c.id.desc()).limit(1))
    return scene_id


def live_with(tx: Transaction, user_id: int) -> Sequence[int]:
    """The live scenes that the user sits in or began."""
    seated = exists().where(seats.c.scene_id == scenes.c.id, seats.c.user_id == user_id)
    return sorted(tx.scalars(select(scenes.c.id).where(IS_LIVE, or_(scenes.c.gm_user_id == user_id, seated))))


def live_of(tx: Transaction, campaign_id: int, game: str | None = None, purses: Collection[int] = ()) -> list[int]:
    """A campaign's live scenes, the last played first: all, or those of a game that draw on any of the purses."""
    query = select(scenes.c.id).where(scenes.c.campaign_id == campaign_id, IS_LIVE)
    if game:
        query = query.where(scenes.c.game == game, ~IS_PRACTICE)
    if purses and GM_PURSE not in purses:
        query = query.where(exists().where(seats.c.scene_id == scenes.c.id, seats.c.user_id.in_(purses)))
    return list(tx.scalars(query.order_by(scenes.c.waiting_since.desc())))


def room(
    tx: Transaction, guild_id: int | None, campaign_id: int, channel_id: int, most: int, since: datetime
) -> AnyRow:
    """The channel's live scene, the number in the server, and whether `most` past scenes began `since` a time."""
    asked = {"guild": guild_id, "campaign": campaign_id, "channel": channel_id, "newer": most - 1, "since": since}
    return tx.execute(_ROOM, asked).one()


def open_seats(tx: Transaction, character_ids: Collection[int]) -> Sequence[AnyRow]:
    """Where these characters sit in scenes that aren't over, the last played first."""
    return tx.execute_safely(_OPEN_SEATS, {"characters": list(character_ids)}).all()


def is_playing(tx: Transaction, campaign_id: int, user_id: int) -> bool:
    """Whether the user has a player's seat in one of the campaign's open scenes, other than a solo game."""
    theirs = and_(seats.c.user_id == user_id, seats.c.in_play, ~seats.c.npc, scenes.c.practice_points.is_(None))
    query = select(seats.c.seat).join_from(seats, scenes).where(scenes.c.campaign_id == campaign_id, theirs)
    return tx.execute(query.limit(1)).first() is not None


def open_from(tx: Transaction, campaign_id: int, home_id: int) -> Sequence[AnyRow]:
    """The campaign's open scenes that are, or may be, in a channel or its threads."""
    query = select(*scenes.c["id", "kind", "home_id"]).where(scenes.c.campaign_id == campaign_id, IS_OPEN)
    return tx.execute(query.where(func.coalesce(scenes.c.home_id, home_id) == home_id)).all()


def give_character(tx: Transaction, campaign_id: int, user_id: int, character_id: int, name: str) -> None:
    own = and_(seats.c.user_id == user_id, seats.c.name_owner_id == user_id)  # and not one that they were lent
    unnamed = and_(own, seats.c.character_id.is_(None), ~seats.c.npc)
    of_campaign = exists().where(scenes.c.id == seats.c.scene_id, scenes.c.campaign_id == campaign_id, ~IS_PRACTICE)
    _update_open_seats(
        tx, unnamed & of_campaign, character_id=character_id, name=name, name_owner_id=user_id, sheet=None
    )


def rename_character(tx: Transaction, character_id: int, old: str, new: str) -> None:
    _update_open_seats(tx, and_(seats.c.character_id == character_id, seats.c.name == old), name=new)


def leave_sheet(tx: Transaction, character_id: int, game: str, sheet: object) -> None:
    """Let a deleted character play on as it was, in scenes that are open or that undo could reopen."""
    undoable = exists().where(checkpoints.c.scene_id == scenes.c.id)
    in_reach = exists().where(scenes.c.id == seats.c.scene_id, scenes.c.game == game, or_(IS_OPEN, undoable))
    tx.execute(seats.update().where(seats.c.character_id == character_id, in_reach), {"sheet": sheet})


def _update_open_seats(tx: Transaction, which: ColumnElement[bool], **values: Any) -> None:
    mark_changed(tx, set(tx.scalars(seats.update().where(which, seats.c.in_play).returning(seats.c.scene_id), values)))
