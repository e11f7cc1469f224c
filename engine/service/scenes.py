"""The one way that a scene changes: load it, apply a rule, and save all that followed."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from random import Random
from typing import Any

from sqlalchemy import Connection

from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE, STARTING_POINTS
from engine.kinds import KINDS
from engine.records import dump, dump_tagged, load, load_tagged, record
from engine.refusal import Refusal, Remedy
from engine.scene.checkpoint import checkpoint
from engine.scene.moves import AddSeats, Join
from engine.scene.names import Name
from engine.scene.rules import Outcome, Rules, Snapshot
from engine.scene.seating import SheetsChanged
from engine.scene.secrets import SecretId
from engine.scene.table import NOBODY, Actor, Elsewhere, Persona, Table
from engine.scene.view import DecisionId, View
from engine.service import changes
from engine.service.access import Caller, Campaign, Member, has_gm, recognise
from engine.store import checkpoints, history, points, reminders, scenes

MAX_OPEN_SCENES = 500  # in a server
MAX_SCENES_A_DAY = 1000  # in a campaign


@record
class Contact:
    may_dm: bool
    dm_channel_id: int | None


@record
class News:
    step: int
    events: tuple[object, ...]


@record
class Delivery:
    """How far the players have been told. The `details` belong to whatever does the telling."""

    step: int
    news_after: int
    details: Any


@record
class Scene:
    id: int
    campaign: Campaign
    guild_id: int
    channel_id: int
    rules: Rules[Any]
    table: Table
    contacts: Mapping[int, Contact]
    news: tuple[News, ...]
    delivery: Delivery
    _snapshot: Snapshot[Any] = field(repr=False)

    @property
    def step(self) -> int:
        return self._snapshot.step

    def view(self, user_id: int | None = None) -> View[Any]:
        """What a user may know or, with no user, what everyone may."""
        return self._public if user_id is None else self._snapshot.seen_from(self.table.seats_of(user_id), self._public)

    def seat_view(self, seat: int) -> View[Any]:
        return self._snapshot.seen_from((seat,), self._public)

    @cached_property
    def _public(self) -> View[Any]:
        return self.rules.view(self._snapshot, self.table)


def fetch(conn: Connection, scene_id: int) -> Scene:
    row = scenes.by_id(conn, scene_id)
    if row is None:
        raise Refusal("That scene no longer exists.")
    rules = KINDS[row["kind"]]
    campaign = Campaign(row["campaign_id"], row["gm_role_id"], load(HouseRules, row["house_rules"]))
    cast, contacts, balances = {}, {}, {GM_PURSE: row["points"]}
    for seat in scenes.seats_in(conn, scene_id, campaign.id, rules.game.key):
        data = seat["data"] or seat["sheet"]
        sheet: object = load(rules.game.sheet_type, data) if data else None
        cast[seat["seat"]] = Persona(
            Name(seat["name"], seat["name_owner_id"]),
            seat["user_id"],
            seat["npc"],
            seat["character_id"],
            sheet,
            seat["autopilot"],
        )
        may_dm = bool(seat["has_used_bot"]) and seat["wants_dms"] is not False
        contacts[seat["user_id"]] = Contact(may_dm, seat["dm_channel_id"])
        if not seat["npc"]:
            balances[seat["user_id"]] = seat["points"]
    if practice := row["practice_points"] is not None:
        balances = {int(purse): balance for purse, balance in row["practice_points"].items()}
    news = tuple(
        News(entry["step"], tuple(load_tagged(rules.records, event) for event in entry["events"]))
        for entry in scenes.journal_after(conn, scene_id, row["news_after"])
    )
    return Scene(
        scene_id,
        campaign,
        row["guild_id"],
        row["channel_id"],
        rules,
        Table(cast, balances, campaign.house, row["gm_user_id"], row["next_seat"], practice),
        contacts,
        news,
        Delivery(row["delivered_step"], row["news_after"], row["delivery"]),
        rules.restore(row["snapshot"], row["step"]),
    )


def here(conn: Connection, caller: Caller) -> int:
    return _found(caller, scenes.live_in(conn, caller.channel_id))


def latest_here(conn: Connection, caller: Caller) -> int:
    """Running or finished."""
    return _found(caller, scenes.latest_in(conn, caller.channel_id))


def _found(caller: Caller, scene_id: int | None) -> int:
    if caller.guild_id is None:
        raise Refusal("That works in a scene's channel, not in a DM.", Remedy.LIST_WAITING_SCENES)
    if scene_id is None:
        raise Refusal("No scene is running here.", Remedy.START_SCENE)
    return scene_id


def visit(conn: Connection, caller: Caller, scene_id: int) -> tuple[Scene, Member]:
    scene = fetch(conn, scene_id)
    member = recognise(conn, caller, scene.campaign)
    if scene.table.practice and not member.is_gm:
        # Its player runs it. So can anyone who could make themselves a GM, lest it hold the channel for ever.
        runs_it = member.user_id == scene.table.gm_user_id or caller.manages_server or not has_gm(conn, scene.campaign)
        member = replace(member, is_gm=runs_it)
    contact = scene.contacts.get(member.user_id)
    # This may be their first use of the bot, which is what allows a DM.
    return (fetch(conn, scene_id) if contact and not contact.may_dm else scene), member


def begin(
    conn: Connection,
    gm: Member,
    rules: Rules[Any],
    state: object,
    moves: Iterable[object],
    rng: Random,
    *,
    practice: bool = False,
) -> Scene:
    """A new scene in the GM's channel, after its opening moves."""
    channel_id = gm.caller.channel_id
    if scenes.live_in(conn, channel_id):
        raise Refusal(
            "A scene is already running here. To play two at once, start the other in a thread.",
            Remedy.SCENE_IN_THE_WAY,
        )
    _require_room(conn, gm)
    if last := scenes.latest_in(conn, channel_id):
        checkpoints.drop(conn, last)  # undo can't reach it any more
    if not practice:
        points.balance(conn, gm.campaign.id, GM_PURSE)
    scene_id = scenes.create(
        conn,
        campaign_id=gm.campaign.id,
        channel_id=channel_id,
        live_channel_id=channel_id,
        kind=rules.kind,
        gm_user_id=gm.user_id,
        next_seat=1,
        step=1,
        snapshot=rules.save(Snapshot(state)),
        practice_points=dict.fromkeys((GM_PURSE, gm.user_id), STARTING_POINTS) if practice else None,
    )
    scene = fetch(conn, scene_id)
    # The opening moves are saved as one, which is nobody's step and can't be undone.
    opening = Outcome(scene._snapshot, scene.table, Actor(gm.user_id, is_gm=True))
    for move in moves:
        so_far = replace(scene, table=opening.table, _snapshot=opening.snapshot)
        made = _outcome(conn, so_far, opening.actor, move, None, rng)
        events, changed = opening.events + made.events, opening.changes + made.changes
        opening = replace(made, events=events, changes=changed, throws=opening.throws + made.throws)
    return commit(conn, scene, opening)


