"""A pursuit's own forms."""

from collections.abc import Mapping

from bot.cards.armournaut.dice import pool_label
from bot.cards.armournaut.forms import DESCRIPTION, SKILL_OPTIONS
from bot.cards.armournaut.odds import hazard_test
from bot.cards.armournaut.pursuit.story import AIMS, ENDINGS, ROLES
from bot.cards.card import Option
from bot.cards.controls import SceneView
from bot.cards.form import Form, choose, labelled
from bot.cards.scene.cards import FormMaker
from bot.cards.scene.seating import NEW_NPCS, NEW_PLAYERS
from engine.armournaut.contest import Spend
from engine.armournaut.pursuit import attempts
from engine.armournaut.pursuit.rules import PURSUIT
from engine.armournaut.pursuit.state import (
    MAX_OWED,
    PURSUED,
    PURSUER,
    ROUNDS_TO_WIN,
    AskEnding,
    OpenTest,
    Pursuit,
    SetScore,
    SetSkills,
)
from engine.armournaut.sides import Side
from engine.armournaut.skills import Skill
from engine.scene.moves import AddSeats, End
from engine.scene.table import Actor

_SIDES = labelled(dict(zip(Side, ROLES, strict=True)))


def _obstacle(scene: SceneView[Pursuit], actor: Actor, _: Mapping[str, str]) -> Form:
    state = scene.state
    _seat, against = PURSUIT.spender(state, scene.table, actor)

    def odds(skill: Skill) -> str:
        sides = Side if against is None else (against,)
        rollers = (state.roller(scene.table, state.teams[side][0], skill) for side in sides)
        return " · ".join(f"{each.name}: {hazard_test(scene, each)}" for each in rollers)

    return scene.form(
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


def _add(scene: SceneView[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    empty = next((side for side in Side if not scene.state.teams[side]), None)
    return scene.form(AddSeats, "Add to the pursuit", choose("side", "Side", _SIDES, empty), NEW_PLAYERS, NEW_NPCS)


def _skills(scene: SceneView[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    state = scene.state
    return scene.form(
        SetSkills,
        "Set the test",
        choose("skill", "The pursued rolls", SKILL_OPTIONS, state.skill, hint="Every round starts on this pair."),
        choose("against", "The pursuer rolls", SKILL_OPTIONS, state.against, empty="The skill that opposes it"),
    )


def _score(scene: SceneView[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    def numbers(highest: int) -> list[Option]:
        return labelled({number: str(number) for number in range(highest + 1)})

    score, owed = scene.state.score, scene.state.owed
    return scene.form(
        SetScore,
        "Correct the score",
        choose("pursued", "Rounds won by the pursued", numbers(ROUNDS_TO_WIN), score[PURSUED]),
        choose("pursuer", "Rounds won by the pursuer", numbers(ROUNDS_TO_WIN), score[PURSUER]),
        choose("pursued_owes", "Rounds owed by the pursued", numbers(MAX_OWED), owed[PURSUED]),
        choose("pursuer_owes", "Rounds owed by the pursuer", numbers(MAX_OWED), owed[PURSUER]),
    )


def _open_test(scene: SceneView[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    return scene.form(
        OpenTest,
        "Roll an open test",
        choose("skill", "The pursued rolls", SKILL_OPTIONS),
        choose("against", "The pursuer rolls", SKILL_OPTIONS),
        note="Both rolls are shown and nothing is scored. You can then end the pursuit on the result.",
    )


def _ask_ending(scene: SceneView[Pursuit], actor: Actor, _: Mapping[str, str]) -> Form:
    state, table, (seat, *_others) = scene.state, scene.table, scene.view.permit(actor, AskEnding, None)
    attempts.require_open(state, seat)

    def test(skill: Skill) -> str:
        return " against ".join(map(pool_label, attempts.rollers(state, table, seat, skill)))

    ways = (
        Option(AIMS[ending].capitalize(), ending, test(attempts.best_skill(state, table, seat, ending)))
        for ending in attempts.WAYS[state.side_of(seat)]
    )
    return scene.form(
        AskEnding,
        "End it another way",
        choose("ending", "You try to", ways),
        choose("skill", "With", (Option(each, each, test(each)) for each in Skill), empty="The best that fits"),
        note="Both sides roll in the open. With more successes you end the pursuit, and otherwise nothing changes.",
    )


def _end(scene: SceneView[Pursuit], _: Actor, __: Mapping[str, str]) -> Form:
    return scene.form(End, "End the pursuit", choose("how", "How it ends", labelled(ENDINGS)))


FORMS: Mapping[type, FormMaker[Pursuit]] = {
    Spend: _obstacle,
    AddSeats: _add,
    SetSkills: _skills,
    SetScore: _score,
    OpenTest: _open_test,
    AskEnding: _ask_ending,
    End: _end,
}
