"""A chase's board, and the panels that go with it."""

from collections.abc import Collection, Mapping, Sequence

from discord import ButtonStyle

from bot.cards.card import GOLD, VIOLET, Button, Card, Divider, Part, Text, card, row
from bot.cards.cofd.chase import race, story
from bot.cards.cofd.chase.forms import FORMS
from bot.cards.cofd.chase.gm_forms import GM_FORMS
from bot.cards.cofd.chase.questions import circumstances_menu, question, runner_options
from bot.cards.cofd.chase.words import setting_text
from bot.cards.controls import Route, SceneView
from bot.cards.scene import seating
from bot.cards.scene.cards import FormMaker, SceneCards
from bot.cards.text import lines, names
from engine.cofd.chase import moves
from engine.cofd.chase.events import ChaseEvent, RoundBegan, TermsSet
from engine.cofd.chase.rules import CHASE
from engine.cofd.chase.state import Chase, Phase
from engine.scene.moves import Begin, End, Leave
from engine.scene.seating import SeatingEvent
from engine.scene.table import Actor


class ChaseCards(SceneCards[Chase]):
    rules = CHASE
    secret_label = "Details"

    def board(self, scene: SceneView[Chase], news: Sequence[object], no_dm: Collection[int]) -> Card:
        state = scene.state
        top: list[Part] = [race.heading(state), *race.lanes(scene)]
        if told := self.story(scene, [event for event in news if not _shown_elsewhere(event, news)]):
            top += [Divider(), Text(told, newest_last=True)]
        if state.phase is Phase.OVER:
            return card(*top, colour=GOLD)
        now, controls = question(scene)
        if state.phase is Phase.SETUP:
            always = [scene.button(Begin, "Begin", ButtonStyle.success), scene.button(Leave, "Leave")]
        else:
            always = [scene.opener(moves.Dramatise, "Make it dramatic"), scene.panel(Route.SECRET, self.secret_label)]
        return card(
            *top,
            Divider(),
            now,
            lines(self.waiting(scene, no_dm), _may_dramatise(scene)),
            *controls,
            row(*always, scene.panel(Route.GM_TOOLS, "GM tools")),
            colour=VIOLET,
        )

    def result(self, scene: SceneView[Chase]) -> str:
        return race.result(scene.state)

    def particulars(self, scene: SceneView[Chase]) -> list[str]:
        return [setting_text(scene.state.setting), *race.totals(scene)]

    def story(self, scene: SceneView[Chase], news: Sequence[object]) -> str:
        def tell(event: object) -> str:
            if isinstance(event, SeatingEvent):
                return seating.tell(event, self.rules.kind)
            assert isinstance(event, ChaseEvent)
            return story.tell(event)

        return lines(*map(tell, news))

    def secret(self, scene: SceneView[Chase], board_url: str) -> Card:
        """A chase has no secrets. This card holds what a crowded board has no room for."""
        return card(*race.lanes(scene, in_full=True), f"-# {setting_text(scene.state.setting)}", colour=VIOLET)

    def tools(self, scene: SceneView[Chase], gm: Actor) -> list[Button | None]:
        # Before it begins, there is only one way for it to end.
        end = scene.button if scene.state.phase is Phase.SETUP else scene.opener
        return [
            scene.opener(moves.ChangeTerms, "Change terms"),
            scene.button(moves.Veto, "Veto terms"),
            scene.opener(moves.SetEdge, "Correct the Edge"),
            scene.opener(moves.SetSetting, "Environment"),
            *seating.tools(scene, gm),
            end(End, "End the scene", ButtonStyle.danger),
        ]

    def gm_tools(self, scene: SceneView[Chase], gm: Actor) -> Card:
        runners = runner_options(scene, scene.state.running())
        correct = scene.menu(moves.Correct, "Correct the total, pool or sheet of…", runners, Route.FORM)
        return card(*super().gm_tools(scene, gm).blocks, correct, circumstances_menu(scene))

    def forms(self) -> Mapping[type, FormMaker[Chase]]:
        return {**FORMS, **GM_FORMS}


def _shown_elsewhere(event: object, news: Sequence[object]) -> bool:
    """The board has places of its own for the round and for the terms that a holder has just set."""
    just_set = isinstance(event, TermsSet) and event.by is not None
    return event == RoundBegan(1) or (event is news[-1] and (just_set or isinstance(event, RoundBegan)))


def _may_dramatise(scene: SceneView[Chase]) -> str | None:
    decision = scene.view.decision(moves.Dramatise)
    if decision is None:
        return None
    failed = names(map(scene.table.name, decision.seats))
    return f"-# Until their next turn, {failed} can make a failure dramatic for a Beat."
