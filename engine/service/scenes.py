"""Finding a scene and loading it."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Any

from engine.campaign.points import GM_PURSE
from engine.kinds import KINDS
from engine.records import load, load_tagged, record
from engine.ref import Ref
from engine.refusal import Refusal, Remedy
from engine.scene.names import Name
from engine.scene.rules import Rules, Snapshot
from engine.scene.secrets import GMS
from engine.scene.table import JoinRequest, Lateness, Persona, Table
from engine.scene.view import View
from engine.service.access import Caller, Campaign, Member, Membership, enter, has_gm, recognise
from engine.store import campaigns, scenes
from engine.store.transaction import AnyRow, Transaction


class NoSuchScene(Refusal):
    pass


@record
class Contact:
    """A seated user, and how to reach them."""

    membership: Membership
    wants_dms: bool = True
    dm_channel_id: int | None = None

    @property
    def may_dm(self) -> bool:
        return self.wants_dms and self.membership.has_used_bot


@record
class News:
    step: int
    events: tuple[object, ...]


@record
class Delivery:
    """How far the players have been told. The `details` belong to whatever does the telling."""

    revision: int
    news_after: int
    details: Any


@record
class Scene:
    ref: Ref
    campaign: Campaign
    channel_id: int
    home_id: int | None
    rules: Rules[Any]
    table: Table
    contacts: Mapping[int, Contact]
    shared_characters: frozenset[int]  # those who also sit in another scene that isn't over
    news: tuple[News, ...]
    revision: int
    delivery: Delivery
    stored_as_over: bool
    snapshot: Snapshot[Any] = field(repr=False)

    @property
    def id(self) -> int:
        return self.ref.id

    @property
    def step(self) -> int:
        return self.snapshot.step

    def view(self, user_id: int | None = None, *, is_gm: bool = False) -> View[Any]:
        """What a user may know or, with no user, what everyone may."""
        if user_id is None:
            return self._public
        seen = self.snapshot.seen_from((*self.table.seats_of(user_id), *[GMS] * is_gm), self._public)
        return replace(seen, table=self.table) if is_gm else seen

    def seat_view(self, seat: int) -> View[Any]:
        return self.snapshot.seen_from((seat,), self._public)

    @cached_property
    def _public(self) -> View[Any]:
        return self.rules.view(self.snapshot, self.table)


def find(tx: Transaction, scene_id: int) -> Scene | None:
    """Load a scene, and with it those that other work in the transaction is about to ask for."""
    if scene_id not in tx.scenes:
        tx.scenes |= {found[0].id: found for found in scenes.read(tx, {scene_id, *tx.expected} - tx.scenes.keys())}
    tx.expected.discard(scene_id)
    # Each is decoded by whoever asks for it, so that one which can't be fails nobody else's work.
    if isinstance(held := tx.scenes.get(scene_id), tuple):
        held = tx.scenes[scene_id] = _decoded(*held)
    return held


def fetch(tx: Transaction, which: int | Ref) -> Scene:
    scene = find(tx, which.id if isinstance(which, Ref) else which)
    if scene is None or which not in (scene.id, scene.ref):
        raise NoSuchScene("That scene no longer exists.")
    return scene


def _decoded(row: AnyRow, seats: list[AnyRow]) -> Scene:
    rules, campaign = KINDS[row.kind], Campaign.of(row.campaign_id, row)
    cast, contacts, balances = {}, {}, {GM_PURSE: row.points}
    for seat in seats:
        sheet: object = load(rules.game.sheet_type, data) if (data := seat.data or seat.sheet) else None
        name = Name(seat.name, seat.name_owner_id)
        cast[seat.seat] = Persona(name, seat.user_id, seat.npc, seat.character_id, sheet, seat.autopilot)
        contacts[seat.user_id] = Contact(Membership.of(seat), seat.wants_dms is not False, seat.dm_channel_id)
        if not seat.npc:
            balances[seat.user_id] = seat.points
    if practice := row.practice_points is not None:
        balances = {int(purse): balance for purse, balance in row.practice_points.items()}
    requests = tuple(load(JoinRequest, each) for each in row.join_requests or ())
    late = row.late and load(Lateness, row.late)
    news = (News(step, tuple(load_tagged(rules.records, e) for e in events)) for step, events in scenes.news_of(row))
    return Scene(
        Ref(row.id, row.key),
        campaign,
        row.channel_id,
        row.home_id,
        rules,
        Table(cast, balances, campaign.house, row.gm_user_id, row.next_seat, practice, row.paused, requests, late),
        contacts,
        frozenset(seat.character_id for seat in seats if seat.sits_elsewhere),
        tuple(news),
        row.revision,
        Delivery(row.delivered_revision, row.news_after, row.delivery),
        row.live_channel_id is None and not row.paused,
        rules.restore(row.snapshot, row.step),
    )


def contact(tx: Transaction, campaign_id: int, user_id: int) -> Contact:
    """Find how to reach a user who may have no seat."""
    membership, user = Membership.of(campaigns.member(tx, campaign_id, user_id)), campaigns.user(tx, user_id)
    return Contact(membership, user.wants_dms, user.dm_channel_id) if user else Contact(membership)


def running_here(tx: Transaction, caller: Caller) -> int | None:
    return scenes.live_in(tx, caller.channel_id)


def here(tx: Transaction, caller: Caller) -> int:
    """Find the channel's running scene."""
    if caller.guild_id is None:
        raise Refusal("That works in a scene's channel, not in a DM.", Remedy.LIST_WAITING_SCENES)
    if scene_id := running_here(tx, caller):
        return scene_id
    if scenes.paused_in(tx, enter(tx, caller).campaign.id, caller.channel_id):
        raise Refusal("No scene is running here, but one is paused.", Remedy.RESUME_SCENE)
    raise Refusal("No scene is running here.", Remedy.START_SCENE)


def latest_here(tx: Transaction, caller: Caller) -> int:
    """Find the channel's running scene, or else the last that its present campaign played there."""
    if caller.guild_id is None or running_here(tx, caller):
        return here(tx, caller)
    return scenes.last_in(tx, enter(tx, caller).campaign.id, caller.channel_id, caller.person.id) or here(tx, caller)


def visit(tx: Transaction, caller: Caller, which: int | Ref) -> tuple[Scene, Member]:
    """Load a scene, and find the caller in its campaign."""
    scene, user_id = fetch(tx, which), caller.person.id
    contact = scene.contacts.get(user_id)
    known = contact.membership if contact else Membership.of(campaigns.member(tx, scene.campaign.id, user_id))
    member = recognise(tx, caller, scene.campaign, known)
    if scene.home_id is None and caller.channel_id == scene.channel_id:
        scenes.update(tx, scene.id, home_id=caller.home_id)
    if scene.table.practice and not member.is_gm:
        # Its player runs it. So can anyone who could make themselves a GM, lest it hold the channel for ever.
        runs_it = user_id == scene.table.gm_user_id or caller.manages_server or not has_gm(tx, scene.campaign)
        member = replace(member, is_gm=runs_it)
    # It is read again only if the above wrote something, such as a first use of the bot, which allows a DM.
    return fetch(tx, scene.id), member
