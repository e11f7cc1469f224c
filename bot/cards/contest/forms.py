"""The forms of any contest."""

from collections.abc import Mapping

from bot.cards.card import Option
from bot.cards.contest.story import ANSWERING
from bot.cards.controls import Stage
from bot.cards.form import Form, Typed, choose, labelled, one_of
from bot.cards.seating import seat_field
from engine.d6.contest import Contest, SetOptions, SetPool
from engine.d6.dice import MAX_POOL
from engine.d6.skills import Skill
from engine.house_rules import MAX_TIER
from engine.scene.table import Actor
from engine.text import DESCRIPTION_LIMIT

SKILL_OPTIONS = [Option(skill, skill) for skill in Skill]

DESCRIPTION = Typed("description", "What happens?", limit=DESCRIPTION_LIMIT, long=True)


def pool_form(stage: Stage[Contest], actor: Actor, _: Mapping[str, str]) -> Form:
    seats = stage.state.seats if actor.is_gm else stage.table.seats_of(actor.user_id)
    who, known = one_of(seat_field(stage, "Whose pool", seats))
    return stage.form(
        SetPool,
        "Change a pool",
        who,
        choose("skill", "Skill", SKILL_OPTIONS),
        Typed("pool", f"Dice (1 to {MAX_POOL})", hint="For the rest of this scene. Everyone sees the change.", limit=6),
        **known,
    )


def options_form(stage: Stage[Contest], _: Actor, __: Mapping[str, str]) -> Form:
    tiers = {tier: f"Tier {tier}" for tier in range(1, MAX_TIER + 1)}
    return stage.form(
        SetOptions,
        "Tier and answers",
        choose("tier", "Tier", labelled(tiers), stage.state.tier, hint="A Difficulty is 3 + Tier."),
        choose("answering", "Who answers a claim", labelled(ANSWERING), stage.state.answering),
    )
