"""The one way that a scene changes: apply a rule, and save all that followed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from random import Random
from typing import Any

from engine.records import dump, dump_tagged
from engine.refusal import Refusal, Remedy
from engine.scene import deadline
from engine.scene.checkpoint import checkpoint
from engine.scene.moves import AddSeats, AskToJoin, Begin, End, Join, Leave, TurnAway
from engine.scene.names import Name
from engine.scene.rules import Outcome, Rules
from engine.scene.seating import SheetsChanged, lender
from engine.scene.table import NOBODY, Actor, Elsewhere, Persona, Table
from engine.scene.view import DecisionId
from engine.service import changes, set_ups
from engine.service.access import Member
from engine.service.consent import require_consent
from engine.service.fields import Fields
from engine.service.scenes import News, Scene, fetch
from engine.store import checkpoints, history, points, scenes
from engine.store.transaction import Transaction


def require_free_channel(live_scene_id: int | None) -> None:
    if live_scene_id:
        raise Refusal(
            "A scene is already running here. To play two at once, start the other in a thread.",
            Remedy.SCENE_IN_THE_WAY,
        )


def make_move(
    tx: Transaction,
    scene: Scene,
    member: Member,
    move: object,
    asked: DecisionId | None,
    rng: Random,
    given: Fields | None = None,
) -> Scene:
    """Make a move that a user has asked for. `given` is what it was read from, if it was read from anything."""
    if isinstance(move, Leave):
        seats = scene.view().permit(member.actor, Leave, asked)
        if npcs := [scene.table.name(seat) for seat in seats if scene.table.cast[seat].npc]:
            require_consent(member.caller, "Leave, and take your NPCs out of the scene?", "\n".join(npcs))
    after = act(tx, scene, member.actor, move, asked, rng)
    if member.is_gm and scene.view().decision(Begin):
        set_ups.note(tx, scene, after, move, dump(move) if given is None else given)
    return after


def act(tx: Transaction, scene: Scene, actor: Actor, move: object, asked: DecisionId | None, rng: Random) -> Scene:
    """Make a move for a user, the autopilot or the bot itself."""
    table = with_purses(tx, scene.campaign.id, scene.table, move)
    shared = [each for each in table.cast.values() if each.character_id in scene.shared_characters]
    held = elsewhere(tx, scene.rules, (*shared, *arriving(move)), scene.id)
    outcome = scene.rules.apply(scene.snapshot, table, actor, move, rng, asked, held, scene.view())
    if outcome.snapshot.step == scene.step:
        # Only the GMs' own secrets changed. Nothing is delivered, since even an idle edit would be a sign.
        scenes.update(tx, scene.id, snapshot=scene.rules.save(outcome.snapshot))
        return fetch(tx, scene.id)
    if isinstance(move, AskToJoin | TurnAway):
        return save(tx, scene, outcome, is_play=False)
    return take_step(tx, scene, outcome)


def impose(tx: Transaction, scene: Scene, actor: Actor, move: object, rng: Random) -> Scene:
    """Make a move that can't wait for a paused scene to be resumed."""
    table = replace(scene.table, paused=False)
    held = elsewhere(tx, scene.rules, table.cast.values(), scene.id)
    outcome = scene.rules.apply(scene.snapshot, table, actor, move, rng, None, held)
    return take_step(tx, scene, replace(outcome, table=replace(outcome.table, paused=scene.table.paused)))


def end(tx: Transaction, scene: Scene, rng: Random) -> None:
    """End a scene that can't go on, as its GM would."""
    if not scene.view().finished:
        impose(tx, scene, Actor(scene.table.gm_user_id, is_gm=True), End(), rng)


def take_step(tx: Transaction, scene: Scene, outcome: Outcome[Any]) -> Scene:
    """Save an outcome, with what undo needs to take it back."""
    undo = dump(checkpoint(scene.rules.game, scene.table, outcome))
    checkpoints.keep(tx, scene.id, outcome.snapshot.step, scene.rules.save(scene.snapshot), undo)
    return save(tx, scene, outcome)


