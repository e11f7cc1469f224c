"""The choices that a campaign makes for all of its scenes."""

from enum import StrEnum

from engine.records import record

MAX_TIER = 5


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


@record
class HouseRules:
    tier: int = 2
    answering: Answering = Answering.BOTH
    spent_points: SpentPoints = SpentPoints.TO_GM
    defending: Defending = Defending.ASK
    show_odds: bool = True
    autopilot_spends: bool = False  # the GM's Chronicle Points; it never spends a player's


@record
class CampaignSummary:
    gm_ids: tuple[int, ...]
    gm_role_id: int | None
    channel_ids: tuple[int, ...]
    house: HouseRules
    campaign_id: int