def _require_room(conn: Connection, gm: Member) -> None:
    if scenes.live_in_guild(conn, gm.caller.guild_id) >= MAX_OPEN_SCENES:
        raise Refusal(
            f"A server can have {MAX_OPEN_SCENES} scenes running at once. Finish one first.", Remedy.END_SCENE
        )
    if scenes.finished_since(conn, gm.campaign.id, MAX_SCENES_A_DAY, datetime.now(UTC) - timedelta(days=1)):
        raise Refusal(f"A campaign can play {MAX_SCENES_A_DAY:,} scenes a day, and this one has. Try again tomorrow.")


def make_move(
    conn: Connection, scene: Scene, member: Member, move: object, step: DecisionId | None, rng: Random
) -> Scene:
    return act(conn, scene, member.actor, move, step, rng)


def act(conn: Connection, scene: Scene, actor: Actor, move: object, step: DecisionId | None, rng: Random) -> Scene:
    return take_step(conn, scene, _outcome(conn, scene, actor, move, step, rng))


def _outcome(
    conn: Connection, scene: Scene, actor: Actor, move: object, step: DecisionId | None, rng: Random
) -> Outcome[Any]:
    rules, table = scene.rules, scene.table
    arriving = (move.persona,) if isinstance(move, Join) else move.personas if isinstance(move, AddSeats) else ()
    if arriving and not table.practice:
        purses = {each.purse: points.balance(conn, scene.campaign.id, each.purse) for each in arriving}
        table = replace(table, points={**table.points, **purses})
    held = elsewhere(conn, scene, (*table.cast.values(), *arriving))
    return rules.apply(scene._snapshot, table, actor, move, rng, step, held, scene.view())


