"""The database's side of importing and exporting rosters. The files are read and written elsewhere."""

from engine.campaign.roster.characters import CampaignCast, Kept
from engine.campaign.roster.plan import RosterChanges, require_room_for, still_holds
from engine.service.access import Caller, enter, enter_as_gm, has_gm
from engine.service.characters import save_sheets
from engine.store import campaigns, characters, rosters
from engine.store.transaction import Transaction


def cast(tx: Transaction, caller: Caller, game: str) -> CampaignCast:
    member = enter(tx, caller)
    campaign_id = member.campaign.id
    rows = rosters.with_sheets(tx, campaign_id, game)
    return CampaignCast(
        campaign_id,
        member.user_id,
        member.is_gm,
        has_gm(tx, member.campaign),
        {row["name_key"]: Kept(row["id"], row["name"], row["owner_id"], row["data"]) for row in rows},
        {row["user_id"]: row["name"] for row in campaigns.members_of(tx, campaign_id)},
        rosters.seated(tx, campaign_id),
    )


def carry_out(tx: Transaction, caller: Caller, plan: RosterChanges) -> bool:
    """Does all of it or, if it is out of date, none."""
    now, campaign_id = cast(tx, caller, plan.game), plan.campaign_id
    if not still_holds(plan, now):
        return False
    if plan.needs_gm:
        enter_as_gm(tx, caller, "import NPCs or other people's characters")
    require_room_for(plan.changes, now)
    ids = rosters.create(tx, campaign_id, ((each.name, each.owner_id) for each in plan.changes if not each.before))
    for change in plan.changes:
        if change.before:
            ids[change.name] = change.before.id
        if change.changes_hands:
            rosters.hand_over(tx, ids[change.name], change.owner_id)
    playing = {row["user_id"] for row in campaigns.members_of(tx, campaign_id) if row["character_id"]}
    for change in plan.changes:
        if change.owner_id not in playing and change.owner_id and (change.changes_hands or not change.before):
            playing.add(change.owner_id)
            campaigns.save_member(tx, campaign_id, change.owner_id, change.owner_name)
            characters.play_as(tx, campaign_id, change.owner_id, ids[change.name], change.name)
    save_sheets(tx, caller, plan.game, {ids[each.name]: each.sheet for each in plan.changes})
    return True
