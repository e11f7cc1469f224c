"""A campaign's GMs, channels and house rules."""

from collections.abc import Sequence

from bot.cards.armournaut.battle.story import DEFENDING
from bot.cards.armournaut.story import ANSWERING
from bot.cards.card import Card, card
from bot.cards.text import count, lines, some
from engine.campaign.house_rules import CampaignSummary, HouseRules, NpcHealth, SpentPoints

SPENT_POINTS = {
    SpentPoints.TO_GM: "A point that a player spends passes to the GM",
    SpentPoints.GONE: "Spent points are gone",
}
NPC_HEALTH = {each: f"Players see an NPC's health in {each}" for each in NpcHealth}


def campaign_card(summary: CampaignSummary) -> Card:
    gms = [*(f"<@{each}>" for each in summary.gm_ids), *([f"<@&{summary.gm_role_id}>"] if summary.gm_role_id else [])]
    return card(
        lines(
            "### Campaign",
            f"**GMs:** {', '.join(gms) or 'none yet; the first to start a scene here becomes one'}",
            f"**Channels:** {', '.join(f'<#{each}>' for each in summary.channel_ids)}, and their threads",
        ),
        lines(
            "**Settings**",
            *(f"- {each}" for each in settings_text(summary.house)),
            "-# A running scene keeps the Tier, answers and defence it began with. GM tools changes those.",
        ),
    )


def new_gm_card(user_id: int) -> Card:
    return card(
        f"-# 👑 <@{user_id}> is now the GM of this channel's campaign. Manage Server can change that with "
        "/campaign add-gm and /campaign remove-gm."
    )


def attached_card(user_id: int, home_id: int) -> Card:
    return card(
        f"🔗 <@{user_id}> has attached this channel to the campaign of <#{home_id}>, whose GMs, characters and points "
        "now hold here too. Anyone with Manage Channel here can undo that with /campaign detach."
    )


def detached_card(user_id: int, channel_id: int, staying: Sequence[int]) -> Card:
    return card(f"✂️ <@{user_id}> has detached <#{channel_id}> from the campaign of {channels_text(staying)}.")


def channels_text(channel_ids: Sequence[int]) -> str:
    return some((f"<#{each}>" for each in channel_ids), 500) or "no channel"


def settings_text(house: HouseRules) -> list[str]:
    return [
        f"Tier {house.tier}",
        ANSWERING[house.answering],
        SPENT_POINTS[house.spent_points],
        DEFENDING[house.defending],
        f"Cards {'show' if house.show_odds else 'hide'} the odds",
        NPC_HEALTH[house.npc_health],
        f"The autopilot {'may spend' if house.autopilot_spends else 'never spends'} the GM's Chronicle Points",
        f"A scene {_reminding(house.reminder_hours)}",
        f"After {count(house.deadline_hours, 'hour')} with no move, the autopilot moves for whoever is awaited"
        if house.deadline_hours
        else "There is no deadline",
    ]


def scene_reminder_card(hours: int, *, own: bool) -> Card:
    return card(f"⏰ This scene {_reminding(hours)}{'' if own else ', as the campaign has it'}.")


def _reminding(hours: int) -> str:
    return f"reminds whoever it waits for after {count(hours, 'hour')}" if hours else "sends no reminders"
