"""A chase's board, and the panels that go with it."""

from collections.abc import Collection, Mapping, Sequence

from discord import ButtonStyle

from bot.cards import seating
from bot.cards.card import GOLD, VIOLET, Button, Card, Divider, Part, Text, card, row
from bot.cards.chase import race, story
from bot.cards.chase.forms import FORMS
from bot.cards.chase.gm_forms import GM_FORMS
from bot.cards.chase.questions import circumstances_menu, question, runner_options
from bot.cards.chase.words import setting_text
from bot.cards.controls import Route, Stage
from bot.cards.scene import FormMaker, SceneCards
from bot.cards.text import lines, names
from engine.chase import moves
from engine.chase.events import ChaseEvent, RoundBegan, TermsSet
from engine.chase.rules import CHASE
from engine.chase.state import Chase, Phase
from engine.scene.moves import Begin, End, Leave, Skip
from engine.scene.seating import SeatingEvent
from engine.scene.table import Actor


class ChaseCards(SceneCards[Chase]):
    rules = CHASE
    secret_label = "Details"

    def board(self, stage: Stage[Chase], news: Sequence[object], no_dm: Collection[int]) -> Card:
        state = stage.state
        top: list[Part] = [race.heading(state), *race.lanes(stage)]
        if told := self.story(stage, [event for event in news if not _shown_elsewhere(event, news)]):
            top += [Divider(), Text(told, newest_last=True)]
        if state.phase is Phase.OVER:
            return card(*top, colour=GOLD)
        now, controls = question(stage)
        if state.phase is Phase.SETUP:
            always = [stage.button(Begin, "Begin", ButtonStyle.success), stage.button(Leave, "Leave")]
        else:
            always = [stage.opener(moves.Dramatise, "Make it dramatic"), stage.panel(Route.SECRET, self.secret_label)]
        return card(
            *top,
            Divider(),
            now,
            lines(self.waiting(stage, no_dm), _may_dramatise(stage)),
            *controls,
            row(*always, stage.panel(Route.GM_TOOLS, "GM tools")),
            colour=VIOLET,
        )

    def result(self, stage: Stage[Chase]) -> str:
        return race.result(stage.state)

    def story(self, stage: Stage[Chase], news: Sequence[object]) -> str:
        def tell(event: object) -> str:
            if isinstance(event, SeatingEvent):
                return seating.tell(event, self.rules.kind)
            assert isinstance(event, ChaseEvent)
            return story.tell(event)

        return lines(*map(tell, news))

    def secret(self, stage: Stage[Chase], board_url: str) -> Card:
        """A chase has no secrets. This card holds what a crowded board has no room for."""
        return card(*race.lanes(stage, in_full=True), f"-# {setting_text(stage.state.setting)}", colour=VIOLET)

    def tools(self, stage: Stage[Chase], gm: Actor) -> list[Button | None]:
        # Before it begins, there is only one way for it to end.
        end = stage.button if stage.state.phase is Phase.SETUP else stage.opener
        return [
            stage.button(Skip, "Skip the wait", ButtonStyle.primary),
            stage.opener(moves.ChangeTerms, "Change terms"),
            stage.button(moves.Veto, "Veto terms"),
            stage.opener(moves.SetEdge, "Correct the Edge"),
            stage.opener(moves.SetSetting, "Environment"),
            *seating.tools(stage, gm),
            end(End, "End the scene", ButtonStyle.danger),
        ]

    def gm_tools(self, stage: Stage[Chase], gm: Actor) -> Card:
        runners = runner_options(stage, stage.state.running())
        correct = stage.menu(moves.Correct, "Correct the total, pool or sheet of…", runners, Route.FORM)
        return card(*super().gm_tools(stage, gm).blocks, correct, circumstances_menu(stage))

    def forms(self) -> Mapping[type, FormMaker[Chase]]:
        return {**FORMS, **GM_FORMS}


def _shown_elsewhere(event: object, news: Sequence[object]) -> bool:
    """The board has places of its own for the round and for the terms that a holder has just set."""
    just_set = isinstance(event, TermsSet) and event.by is not None
    return event == RoundBegan(1) or (event is news[-1] and (just_set or isinstance(event, RoundBegan)))


def _may_dramatise(stage: Stage[Chase]) -> str | None:
    decision = stage.view.decision(moves.Dramatise)
    if decision is None:
        return None
    failed = names(map(stage.table.name, decision.seats))
    return f"-# Until their next turn, {failed} can make a failure dramatic for a Beat."
