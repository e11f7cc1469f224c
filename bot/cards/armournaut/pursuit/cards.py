"""A pursuit's board."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache

from discord import ButtonStyle
from pydantic_core import to_json

from bot.cards.armournaut.cards import Brevity, ContestCards
from bot.cards.armournaut.dice import pool_label, roller_text
from bot.cards.armournaut.exchanges import MARKS, matchup
from bot.cards.armournaut.pursuit import story
from bot.cards.armournaut.pursuit.forms import FORMS
from bot.cards.card import BLUE, Button, Option, Part, row
from bot.cards.controls import SceneView, pack
from bot.cards.scene.cards import FormMaker
from bot.cards.text import bold, count, lines, plain, some
from engine.armournaut.contest import Phase, Roll
from engine.armournaut.pursuit import attempts
from engine.armournaut.pursuit.rules import PURSUIT
from engine.armournaut.pursuit.state import (
    PURSUED,
    PURSUER,
    ROUNDS_TO_WIN,
    AskEnding,
    DenyTest,
    EndingAsked,
    EndingDenied,
    GrantTest,
    OpenTest,
    OpenTested,
    PickSkill,
    Pursuit,
    PursuitEnded,
    PursuitEvent,
    RoundLost,
    RoundScored,
    SetScore,
    SetSkills,
    SkillPicked,
    TakeRound,
)
from engine.armournaut.sides import Side
from engine.armournaut.skills import Skill
from engine.records import record
from engine.scene.moves import AddSeats, Join
from engine.scene.names import Name

_ANOTHER_WAY = "End it another way"


class PursuitCards(ContestCards[Pursuit]):
    rules = PURSUIT
    colour = BLUE
    verdicts = (*ContestCards.verdicts, RoundScored, OpenTested, EndingDenied)
    asides = (*ContestCards.asides, SkillPicked)
    outcomes = (RoundScored, RoundLost)
    aftermath = (PursuitEnded,)

    def side_name(self, scene: SceneView[Pursuit], side: Side) -> str:
        return scene.state.side_name(scene.table, side)

    def standing(self, scene: SceneView[Pursuit], brevity: Brevity) -> list[Part]:
        state = scene.state
        if state.phase is Phase.SETUP:
            heading = "## 🏃 Pursuit · Set-up"
        elif state.ending:
            heading = f"## 🏁 {story.ENDINGS[state.ending]}\n### {story.score_text(state.score)}"
        else:
            heading = f"-# 🏃 Pursuit · first to {ROUNDS_TO_WIN}\n## {story.score_text(state.score)}"
        return [lines(heading, *(_side(scene, side) for side in Side))]

    def role_name(self, scene: SceneView[Pursuit], side: Side) -> str:
        return story.role(side)

    def result(self, scene: SceneView[Pursuit]) -> str:
        assert scene.state.ending
        return f"{story.ENDINGS[scene.state.ending]}. {story.score_text(scene.state.score)}"

    def tell(self, scene: SceneView[Pursuit], event: object) -> str:
        assert isinstance(event, PursuitEvent)
        return story.tell(event)

    def title(self, scene: SceneView[Pursuit], period: int, segment: int | None) -> str:
        return f"Round {period}"

    def question(self, scene: SceneView[Pursuit], brevity: Brevity) -> tuple[str, list[Part]]:
        state = scene.state
        if state.phase is Phase.SETUP:
            return "Pick a side. When the GM begins, an NPC fills a side that is still empty.", [
                row(
                    scene.button(Join, "Join the pursued", ButtonStyle.primary, side=PURSUED),
                    scene.button(Join, "Join the pursuers", ButtonStyle.primary, side=PURSUER),
                    scene.opener(AddSeats, "Add someone"),
                )
            ]
        roomy = brevity is Brevity.FULL and not state.attempt
        in_line = (
            Option(scene.table.name(seat), pack(seat=seat), story.ROLES[side])
            for side in Side
            for seat in state.teams[side][1:]
        )
        return lines(self.occasion(scene, None), matchup(state.rollers(scene.table))), [
            row(scene.button(Roll, "Roll", ButtonStyle.primary), *(self.rare_controls(scene) if roomy else ())),
            scene.menu(PickSkill, "Pick another skill…", _skills(scene)),
            scene.menu(TakeRound, "Take this round as…", in_line),
        ]

    def requests(self, scene: SceneView[Pursuit]) -> list[Part]:
        if (attempt := scene.state.attempt) is None:
            return super().requests(scene)
        test = " against ".join(
            map(roller_text, attempts.rollers(scene.state, scene.table, attempt.seat, attempt.skill))
        )
        return [
            *super().requests(scene),
            f"{story.tell(EndingAsked(attempt))}\n-# {test}. More successes end the pursuit.",
            row(scene.button(GrantTest, "Grant the test", ButtonStyle.primary), scene.button(DenyTest, "No test")),
        ]

    def is_on_board(self, scene: SceneView[Pursuit], event: object) -> bool:
        return isinstance(event, EndingAsked) or super().is_on_board(scene, event)

    def rare_controls(self, scene: SceneView[Pursuit]) -> list[Button | None]:
        return [*super().rare_controls(scene), scene.opener(AskEnding, _ANOTHER_WAY)]

    def own_tools(self, scene: SceneView[Pursuit]) -> list[Button | None]:
        return [
            scene.opener(SetScore, "Correct score"),
            scene.opener(SetSkills, "Set skills"),
            scene.opener(OpenTest, "Open test"),
        ]

    def forms(self) -> Mapping[type, FormMaker[Pursuit]]:
        return {**super().forms(), **FORMS}


def _side(scene: SceneView[Pursuit], side: Side) -> str:
    state = scene.state
    first, *rest = [scene.table.name(seat) for seat in state.teams[side]] or [Name("")]
    team = bold(first) if first else "nobody yet"
    if rest:
        team += f", then {some(map(plain, rest), 400)}"
    won = (
        "" if state.phase is Phase.SETUP else "●" * state.score[side] + "○" * (ROUNDS_TO_WIN - state.score[side]) + " "
    )
    owed = f" · owes {count(state.owed[side], 'round')}" if state.owed[side] else ""
    return f"{MARKS[side]} {won}{story.ROLES[side]}: {team}{owed}"


@record
class _Matchups:
    """Two are equal if every skill would make the same test, as it mostly does from one round to the next."""

    pools: bytes
    scene: SceneView[Pursuit] = field(compare=False)


def _skills(scene: SceneView[Pursuit]) -> tuple[Option, ...]:
    state = scene.state
    sheets = [(team[0], scene.table.cast[team[0]].sheet) for team in state.teams]
    return _skill_options(_Matchups(to_json((sheets, state.pool_changes, state.skill, state.against)), scene))


@lru_cache(128)
def _skill_options(matchups: _Matchups) -> tuple[Option, ...]:
    tests = (matchups.scene.state.rollers(matchups.scene.table, skill) for skill in Skill)
    return tuple(
        Option(pool_label(own), pack(skill=own.skill), f"against {pool_label(other)}")
        for own, other in sorted(tests, key=lambda test: -test[PURSUED].pool)
    )
