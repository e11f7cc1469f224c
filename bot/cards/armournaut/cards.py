"""The frame of a pursuit's or a battle's board, and the panels that go with it."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from functools import cache, partial
from typing import TypeVar

from discord import ButtonStyle

from bot.cards.armournaut import exchanges, forms, recap, story
from bot.cards.armournaut.exchanges import MARKS
from bot.cards.armournaut.news import Weight, digest
from bot.cards.armournaut.proposal import proposal
from bot.cards.armournaut.secret import (
    PRIVATE,
    Matter,
    answer_buttons,
    claimed_text,
    ending_text,
    exchange_matter,
    secret_card,
)
from bot.cards.card import GOLD, Button, Card, Divider, Part, Text, card, row
from bot.cards.controls import Route, SceneView
from bot.cards.scene import seating
from bot.cards.scene.cards import FormMaker, SceneCards
from bot.cards.scene.glance import at_a_glance
from bot.cards.text import bold, lines, plain, some
from engine.armournaut.contest import (
    Award,
    Contest,
    ContestEvent,
    HazardDeclined,
    HazardProposed,
    HazardTested,
    Phase,
    PoolChanged,
    Replay,
    SetOptions,
    SetPool,
    Spend,
    Voided,
)
from engine.armournaut.exchange import ClaimsShown, Exchange, Hand, Verdict, subject_of
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Side
from engine.campaign.points import GM_PURSE
from engine.scene.moves import AddSeats, Begin, End, Leave, Remove
from engine.scene.seating import SeatingEvent
from engine.scene.table import Actor
from engine.scene.view import ANY

C = TypeVar("C", bound=Contest)


class Brevity(IntEnum):
    FULL = auto()
    SHORT = auto()  # no hints, and no points unless one has been spent
    SHORTER = auto()  # an exchange in a line, and only the nearest way to win
    BARE = auto()  # only the exchanges that are to be answered


class ContestCards(SceneCards[C]):
    rules: ContestRules[C]
    colour: int
    outcomes: tuple[type, ...]  # the kind's events that say who won or lost something
    aftermath: tuple[type, ...]  # and those that only follow from another
    verdicts: tuple[type, ...] = (Verdict, HazardTested, HazardDeclined)
    asides: tuple[type, ...] = (PoolChanged,)

    @abstractmethod
    def side_name(self, scene: SceneView[C], side: Side) -> str:
        """As typed, not yet escaped."""

    @abstractmethod
    def standing(self, scene: SceneView[C], brevity: Brevity) -> list[Part]:
        """The heading, and who is ahead."""

    @abstractmethod
    def tell(self, scene: SceneView[C], event: object) -> str:
        """One of the kind's own events."""

    @abstractmethod
    def title(self, scene: SceneView[C], period: int, segment: int | None) -> str:
        """What an exchange is called. It is not yet escaped."""

    @abstractmethod
    def question(self, scene: SceneView[C], brevity: Brevity) -> tuple[str, list[Part]]:
        """The text and the controls of the SETUP, READY and CHOOSING phases."""

    @abstractmethod
    def own_tools(self, scene: SceneView[C]) -> list[Button | None]: ...

    def occasion(self, scene: SceneView[C], segment: int | None) -> str:
        """The line that heads an exchange."""
        return bold(self.title(scene, scene.state.period, segment))

    def stakes(self, scene: SceneView[C], segment: int | None) -> str | None:
        """A warning that an exchange could end the scene. It is not yet escaped."""
        return None

    def own_matters(self, scene: SceneView[C]) -> list[Matter]:
        """What a secret card holds besides exchanges."""
        return []

    def requests(self, scene: SceneView[C]) -> list[Part]:
        """What players have asked a GM to allow."""
        hazard = scene.state.proposal
        return proposal(scene, self.rules, self.place(scene, hazard.segment)) if hazard else []

    def is_on_board(self, scene: SceneView[C], event: object) -> bool:
        """Whether the board has a place of its own for what the event tells."""
        return isinstance(event, ClaimsShown | HazardProposed)

    def role_name(self, scene: SceneView[C], side: Side) -> str:
        """For the story, which must stay true when the seats change."""
        return self.side_name(scene, side)

    def place(self, scene: SceneView[C], segment: int | None) -> str:
        return ""

    def board(self, scene: SceneView[C], news: Sequence[object], no_dm: Collection[int]) -> Card:
        events = [event for event in news if not self.is_on_board(scene, event)]
        told = digest([(self._weight(event), text) for event in events if (text := self._tell(scene, event))])
        if scene.state.phase is Phase.OVER:
            standing, summary = self.standing(scene, Brevity.FULL), self._recap(scene)
            stories = (told.whole, told.outcomes_and_latest, told.latest, told.headlines)
            return at_a_glance(
                scene.table, (card(*standing, *_after_divider(each), *summary, colour=GOLD) for each in stories)
            )
        parts = cache(lambda brevity: (self.standing(scene, brevity), self._now(scene, no_dm, brevity)))
        versions = (
            (Brevity.FULL, told.whole),
            (Brevity.FULL, told.outcomes_and_latest),
            (Brevity.SHORT, told.outcomes_and_latest),
            (Brevity.SHORT, told.latest),
            (Brevity.SHORT, told.headlines) if scene.state.exchanges else (Brevity.SHORTER, told.latest),
            (Brevity.SHORTER, told.headlines),
            (Brevity.SHORTER, told.last_outcome),
            (Brevity.BARE, told.last_outcome),
        )
        boards = (
            card(*parts(brevity)[0], *_after_divider(story), Divider(), *parts(brevity)[1], colour=self.colour)
            for brevity, story in dict.fromkeys(versions)
        )
        return at_a_glance(scene.table, boards)

    def detail_parts(self, scene: SceneView[C]) -> list[Part]:
        described = (self._described(scene, each) for each in scene.state.exchanges)
        return [lines(*described), self._footer(scene)]

    def rare_controls(self, scene: SceneView[C]) -> list[Button | None]:
        return [scene.opener(SetPool, "Change pool")]

    def story(self, scene: SceneView[C], news: Sequence[object]) -> str:
        # A verdict repeats the claims before it.
        settled = {event.segment: index for index, event in enumerate(news) if isinstance(event, Verdict)}
        fresh = (
            e for index, e in enumerate(news) if not (isinstance(e, ClaimsShown) and index < settled.get(e.segment, 0))
        )
        return lines(*(self._tell(scene, event) for event in fresh))

    def retired(self, scene: SceneView[C], news: Sequence[object]) -> Card:
        """Claims are left out, since their verdict repeats them."""
        return super().retired(scene, [event for event in news if not isinstance(event, ClaimsShown)])

    def secret(self, scene: SceneView[C], board_url: str) -> Card | None:
        matters = self._matters(scene)
        return secret_card(scene, matters, self._endings(scene, 0), board_url) if matters else None

    def played(self, scene: SceneView[C], since: int) -> str:
        held = [claimed_text(hand, title) for each, _, hand, title in self._hands(scene) if each.opened <= since]
        return lines(PRIVATE if held else None, self._endings(scene, since), *held)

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

    def _tell(self, scene: SceneView[C], event: object) -> str:
        if isinstance(event, SeatingEvent):
            return seating.tell(event, self.rules.kind)
        if isinstance(event, ContestEvent):
            hazard_name, place = self.rules.hazard_name, partial(self.place, scene)
            return story.tell(event, lambda side: bold(self.role_name(scene, side)), hazard_name, place)
        return self.tell(scene, event)

    def _weight(self, event: object) -> Weight:
        if isinstance(event, self.outcomes):
            return Weight.OUTCOME
        return Weight.AFTERMATH if isinstance(event, (*self.aftermath, Voided)) else Weight.DEED

    def _hands(self, scene: SceneView[C]) -> Iterator[tuple[Exchange, Side, Hand, str]]:
        """The viewer's own, each with its exchange, side and title."""
        for each in scene.state.exchanges:
            for side, whose in each.hands.items():
                if isinstance(hand := scene.view.secrets.get(whose), Hand):
                    yield each, side, hand, self.title(scene, scene.state.period, each.segment)

    def _matters(self, scene: SceneView[C]) -> list[Matter]:
        held = []
        for each, side, hand, title in self._hands(scene):
            theirs = self.rules.pools(scene.state, scene.table, each)[side.other]
            held.append(exchange_matter(scene, each, side, hand, title, theirs, self.stakes(scene, each.segment)))
        return held + self.own_matters(scene)

    def _endings(self, scene: SceneView[C], since: int) -> str:
        state, own = scene.state, {*scene.view.seats} & {*scene.state.seats}
        return lines(
            *(
                ending_text(each, state.side_of(min(own)), self.title(scene, each.period, each.segment))
                for each in state.settled
                if each.step >= since and not own.isdisjoint(each.seats)
            )
        )

    def _now(self, scene: SceneView[C], no_dm: Collection[int], brevity: Brevity) -> list[Part]:
        """What is open, who is awaited, and the controls."""
        state, roomy = scene.state, brevity is Brevity.FULL
        waiting, tools = self.waiting(scene, no_dm, hint=roomy), scene.panel(Route.GM_TOOLS, "GM tools")
        spent = state.hazard_played and brevity is Brevity.SHORT
        details, footer = scene.panel(Route.DETAILS, "Details"), self._footer(scene) if roomy or spent else None
        asked, controls = (
            ("", []) if state.phase is Phase.EXCHANGE or self._is_stalled(state) else self.question(scene, brevity)
        )
        if state.phase is Phase.SETUP:
            begin = scene.button(Begin, "Begin", ButtonStyle.success)
            return [lines(asked, waiting), *controls, row(begin, scene.button(Leave, "Leave"), details, tools), footer]
        always = row(
            scene.panel(Route.SECRET, self.secret_label), scene.opener(Spend, "Spend Chronicle Point"), details, tools
        )
        if state.short_handed:
            empty = lines("A side has nobody on it. A GM can add someone, or end the scene.", waiting)
            return [empty, row(scene.opener(AddSeats, "Add someone", ButtonStyle.primary)), always, footer]
        requests = self.requests(scene)
        return [
            *requests,
            Divider() if requests else None,
            lines(self._exchanges(scene, brevity), asked, waiting),
            answer_buttons(scene if state.phase is Phase.EXCHANGE else scene.about(ANY)),
            *controls,
            *self._void(scene),
            always,
            footer,
        ]

    @staticmethod
    def _is_stalled(state: Contest) -> bool:
        return state.short_handed and state.phase is not Phase.SETUP

    def _exchanges(self, scene: SceneView[C], brevity: Brevity) -> str:
        state = scene.state
        if brevity < Brevity.SHORTER and len(state.exchanges) == 1:
            return self._described(scene, state.exchanges[0])
        told = []
        for each in state.exchanges:
            title, stakes = bold(self.title(scene, state.period, each.segment)), self.stakes(scene, each.segment)
            if brevity < Brevity.BARE or each.claims or stakes:
                told.append(f"-# {title}: {exchanges.in_brief(each)}{f' · ⚠️ {plain(stakes)}' if stakes else ''}")
        return lines(*told)

    def _described(self, scene: SceneView[C], exchange: Exchange) -> str:
        stakes = self.stakes(scene, exchange.segment)
        return lines(
            self.occasion(scene, exchange.segment), stakes and f"⚠️ {plain(stakes)}.", exchanges.in_full(scene, exchange)
        )

    def _void(self, scene: SceneView[C]) -> list[Part]:
        """One at a time, since they are all the GM's."""
        if (
            void := next((each for each in scene.state.voids if not scene.state.awaits_ruling(each.segment)), None)
        ) is None:
            return []
        about = scene.about(subject_of(void.segment))
        awards = (about.button(Award, f"Award to {self.side_name(scene, side)}", side=side) for side in Side)
        return [
            f"Void: {bold(self.title(scene, scene.state.period, void.segment))}",
            row(about.button(Replay, "Play it", ButtonStyle.primary), *awards, about.button(Award, "Nobody")),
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


def _after_divider(story: str) -> list[Part]:
    return [Divider(), Text(story, newest_last=True)] if story else []
