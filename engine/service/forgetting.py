"""Forgetting a user everywhere. What was theirs alone is deleted, and what they shared loses their name."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sqlalchemy import Connection

from engine.kinds import KINDS
from engine.records import dump_tagged, load_tagged, record
from engine.scene.moves import End, Leave
from engine.scene.names import SOMEONE
from engine.scene.table import NOBODY, Actor
from engine.service import scenes
from engine.service.anonymity import Eraser, actors, leaves, without_user
from engine.store import campaigns, erasure
from engine.store import scenes as stored
from engine.store.database import Database
from engine.store.prepared import Row
from engine.store.scrub import scrub


@record
class _Subject:
    """The user in one campaign."""

    campaign_id: int
    user_id: int
    names: frozenset[str]
    others: frozenset[str]  # everyone else's names, which stay even if the user has taken one


async def forget(database: Database, user_id: int, rng: Random) -> Sequence[int]:
    """Returns the campaigns that they were in.

    Each scene is a transaction, so that a long history holds up nobody's move. The user stays a member until
    the last, so if this is cut short, asking again finishes it.
    """
    campaign_ids = await database.run(erasure.campaign_ids, user_id)
    for campaign_id in campaign_ids:
        subject = await database.run(_subject, campaign_id, user_id)
        names = set(subject.names)
        for scene_id in await database.run(erasure.scene_ids, campaign_id):
            names |= await database.run(_from_scene, subject, scene_id, rng)
        await database.run(_from_campaign, subject, names, rng)
    await database.run(erasure.delete_user, user_id)
    await scrub(database, deleted=bool(campaign_ids))
    return campaign_ids


def _subject(conn: Connection, campaign_id: int, user_id: int) -> _Subject:
    own, others = erasure.names(conn, campaign_id, user_id)
    own.update(erasure.seat_names(conn, campaign_id, user_id))
    return _Subject(campaign_id, user_id, frozenset(own - others), frozenset(others))


def _from_campaign(conn: Connection, subject: _Subject, names: set[str], rng: Random) -> None:
    campaign_id, user_id = subject.campaign_id, subject.user_id
    for scene_id in erasure.scene_ids(conn, campaign_id, user_id):  # they may have been seated in the meantime
        _from_scene(conn, subject, scene_id, rng)
    erasure.delete_member(conn, campaign_id, user_id)
    eraser = Eraser(user_id, names, subject.others)
    erasure.rewrite_reasons(conn, campaign_id, {*names, str(user_id)}, eraser.text)
    stored.touch(conn, campaign_id)


def _from_scene(conn: Connection, subject: _Subject, scene_id: int, rng: Random) -> set[str]:
    """Returns the names that it erased."""
    row = stored.by_id(conn, scene_id)
    if row is None:
        return set()
    user_id, seats = subject.user_id, erasure.seats_in(conn, scene_id)
    events = [event for entry in stored.journal_after(conn, scene_id, 0) for event in entry["events"]]
    # A seat that was given to someone else can still bear their name.
    theirs = [
        each for each in seats if not each["npc"] and (each["user_id"] == user_id or each["name"] in subject.names)
    ]
    kept = subject.others | {each["name"] for each in seats if each not in theirs}
    ids = {row["gm_user_id"], *(each["user_id"] for each in seats), *leaves(row["delivery"])}
    named = set(actors(events)) - kept
    if not (user_id in ids or theirs or named & subject.names or erasure.left_a_trace(conn, scene_id, user_id)):
        return set()
    if row["practice_points"] is not None and user_id in ids:
        erasure.delete_scene(conn, scene_id)
        return set()
    if row["live_channel_id"] is not None:
        _withdraw(conn, scene_id, user_id, rng)
    # Nothing says whose a name was before it was changed, so every name that is nobody's now goes too.
    names = {*subject.names, *named, *(each["name"] for each in theirs)}
    _anonymise(conn, scene_id, user_id, Eraser(user_id, names, kept), theirs)
    return names


def _withdraw(conn: Connection, scene_id: int, user_id: int, rng: Random) -> None:
    """By the scene's own rules for leaving, which drop a seat's secrets unseen."""
    scene = scenes.fetch(conn, scene_id)
    if scene.table.seats_of(user_id):
        scene = scenes.act(conn, scene, Actor(user_id), Leave(), None, rng)
    if scene.table.gm_user_id == user_id and not scene.view().finished:
        running_npcs = (each.user_id for each in scene.table.cast.values() if each.npc)
        heirs = (each for each in (*running_npcs, *campaigns.gm_ids(conn, scene.campaign.id)) if each != user_id)
        if heir := next(heirs, None):
            stored.update(conn, scene_id, gm_user_id=heir)
        else:
            scenes.act(conn, scene, Actor(user_id, is_gm=True), End(), None, rng)


def _anonymise(conn: Connection, scene_id: int, user_id: int, eraser: Eraser, theirs: list[Row]) -> None:
    row = stored.by_id(conn, scene_id)
    assert row is not None
    rules = KINDS[row["kind"]]
    for entry in stored.journal_after(conn, scene_id, 0):
        if not eraser.may_change(entry["events"]):
            continue
        events = [load_tagged(rules.records, event) for event in entry["events"]]
        if (erased := [*map(eraser.record, events)]) != events:
            erasure.rewrite_journal(conn, scene_id, entry["step"], [*map(dump_tagged, erased)])
    snapshot = rules.restore(row["snapshot"], row["step"])
    stored.update(
        conn,
        scene_id,
        snapshot=rules.save(replace(snapshot, state=eraser.record(snapshot.state))),
        gm_user_id=eraser.record(row["gm_user_id"]),
        delivery=without_user(row["delivery"], user_id),
    )
    # A finished scene's state points at its seats, so they stay, as nobody's.
    for seat in erasure.seats_in(conn, scene_id):
        if any(each["seat"] == seat["seat"] for each in theirs):
            stored.save_seat(conn, scene_id, seat["seat"], name=SOMEONE, name_owner_id=None, sheet=None)
        if seat["user_id"] == user_id:
            stored.save_seat(conn, scene_id, seat["seat"], user_id=NOBODY, npc=True, autopilot=True)
    erasure.delete_traces(conn, scene_id, user_id)
