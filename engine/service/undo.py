"""Taking steps back, in any kind of scene."""

from dataclasses import replace
from random import Random
from typing import Any

from sqlalchemy import Connection

from engine.campaign.points import GM_PURSE
from engine.records import dump, load, load_tagged, record
from engine.refusal import Refusal, Remedy
from engine.scene.checkpoint import Checkpoint, reverse
from engine.scene.rules import Outcome, Snapshot
from engine.scene.seating import Began, Discarded, SheetsChanged, Undone
from engine.scene.secrets import SecretId
from engine.scene.table import Play, Table
from engine.service import changes, scenes
from engine.service.access import Caller, Member
from engine.service.scenes import Scene
from engine.store import characters, checkpoints, points
from engine.store import scenes as stored


@record
class UndoPreview:
    """What an undo would do. All of it is public."""

    scene: Scene  # as it stands
    position: str  # tells this moment from every other
    undone: Undone
    events: tuple[object, ...]


@record
class _Rewind:
    steps: dict[int, Checkpoint]  # the newest first
    landing: Snapshot[Any]
    shown: frozenset[SecretId]
    dropped: tuple[int, ...]  # seats whose secrets don't return

    @property
    def position(self) -> str:
        return f"{max(self.steps)}.{self.landing.undos}"


def preview(conn: Connection, caller: Caller, scene_id: int | None) -> UndoPreview:
    """Tries it, so that whatever would refuse the undo refuses the preview."""
    scene, gm = _visit(conn, caller, scene_id)
    rewind = _find(conn, scene)
    events, trial = _events(conn, scene, rewind), conn.begin_nested()
    try:
        return UndoPreview(scene, rewind.position, _announcement(rewind, _apply(conn, scene, gm, rewind).table), events)
    finally:
        trial.rollback()


def undo(conn: Connection, caller: Caller, scene_id: int, position: str) -> Scene | None:
    """None if play is no longer where the preview found it."""
    scene, gm = _visit(conn, caller, scene_id)
    rewind = _find(conn, scene)
    return _apply(conn, scene, gm, rewind) if rewind.position == position else None


def _visit(conn: Connection, caller: Caller, scene_id: int | None) -> tuple[Scene, Member]:
    scene, member = scenes.visit(conn, caller, scene_id or scenes.latest_here(conn, caller))
    if not member.is_gm:
        raise Refusal("Only a GM can undo. Ask one of them.", Remedy.FIND_A_GM)
    return scene, member


def _find(conn: Connection, scene: Scene) -> _Rewind:
    """Back past one person's step, and on to a moment whose secrets are still secrets."""
    steps: dict[int, Checkpoint] = {}
    while row := checkpoints.last_before(conn, scene.id, min(steps, default=scene.step + 1)):
        steps[row["step"]] = load(Checkpoint, row["data"])
        shown = frozenset(seat for each in steps.values() for seat in each.shown)
        before = scene.rules.restore(row["snapshot"], scene.step + 1)
        if all(each.by_autopilot for each in steps.values()):
            continue
        if landing := scene.rules.without_shown(before, shown):
            dropped = tuple(whose.seat for whose in before.secrets if whose not in landing.secrets)
            return _Rewind(steps, replace(landing, undos=scene._snapshot.undos + 1), shown, dropped)
    raise Refusal("There is nothing more to undo in this scene.", Remedy.END_SCENE)


def _announcement(rewind: _Rewind, table: Table) -> Undone:
    steps = sorted(rewind.steps)
    throws = [throw for step in steps for throw in rewind.steps[step].throws]
    throws += (Discarded(table.name(seat), secret=True, hands=1) for seat in rewind.dropped)
    return Undone(tuple(steps), tuple(rewind.steps[step].task for step in steps), tuple(throws))


def _events(conn: Connection, scene: Scene, rewind: _Rewind) -> tuple[object, ...]:
    entries = stored.journal_after(conn, scene.id, min(rewind.steps) - 1)
    tagged = (event for entry in entries if entry["step"] in rewind.steps for event in entry["events"])
    return tuple(load_tagged(scene.rules.records, event) for event in tagged)


def _apply(conn: Connection, scene: Scene, gm: Member, rewind: _Rewind) -> Scene:
    _keep_set_up_closed(conn, scene, rewind)
    for step in rewind.steps.values():
        if step.points or step.sheets or step.seats:
            scene = _reverse(conn, scene, gm, step, rewind.landing)
    scene.rules.check_return(rewind.landing, scene.table, scenes.elsewhere(conn, scene, scene.table.cast.values()))
    checkpoints.drop(conn, scene.id, min(rewind.steps))
    # A secret that has been shown stays so, however many undos it takes to get behind it.
    still_held = rewind.shown & rewind.landing.secrets.keys()
    if still_held and (row := checkpoints.last_before(conn, scene.id, min(rewind.steps))):
        earlier = load(Checkpoint, row["data"])
        shown = tuple(sorted({*earlier.shown, *still_held}))
        checkpoints.amend(conn, scene.id, row["step"], dump(replace(earlier, shown=shown)))
    return scenes.commit(
        conn, scene, Outcome(rewind.landing, scene.table, gm.actor, (_announcement(rewind, scene.table),))
    )


def _keep_set_up_closed(conn: Connection, scene: Scene, rewind: _Rewind) -> None:
    """The log tells of what was played in terms of the set-up, such as its map, which must then stay as it was."""
    first, *later = stored.journal_after(conn, scene.id, min(rewind.steps) - 1)
    played = any(name != SheetsChanged.__name__ for entry in later for name, _ in entry["events"])
    if played and any(name == Began.__name__ for name, _ in first["events"]):
        raise Refusal("This is back at its start, and set-up can't reopen once there has been play.", Remedy.END_SCENE)


def _reverse(conn: Connection, scene: Scene, gm: Member, step: Checkpoint, landing: Snapshot[Any]) -> Scene:
    table, campaign_id = scene.table, scene.campaign.id
    for seat, persona in step.seats:
        returning = persona is not None and seat not in table.cast
        if (
            persona
            and returning
            and persona.character_id
            and not characters.by_id(conn, campaign_id, persona.character_id)
        ):
            raise Refusal(f"That can't be undone: it would bring back {persona.name}, who has been deleted since.")
    if step.points and not table.practice:
        purses = {GM_PURSE, *(change.purse for change in step.points)}
        table = replace(table, points={purse: points.balance(conn, campaign_id, purse) for purse in purses})
    play = Play(gm.actor, (), landing.step, table, Random(), {})
    reverse(step, scene.rules.game, play)
    outcome = Outcome(landing, play.table, gm.actor, changes=tuple(play.changes))
    changes.save(conn, campaign_id, scene.id, scene.rules.game, outcome)
    return scenes.fetch(conn, scene.id)
