"""A campaign's GMs, channels and house rules."""

from bot.cards.armournaut.battle.story import DEFENDING
from bot.cards.armournaut.story import ANSWERING
from bot.cards.card import Card, card
from bot.cards.text import count, lines
from engine.campaign.house_rules import CampaignSummary, HouseRules, SpentPoints

SPENT_POINTS = {
    SpentPoints.TO_GM: "A point that a player spends passes to the GM",
    SpentPoints.GONE: "Spent points are gone",
}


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


def settings_text(house: HouseRules) -> list[str]:
    return [
        f"Tier {house.tier}",
        ANSWERING[house.answering],
        SPENT_POINTS[house.spent_points],
        DEFENDING[house.defending],
        f"Cards {'show' if house.show_odds else 'hide'} the odds",
        f"The autopilot {'may spend' if house.autopilot_spends else 'never spends'} the GM's Chronicle Points",
        f"A scene {_reminding(house.reminder_hours)}",
    ]


def scene_reminder_card(hours: int, *, own: bool) -> Card:
    return card(f"⏰ This scene {_reminding(hours)}{'' if own else ', as the campaign has it'}.")


def _reminding(hours: int) -> str:
    return f"reminds whoever it waits for after {count(hours, 'hour')}" if hours else "sends no reminders"