def take_step(conn: Connection, scene: Scene, outcome: Outcome[Any]) -> Scene:
    """Commit it, with what undo needs."""
    checkpoints.keep(conn, scene.id, outcome.snapshot.step, dump(checkpoint(scene.rules.game, scene.table, outcome)))
    return commit(conn, scene, outcome)


def _record_rolls(conn: Connection, scene_id: int, outcome: Outcome[Any]) -> None:
    by_user: dict[int, list[Any]] = {}
    for throw in outcome.throws:
        if throw.faces and throw.user_id != NOBODY:
            by_user.setdefault(throw.user_id, []).append([throw.sides, throw.faces, throw.secret])
    if by_user:
        history.write_rolls(conn, scene_id, outcome.snapshot.step, by_user)


def commit(conn: Connection, scene: Scene, outcome: Outcome[Any]) -> Scene:
    rules, snapshot = scene.rules, outcome.snapshot
    news = (*scene.news, News(snapshot.step, outcome.events))
    scene = replace(scene, table=outcome.table, news=news, _snapshot=snapshot)
    scenes.update(
        conn,
        scene.id,
        step=snapshot.step,
        snapshot=rules.save(snapshot),
        next_seat=outcome.table.next_seat,
        live_channel_id=None if scene.view().finished else scene.channel_id,
    )
    scenes.write_journal(conn, scene.id, snapshot.step, [*map(dump_tagged, outcome.events)])
    _record_rolls(conn, scene.id, outcome)
    reseated = bool(outcome.changes) and changes.save(conn, scene.campaign.id, scene.id, rules.game, outcome)
    return fetch(conn, scene.id) if reseated else scene


def elsewhere(conn: Connection, scene: Scene, personas: Iterable[Persona]) -> Elsewhere:
    found: dict[int | None, tuple[object, ...]] = {}
    character_ids = [each.character_id for each in personas if each.character_id]
    if not (scene.rules.reads_elsewhere and character_ids):
        return found
    for row in scenes.other_seats(conn, scene.campaign.id, scene.id, scene.rules.kind, character_ids):
        other = scenes.by_id(conn, row["scene_id"])
        assert other is not None
        if secret := scene.rules.restore(other["snapshot"], 0).secrets.get(SecretId(row["seat"])):
            found[row["character_id"]] = (*found.get(row["character_id"], ()), secret)
    return found


def sheet_edited(conn: Connection, campaign_id: int, character_ids: Collection[int], by: str) -> None:
    """Tell each table at which one of these characters sits."""
    seats = scenes.live_seats(conn, campaign_id, character_ids)
    for (scene_id, step), sitting in groupby(seats, itemgetter("scene_id", "step")):
        scenes.update(conn, scene_id, step=step + 1)
        reminders.carry_over(conn, scene_id, step + 1)
        edit = SheetsChanged(tuple(Name(each["name"]) for each in sitting), Name(by))
        scenes.write_journal(conn, scene_id, step + 1, [dump_tagged(edit)])
