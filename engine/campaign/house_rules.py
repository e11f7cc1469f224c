"""The choices that a campaign makes for all of its scenes."""

from collections.abc import Mapping
from enum import StrEnum

from engine.records import dump, load, record
from engine.refusal import within

MAX_TIER = 5
MAX_REMINDER_HOURS = 720


class Answering(StrEnum):
    BOTH = "both"
    FIRST_SAY = "first_say"


class SpentPoints(StrEnum):
    TO_GM = "to_gm"
    GONE = "gone"


class Defending(StrEnum):
    ASK = "ask"
    BEST = "best"
    ANY_SKILL = "any_skill"


class NpcHealth(StrEnum):
    WORDS = "words"
    NUMBERS = "numbers"


@record
class HouseRules:
    tier: int = 2
    answering: Answering = Answering.BOTH
    spent_points: SpentPoints = SpentPoints.TO_GM
    defending: Defending = Defending.ASK
    show_odds: bool = True
    autopilot_spends: bool = False  # the GM's Chronicle Points; it never spends a player's
    reminder_hours: int = 24  # 0 for no reminders
    deadline_hours: int = 0  # until the autopilot moves for whoever is awaited; 0 for never
    npc_health: NpcHealth = NpcHealth.WORDS

    def changed(self, changes: Mapping[str, object]) -> "HouseRules":
        house = load(HouseRules, {**dump(self), **changes})
        within(house.tier, 1, MAX_TIER, "The Tier")
        reminder_delay(house.reminder_hours)
        within(house.deadline_hours, 0, MAX_REMINDER_HOURS, "The hours before the deadline")
        return house


def reminder_delay(hours: int) -> int:
    return within(hours, 0, MAX_REMINDER_HOURS, "The hours before a reminder")


@record
class CampaignSummary:
    gm_ids: tuple[int, ...]
    gm_role_id: int | None
    channel_ids: tuple[int, ...]
    house: HouseRules
