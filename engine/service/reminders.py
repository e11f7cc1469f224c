"""Reminding those whom a scene has long waited for. Each move begins a new wait, which gets one reminder."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from engine.campaign.house_rules import reminder_delay
from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.service import scenes
from engine.service.access import Caller
from engine.service.scenes import Contact, Scene
from engine.store import reminders
from engine.store import scenes as stored
from engine.store.transaction import Transaction

_PAGE = 250  # live scenes read at once, so that moves get their turn in between
_TIME_TO_SEND = timedelta(minutes=4)  # after this, any process takes over a reminder that wasn't reported as sent


@record
class Wait:
    campaign_id: int
    scene_id: int
    step: int
    since: datetime
    past_deadline: bool = False  # or else it is due a reminder


@record
class Reminder:
    wait: Wait
    scene: Scene
    tasks: Mapping[int, tuple[str, ...]]  # by user
    contacts: Mapping[int, Contact]


def overdue(tx: Transaction, now: datetime, after: int) -> tuple[list[Wait], int | None]:
    """Return a page of them, and the `after` of the next page if there is one. The first is after 0."""
    rows, found = reminders.waits(tx, after, _PAGE), []
    for row in (each for each in rows if each["removed_at"] is None):
        since = row["waiting_since"].replace(tzinfo=row["waiting_since"].tzinfo or UTC)
        step, hours = row["waiting_step"], (now - since) / timedelta(hours=1)
        late = row["deadline_step"] < step and 0 < (row["deadline_hours"] or 0) <= hours
        if late or (row["reminded_step"] < step and 0 < (row["hours"] or 0) <= hours):
            found.append(Wait(row["campaign_id"], row["id"], step, since, late))
    return found, rows[-1]["live_channel_id"] if len(rows) == _PAGE else None


def claim(tx: Transaction, wait: Wait, now: datetime) -> Reminder | None:
    """Take on a reminder. None if another process has it, or if the wait is over."""
    if not reminders.lease(tx, wait.scene_id, wait.step, now, now + _TIME_TO_SEND):
        return None
    scene = scenes.fetch(tx, wait.scene_id)
    view = scene.view()
    tasks = {user_id: view.tasks_of(user_id) for each in view.decisions for user_id in view.awaited_users(each)}
    for user_id in reminders.muted(tx, list(tasks)):
        del tasks[user_id]
    # A GM can be waited for without having a seat.
    contacts = {each: scene.contacts.get(each) or scenes.contact(tx, scene.campaign.id, each) for each in tasks}
    return Reminder(wait, scene, tasks, contacts)


def finish(tx: Transaction, wait: Wait, *, again: bool) -> None:
    """Record that a reminder is done with, or that it reached nobody and is worth trying `again`."""
    reminders.release(tx, wait.scene_id, None if again else wait.step)


def set_for_scene(tx: Transaction, caller: Caller, hours: int | None) -> int:
    """Set the hours before a reminder, or follow the campaign if None. Returns the hours that now hold."""
    scene, member = scenes.visit(tx, caller, scenes.here(tx, caller))
    if not member.is_gm:
        raise Refusal("Only a GM can change a scene's reminders.", Remedy.MUTE_REMINDERS)
    stored.update(tx, scene.id, reminder_hours=hours and reminder_delay(hours))
    return scene.campaign.house.reminder_hours if hours is None else hours
