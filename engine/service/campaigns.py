"""A campaign's GMs, channels and house rules."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from engine.campaign.house_rules import CampaignSummary
from engine.records import dump
from engine.refusal import Refusal, Remedy
from engine.service.access import Caller, Campaign, Person, enter, enter_as_gm, has_gm, introduce
from engine.store import campaigns, scenes

MAX_GMS = 25
MAX_CHANNELS = 50


def summary(conn: Connection, caller: Caller) -> CampaignSummary:
    campaign = enter(conn, caller).campaign
    gm_ids, channel_ids = campaigns.gm_ids(conn, campaign.id), campaigns.channel_ids(conn, campaign.id)
    return CampaignSummary(tuple(gm_ids), campaign.gm_role_id, tuple(channel_ids), campaign.house, campaign.id)


def add_gm(conn: Connection, caller: Caller, person: Person) -> CampaignSummary:
    campaign = _to_change_gms(conn, caller)
    if len({*campaigns.gm_ids(conn, campaign.id), person.id}) > MAX_GMS:
        raise Refusal(f"A campaign can name at most {MAX_GMS} GMs.", Remedy.SET_GM_ROLE)
    introduce(conn, campaign.id, person)
    campaigns.save_member(conn, campaign.id, person.id, is_gm=True)
    return summary(conn, caller)


def remove_gm(conn: Connection, caller: Caller, person: Person) -> CampaignSummary:
    campaign = _to_change_gms(conn, caller)
    if person.id not in campaigns.gm_ids(conn, campaign.id):
        raise Refusal(f"{person.name} isn't a named GM here. A GM by role is one until they lose the role.")
    campaigns.save_member(conn, campaign.id, person.id, is_gm=False)
    _require_a_gm(conn, campaign)
    return summary(conn, caller)


def set_gm_role(conn: Connection, caller: Caller, role_id: int | None) -> CampaignSummary:
    campaign = _to_change_gms(conn, caller)
    campaigns.update(conn, campaign.id, gm_role_id=role_id)
    _require_a_gm(conn, replace(campaign, gm_role_id=role_id))
    return summary(conn, caller)


def set_house_rules(conn: Connection, caller: Caller, changes: dict[str, Any]) -> CampaignSummary:
    campaign = enter_as_gm(conn, caller, "change its settings").campaign
    house = campaign.house.changed(changes)
    campaigns.update(conn, campaign.id, house_rules=dump(house))
    if house.show_odds != campaign.house.show_odds:
        scenes.touch(conn, campaign.id)
    return summary(conn, caller)


def attach(conn: Connection, caller: Caller, channel_id: int) -> CampaignSummary:
    campaign = enter_as_gm(conn, caller, "attach a channel").campaign
    if row := campaigns.of_channel(conn, channel_id):
        if row["id"] == campaign.id:
            raise Refusal("That channel is already part of this campaign.")
        if row["gm_role_id"] or campaigns.gm_ids(conn, row["id"]) or campaigns.holds_anything(conn, row["id"]):
            raise Refusal("That channel has a campaign of its own, and attaching it would lose that one.")
        campaigns.delete(conn, row["id"])
    if len(campaigns.channel_ids(conn, campaign.id)) >= MAX_CHANNELS:
        raise Refusal(f"A campaign can have at most {MAX_CHANNELS} channels.")
    campaigns.attach(conn, campaign.id, channel_id)
    return summary(conn, caller)


def detach(conn: Connection, caller: Caller, channel_id: int) -> CampaignSummary:
    campaign = enter_as_gm(conn, caller, "detach a channel").campaign
    if channel_id not in campaigns.channel_ids(conn, campaign.id):
        raise Refusal("That channel isn't part of this campaign.")
    if channel_id == caller.home_id:
        raise Refusal("Detach a channel from one that stays in the campaign, not from itself.")
    if scenes.live_in(conn, channel_id):
        raise Refusal("A scene is running in that channel. Finish it first.", Remedy.END_SCENE)
    campaigns.detach(conn, channel_id)
    return summary(conn, caller)


def set_preferences(conn: Connection, caller: Caller, /, **wanted: bool) -> None:
    """They are the user's own, and hold in every server."""
    if caller.guild_id is not None:
        enter(conn, caller)
    campaigns.save_user(conn, caller.person.id, **wanted)


def _to_change_gms(conn: Connection, caller: Caller) -> Campaign:
    return enter_as_gm(conn, caller, "change its GMs", or_manager=True).campaign


def _require_a_gm(conn: Connection, campaign: Campaign) -> None:
    if not has_gm(conn, campaign):
        raise Refusal("That would leave the campaign with no GM. Add another first.", Remedy.ADD_GM)
