"""The one way that a scene changes: load it, apply a rule, and save all that followed."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from random import Random
from typing import Any

from sqlalchemy import Connection

from engine.chronicle import GM_PURSE, STARTING_POINTS
from engine.house_rules import HouseRules
from engine.kinds import KINDS
from engine.records import dump_tagged, load, load_tagged, record
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Join
from engine.scene.rules import Rules, Snapshot
from engine.scene.table import Actor, Elsewhere, Persona, Table
from engine.scene.view import View
from engine.service import changes
from engine.service.access import Caller, Campaign, Member, has_gm, recognise
from engine.store import campaigns, points, scenes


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
        return self.rules.view(self._snapshot, self.table, user_id)

    def seat_view(self, seat: int) -> View[Any]:
        return self.rules.seat_view(self._snapshot, self.table, seat)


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
            seat["name"], seat["user_id"], seat["npc"], seat["character_id"], sheet, seat["autopilot"]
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
        if entry["events"]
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
    scene_id = scenes.live_in(conn, caller.channel_id)
    if scene_id is None:
        raise Refusal("No scene is running here. A GM starts one with /pursuit, /battle, /chase or /encounter start.")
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
            "A scene is already running here. /scene show brings its board back and /scene end finishes it. "
            "To play two at once, start the other in a thread."
        )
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
    for move in moves:
        scene = act(conn, scene, Actor(gm.user_id, is_gm=True), move, None, rng)
    return scene


def make_move(conn: Connection, scene: Scene, member: Member, move: object, step: int | None, rng: Random) -> Scene:
    return act(conn, scene, member.actor, move, step, rng)


def act(conn: Connection, scene: Scene, actor: Actor, move: object, step: int | None, rng: Random) -> Scene:
    rules, table = scene.rules, scene.table
    arriving = (move.persona,) if isinstance(move, Join) else move.personas if isinstance(move, AddSeats) else ()
    if arriving and not table.practice:
        purses = {each.purse: points.balance(conn, scene.campaign.id, each.purse) for each in arriving}
        table = replace(table, points={**table.points, **purses})
    elsewhere = _elsewhere(conn, scene, (*table.cast.values(), *arriving)) if rules.reads_elsewhere else None
    outcome = rules.apply(scene._snapshot, table, actor, move, rng, step, elsewhere)
    snapshot = outcome.snapshot
    news = (*scene.news, News(snapshot.step, outcome.events)) if outcome.events else scene.news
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
    if not outcome.changes:
        return scene
    changes.save(conn, scene.campaign.id, scene.id, rules.game, outcome)
    return fetch(conn, scene.id)


def _elsewhere(conn: Connection, scene: Scene, personas: Iterable[Persona]) -> Elsewhere:
    found: dict[int | None, tuple[object, ...]] = {}
    character_ids = [each.character_id for each in personas if each.character_id]
    for row in scenes.other_seats(conn, scene.campaign.id, scene.id, scene.rules.kind, character_ids):
        if secret := scene.rules.restore(row["snapshot"], 0).secrets.get(row["seat"]):
            found[row["character_id"]] = (*found.get(row["character_id"], ()), secret)
    return found


def save_delivery(conn: Connection, scene_id: int, delivery: Delivery, dm_channels: Mapping[int, int]) -> None:
    scenes.update(
        conn,
        scene_id,
        delivered_step=delivery.step,
        news_after=delivery.news_after,
        delivery=delivery.details,
    )
    for user_id, channel_id in dm_channels.items():
        campaigns.save_user(conn, user_id, dm_channel_id=channel_id)
