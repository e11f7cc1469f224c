"""A pursuit's own forms."""

from collections.abc import Mapping

from bot.cards.card import Option
from bot.cards.contest.forms import DESCRIPTION, SKILL_OPTIONS
from bot.cards.contest.odds import hazard_test
from bot.cards.controls import Stage
from bot.cards.form import Form, choose, labelled
from bot.cards.pursuit.story import ENDINGS, ROLES
from bot.cards.scene import FormMaker
from bot.cards.seating import NEW_NPCS, NEW_PLAYERS
from engine.d6.contest import Spend
from engine.d6.sides import Side
from engine.d6.skills import Skill
from engine.pursuit.rules import PURSUIT
from engine.pursuit.state import MAX_OWED, PURSUED, PURSUER, ROUNDS_TO_WIN, OpenTest, Pursuit, SetScore, SetSkills
from engine.scene.moves import AddSeats, End
from engine.scene.table import Actor

_SIDES = labelled(dict(zip(Side, ROLES, strict=True)))


def _obstacle(stage: Stage[Pursuit], actor: Actor, _: Mapping[str, str]) -> Form:
    state = stage.state
    _seat, against = PURSUIT.spender(state, stage.table, actor)

    def odds(skill: Skill) -> str:
        sides = Side if against is None else (against,)
        rollers = (state.roller(stage.table, state.teams[side][0], skill) for side in sides)
        return " · ".join(f"{each.name}: {hazard_test(stage, each)}" for each in rollers)

    return stage.form(
        Spend,
        "Spend a Chronicle Point: obstacle",
        DESCRIPTION,
        choose("against", "Who faces it", _SIDES) if against is None else None,
        choose(
            "skill",
            "The skill to get past it",
            (Option(skill, skill, odds(skill)) for skill in Skill),
            hint=f"The other side tests it against Difficulty {state.difficulty}. Failing costs them a round.",
        ),
    )


def _add(stage: Stage[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    empty = next((side for side in Side if not stage.state.teams[side]), None)
    return stage.form(AddSeats, "Add to the pursuit", choose("side", "Side", _SIDES, empty), NEW_PLAYERS, NEW_NPCS)


def _skills(stage: Stage[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    state = stage.state
    return stage.form(
        SetSkills,
        "Set the test",
        choose("skill", "The pursued rolls", SKILL_OPTIONS, state.skill, hint="Every round starts on this pair."),
        choose("against", "The pursuer rolls", SKILL_OPTIONS, state.against, empty="The skill that opposes it"),
    )


def _score(stage: Stage[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    def numbers(highest: int) -> list[Option]:
        return labelled({number: str(number) for number in range(highest + 1)})

    score, owed = stage.state.score, stage.state.owed
    return stage.form(
        SetScore,
        "Correct the score",
        choose("pursued", "Rounds won by the pursued", numbers(ROUNDS_TO_WIN), score[PURSUED]),
        choose("pursuer", "Rounds won by the pursuer", numbers(ROUNDS_TO_WIN), score[PURSUER]),
        choose("pursued_owes", "Rounds owed by the pursued", numbers(MAX_OWED), owed[PURSUED]),
        choose("pursuer_owes", "Rounds owed by the pursuer", numbers(MAX_OWED), owed[PURSUER]),
    )


def _open_test(stage: Stage[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    return stage.form(
        OpenTest,
        "Roll an open test",
        choose("skill", "The pursued rolls", SKILL_OPTIONS),
        choose("against", "The pursuer rolls", SKILL_OPTIONS),
        note="Both rolls are shown and nothing is scored. You can then end the pursuit on the result.",
    )


def _end(stage: Stage[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    return stage.form(End, "End the pursuit", choose("how", "How it ends", labelled(ENDINGS)))


FORMS: Mapping[type, FormMaker[Pursuit]] = {
    Spend: _obstacle,
    AddSeats: _add,
    SetSkills: _skills,
    SetScore: _score,
    OpenTest: _open_test,
    End: _end,
}
