"""A battle's board."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.cards.armournaut.battle import choices, field, needs, story
from bot.cards.armournaut.battle.forecast import forecast_text
from bot.cards.armournaut.battle.forms import FORMS, terms_text
from bot.cards.armournaut.cards import Brevity, ContestCards
from bot.cards.armournaut.exchanges import MARKS, matchup
from bot.cards.armournaut.secret import Matter
from bot.cards.card import RED, Button, Card, Option, Part, card, row
from bot.cards.controls import Route, SceneView, pack
from bot.cards.scene.cards import FormMaker
from bot.cards.text import bold, count, lines, plain, some
from bot.pictures.battlefield import Battlefield
from engine.armournaut.battle import events, ground, turns
from engine.armournaut.battle.maps import ENEMY, BattleMap
from engine.armournaut.battle.moves import Attack, ChooseOrder, SetControl, SetTerms, UseMap
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle, Choice
from engine.armournaut.contest import Phase, Roll, SetPool
from engine.armournaut.sides import Side
from engine.scene.moves import AddSeats, Join


class BattleCards(ContestCards[Battle]):
    rules = BATTLE
    colour = RED
    has_picture = True
    verdicts = (*ContestCards.verdicts, events.KillboxFired, events.RelayHeld, events.AttackLapsed)
    asides = (*ContestCards.asides, events.Passed)
    outcomes = (events.SegmentDecided, events.SegmentLost, events.RelayHeld, events.InitiativeWon, events.OrderSet)
    aftermath = (events.BonusEarned, events.NothingToAttack, events.TurnEnded, events.DepotsPaid, events.BattleEnded)

    def side_name(self, scene: SceneView[Battle], side: Side) -> str:
        return scene.state.map.side_name(side)

    def standing(self, scene: SceneView[Battle], brevity: Brevity) -> list[Part]:
        state, name = scene.state, plain(scene.state.map.name)
        picture, legend = field.picture(_drawing(state)), field.legend(state.map)
        if state.result:
            heading = f"-# ⚔️ {name} · turn {state.period}\n## 🏁 {story.result_text(state.map, state.result)}"
            return [heading, picture, legend]
        own = field.own_benefits(state.map) if brevity < Brevity.SHORTER else None
        if state.phase is Phase.SETUP:
            teams = (_team(scene, side) for side in Side)
            return [
                f"### ⚔️ {name} · Set-up",
                picture,
                lines(legend, own, *teams, needs.needs_text(state) if brevity < Brevity.SHORTER else None),
            ]
        limit = f" of {state.turn_limit}" if state.turn_limit else ""
        heading = f"-# ⚔️ {name} · Turn {state.period}{limit}\n### {needs.lead_text(state)}"
        ways = None if brevity is Brevity.BARE else needs.needs_text(state, nearest=brevity is Brevity.SHORTER)
        teams_at_first = (f"-# {_team(scene, side)}" for side in Side if state.phase is Phase.READY)
        return [heading, picture, lines(legend, *teams_at_first, own, ways, needs.warnings(state))]

    def detail_parts(self, scene: SceneView[Battle]) -> list[Part]:
        state = scene.state
        held = (lines(_team(scene, side), field.segment_list(state.map, state.holders, side)) for side in Side)
        return [
            lines(*held, field.unheld_line(state.map, state.holders), field.benefits_text(state.map)),
            lines(terms_text(state), needs.needs_text(state), needs.warnings(state)),
            *super().detail_parts(scene),
        ]

    def result(self, scene: SceneView[Battle]) -> str:
        assert scene.state.result
        return f"{plain(scene.state.map.name)}: {story.result_text(scene.state.map, scene.state.result)}"

    def particulars(self, scene: SceneView[Battle]) -> list[str]:
        state, battle_map = scene.state, scene.state.map

        def held(holder: Side | None) -> str:
            return "unheld" if holder is None else plain(battle_map.side_name(holder))

        told = [f"Map: {plain(battle_map.name)}. {terms_text(state)}"]
        for index, segment in enumerate(battle_map.segments):
            name = ", ".join(
                [plain(segment.name), *field.traits(segment), *[plain(segment.note or "")] * bool(segment.note)]
            )
            last = f"{held(state.holders[index])} {'at the end' if state.result else 'now'}"
            told.append(f"Segment {index + 1}, {name}: {held(segment.holder)} at the start, {last}")
        return told

    def tell(self, scene: SceneView[Battle], event: object) -> str:
        assert isinstance(event, events.BattleEvent)
        return story.tell(scene.state.map, event)

    def is_on_board(self, scene: SceneView[Battle], event: object) -> bool:
        if isinstance(event, events.AttackShown):
            return any(each.plan == event.assault.plan for each in scene.state.assaults)
        return super().is_on_board(scene, event)

    def title(self, scene: SceneView[Battle], period: int, segment: int | None) -> str:
        if segment is None:
            return f"Initiative for turn {period}"
        return ground.segment_name(scene.state, segment)

    def occasion(self, scene: SceneView[Battle], segment: int | None) -> str:
        if segment is None:
            return super().occasion(scene, segment)
        first, *other = scene.state.assaults_on(segment)
        if other:
            return f"⚔️ Both sides attack {bold(ground.segment_name(scene.state, segment))}"
        return story.tell(scene.state.map, events.AttackShown(first))

    def stakes(self, scene: SceneView[Battle], segment: int | None) -> str | None:
        return None if segment is None else needs.stakes(scene.state, segment)

    def own_matters(self, scene: SceneView[Battle]) -> list[Matter]:
        return choices.matters(scene)

    def place(self, scene: SceneView[Battle], segment: int | None) -> str:
        return "" if segment is None else f" in {bold(ground.segment_name(scene.state, segment))}"

    def question(self, scene: SceneView[Battle], brevity: Brevity) -> tuple[str, list[Part]]:
        state = scene.state
        if state.phase is Phase.SETUP:
            default = "-# Unless the GM adds commanders, there is one for each player." * (not state.teams[ENEMY])
            return lines(f"-# {terms_text(state)}", default, forecast_text(scene)), [
                row(scene.button(Join, "Join", ButtonStyle.primary), scene.opener(AddSeats, "Add someone")),
                row(
                    scene.panel(Route.MAP_MENU, "Pick a map"),
                    scene.opener(UseMap, "Type a map"),
                    scene.opener(SetTerms, "Victory and terms"),
                ),
            ]
        match state.choice:
            case None:
                text = lines(self.occasion(scene, None), matchup(turns.initiative_rollers(state, scene.table)))
                return text, [
                    row(scene.button(Roll, "Roll", ButtonStyle.primary), scene.opener(SetPool, "Change pool"))
                ]
            case Choice.ORDER:
                first = scene.button(ChooseOrder, "Go first", ButtonStyle.primary, first=state.chooser)
                return "", [row(first, scene.button(ChooseOrder, "Go second", first=state.chooser.other))]
            case Choice.SEAL:
                return "**Simultaneous turn:** all actions are sealed, then shown together.", choices.on_board(scene)
            case Choice.ACTION:
                return _actions_left(scene, brevity) if brevity < Brevity.BARE else "", choices.on_board(scene)

    def own_tools(self, scene: SceneView[Battle]) -> list[Button | None]:
        return [scene.opener(SetControl, "Correct control"), scene.opener(SetTerms, "Victory and terms")]

    def forms(self) -> Mapping[type, FormMaker[Battle]]:
        return {**super().forms(), **FORMS}


def map_menu(scene: SceneView[Battle], battle_maps: list[BattleMap]) -> Card:
    """Private, because a GM's prepared maps are."""
    options = (Option(each.name, pack(kept=each.name), field.summary(each)) for each in battle_maps)
    return card("### Pick a map", scene.menu(UseMap, "Maps…", options))


