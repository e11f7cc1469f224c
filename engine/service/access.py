"""Who is asking, in which campaign, and with what rights."""

import logging
from dataclasses import replace

from engine.campaign.house_rules import HouseRules
from engine.records import dump, load, record
from engine.refusal import Refusal, Remedy
from engine.scene.names import Name
from engine.scene.table import Actor
from engine.store import campaigns, removal
from engine.store.transaction import AnyRow, Transaction
from engine.text import NAME_LIMIT, tidy

log = logging.getLogger(__name__)


@record
class Person:
    id: int
    display_name: str
    is_bot: bool = False
    role_ids: frozenset[int] = frozenset()  # where Discord has given them

    @property
    def name(self) -> Name:
        return Name(tidy(self.display_name)[:NAME_LIMIT] or "Player", self.id)


@record
class Caller:
    person: Person
    guild_id: int | None  # None in a DM
    channel_id: int
    home_id: int  # the channel, or a thread's parent
    manages_server: bool = False
    manages_channel: bool = False
    application_id: int | None = None  # of the bot that they are using
    consent: str = ""  # see `require_consent`


@record
class Campaign:
    id: int
    guild_id: int
    gm_role_id: int | None
    house: HouseRules
    marked_as_left: bool

    @classmethod
    def of(cls, campaign_id: int, row: AnyRow) -> "Campaign":
        return cls(campaign_id, row.guild_id, row.gm_role_id, load(HouseRules, row.house_rules), bool(row.removed_at))


@record
class Membership:
    """What a campaign has stored about a user."""

    name: str | None = None
    is_gm: bool = False
    has_used_bot: bool = False
    character_id: int | None = None

    @classmethod
    def of(cls, row: AnyRow | None) -> "Membership":
        return cls(row.member_name, bool(row.is_gm), bool(row.has_used_bot), row.plays) if row else cls()


@record
class Member:
    """A caller, known to a campaign."""

    caller: Caller
    campaign: Campaign
    is_gm: bool
    character_id: int | None

    @property
    def user_id(self) -> int:
        return self.caller.person.id

    @property
    def actor(self) -> Actor:
        return Actor(self.user_id, self.is_gm)


@record
class BecameGm:
    """A notice that the caller is now the campaign's first GM."""


def enter(tx: Transaction, caller: Caller) -> Member:
    """Find the caller in the channel's campaign, which begins now if there is none."""
    if caller.guild_id is None:
        raise Refusal("That needs a campaign, so it works in a server that has the bot, and not in a DM.")
    while (row := campaigns.of_channel(tx, caller.home_id, caller.person.id)) is None:
        served = {"guild_id": caller.guild_id, "application_id": caller.application_id}
        campaigns.create(tx, caller.home_id, house_rules=dump(HouseRules()), **served)
    return recognise(tx, caller, Campaign.of(row.id, row), Membership.of(row))


def recognise(tx: Transaction, caller: Caller, campaign: Campaign, known: Membership) -> Member:
    """Note that the caller has used the bot in a campaign, and work out their rights."""
    person = caller.person
    # A DM doesn't carry the server's nickname.
    if not known.has_used_bot or (caller.guild_id and known.name != person.name):
        campaigns.save_member(tx, campaign.id, person.id, person.name, has_used_bot=True)
    if campaign.marked_as_left:
        removal.mark(tx, campaign.guild_id, removed_at=None)
        log.info("Server %d is in use, so its data is no longer due for deletion", campaign.guild_id)
    return Member(caller, campaign, known.is_gm or campaign.gm_role_id in person.role_ids, known.character_id)


def has_gm(tx: Transaction, campaign: Campaign) -> bool:
    return campaign.gm_role_id is not None or bool(campaigns.gm_ids(tx, campaign.id))


def require_gm(tx: Transaction, caller: Caller, task: str, *, or_manager: bool = False) -> Member:
    """Refuse anyone who may not do a GM's task. In a campaign with no GM anyone may, but this makes nobody one."""
    member = enter(tx, caller)
    if not (member.is_gm or (or_manager and caller.manages_server)) and has_gm(tx, member.campaign):
        raise Refusal(f"Only a GM of this campaign can {task}.", Remedy.ADD_GM)
    return member


def appoint(tx: Transaction, member: Member) -> Member:
    """Make someone whose GM's task is taking effect the GM, if there is none. A refusal takes this back too."""
    if member.is_gm or has_gm(tx, member.campaign):
        return member
    campaigns.update_member(tx, member.campaign.id, member.user_id, is_gm=True)
    tx.notices.append(BecameGm())
    return replace(member, is_gm=True)


def enter_as_gm(tx: Transaction, caller: Caller, task: str, *, or_manager: bool = False) -> Member:
    """Admit the caller to a GM's task that will either change something or be refused."""
    return appoint(tx, require_gm(tx, caller, task, or_manager=or_manager))


def introduce(tx: Transaction, campaign_id: int, person: Person) -> None:
    """Remember someone whom another user has named."""
    if person.is_bot:
        raise Refusal(f"{person.name} is a bot. Choose a person.")
    campaigns.save_member(tx, campaign_id, person.id, person.name)
