"""Finding and deleting what is stored about one user."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Integer, Text, bindparam, cast, exists, or_, select, union

from engine.store.checkpoints import drop as drop_checkpoints
from engine.store.prepared import Prepared, Row
from engine.store.tables import characters, checkpoints, journal, ledger, members, purses, rolls, scenes, seats, users

# These run for each scene that the user ever played.
_SCENE = bindparam("scene", type_=Integer)
_SEATS = Prepared(select(seats).where(seats.c.scene_id == _SCENE))
_REWRITE = Prepared(journal.update().where(journal.c.scene_id == _SCENE, journal.c.step == bindparam("at")))
_DELETE_ROLLS = Prepared(rolls.delete().where(rolls.c.scene_id == _SCENE, rolls.c.user_id == bindparam("user")))


def campaign_ids(conn: Connection, user_id: int) -> Sequence[int]:
    return conn.scalars(select(members.c.campaign_id).where(members.c.user_id == user_id)).all()


def names(conn: Connection, campaign_id: int, user_id: int) -> tuple[set[str], set[str]]:
    """Those of the user and their characters, and everyone else's."""
    query = union(
        select(members.c.name, members.c.user_id).where(members.c.campaign_id == campaign_id),
        select(characters.c.name, characters.c.owner_id).where(characters.c.campaign_id == campaign_id),
    )
    rows = conn.execute(query).all()
    return {name for name, whose in rows if whose == user_id}, {name for name, whose in rows if whose != user_id}


def seat_names(conn: Connection, campaign_id: int, user_id: int) -> Sequence[str]:
    query = select(seats.c.name).join(scenes).where(scenes.c.campaign_id == campaign_id, seats.c.user_id == user_id)
    return conn.scalars(query.where(~seats.c.npc).distinct()).all()


def scene_ids(conn: Connection, campaign_id: int, sat_in_by: int | None = None) -> Sequence[int]:
    """All of the campaign's, or those that a user sits in or began."""
    query = select(scenes.c.id).where(scenes.c.campaign_id == campaign_id)
    if sat_in_by is not None:
        seated = exists().where(seats.c.scene_id == scenes.c.id, seats.c.user_id == sat_in_by)
        query = query.where(or_(scenes.c.gm_user_id == sat_in_by, seated))
    return conn.scalars(query).all()


def seats_in(conn: Connection, scene_id: int) -> Sequence[Row]:
    return _SEATS.rows(conn, scene=scene_id)


def left_a_trace(conn: Connection, scene_id: int, user_id: int) -> bool:
    """In the scene's rolls or its undo data."""
    rolled = exists().where(rolls.c.scene_id == scene_id, rolls.c.user_id == user_id)
    held = exists().where(checkpoints.c.scene_id == scene_id, cast(checkpoints.c.data, Text).contains(str(user_id)))
    return bool(conn.scalar(select(or_(rolled, held))))


def rewrite_journal(conn: Connection, scene_id: int, step: int, events: list[Any]) -> None:
    _REWRITE.run(conn, scene=scene_id, at=step, events=events)


def delete_traces(conn: Connection, scene_id: int, user_id: int) -> None:
    drop_checkpoints(conn, scene_id)
    _DELETE_ROLLS.run(conn, scene=scene_id, user=user_id)


def delete_scene(conn: Connection, scene_id: int) -> None:
    conn.execute(scenes.delete().filter_by(id=scene_id))


def rewrite_reasons(conn: Connection, campaign_id: int, words: Collection[str], change: Callable[[str], str]) -> None:
    """Those of the ledger that hold one of the words."""
    for word in words:
        holding = ledger.c.reason.contains(word, autoescape=True)
        query = select(ledger.c.id, ledger.c.reason).where(ledger.c.campaign_id == campaign_id, holding)
        for entry_id, reason in conn.execute(query).all():
            if (changed := change(reason)) != reason:
                conn.execute(ledger.update().filter_by(id=entry_id), {"reason": changed})


def delete_member(conn: Connection, campaign_id: int, user_id: int) -> None:
    for column in (members.c.user_id, characters.c.owner_id, purses.c.purse, ledger.c.purse):
        conn.execute(column.table.delete().where(column.table.c.campaign_id == campaign_id, column == user_id))


def delete_user(conn: Connection, user_id: int) -> None:
    conn.execute(users.delete().filter_by(id=user_id))
