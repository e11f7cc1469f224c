"""The database's side of importing and exporting rosters. The files are read and written elsewhere."""

from sqlalchemy import Connection

from engine.campaign.roster.characters import CampaignCast, Kept
from engine.campaign.roster.plan import RosterChanges, require_room_for, still_holds
from engine.service.access import Caller, enter, enter_as_gm, has_gm
from engine.service.characters import save_sheets
from engine.store import campaigns, characters, rosters


def cast(conn: Connection, caller: Caller, game: str) -> CampaignCast:
    member = enter(conn, caller)
    campaign_id = member.campaign.id
    rows = rosters.with_sheets(conn, campaign_id, game)
    return CampaignCast(
        campaign_id,
        member.user_id,
        member.is_gm,
        has_gm(conn, member.campaign),
        {row["name_key"]: Kept(row["id"], row["name"], row["owner_id"], row["data"]) for row in rows},
        {row["user_id"]: row["name"] for row in rosters.members_of(conn, campaign_id)},
        rosters.seated(conn, campaign_id),
    )


def carry_out(conn: Connection, caller: Caller, plan: RosterChanges) -> bool:
    """Does all of it or, if it is out of date, none."""
    now, campaign_id = cast(conn, caller, plan.game), plan.campaign_id
    if not still_holds(plan, now):
        return False
    if plan.needs_gm:
        enter_as_gm(conn, caller, "import NPCs or other people's characters")
    require_room_for(plan.changes, now)
    ids = rosters.create(conn, campaign_id, ((each.name, each.owner_id) for each in plan.changes if not each.before))
    for change in plan.changes:
        if change.before:
            ids[change.name] = change.before.id
        if change.changes_hands:
            rosters.hand_over(conn, ids[change.name], change.owner_id)
    playing = {row["user_id"] for row in rosters.members_of(conn, campaign_id) if row["character_id"]}
    for change in plan.changes:
        if change.owner_id not in playing and change.owner_id and (change.changes_hands or not change.before):
            playing.add(change.owner_id)
            campaigns.save_member(conn, campaign_id, change.owner_id, name=change.owner_name)
            characters.play_as(conn, campaign_id, change.owner_id, ids[change.name], change.name)
    save_sheets(conn, caller, campaign_id, plan.game, {ids[each.name]: each.sheet for each in plan.changes})
    return True
