"""Finding and deleting what is stored about one user."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Text, bindparam, cast, exists, or_, select, union

from engine.scene.names import SOMEONE
from engine.scene.table import NOBODY
from engine.store import checkpoints as undo_data
from engine.store.tables import (
    campaigns,
    characters,
    checkpoints,
    erasures,
    journal,
    ledger,
    members,
    purses,
    rolls,
    scenes,
    seats,
    sheets,
    users,
)
from engine.store.transaction import AnyRow, Transaction
from engine.store.upsert import upsert

_USER = bindparam("user", type_=BigInteger)
_REWRITE = journal.update().where(journal.c.scene_id == bindparam("scene"), journal.c.step == bindparam("at"))


def _holds_id(document: ColumnElement[Any]) -> ColumnElement[bool]:
    return cast(document, Text).like(bindparam("digits"))


_INVOLVED = or_(
    scenes.c.gm_user_id == _USER,
    exists().where(seats.c.scene_id == scenes.c.id, or_(seats.c.user_id == _USER, seats.c.name_owner_id == _USER)),
    exists().where(rolls.c.scene_id == scenes.c.id, rolls.c.user_id == _USER),
    _holds_id(scenes.c.snapshot),
    _holds_id(scenes.c.delivery),
    exists().where(journal.c.scene_id == scenes.c.id, _holds_id(journal.c.events)),
    exists().where(checkpoints.c.scene_id == scenes.c.id, _holds_id(checkpoints.c.data)),
)
_THEIR_CAMPAIGNS = (
    select(members.c.campaign_id).join(campaigns).where(members.c.user_id == _USER, ~campaigns.c.deleting)
)
_NEXT = select(scenes.c.id).where(scenes.c.campaign_id.in_(_THEIR_CAMPAIGNS), scenes.c.id > bindparam("after"))
_PAGE = (
    select(scenes.c.id, _INVOLVED)
    .where(scenes.c.id.in_(_NEXT.order_by(scenes.c.id).limit(bindparam("most")).correlate(None)))
    .order_by(scenes.c.id)
)


def note(tx: Transaction, user_id: int, after_scene_id: int, names: Mapping[str, list[str]]) -> None:
    """Record that the user is being forgotten, and how far that has got."""
    upsert(tx, erasures, user_id=user_id, after_scene_id=after_scene_id, names=names)


def unfinished(tx: Transaction) -> AnyRow | None:
    return tx.execute(select(erasures).order_by(erasures.c.after_scene_id).limit(1)).first()


def scenes_after(tx: Transaction, user_id: int, scene_id: int, most: int) -> Sequence[AnyRow]:
    """The next scenes of the user's campaigns, each with whether it holds their id."""
    return tx.execute(_PAGE, {"user": user_id, "digits": f"%{user_id}%", "after": scene_id, "most": most}).all()


def seated_in(tx: Transaction, user_id: int) -> Sequence[int]:
    return tx.scalars(select(seats.c.scene_id).filter_by(user_id=user_id).distinct()).all()


def campaign_ids(tx: Transaction, user_id: int) -> Sequence[int]:
    return tx.scalars(select(members.c.campaign_id).where(members.c.user_id == user_id)).all()


def names(tx: Transaction, campaign_id: int) -> Sequence[AnyRow]:
    """Every member's and character's name, with its owner."""
    query = union(
        select(members.c.name, members.c.user_id).where(members.c.campaign_id == campaign_id),
        select(characters.c.name, characters.c.owner_id).where(characters.c.campaign_id == campaign_id),
    )
    return tx.execute(query).all()


def rewrite_journal(tx: Transaction, scene_id: int, step: int, events: list[Any]) -> None:
    tx.defer(_REWRITE, scene=scene_id, at=step, events=events)


def delete_traces(tx: Transaction, scene_id: int, user_id: int) -> None:
    """A finished scene's state points at its seats, so they stay, as nobody's."""
    of_scene = seats.update().filter_by(scene_id=scene_id)
    tx.execute(of_scene.filter_by(name_owner_id=user_id), {"name": SOMEONE, "name_owner_id": None, "sheet": None})
    tx.execute(of_scene.filter_by(user_id=user_id), {"user_id": NOBODY, "npc": True, "autopilot": True})
    tx.execute(rolls.delete().filter_by(scene_id=scene_id, user_id=user_id))
    undo_data.drop(tx, scene_id)


def delete_scene(tx: Transaction, scene_id: int) -> None:
    tx.execute(scenes.delete().filter_by(id=scene_id))


def rewrite_reasons(tx: Transaction, campaign_id: int, words: Collection[str], change: Callable[[str], str]) -> None:
    """Change the ledger's reasons that hold one of the words."""
    holding = or_(*(ledger.c.reason.contains(word, autoescape=True) for word in words))
    query = select(ledger.c.id, ledger.c.reason).where(ledger.c.campaign_id == campaign_id, holding)
    for entry_id, reason in tx.execute(query).all():
        if (changed := change(reason)) != reason:
            tx.execute(ledger.update().filter_by(id=entry_id), {"reason": changed})


def rewrite_notes(tx: Transaction, campaign_id: int, words: Collection[str], change: Callable[[str], str]) -> None:
    """Change the notes that hold one of the words, on the campaign's sheets and on those that only a seat has."""
    kept = sheets.c.character_id.in_(select(characters.c.id).filter_by(campaign_id=campaign_id))
    seated = seats.c.scene_id.in_(select(scenes.c.id).filter_by(campaign_id=campaign_id))
    for column, ours in ((sheets.c.data, kept), (seats.c.sheet, seated)):
        holding = or_(*(column["notes"].as_string().contains(word, autoescape=True) for word in words))
        keys = list(column.table.primary_key)
        for sheet, *key in tx.execute(select(column, *keys).where(ours, holding)).all():
            own_row = column.table.update().where(*(each == value for each, value in zip(keys, key, strict=True)))
            tx.execute(own_row, {column.name: sheet | {"notes": change(sheet["notes"])}})


def delete_member(tx: Transaction, campaign_id: int, user_id: int) -> None:
    for column in (members.c.user_id, characters.c.owner_id, purses.c.purse, ledger.c.purse):
        tx.execute(column.table.delete().where(column.table.c.campaign_id == campaign_id, column == user_id))


def delete_user(tx: Transaction, user_id: int) -> None:
    tx.execute(users.delete().filter_by(id=user_id))
    tx.execute(erasures.delete().filter_by(user_id=user_id))
