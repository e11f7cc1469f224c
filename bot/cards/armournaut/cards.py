"""The frame of a pursuit's or a battle's board, and the panels that go with it."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import ButtonStyle

from bot.cards.armournaut import forms, odds, recap, story
from bot.cards.armournaut.dice import pool_text, roller_text
from bot.cards.armournaut.secret import hand_card
from bot.cards.card import GOLD, Button, Card, Divider, Option, Part, Text, card, row
from bot.cards.controls import Route, SceneView, pack
from bot.cards.scene import seating
from bot.cards.scene.cards import FormMaker, SceneCards
from bot.cards.text import bold, lines, plain, some
from engine.armournaut.contest import (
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
from engine.armournaut.dice import Roller
from engine.armournaut.exchange import Answer, ClaimsShown, Exchange, Hand, Verdict
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Pair, Side
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Answering
from engine.campaign.points import GM_PURSE
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Begin, End, Leave, Remove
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
    def side_name(self, scene: SceneView[C], side: Side) -> str:
        """As typed, not yet escaped."""

    @abstractmethod
    def standing(self, scene: SceneView[C]) -> list[Part]:
        """The heading, and who is ahead."""

    @abstractmethod
    def tell(self, scene: SceneView[C], event: object) -> str:
        """One of the kind's own events."""

    @abstractmethod
    def occasion(self, scene: SceneView[C]) -> str:
        """What the present exchange is about."""

    @abstractmethod
    def question(self, scene: SceneView[C]) -> tuple[str, list[Part]]:
        """The text and the controls of the SETUP, READY and CHOOSING phases."""

    @abstractmethod
    def own_tools(self, scene: SceneView[C]) -> list[Button | None]: ...

    def role_name(self, scene: SceneView[C], side: Side) -> str:
        """For the story, which must stay true when the seats change."""
        return self.side_name(scene, side)

    def place(self, scene: SceneView[C], segment: int | None) -> str:
        return ""

    def board(self, scene: SceneView[C], news: Sequence[object], no_dm: Collection[int]) -> Card:
        state = scene.state
        # The board has places of its own for claims and proposals.
        told = self.story(scene, [event for event in news if not isinstance(event, ClaimsShown | HazardProposed)])
        top = self.standing(scene)
        if told:
            top += [Divider(), Text(told, newest_last=True)]
        if state.phase is Phase.OVER:
            return card(*top, *self._recap(scene), colour=GOLD)
        now, controls = self._now(scene)
        tools = scene.panel(Route.GM_TOOLS, "GM tools")
        if state.phase is Phase.SETUP:
            always = row(scene.button(Begin, "Begin", ButtonStyle.success), scene.button(Leave, "Leave"), tools)
        else:
            always = row(
                scene.panel(Route.SECRET, self.secret_label), scene.opener(Spend, "Spend Chronicle Point"), tools
            )
        return card(
            *top,
            Divider(),
            lines(now, self.waiting(scene, no_dm)),
            *(() if state.proposal and not state.short_handed else controls),
            *self._proposal(scene),
            always,
            self._footer(scene),
            colour=self.colour,
        )

    def story(self, scene: SceneView[C], news: Sequence[object]) -> str:
        def tell(event: object) -> str:
            if isinstance(event, SeatingEvent):
                return seating.tell(event, self.rules.kind)
            if isinstance(event, ContestEvent):
                return story.tell(
                    event,
                    lambda side: bold(self.role_name(scene, side)),
                    self.rules.hazard_name,
                    partial(self.place, scene),
                )
            return self.tell(scene, event)

        # A verdict repeats the claims before it.
        last_verdict = max((index for index, event in enumerate(news) if isinstance(event, Verdict)), default=-1)
        return lines(
            *(tell(e) for index, e in enumerate(news) if index > last_verdict or not isinstance(e, ClaimsShown))
        )

    def secret(self, scene: SceneView[C], board_url: str) -> Card | None:
        for (seat, _), hand in scene.view.secrets.items():
            if isinstance(hand, Hand):
                return hand_card(scene, seat, hand, self.occasion(scene), board_url)
        return None

    def tools(self, scene: SceneView[C], gm: Actor) -> list[Button | None]:
        return [
            *self.own_tools(scene),
            scene.opener(SetPool, "Change pool"),
            scene.opener(SetOptions, "Tier and answers"),
            *seating.tools(scene, gm),
            scene.opener(End, "End the scene", ButtonStyle.danger),
        ]

    def forms(self) -> Mapping[type, FormMaker[C]]:
        return {SetPool: forms.pool_form, Remove: seating.remove_form, SetOptions: forms.options_form}

    def _now(self, scene: SceneView[C]) -> tuple[str, list[Part]]:
        state = scene.state
        if state.phase is not Phase.SETUP and state.short_handed:
            return "A side has nobody on it. A GM can add someone, or end the scene.", [
                row(scene.opener(AddSeats, "Add someone", ButtonStyle.primary))
            ]
        if state.phase is Phase.VOIDED:
            awards = (scene.button(Award, f"Award to {self.side_name(scene, side)}", side=side) for side in Side)
            return f"**{self.occasion(scene)}**", [
                row(scene.button(Replay, "Play it", ButtonStyle.primary), *awards, scene.button(Award, "Nobody"))
            ]
        if state.exchange:
            accept = scene.button(Answer, "Accept", ButtonStyle.success, call=0)
            liar = scene.button(Answer, "Liar!", ButtonStyle.danger, call=1)
            return lines(f"**{self.occasion(scene)}**", _exchange(scene, state.exchange)), [row(accept, liar)]
        return self.question(scene)

    def _proposal(self, scene: SceneView[C]) -> list[Part]:
        state, hazard = scene.state, scene.state.proposal
        if hazard is None or state.short_handed:
            return []

        def test_of(skill: Skill) -> str:
            roller = self.rules.tester(state, scene.table, replace(hazard, skill=skill))
            if roller is None:
                return f"{skill} passes without a roll"
            return " · ".join(filter(None, (f"{roller.name}, {pool_text(roller)}", odds.of_passing(scene, roller))))

        try:
            test = f"{plain(test_of(hazard.skill))} against Difficulty {state.difficulty}"
            others = [Option(skill, pack(skill=skill), test_of(skill)) for skill in Skill if skill is not hazard.skill]
        except Refusal as refusal:
            test, others = plain(str(refusal)), []
        return [
            Divider(),
            f"⚠️ {bold(hazard.by)}'s {self.rules.hazard_name}{self.place(scene, hazard.segment)}: "
            f"“{plain(hazard.description)}”\n{test}",
            row(
                scene.button(Allow, "Let it stand", ButtonStyle.primary),
                scene.button(Decline, "Refuse"),
                scene.button(Withdraw, "Withdraw"),
            ),
            scene.menu(Allow, "Let it stand with another skill…", others, menu=1),
            Divider(),
        ]

    def _recap(self, scene: SceneView[C]) -> list[Part]:
        point = scene.state.recap.turning_point
        sides = [f"{MARKS[side]} {bold(self.side_name(scene, side))}" for side in Side]
        where = self.place(scene, point.segment) if point else ""
        text = recap.recap_text(scene.state, self.rules, sides, where)
        return [Divider(), text] if text else []

    def _footer(self, scene: SceneView[C]) -> str:
        table = scene.table
        purses = {GM_PURSE: "Autopilot" if table.practice else "GM"} | {
            each.purse: scene.state.payer(table, seat) for seat, each in table.cast.items() if not each.npc
        }
        points = some((f"{plain(name)} {table.points[purse]}" for purse, name in purses.items()), 260)
        return f"-# Tier {scene.state.tier} · Chronicle Points: {points}"


def _exchange(scene: SceneView[Contest], exchange: Exchange) -> str:
    if exchange.claims is None:
        return matchup(exchange.rollers)
    first = bold(exchange.rollers[exchange.first_say].name)
    rule = "only they answer" if exchange.answering is Answering.FIRST_SAY else "if both call, only their call counts"
    return lines(
        *(
            lines(
                f"{MARKS[side]} {bold(roller.name)} claims **{claim}** on {pool_text(roller)}",
                (chances := odds.of_claim(scene, roller.pool, claim)) and f"-# {chances}",
            )
            for side, roller, claim in zip(Side, exchange.rollers, exchange.claims, strict=True)
        ),
        f"-# {first} has first say: {rule}.",
    )
