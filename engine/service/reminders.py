"""Reminding those whom a scene has long waited for. Each move begins a new wait, which gets one reminder."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from engine.campaign.house_rules import reminder_delay
from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.service import scenes
from engine.service.access import Caller
from engine.service.scenes import Contact, Scene
from engine.store import campaigns, reminders
from engine.store import scenes as stored

_PAGE = 250  # live scenes read at once, so that moves get their turn in between


@record
class Wait:
    campaign_id: int
    scene_id: int
    step: int
    since: datetime


@record
class Reminder:
    wait: Wait
    scene: Scene
    tasks: Mapping[int, tuple[str, ...]]  # by user
    contacts: Mapping[int, Contact]


def overdue(conn: Connection, now: datetime, after: int) -> tuple[list[Wait], int | None]:
    """A page of them, and the `after` of the next page if there is one. The first is after 0."""
    rows, found = reminders.waits(conn, after, _PAGE), []
    for row in rows:
        if row["hours"] and row["reminded_step"] < row["step"] and row["removed_at"] is None:
            since = row["since"].replace(tzinfo=row["since"].tzinfo or UTC)
            if now - since >= timedelta(hours=row["hours"]):
                found.append(Wait(row["campaign_id"], row["id"], row["step"], since))
    return found, rows[-1]["live_channel_id"] if len(rows) == _PAGE else None


def claim(conn: Connection, wait: Wait) -> Reminder | None:
    """None if another process has it, or if the wait is over."""
    if not reminders.claim(conn, wait.scene_id, wait.step):
        return None
    scene = scenes.fetch(conn, wait.scene_id)
    view = scene.view()
    tasks: dict[int, tuple[str, ...]] = {}
    for decision in view.decisions:
        for user_id in view.awaited_users(decision):
            tasks[user_id] = (*tasks.get(user_id, ()), decision.task)
    for user_id in reminders.muted(conn, list(tasks)):
        del tasks[user_id]
    return Reminder(wait, scene, tasks, {each: scene.contacts.get(each) or _gm(conn, scene, each) for each in tasks})


def release(conn: Connection, wait: Wait) -> None:
    """For a reminder that reached nobody, and is worth trying again."""
    reminders.release(conn, wait.scene_id, wait.step)


def set_for_scene(conn: Connection, caller: Caller, hours: int | None) -> int:
    """None follows the campaign. Returns the hours that now hold."""
    scene, member = scenes.visit(conn, caller, scenes.here(conn, caller))
    if not member.is_gm:
        raise Refusal("Only a GM can change a scene's reminders.", Remedy.MUTE_REMINDERS)
    stored.update(conn, scene.id, reminder_hours=hours and reminder_delay(hours))
    return scene.campaign.house.reminder_hours if hours is None else hours


def _gm(conn: Connection, scene: Scene, user_id: int) -> Contact:
    """A GM can be waited for without having a seat."""
    member = campaigns.member(conn, scene.campaign.id, user_id)
    return Contact(bool(member and member["has_used_bot"]) and campaigns.wants_dms(conn, user_id), None)
