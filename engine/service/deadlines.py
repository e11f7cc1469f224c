"""Passing a deadline. That is one commit, after which the autopilot's moves are owed as any others are."""

from dataclasses import replace
from datetime import datetime, timedelta

from engine.kinds import PLAYERS
from engine.scene import deadline
from engine.scene.rules import Outcome
from engine.scene.seating import RanOutOfTime
from engine.scene.table import Actor, Lateness
from engine.service import scenes, steps
from engine.service.reminders import Wait
from engine.service.scenes import Scene
from engine.store import reminders
from engine.store.transaction import Transaction


def falls_at(scene: Scene, waiting_since: datetime) -> datetime | None:
    """When the autopilot would stand in, if it would."""
    return waiting_since + timedelta(hours=scene.table.house.deadline_hours) if _if_missed(scene) else None


def enforce(tx: Transaction, wait: Wait) -> None:
    """Have the autopilot stand in, unless the wait is over or another process has seen to it."""
    if not reminders.pass_deadline(tx, wait.scene_id, wait.step):
        return
    scene = scenes.fetch(tx, wait.scene_id)
    if missed := _if_missed(scene):
        late, notice = missed
        table, after = replace(scene.table, late=late), replace(scene.snapshot, step=scene.step + 1)
        # It is a step of its own, so that undo takes back the autopilot's moves and nobody else's.
        steps.take_step(tx, scene, Outcome(after, table, Actor(table.gm_user_id), (notice,), task="the deadline"))


def _if_missed(scene: Scene) -> tuple[Lateness, RanOutOfTime] | None:
    applies = scene.rules.kind in PLAYERS and scene.table.house.deadline_hours
    return deadline.missed(scene.view()) if applies else None