def _drawing(state: Battle) -> Battlefield:
    attackers = {
        target: assaults[0].name if len(assaults := state.assaults_on(target)) == 1 else "Both sides"
        for target in sorted(state.under_attack)
    }
    origins = {assault.plan.origin for assault in state.assaults if assault.plan.origin is not None}
    return Battlefield(state.map, state.holders, tuple(attackers.items()), tuple(sorted(origins)))


def _team(scene: SceneView[Battle], side: Side) -> str:
    state = scene.state
    team = some((plain(scene.table.name(seat)) for seat in state.teams[side]), 160) or "nobody yet"
    if side is ENEMY and len(state.teams[side]) > 1:
        team = f"{count(len(state.teams[side]), 'commander')}: {team}"
    return f"{MARKS[side]} {bold(state.map.side_name(side))} · {team}"


def _actions_left(scene: SceneView[Battle], brevity: Brevity) -> str:
    """The line of those who are awaited says it already, unless someone has several."""
    asked = scene.view.decision(Attack, 0)
    if asked is None or (brevity is not Brevity.FULL and len(scene.view.awaited_users(asked)) == len(asked.seats)):
        return ""
    ready = some((bold(scene.table.name(seat)) for seat in asked.seats), 160)
    return f"-# {MARKS[scene.state.chooser]} {count(len(asked.seats), 'action')} left: {ready}"
