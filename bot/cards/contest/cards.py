"""The frame of a pursuit's or a battle's board, and the panels that go with it."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import ButtonStyle

from bot.cards import seating
from bot.cards.card import GOLD, Button, Card, Divider, Option, Part, Text, card, row
from bot.cards.contest import autopilot, forms, odds, recap, story
from bot.cards.contest.dice import pool_text, roller_text
from bot.cards.contest.secret import hand_card
from bot.cards.controls import Route, Stage, pack
from bot.cards.scene import FormMaker, SceneCards
from bot.cards.text import bold, lines, plain, some
from engine.chronicle import GM_PURSE
from engine.d6.contest import (
    Allow,
    Award,
    Contest,
    ContestEvent,
    Decline,
    HazardProposed,
    Phase,
    Replay,
    SetOptions,
    SetPool,
    Spend,
    Withdraw,
)
from engine.d6.dice import Roller
from engine.d6.exchange import Answer, ClaimsShown, Exchange, Hand, Verdict
from engine.d6.rules import ContestRules
from engine.d6.sides import Pair, Side
from engine.d6.skills import Skill
from engine.house_rules import Answering
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Begin, End, Leave, Remove, Skip
from engine.scene.seating import SeatingEvent
from engine.scene.table import Actor

C = TypeVar("C", bound=Contest)

MARKS = ("🔵", "🔴")


def matchup(rollers: Pair[Roller]) -> str:
    return lines(*(f"{MARKS[side]} {roller_text(rollers[side])}" for side in Side))


class ContestCards(SceneCards[C]):
    rules: ContestRules[C]
    colour: int

    @abstractmethod
    def side_name(self, stage: Stage[C], side: Side) -> str:
        """As typed, not yet escaped."""

    @abstractmethod
    def standing(self, stage: Stage[C]) -> list[Part]:
        """The heading, and who is ahead."""

    @abstractmethod
    def tell(self, stage: Stage[C], event: object) -> str:
        """One of the kind's own events."""

    @abstractmethod
    def occasion(self, stage: Stage[C]) -> str:
        """What the present exchange is about."""

    @abstractmethod
    def question(self, stage: Stage[C]) -> tuple[str, list[Part]]:
        """The text and the controls of the SETUP, READY and CHOOSING phases."""

    @abstractmethod
    def own_tools(self, stage: Stage[C]) -> list[Button | None]: ...

    def role_name(self, stage: Stage[C], side: Side) -> str:
        """For the story, which must stay true when the seats change."""
        return self.side_name(stage, side)

    def place(self, stage: Stage[C], segment: int | None) -> str:
        return ""

    def board(self, stage: Stage[C], news: Sequence[object], no_dm: Collection[int]) -> Card:
        state = stage.state
        # The board has places of its own for claims and proposals.
        told = self.story(stage, [event for event in news if not isinstance(event, ClaimsShown | HazardProposed)])
        top = self.standing(stage)
        if told:
            top += [Divider(), Text(told, newest_last=True)]
        if state.phase is Phase.OVER:
            return card(*top, *self._recap(stage), colour=GOLD)
        now, controls = self._now(stage)
        tools = stage.panel(Route.GM_TOOLS, "GM tools")
        if state.phase is Phase.SETUP:
            always = row(stage.button(Begin, "Begin", ButtonStyle.success), stage.button(Leave, "Leave"), tools)
        else:
            always = row(
                stage.panel(Route.SECRET, self.secret_label), stage.opener(Spend, "Spend Chronicle Point"), tools
            )
        return card(
            *top,
            Divider(),
            lines(now, self.waiting(stage, no_dm)),
            *(() if state.proposal and not state.short_handed else controls),
            *self._proposal(stage),
            always,
            self._footer(stage),
            colour=self.colour,
        )

    def story(self, stage: Stage[C], news: Sequence[object]) -> str:
        def tell(event: object) -> str:
            if isinstance(event, SeatingEvent):
                return seating.tell(event, self.rules.kind)
            if isinstance(event, ContestEvent):
                return story.tell(
                    event,
                    lambda side: bold(self.role_name(stage, side)),
                    self.rules.hazard_name,
                    partial(self.place, stage),
                )
            return self.tell(stage, event)

        # A verdict repeats the claims before it.
        last_verdict = max((index for index, event in enumerate(news) if isinstance(event, Verdict)), default=-1)
        return lines(
            *(tell(e) for index, e in enumerate(news) if index > last_verdict or not isinstance(e, ClaimsShown))
        )

    def secret(self, stage: Stage[C], board_url: str) -> Card | None:
        for seat, hand in stage.view.secrets.items():
            if isinstance(hand, Hand):
                return hand_card(stage, seat, hand, self.occasion(stage), board_url)
        return None

    def tools(self, stage: Stage[C], gm: Actor) -> list[Button | None]:
        return [
            stage.button(Skip, "Skip the wait", ButtonStyle.primary),
            *autopilot.tools(stage, lambda side: self.side_name(stage, side)),
            *self.own_tools(stage),
            stage.opener(SetPool, "Change pool"),
            stage.opener(SetOptions, "Tier and answers"),
            *seating.tools(stage, gm),
            stage.opener(End, "End the scene", ButtonStyle.danger),
        ]

    def forms(self) -> Mapping[type, FormMaker[C]]:
        return {SetPool: forms.pool_form, Remove: seating.remove_form, SetOptions: forms.options_form}

    def _now(self, stage: Stage[C]) -> tuple[str, list[Part]]:
        state = stage.state
        if state.phase is not Phase.SETUP and state.short_handed:
            return "A side has nobody on it. A GM can add someone, or end the scene.", [
                row(stage.opener(AddSeats, "Add someone", ButtonStyle.primary))
            ]
        if state.phase is Phase.VOIDED:
            awards = (stage.button(Award, f"Award to {self.side_name(stage, side)}", side=side) for side in Side)
            return f"**{self.occasion(stage)}**", [
                row(stage.button(Replay, "Play it", ButtonStyle.primary), *awards, stage.button(Award, "Nobody"))
            ]
        if state.exchange:
            accept = stage.button(Answer, "Accept", ButtonStyle.success, call=0)
            liar = stage.button(Answer, "Liar!", ButtonStyle.danger, call=1)
            return lines(f"**{self.occasion(stage)}**", _exchange(stage, state.exchange)), [row(accept, liar)]
        return self.question(stage)

    def _proposal(self, stage: Stage[C]) -> list[Part]:
        state, hazard = stage.state, stage.state.proposal
        if hazard is None or state.short_handed:
            return []

        def test_of(skill: Skill) -> str:
            roller = self.rules.tester(state, stage.table, replace(hazard, skill=skill))
            if roller is None:
                return f"{skill} passes without a roll"
            return " · ".join(filter(None, (f"{roller.name}, {pool_text(roller)}", odds.of_passing(stage, roller))))

        try:
            test = f"{plain(test_of(hazard.skill))} against Difficulty {state.difficulty}"
            others = [Option(skill, pack(skill=skill), test_of(skill)) for skill in Skill if skill is not hazard.skill]
        except Refusal as refusal:
            test, others = plain(str(refusal)), []
        return [
            Divider(),
            f"⚠️ {bold(hazard.by)}'s {self.rules.hazard_name}{self.place(stage, hazard.segment)}: "
            f"“{plain(hazard.description)}”\n{test}",
            row(
                stage.button(Allow, "Let it stand", ButtonStyle.primary),
                stage.button(Decline, "Refuse"),
                stage.button(Withdraw, "Withdraw"),
            ),
            stage.menu(Allow, "Let it stand with another skill…", others, menu=1),
            Divider(),
        ]

    def _recap(self, stage: Stage[C]) -> list[Part]:
        point = stage.state.recap.turning_point
        sides = [f"{MARKS[side]} {bold(self.side_name(stage, side))}" for side in Side]
        where = self.place(stage, point.segment) if point else ""
        text = recap.recap_text(stage.state, self.rules, sides, where)
        return [Divider(), text] if text else []

    def _footer(self, stage: Stage[C]) -> str:
        table = stage.table
        purses = {GM_PURSE: "Autopilot" if table.practice else "GM"} | {
            each.purse: each.name for each in table.cast.values() if not each.npc
        }
        points = some((f"{plain(name)} {table.points[purse]}" for purse, name in purses.items()), 260)
        return lines(f"-# Tier {stage.state.tier} · Chronicle Points: {points}", autopilot.note(table))


def _exchange(stage: Stage[Contest], exchange: Exchange) -> str:
    if exchange.claims is None:
        return matchup(exchange.rollers)
    first = bold(exchange.rollers[exchange.first_say].name)
    rule = "only they answer" if exchange.answering is Answering.FIRST_SAY else "if both call, only their call counts"
    return lines(
        *(
            lines(
                f"{MARKS[side]} {bold(roller.name)} claims **{claim}** on {pool_text(roller)}",
                (chances := odds.of_claim(stage, roller.pool, claim)) and f"-# {chances}",
            )
            for side, roller, claim in zip(Side, exchange.rollers, exchange.claims, strict=True)
        ),
        f"-# {first} has first say: {rule}.",
    )
