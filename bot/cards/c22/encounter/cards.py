"""An encounter's board."""

from collections.abc import Collection, Mapping, Sequence

from discord import ButtonStyle

from bot.cards.c22.encounter import actions, maps, standing, story
from bot.cards.c22.encounter.forms import FORMS
from bot.cards.c22.encounter.hand import hand_card
from bot.cards.card import GOLD, TEXT_LIMIT, Button, Card, Divider, Option, Part, Text, card, row, rows
from bot.cards.controls import Route, SceneView, pack
from bot.cards.scene import seating
from bot.cards.scene.cards import FormMaker, SceneCards
from bot.cards.text import count, length, lines, plain
from engine.c22.encounter import initiative, moves, turns
from engine.c22.encounter.events import EncounterEvent, InitiativeDrawn, RoundBegan
from engine.c22.encounter.rules import ENCOUNTER
from engine.c22.encounter.scales import SCALES, TRAVEL_ROUNDS, Dealing, Scale
from engine.c22.encounter.state import Encounter, Phase
from engine.c22.sheet import sheet_at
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

    def board(self, scene: SceneView[Encounter], news: Sequence[object], no_dm: Collection[int]) -> Card:
        state = scene.state
        legend = maps.legend(state.layout, _LEGEND_BUDGET)
        top: list[Part] = [standing.heading(state), maps.picture(scene), standing.roster(scene), legend]
        bottom = [] if state.phase is Phase.OVER else [Divider(), *self._now(scene, no_dm)]
        # The news takes what room is left, so that it can't push anyone off the list of participants.
        room = TEXT_LIMIT - sum(length(part) for part in (*top, *bottom) if isinstance(part, str))
        # In round 1 the roster has the initiative cards.
        unlisted = [event for event in news if state.round > 1 or not isinstance(event, InitiativeDrawn)]
        if told := _latest(self.story(scene, unlisted), room):
            top += [Divider(), Text(told, newest_last=True)]
        return card(*top, *bottom, colour=GREEN if bottom else GOLD)

    def result(self, scene: SceneView[Encounter]) -> str:
        played = f"{scene.state.scale} encounter, {count(scene.state.round, 'round')}"
        return " · ".join([played, *standing.goal(scene.state).splitlines()])

    def particulars(self, scene: SceneView[Encounter]) -> list[str]:
        shown = scene.state.map
        return [f"Map: {plain(shown.name)}, {maps.summary(shown)}"] if shown else []

    def story(self, scene: SceneView[Encounter], news: Sequence[object]) -> str:
        def tell(event: object) -> str:
            if isinstance(event, SeatingEvent):
                return seating.tell(event, self.rules.kind)
            assert isinstance(event, EncounterEvent)
            return story.tell(event)

        unplayed = RoundBegan(scene.state.round + 1) if scene.state.phase is Phase.OVER else None
        return lines(*(tell(event) for event in news if event != unplayed))

    def secret(self, scene: SceneView[Encounter], board_url: str) -> Card | None:
        return hand_card(scene, board_url)

    def tools(self, scene: SceneView[Encounter], gm: Actor) -> list[Button | None]:
        state = scene.state
        return [
            scene.opener(moves.SetGoal, "Goal and target"),
            scene.opener(moves.Place, "Place a token") if state.map and state.order else None,
            scene.panel(Route.ENCOUNTER_MAP_MENU, "Change the map"),
            scene.opener(moves.Reorder, "Change the order") if len(state.order) > 1 else None,
            scene.opener(moves.Correct, "Correct a number"),
            scene.opener(moves.CorrectCheck, "Correct a check"),
            *seating.tools(scene, gm),
            scene.button(End, "End the scene", ButtonStyle.danger),
        ]

    def forms(self) -> Mapping[type, FormMaker[Encounter]]:
        return FORMS

    def _now(self, scene: SceneView[Encounter], no_dm: Collection[int]) -> list[Part]:
        state, waiting, tools = scene.state, self.waiting(scene, no_dm), scene.panel(Route.GM_TOOLS, "GM tools")
        if state.phase is Phase.SETUP:
            return _set_up(scene, waiting, tools)
        hint = f"-# {state.rules.cards}" if state.round == 1 and state.scale is not Scale.COMBAT else None
        now = lines(standing.actions_left(scene), waiting, hint)
        return [now, *self._turn(scene), *actions.questions(scene), *rows([*_upkeep(scene), tools])]

    def _turn(self, scene: SceneView[Encounter]) -> list[Part]:
        state, run = scene.state, turns.npc_run(scene.state, scene.table)
        if not state.acting(scene.table):
            return [row(scene.opener(AddSeats, "Add someone"), scene.button(Skip, "Carry on"))]
        ending = [
            scene.button(moves.EndTurn, "End turn", ButtonStyle.success),
            scene.button(moves.PassNpcs, "Pass the NPCs") if len(run) > 1 and not state.challenges else None,
        ]
        moving = maps.move_controls(scene)
        if state.scale is Scale.COMBAT:
            hand = Button(self.secret_label, scene.panel(Route.SECRET, "").id, ButtonStyle.primary)
            return [*moving, row(hand, *ending)]
        return [
            actions.check_menu(scene),
            *moving,
            *actions.push_controls(scene),
            row(*actions.check_buttons(scene), *ending),
        ]


def _latest(told: str, room: int) -> str:
    kept = told.split("\n")
    while len(kept) > 1 and length("\n".join(kept)) > room - len("…\n"):
        kept.pop(0)
    return lines("…" if len(kept) <= told.count("\n") else None, *kept)


def _set_up(scene: SceneView[Encounter], waiting: str, tools: Button) -> list[Part]:
    state, rules = scene.state, scene.state.rules
    dealt = " Hands are dealt as each round starts." * (state.scale is Scale.COMBAT and state.dealing is Dealing.ROUND)
    return [
        lines(f"-# {rules.round} {rules.actions} {rules.cards}{dealt}", waiting),
        row(
            scene.button(Join, "Join", ButtonStyle.primary),
            scene.button(moves.SeatParty, "Seat the party"),
            scene.opener(AddSeats, "Add someone"),
        ),
        scene.menu(moves.SetScale, "Change the scale…", _SCALE_OPTIONS),
        row(
            scene.opener(moves.SetGoal, "Goal and target"),
            scene.panel(Route.ENCOUNTER_MAP_MENU, "Pick a map"),
            scene.opener(moves.ChangeMap, "Type a map"),
        ),
        row(scene.button(Begin, "Begin", ButtonStyle.success), scene.button(Leave, "Leave"), tools),
    ]


def _upkeep(scene: SceneView[Encounter]) -> list[Button | None]:
    state, table = scene.state, scene.table
    has_faces = any(sheet_at(table, seat).faces for seat in state.order)
    crowded = any(len(initiative.tied_with(state, table, seat)) > 1 for seat in state.order)
    return [
        scene.opener(moves.React, "React") if state.reactors(table) else None,
        scene.opener(moves.SetHealth, "Health"),
        scene.opener(moves.SetEffect, "Effect"),
        scene.opener(moves.EditSheet, "Deck and skills"),
        scene.opener(moves.SpendFace, "Spend a face card") if has_faces else None,
        # Two who tie have only each other to choose.
        (scene.opener if crowded else scene.button)(moves.Swap, "Swap places"),
    ]
