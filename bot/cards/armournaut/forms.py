"""The forms of any contest."""

from collections.abc import Mapping

from bot.cards.armournaut.story import ANSWERING
from bot.cards.card import Option
from bot.cards.controls import SceneView
from bot.cards.form import Form, Typed, choose, labelled, one_of
from bot.cards.scene.seating import seat_field
from engine.armournaut.contest import Contest, SetOptions, SetPool
from engine.armournaut.dice import MAX_POOL
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import MAX_TIER
from engine.scene.table import Actor
from engine.text import DESCRIPTION_LIMIT

SKILL_OPTIONS = [Option(skill, skill) for skill in Skill]

DESCRIPTION = Typed("description", "What happens?", limit=DESCRIPTION_LIMIT, long=True)


def pool_form(scene: SceneView[Contest], actor: Actor, _: Mapping[str, str]) -> Form:
    seats = scene.state.seats if actor.is_gm else scene.table.seats_of(actor.user_id)
    who, known = one_of(seat_field(scene, "Whose pool", seats))
    return scene.form(
        SetPool,
        "Change a pool",
        who,
        choose("skill", "Skill", SKILL_OPTIONS),
        Typed("pool", f"Dice (1 to {MAX_POOL})", hint="For the rest of this scene. Everyone sees the change.", limit=6),
        **known,
    )


def options_form(scene: SceneView[Contest], _: Actor, __: Mapping[str, str]) -> Form:
    tiers = {tier: f"Tier {tier}" for tier in range(1, MAX_TIER + 1)}
    return scene.form(
        SetOptions,
        "Tier and answers",
        choose("tier", "Tier", labelled(tiers), scene.state.tier, hint="A Difficulty is 3 + Tier."),
        choose("answering", "Who answers a claim", labelled(ANSWERING), scene.state.answering),
    )
