"""An encounter's board."""

from collections.abc import Collection, Mapping, Sequence

from discord import ButtonStyle

from bot.cards import seating
from bot.cards.card import GOLD, TEXT_LIMIT, Button, Card, Divider, Option, Part, Text, card, row, rows
from bot.cards.controls import Route, Stage, pack
from bot.cards.encounter import actions, maps, standing, story
from bot.cards.encounter.forms import FORMS
from bot.cards.encounter.hand import hand_card
from bot.cards.scene import FormMaker, SceneCards
from bot.cards.text import count, length, lines
from engine.encounter import initiative, moves, turns
from engine.encounter.events import EncounterEvent, InitiativeDrawn
from engine.encounter.rules import ENCOUNTER
from engine.encounter.scales import SCALES, TRAVEL_ROUNDS, Dealing, Scale
from engine.encounter.sheet import sheet_at
from engine.encounter.state import Encounter, Phase
from engine.scene.moves import AddSeats, Begin, End, Join, Leave, Skip
from engine.scene.seating import SeatingEvent
from engine.scene.table import Actor

GREEN = 0x2FA36B
_LEGEND_BUDGET = 300

_SCALE_OPTIONS = [
    Option(Scale.COMBAT, pack(scale=Scale.COMBAT), SCALES[Scale.COMBAT].round),
    Option(
        "Combat, dealt by the round", pack(scale=Scale.COMBAT, dealing=Dealing.ROUND), "Hands come as a round starts."
    ),
    *(Option(scale, pack(scale=scale), SCALES[scale].round) for scale in (Scale.STANDARD, Scale.SEARCHING)),
    *(
        Option(f"Travel, {text} a round", pack(scale=Scale.TRAVEL, travel_hours=hours))
        for hours, text in TRAVEL_ROUNDS.items()
    ),
]


class EncounterCards(SceneCards[Encounter]):
    rules = ENCOUNTER
    has_picture = True
    secret_label = "My hand"
    secret_noun = "cards"

    def board(self, stage: Stage[Encounter], news: Sequence[object], no_dm: Collection[int]) -> Card:
        state = stage.state
        legend = maps.legend(state.layout, _LEGEND_BUDGET)
        top: list[Part] = [standing.heading(state), maps.picture(stage), standing.roster(stage), legend]
        bottom = [] if state.phase is Phase.OVER else [Divider(), *self._now(stage, no_dm)]
        # The news takes what room is left, so that it can't push anyone off the list of participants.
        room = TEXT_LIMIT - sum(length(part) for part in (*top, *bottom) if isinstance(part, str))
        # In round 1 the roster has the initiative cards.
        unlisted = [event for event in news if state.round > 1 or not isinstance(event, InitiativeDrawn)]
        if told := _latest(self.story(stage, unlisted), room):
            top += [Divider(), Text(told, newest_last=True)]
        return card(*top, *bottom, colour=GREEN if bottom else GOLD)

    def result(self, stage: Stage[Encounter]) -> str:
        played = f"{stage.state.scale} encounter, {count(stage.state.round, 'round')}"
        return " · ".join([played, *standing.goal(stage.state).splitlines()])

    def story(self, stage: Stage[Encounter], news: Sequence[object]) -> str:
        def tell(event: object) -> str:
            if isinstance(event, SeatingEvent):
                return seating.tell(event, self.rules.kind)
            assert isinstance(event, EncounterEvent)
            return story.tell(event)

        return lines(*map(tell, news))

    def secret(self, stage: Stage[Encounter], board_url: str) -> Card | None:
        return hand_card(stage, board_url)

    def tools(self, stage: Stage[Encounter], gm: Actor) -> list[Button | None]:
        state = stage.state
        return [
            stage.button(Skip, "Skip the wait", ButtonStyle.primary),
            stage.opener(moves.SetGoal, "Goal and target"),
            stage.opener(moves.Place, "Place a token") if state.map and state.order else None,
            stage.panel(Route.ENCOUNTER_MAP_MENU, "Change the map"),
            stage.opener(moves.Reorder, "Change the order") if len(state.order) > 1 else None,
            stage.opener(moves.Correct, "Correct a number"),
            stage.opener(moves.CorrectCheck, "Correct a check"),
            *seating.tools(stage, gm),
            stage.button(End, "End the scene", ButtonStyle.danger),
        ]

    def forms(self) -> Mapping[type, FormMaker[Encounter]]:
        return FORMS

    def _now(self, stage: Stage[Encounter], no_dm: Collection[int]) -> list[Part]:
        state, waiting, tools = stage.state, self.waiting(stage, no_dm), stage.panel(Route.GM_TOOLS, "GM tools")
        if state.phase is Phase.SETUP:
            return _set_up(stage, waiting, tools)
        hint = f"-# {state.rules.cards}" if state.round == 1 and state.scale is not Scale.COMBAT else None
        now = lines(standing.actions_left(stage), waiting, hint)
        return [now, *self._turn(stage), *actions.questions(stage), *rows([*_upkeep(stage), tools])]

    def _turn(self, stage: Stage[Encounter]) -> list[Part]:
        state, run = stage.state, turns.npc_run(stage.state, stage.table)
        if not state.acting(stage.table):
            return [row(stage.opener(AddSeats, "Add someone"), stage.button(Skip, "Carry on"))]
        ending = [
            stage.button(moves.EndTurn, "End turn", ButtonStyle.success),
            stage.button(moves.PassNpcs, "Pass the NPCs") if len(run) > 1 and not state.challenges else None,
        ]
        moving = maps.move_controls(stage)
        if state.scale is Scale.COMBAT:
            hand = Button(self.secret_label, stage.panel(Route.SECRET, "").id, ButtonStyle.primary)
            return [*moving, row(hand, *ending)]
        return [
            actions.check_menu(stage),
            *moving,
            actions.push_buttons(stage),
            row(*actions.check_buttons(stage), *ending),
        ]


