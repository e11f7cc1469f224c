"""A campaign's GMs, channels and house rules."""

from dataclasses import replace
from random import Random
from typing import Any

from engine.campaign.house_rules import CampaignSummary
from engine.records import dump
from engine.refusal import Refusal, Remedy
from engine.service import scenes, steps
from engine.service.access import Caller, Campaign, Person, appoint, enter, enter_as_gm, has_gm, introduce, require_gm
from engine.service.consent import require_consent
from engine.store import campaigns, checkpoints, removal
from engine.store import scenes as stored
from engine.store.transaction import Transaction

MAX_GMS = 25
MAX_CHANNELS = 50


def summary(tx: Transaction, caller: Caller) -> CampaignSummary:
    campaign = enter(tx, caller).campaign
    gm_ids, channel_ids = campaigns.gm_ids(tx, campaign.id), campaigns.channel_ids(tx, campaign.id)
    return CampaignSummary(tuple(gm_ids), campaign.gm_role_id, tuple(channel_ids), campaign.house)


def add_gm(tx: Transaction, caller: Caller, person: Person) -> CampaignSummary:
    campaign = _to_change_gms(tx, caller)
    if len({*campaigns.gm_ids(tx, campaign.id), person.id}) > MAX_GMS:
        raise Refusal(f"A campaign can name at most {MAX_GMS} GMs.", Remedy.SET_GM_ROLE)
    introduce(tx, campaign.id, person)
    campaigns.update_member(tx, campaign.id, person.id, is_gm=True)
    return summary(tx, caller)


def remove_gm(tx: Transaction, caller: Caller, person: Person) -> CampaignSummary:
    campaign = _to_change_gms(tx, caller)
    if person.id not in campaigns.gm_ids(tx, campaign.id):
        raise Refusal(f"{person.name} isn't a named GM here. A GM by role is one until they lose the role.")
    campaigns.update_member(tx, campaign.id, person.id, is_gm=False)
    _require_a_gm(tx, campaign)
    return summary(tx, caller)


def set_gm_role(tx: Transaction, caller: Caller, role_id: int | None) -> CampaignSummary:
    campaign = _to_change_gms(tx, caller)
    if role_id == campaign.gm_role_id:
        raise Refusal("That is the GM role already." if role_id else "This campaign has no GM role to remove.")
    campaigns.update(tx, campaign.id, gm_role_id=role_id)
    _require_a_gm(tx, replace(campaign, gm_role_id=role_id))
    return summary(tx, caller)


def set_house_rules(tx: Transaction, caller: Caller, changes: dict[str, Any]) -> CampaignSummary:
    member = require_gm(tx, caller, "change its settings")
    campaign = member.campaign
    if (house := campaign.house.changed(changes)) != campaign.house:
        appoint(tx, member)
        campaigns.update(tx, campaign.id, house_rules=dump(house))
        stored.mark_changed(tx, stored.live_of(tx, campaign.id))
    return summary(tx, caller)


def attach(tx: Transaction, caller: Caller, channel_id: int, *, manages_it: bool) -> CampaignSummary:
    campaign = enter_as_gm(tx, caller, "attach a channel").campaign
    if not manages_it:
        raise Refusal("Attaching a channel takes Manage Channel in that channel. Ask someone who has it there.")
    if row := campaigns.of_channel(tx, channel_id):
        if row.id == campaign.id:
            raise Refusal("That channel is already part of this campaign.")
        if row.gm_role_id or campaigns.gm_ids(tx, row.id) or campaigns.holds_anything(tx, row.id):
            raise Refusal("That channel has a campaign of its own, and attaching it would lose that one.")
        removal.begin_deleting(tx, row.id)
    if len(campaigns.channel_ids(tx, campaign.id)) >= MAX_CHANNELS:
        raise Refusal(f"A campaign can have at most {MAX_CHANNELS} channels.")
    campaigns.attach(tx, campaign.id, channel_id)
    return summary(tx, caller)


def detach(tx: Transaction, caller: Caller, channel_id: int, rng: Random) -> tuple[int, ...]:
    """Take a channel out of the campaign, for a GM or for its own manager. Returns the channels that stay."""
    own = channel_id == caller.home_id and caller.manages_channel
    member = enter(tx, caller) if own else require_gm(tx, caller, "detach a channel")
    campaign_id = member.campaign.id
    channel_ids = campaigns.channel_ids(tx, campaign_id)
    if channel_id not in channel_ids:
        raise Refusal("That channel isn't part of this campaign.")
    if len(channel_ids) == 1:
        raise Refusal("That is this campaign's only channel, so there is nothing to detach it from.")
    if running := stored.open_from(tx, campaign_id, channel_id):
        if member.is_gm or not own or not all(each.home_id for each in running):
            raise Refusal(
                "A scene is running or paused in that channel or in a thread. Finish it first.", Remedy.END_SCENE
            )
        listing = "\n".join(f"{each.kind.capitalize()} {each.id}" for each in running)
        require_consent(caller, "Detach this channel, and end these scenes in it and its threads?", listing)
        for each in running:
            steps.end(tx, scenes.fetch(tx, each.id), rng)
    if not own:
        appoint(tx, member)
    campaigns.detach(tx, channel_id)
    checkpoints.drop_finished_from(tx, campaign_id, channel_id)
    return tuple(each for each in channel_ids if each != channel_id)


def numbered(tx: Transaction, caller: Caller, number: int | None) -> Campaign:
    """Find any campaign of the server, for someone with Manage Server."""
    if caller.guild_id is None or not caller.manages_server:
        raise Refusal("Reaching a campaign other than this channel's takes Manage Server.")
    for row in campaigns.of_guild(tx, caller.guild_id):
        if row.id == number:
            return Campaign.of(row.id, row)
    raise Refusal(f"This server has no campaign {number}.", Remedy.LIST_CAMPAIGNS)


def set_preferences(tx: Transaction, caller: Caller, /, **wanted: bool) -> None:
    """They are the user's own, and hold in every server."""
    if caller.guild_id is not None:
        enter(tx, caller)
    campaigns.save_user(tx, caller.person.id, **wanted)


def _to_change_gms(tx: Transaction, caller: Caller) -> Campaign:
    return enter_as_gm(tx, caller, "change its GMs", or_manager=True).campaign


def _require_a_gm(tx: Transaction, campaign: Campaign) -> None:
    if not has_gm(tx, campaign):
        raise Refusal("That would leave the campaign with no GM. Add another first.", Remedy.ADD_GM)