def save(tx: Transaction, before: Scene, outcome: Outcome[Any], *, is_play: bool = True) -> Scene:
    """Save an outcome, and return the scene as it then is. Unless it `is_play`, the scene's wait goes on."""
    if is_play and (late := before.table.late) and outcome.table.late == late:
        view = before.rules.view(outcome.snapshot, outcome.table)
        late = deadline.after_move(late, view) if outcome.actor.autopilot else None
        outcome = replace(outcome, table=replace(outcome.table, late=late))
    news = (*before.news, News(outcome.snapshot.step, outcome.events))
    scene = replace(before, table=outcome.table, news=news, revision=before.revision + 1, snapshot=outcome.snapshot)
    finished, game = scene.view().finished, scene.rules.game
    write(tx, scene.id, scene.channel_id, scene.rules, outcome, finished=finished, new_wait=is_play)
    tx.scenes[scene.id] = scene
    changes.save(tx, scene.campaign.id, scene.id, scene.channel_id, game, outcome, shared=bool(scene.shared_characters))
    if finished != before.stored_as_over:
        scenes.set_in_play(tx, scene.id, not finished)
        tx.scenes.clear()
    return fetch(tx, scene.id)


def write(
    tx: Transaction,
    scene_id: int,
    channel_id: int,
    rules: Rules[Any],
    outcome: Outcome[Any],
    *,
    finished: bool,
    new_wait: bool,
) -> None:
    step, table = outcome.snapshot.step, outcome.table
    scenes.save_step(
        tx,
        scene_id,
        step,
        [*map(dump_tagged, outcome.events)],
        snapshot=rules.save(outcome.snapshot),
        next_seat=table.next_seat,
        practice_points=dict(table.points) if table.practice else None,
        live_channel_id=None if finished or table.paused else channel_id,
        paused=table.paused and not finished,
        late=table.late and dump(table.late),
        join_requests=[*map(dump, table.requests)] or None,
        **({"waiting_step": step, "waiting_since": datetime.now(UTC)} if new_wait else {}),
    )
    by_user: dict[int, list[Any]] = {}
    for throw in outcome.throws:
        if throw.faces and throw.user_id != NOBODY:
            by_user.setdefault(throw.user_id, []).append([throw.sides, throw.faces, throw.secret])
    history.write_rolls(tx, scene_id, step, by_user)


def arriving(move: object) -> tuple[Persona, ...]:
    return (move.persona,) if isinstance(move, Join) else move.personas if isinstance(move, AddSeats) else ()


def with_purses(tx: Transaction, campaign_id: int, table: Table, move: object) -> Table:
    """Add the balances of those whom the move would seat."""
    purses = [each.purse for each in arriving(move)]
    if isinstance(move, Leave):
        purses += filter(None, map(lender, table.cast.values()))
    wanted = [purse for purse in purses if purse not in table.points and not table.practice]
    opened = {purse: points.balance(tx, campaign_id, purse) for purse in wanted}
    return replace(table, points={**table.points, **opened}) if opened else table


def elsewhere(tx: Transaction, rules: Rules[Any], personas: Iterable[Persona], but: int | None = None) -> Elsewhere:
    """Find the secrets that these characters hold in other scenes of the same kind, if the rules need them."""
    found: dict[int | None, tuple[object, ...]] = {}
    character_ids = [each.character_id for each in personas if each.character_id]
    for seat in scenes.open_seats(tx, character_ids) if rules.reads_elsewhere and character_ids else ():
        if seat.scene_id != but and seat.kind == rules.kind:
            held = (
                secret for whose, secret in fetch(tx, seat.scene_id).snapshot.secrets.items() if whose.seat == seat.seat
            )
            found[seat.character_id] = (*found.get(seat.character_id, ()), *held)
    return found


def sheet_edited(tx: Transaction, character_ids: Collection[int], game: str, by: Name, changes: str = "") -> None:
    """Tell each table at which one of these characters sits, in that game."""
    seats = (each for each in scenes.open_seats(tx, character_ids) if each.game == game)
    for (scene_id, step), sitting in groupby(seats, lambda seat: (seat.scene_id, seat.step)):
        edit = SheetsChanged(tuple(Name(each.name, each.name_owner_id) for each in sitting), by, changes)
        scenes.add_news(tx, scene_id, step + 1, [dump_tagged(edit)])
