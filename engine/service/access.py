"""Who is asking, in which campaign, and with what rights."""

from dataclasses import replace

from sqlalchemy import Connection

from engine.campaign.house_rules import HouseRules
from engine.records import dump, load, record
from engine.refusal import Refusal, Remedy
from engine.scene.table import Actor
from engine.store import campaigns
from engine.text import NAME_LIMIT, tidy


@record
class Person:
    id: int
    display_name: str
    is_bot: bool = False

    @property
    def name(self) -> str:
        return tidy(self.display_name)[:NAME_LIMIT] or "Player"


@record
class Caller:
    person: Person
    guild_id: int | None  # None in a DM
    channel_id: int
    home_id: int  # the channel, or a thread's parent
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False


@record
class Campaign:
    id: int
    gm_role_id: int | None
    house: HouseRules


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


def enter(conn: Connection, caller: Caller) -> Member:
    """The caller in the channel's campaign, which begins now if there is none."""
    if caller.guild_id is None:
        raise Refusal("That works in a server's channel, not in a DM.")
    row = campaigns.of_channel(conn, caller.home_id) or campaigns.create(
        conn, caller.guild_id, caller.home_id, dump(HouseRules())
    )
    return recognise(conn, caller, Campaign(row["id"], row["gm_role_id"], load(HouseRules, row["house_rules"])))


def recognise(conn: Connection, caller: Caller, campaign: Campaign) -> Member:
    person = caller.person
    row = campaigns.member(conn, campaign.id, person.id)
    # A DM doesn't carry the server's nickname.
    if row is None or not row["has_used_bot"] or (caller.guild_id and row["name"] != person.name):
        campaigns.save_member(conn, campaign.id, person.id, name=person.name, has_used_bot=True)
    is_gm = bool(row and row["is_gm"]) or campaign.gm_role_id in caller.role_ids
    return Member(caller, campaign, is_gm, row["character_id"] if row else None)


def has_gm(conn: Connection, campaign: Campaign) -> bool:
    return campaign.gm_role_id is not None or bool(campaigns.gm_ids(conn, campaign.id))


def enter_as_gm(conn: Connection, caller: Caller, task: str, *, or_manager: bool = False) -> Member:
    """The first to do a GM's task in a campaign becomes its GM."""
    member = enter(conn, caller)
    if not member.is_gm and not has_gm(conn, member.campaign):
        campaigns.save_member(conn, member.campaign.id, member.user_id, is_gm=True)
        return replace(member, is_gm=True)
    if not member.is_gm and not (or_manager and caller.manages_server):
        raise Refusal(f"Only a GM of this campaign can {task}.", Remedy.ADD_GM)
    return member


def introduce(conn: Connection, campaign_id: int, person: Person) -> None:
    """Remember someone whom another user has named."""
    if person.is_bot:
        raise Refusal(f"{person.name} is a bot. Choose a person.")
    campaigns.save_member(conn, campaign_id, person.id, name=person.name)
