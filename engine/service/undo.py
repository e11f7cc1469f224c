"""Taking steps back, in any kind of scene."""

from dataclasses import replace
from random import Random
from typing import Any

from engine.campaign.points import GM_PURSE
from engine.records import dump, load, load_tagged, record
from engine.ref import Ref
from engine.refusal import Refusal, Remedy
from engine.scene.checkpoint import Checkpoint, reverse
from engine.scene.rules import Outcome, Rules, Snapshot
from engine.scene.seating import AskedToJoin, Began, SheetsChanged, TurnedAway, Undone
from engine.scene.secrets import SecretId
from engine.scene.table import Play, Table
from engine.service import changes, scenes, set_ups, steps
from engine.service.access import Caller, Member, enter
from engine.service.scenes import Scene
from engine.store import characters, checkpoints, points
from engine.store import scenes as stored
from engine.store.transaction import Transaction

_NOT_PLAY = {each.__name__ for each in (SheetsChanged, AskedToJoin, TurnedAway)}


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
    dropped: tuple[SecretId, ...]  # secrets that don't return

    @property
    def position(self) -> str:
        return f"{max(self.steps)}.{self.landing.undos}"


def preview(tx: Transaction, caller: Caller, which: Ref | None) -> UndoPreview:
    """Tries it, so that whatever would refuse the undo refuses the preview."""
    scene, gm = _visit(tx, caller, which)
    rewind = _find(tx, scene)
    events = _events(tx, scene, rewind)
    with tx.trial():
        return UndoPreview(
            scene, rewind.position, _announcement(rewind, scene.rules, _apply(tx, scene, gm, rewind).table), events
        )


def undo(tx: Transaction, caller: Caller, which: Ref, position: str) -> Scene | None:
    """None if play is no longer where the preview found it."""
    scene, gm = _visit(tx, caller, which)
    if _is_undone(tx, scene, int(position.partition(".")[0])):
        raise Refusal("That has been undone already, so nothing more was taken back.")
    rewind = _find(tx, scene)
    return _apply(tx, scene, gm, rewind) if rewind.position == position else None


def _is_undone(tx: Transaction, scene: Scene, step: int) -> bool:
    events = (event for entry in stored.journal_after(tx, scene.id, step) for event in entry["events"])
    return any(step in load(Undone, data).steps for name, data in events if name == Undone.__name__)


def _visit(tx: Transaction, caller: Caller, which: Ref | None) -> tuple[Scene, Member]:
    scene, member = scenes.visit(tx, caller, which or scenes.latest_here(tx, caller))
    if not member.is_gm:
        raise Refusal("Only a GM can undo. Ask one of them.", Remedy.FIND_A_GM)
    if scene.table.paused:
        raise Refusal("That scene is paused, so nothing was undone.", Remedy.RESUME_SCENE)
    if scene.view().finished:
        if enter(tx, caller).campaign.id != scene.campaign.id:
            raise Refusal("This channel is no longer part of that scene's campaign, so the scene can't be reopened.")
        steps.require_free_channel(stored.live_in(tx, scene.channel_id))
    return scene, member


def _find(tx: Transaction, scene: Scene) -> _Rewind:
    """Back past one person's step, and on to a moment whose secrets are still secrets."""
    taken: dict[int, Checkpoint] = {}
    while row := checkpoints.last_before(tx, scene.id, min(taken, default=scene.step + 1)):
        taken[row["step"]] = load(Checkpoint, row["data"])
        shown = frozenset(seat for each in taken.values() for seat in each.shown)
        before = scene.rules.restore(row["snapshot"], scene.step + 1)
        if all(each.by_autopilot for each in taken.values()):
            continue
        if landing := scene.rules.without_shown(before, shown):
            dropped = tuple(whose for whose in before.secrets if whose not in landing.secrets)
            return _Rewind(taken, replace(landing, undos=scene.snapshot.undos + 1), shown, dropped)
    raise Refusal("There is nothing more to undo in this scene.", Remedy.END_SCENE)


