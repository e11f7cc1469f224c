"""A pursuit's board."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache

from discord import ButtonStyle
from pydantic_core import to_json

from bot.cards.card import BLUE, Button, Option, Part, row
from bot.cards.contest.cards import MARKS, ContestCards, matchup
from bot.cards.contest.dice import pool_text
from bot.cards.controls import Stage, pack
from bot.cards.pursuit import story
from bot.cards.pursuit.forms import FORMS
from bot.cards.scene import FormMaker
from bot.cards.text import bold, count, lines, plain, some
from engine.d6.contest import Phase, Roll, SetPool
from engine.d6.sides import Side
from engine.d6.skills import Skill
from engine.pursuit.rules import PURSUIT
from engine.pursuit.state import (
    PURSUED,
    PURSUER,
    ROUNDS_TO_WIN,
    OpenTest,
    PickSkill,
    Pursuit,
    PursuitEvent,
    SetScore,
    SetSkills,
    TakeRound,
)
from engine.records import record
from engine.scene.moves import AddSeats, Join


class PursuitCards(ContestCards[Pursuit]):
    rules = PURSUIT
    colour = BLUE

    def side_name(self, stage: Stage[Pursuit], side: Side) -> str:
        return stage.state.side_name(stage.table, side)

    def standing(self, stage: Stage[Pursuit]) -> list[Part]:
        state = stage.state
        if state.phase is Phase.SETUP:
            heading = "## 🏃 Pursuit · Set-up"
        elif state.ending:
            heading = f"## 🏁 {story.ENDINGS[state.ending]}\n### {story.score_text(state.score)}"
        else:
            heading = f"-# 🏃 Pursuit · first to {ROUNDS_TO_WIN}\n## {story.score_text(state.score)}"
        return [lines(heading, *(_side(stage, side) for side in Side))]

    def role_name(self, stage: Stage[Pursuit], side: Side) -> str:
        return story.role(side)

    def result(self, stage: Stage[Pursuit]) -> str:
        assert stage.state.ending
        return f"{story.ENDINGS[stage.state.ending]}. {story.score_text(stage.state.score)}"

    def tell(self, stage: Stage[Pursuit], event: object) -> str:
        assert isinstance(event, PursuitEvent)
        return story.tell(event)

    def occasion(self, stage: Stage[Pursuit]) -> str:
        return f"Round {stage.state.period}"

    def question(self, stage: Stage[Pursuit]) -> tuple[str, list[Part]]:
        state = stage.state
        if state.phase is Phase.SETUP:
            return "Pick a side. When the GM begins, an NPC fills a side that is still empty.", [
                row(
                    stage.button(Join, "Join the pursued", ButtonStyle.primary, side=PURSUED),
                    stage.button(Join, "Join the pursuers", ButtonStyle.primary, side=PURSUER),
                    stage.opener(AddSeats, "Add someone"),
                )
            ]
        in_line = (
            Option(stage.table.name(seat), pack(seat=seat), story.ROLES[side])
            for side in Side
            for seat in state.teams[side][1:]
        )
        return lines(f"**{self.occasion(stage)}**", matchup(state.rollers(stage.table))), [
            row(stage.button(Roll, "Roll", ButtonStyle.primary), stage.opener(SetPool, "Change pool")),
            stage.menu(PickSkill, "Pick another skill…", _skills(stage)),
            stage.menu(TakeRound, "Take this round as…", in_line),
        ]

    def own_tools(self, stage: Stage[Pursuit]) -> list[Button | None]:
        return [
            stage.opener(SetScore, "Correct score"),
            stage.opener(SetSkills, "Set skills"),
            stage.opener(OpenTest, "Open test"),
        ]

    def forms(self) -> Mapping[type, FormMaker[Pursuit]]:
        return {**super().forms(), **FORMS}


def _side(stage: Stage[Pursuit], side: Side) -> str:
    state = stage.state
    first, *rest = [stage.table.name(seat) for seat in state.teams[side]] or [""]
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
    stage: Stage[Pursuit] = field(compare=False)


def _skills(stage: Stage[Pursuit]) -> tuple[Option, ...]:
    state = stage.state
    sheets = [(team[0], stage.table.cast[team[0]].sheet) for team in state.teams]
    return _skill_options(_Matchups(to_json((sheets, state.pool_changes, state.skill, state.against)), stage))


@lru_cache(128)
def _skill_options(matchups: _Matchups) -> tuple[Option, ...]:
    tests = (matchups.stage.state.rollers(matchups.stage.table, skill) for skill in Skill)
    return tuple(
        Option(pool_text(own), pack(skill=own.skill), f"against {pool_text(other)}")
        for own, other in sorted(tests, key=lambda test: -test[PURSUED].pool)
    )
