"""The forms of any contest."""

from collections.abc import Iterable, Mapping

from bot.cards.card import Option
from bot.cards.contest.story import ANSWERING
from bot.cards.controls import Stage
from bot.cards.form import Choose, Field, Form, People, Typed, choose, labelled
from bot.cards.text import percent
from engine.d6.contest import MAX_TEAM, Contest, SetOptions, SetPool
from engine.d6.dice import MAX_POOL, Roller, chance
from engine.d6.skills import Skill
from engine.house_rules import MAX_TIER
from engine.refusal import Refusal
from engine.scene.moves import Remove
from engine.scene.table import Actor
from engine.text import DESCRIPTION_LIMIT

SKILL_OPTIONS = [Option(skill, skill) for skill in Skill]

DESCRIPTION = Typed("description", "What happens?", limit=DESCRIPTION_LIMIT, long=True)
NEW_PLAYERS = People("players", "Players", required=False, most=MAX_TEAM)
NEW_NPCS = Typed(
    "npcs",
    "NPCs",
    hint="NPCs you have made, or new names. x3 adds three; :8 gives 8 dice in everything.",
    required=False,
    limit=600,
    example="Captain Vex, Guard x3, Ace: 8",
)


def chance_text(state: Contest, roller: Roller | None) -> str:
    return "100%" if roller is None else percent(chance(roller.pool, state.difficulty))


def seat_field(stage: Stage[Contest], label: str, seats: Iterable[int], empty: str | None = None) -> Choose:
    options = [Option(stage.table.name(seat), str(seat)) for seat in seats]
    if not options:
        raise Refusal("Nobody is in this scene yet.")
    return choose("seat", label, options, empty=empty)


def one_of(field: Choose) -> tuple[Field | None, dict[str, str]]:
    """The field to ask or, when there is one possible answer, that answer for the form's id."""
    return (field, {}) if len(field.options) > 1 else (None, {field.name: field.options[0].value})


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


def remove_form(stage: Stage[Contest], _: Actor, __: Mapping[str, str]) -> Form:
    return stage.form(Remove, "Remove from the scene", seat_field(stage, "Who leaves", stage.state.seats))


def options_form(stage: Stage[Contest], _: Actor, __: Mapping[str, str]) -> Form:
    tiers = {tier: f"Tier {tier}" for tier in range(1, MAX_TIER + 1)}
    return stage.form(
        SetOptions,
        "Tier and answers",
        choose("tier", "Tier", labelled(tiers), stage.state.tier, hint="A Difficulty is 3 + Tier."),
        choose("answering", "Who answers a claim", labelled(ANSWERING), stage.state.answering),
    )