def _announcement(rewind: _Rewind, rules: Rules[Any], table: Table) -> Undone:
    undone = sorted(rewind.steps)
    throws = [throw for step in undone for throw in rewind.steps[step].throws]
    throws += (rules.discarded(table.name(whose.seat)) for whose in rewind.dropped)
    return Undone(tuple(undone), tuple(rewind.steps[step].task for step in undone), tuple(throws))


def _events(tx: Transaction, scene: Scene, rewind: _Rewind) -> tuple[object, ...]:
    entries = stored.journal_after(tx, scene.id, min(rewind.steps) - 1)
    tagged = (event for entry in entries if entry["step"] in rewind.steps for event in entry["events"])
    return tuple(load_tagged(scene.rules.records, event) for event in tagged)


def _apply(tx: Transaction, scene: Scene, gm: Member, rewind: _Rewind) -> Scene:
    _keep_set_up_closed(tx, scene, rewind)
    for step in rewind.steps.values():
        for stage in step.in_stages(scene.table.cast):
            scene = _reverse(tx, scene, gm, stage, rewind.landing)
    scene.rules.check_return(
        rewind.landing, scene.table, steps.elsewhere(tx, scene.rules, scene.table.cast.values(), scene.id)
    )
    checkpoints.drop(tx, scene.id, min(rewind.steps))
    set_ups.take_back(tx, scene.id, min(rewind.steps))
    # A secret that has been shown stays so, however many undos it takes to get behind it.
    still_held = rewind.shown & {*rewind.landing.secrets, *rewind.dropped}
    if still_held and (row := checkpoints.last_before(tx, scene.id, min(rewind.steps))):
        earlier = load(Checkpoint, row["data"])
        shown = tuple(sorted({*earlier.shown, *still_held}))
        checkpoints.amend(tx, scene.id, row["step"], dump(replace(earlier, shown=shown)))
    return steps.save(
        tx, scene, Outcome(rewind.landing, scene.table, gm.actor, (_announcement(rewind, scene.rules, scene.table),))
    )


def _keep_set_up_closed(tx: Transaction, scene: Scene, rewind: _Rewind) -> None:
    """The log tells of what was played in terms of the set-up, such as its map, which must then stay as it was."""
    first, *later = stored.journal_after(tx, scene.id, min(rewind.steps) - 1)
    played = any(name not in _NOT_PLAY for entry in later for name, _ in entry["events"])
    if played and any(name == Began.__name__ for name, _ in first["events"]):
        raise Refusal("This is back at its start, and set-up can't reopen once there has been play.", Remedy.END_SCENE)


def _reverse(tx: Transaction, scene: Scene, gm: Member, step: Checkpoint, landing: Snapshot[Any]) -> Scene:
    table, campaign_id = scene.table, scene.campaign.id
    for seat, persona in step.seats:
        returning = persona is not None and seat not in table.cast
        if (
            persona
            and returning
            and persona.character_id
            and not characters.by_id(tx, campaign_id, persona.character_id)
        ):
            raise Refusal(f"That can't be undone: it would bring back {persona.name}, who has been deleted since.")
    if step.points and not table.practice:
        purses = {GM_PURSE, *(change.purse for change in step.points)}
        table = replace(table, points={purse: points.balance(tx, campaign_id, purse) for purse in purses})
    play = Play(gm.actor, (), landing.step, table, Random(), {})
    reverse(step, scene.rules.game, play)
    outcome = Outcome(landing, play.table, gm.actor, changes=tuple(play.changes))
    changes.save(tx, campaign_id, scene.id, scene.channel_id, scene.rules.game, outcome, shared=True)
    tx.scenes.clear()
    after = scenes.fetch(tx, scene.id)
    # A practice game's points are stored with its next step.
    return replace(after, table=replace(after.table, points=play.table.points)) if table.practice else after