def _latest(told: str, room: int) -> str:
    kept = told.split("\n")
    while len(kept) > 1 and length("\n".join(kept)) > room - len("…\n"):
        kept.pop(0)
    return lines("…" if len(kept) <= told.count("\n") else None, *kept)


def _set_up(stage: Stage[Encounter], waiting: str, tools: Button) -> list[Part]:
    state, rules = stage.state, stage.state.rules
    dealt = " Hands are dealt as each round starts." * (state.scale is Scale.COMBAT and state.dealing is Dealing.ROUND)
    return [
        lines(f"-# {rules.round} {rules.actions} {rules.cards}{dealt}", waiting),
        row(
            stage.button(Join, "Join", ButtonStyle.primary),
            stage.button(moves.SeatParty, "Seat the party"),
            stage.opener(AddSeats, "Add someone"),
        ),
        stage.menu(moves.SetScale, "Change the scale…", _SCALE_OPTIONS),
        row(
            stage.opener(moves.SetGoal, "Goal and target"),
            stage.panel(Route.ENCOUNTER_MAP_MENU, "Pick a map"),
            stage.opener(moves.ChangeMap, "Type a map"),
        ),
        row(stage.button(Begin, "Begin", ButtonStyle.success), stage.button(Leave, "Leave"), tools),
    ]


def _upkeep(stage: Stage[Encounter]) -> list[Button | None]:
    state, table = stage.state, stage.table
    has_faces = any(sheet_at(table, seat).faces for seat in state.order)
    crowded = any(len(initiative.tied_with(state, table, seat)) > 1 for seat in state.order)
    return [
        stage.opener(moves.React, "React") if state.reactors(table) else None,
        stage.opener(moves.SetHealth, "Health"),
        stage.opener(moves.SetEffect, "Effect"),
        stage.opener(moves.EditSheet, "Deck and skills"),
        stage.opener(moves.SpendFace, "Spend a face card") if has_faces else None,
        # Two who tie have only each other to choose.
        (stage.opener if crowded else stage.button)(moves.Swap, "Swap places"),
    ]
