"""A battle's board."""

from collections import Counter
from collections.abc import Mapping

from discord import ButtonStyle

from bot.cards.armournaut.battle import field, story
from bot.cards.armournaut.battle.forms import FORMS, segment_options, terms_text
from bot.cards.armournaut.cards import MARKS, ContestCards, matchup
from bot.cards.armournaut.dice import pool_text, roller_text
from bot.cards.card import RED, VIOLET, Button, Card, Option, Part, card, row, rows
from bot.cards.controls import Route, SceneView, pack
from bot.cards.scene.cards import FormMaker, back_to
from bot.cards.text import bold, count, lines, plain, some
from bot.pictures.battlefield import Battlefield
from engine.armournaut.battle import ground, turns, victory
from engine.armournaut.battle.events import BattleEvent
from engine.armournaut.battle.maps import ENEMY, BattleMap
from engine.armournaut.battle.moves import Attack, ChooseOrder, Defend, Pass, SetControl, SetTerms, UseMap
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle, Choice, SealedAction, Victory
from engine.armournaut.contest import Phase, Roll, SetPool
from engine.armournaut.sides import Side
from engine.campaign.house_rules import Defending
from engine.scene.moves import AddSeats, Join

_MOST_DEFENCE_BUTTONS = 4


class BattleCards(ContestCards[Battle]):
    rules = BATTLE
    colour = RED
    has_picture = True

    def side_name(self, scene: SceneView[Battle], side: Side) -> str:
        return scene.state.map.side_name(side)

    def standing(self, scene: SceneView[Battle]) -> list[Part]:
        state, name = scene.state, plain(scene.state.map.name)
        if state.result:
            heading = f"-# ⚔️ {name} · turn {state.period}\n## 🏁 {story.result_text(state.map, state.result)}"
        elif state.phase is Phase.SETUP:
            heading = f"## ⚔️ {name} · Set-up"
        else:
            heading = f"## ⚔️ {name} · Turn {state.period}" + (f" of {state.turn_limit}" if state.turn_limit else "")
        plans = [assault.plan for assault in state.assaults]
        drawing = Battlefield(
            state.map,
            state.holders,
            tuple(dict.fromkeys(plan.target for plan in plans)),
            tuple(plan.origin for plan in plans if plan.origin is not None),
        )
        sides = lines(*(_side(scene, side) for side in Side), field.unheld_line(state.map, state.holders))
        return [heading, field.picture(drawing), sides]

    def result(self, scene: SceneView[Battle]) -> str:
        assert scene.state.result
        return f"{plain(scene.state.map.name)}: {story.result_text(scene.state.map, scene.state.result)}"

    def particulars(self, scene: SceneView[Battle]) -> list[str]:
        state, battle_map = scene.state, scene.state.map

        def held(holder: Side | None) -> str:
            return "unheld" if holder is None else plain(battle_map.side_name(holder))

        told = [f"Map: {plain(battle_map.name)}. {terms_text(state)}"]
        for index, segment in enumerate(battle_map.segments):
            name = ", ".join([plain(segment.name), *field.traits(segment)])
            last = f"{held(state.holders[index])} {'at the end' if state.result else 'now'}"
            told.append(f"Segment {index + 1}, {name}: {held(segment.holder)} at the start, {last}")
        return told

    def tell(self, scene: SceneView[Battle], event: object) -> str:
        assert isinstance(event, BattleEvent)
        return story.tell(scene.state.map, event)

    def occasion(self, scene: SceneView[Battle]) -> str:
        state = scene.state
        if not state.assaults:
            return f"Initiative for turn {state.period}"
        target = plain(ground.segment_name(state, state.assaults[0].plan.target))
        return f"Both sides attack {target}" if state.clash else f"The fight for {target}"

    def place(self, scene: SceneView[Battle], segment: int | None) -> str:
        return "" if segment is None else f" in {bold(ground.segment_name(scene.state, segment))}"

    def question(self, scene: SceneView[Battle]) -> tuple[str, list[Part]]:
        state = scene.state
        if state.phase is Phase.SETUP:
            return lines(terms_text(state), "-# Unless the GM adds commanders, there is one for each player."), [
                row(scene.button(Join, "Join", ButtonStyle.primary), scene.opener(AddSeats, "Add someone")),
                row(
                    scene.panel(Route.MAP_MENU, "Pick a map"),
                    scene.opener(UseMap, "Type a map"),
                    scene.opener(SetTerms, "Victory and terms"),
                ),
            ]
        change_pool = scene.opener(SetPool, "Change pool")
        match state.choice:
            case None:
                text = lines(f"**{self.occasion(scene)}**", matchup(turns.initiative_rollers(state, scene.table)))
                return text, [row(scene.button(Roll, "Roll", ButtonStyle.primary), change_pool)]
            case Choice.ORDER:
                first = scene.button(ChooseOrder, "Go first", ButtonStyle.primary, first=state.chooser)
                return "", [row(first, scene.button(ChooseOrder, "Go second", first=state.chooser.other))]
            case Choice.DEFENCE:
                assault = state.assaults[0]
                attacker = roller_text(ground.attacker(state, scene.table, assault.seat, assault.plan))
                any_skill = scene.opener(Defend, "Another skill") if state.defending is Defending.ANY_SKILL else None
                text = lines(f"**{self.occasion(scene)}**", f"{MARKS[assault.side]} {attacker}")
                return text, [*_defences(scene), row(any_skill, change_pool)]
            case Choice.ACTION | Choice.SEAL | Choice.BONUS:
                return _actions_text(scene), [
                    *_targets(scene),
                    _passes(scene),
                    row(scene.button(Pass, "Pass all" if _gm_has_several(state) else "Pass"), change_pool),
                ]

    def secret(self, scene: SceneView[Battle], board_url: str) -> Card | None:
        for (seat, _), action in scene.view.secrets.items():
            if isinstance(action, SealedAction):
                what = f"an attack on {story.plan_text(scene.state.map, action.plan)}" if action.plan else "a pass"
                return card(
                    f"🔒 {bold(scene.table.name(seat))} has sealed {what}.", row(back_to(board_url)), colour=VIOLET
                )
        return super().secret(scene, board_url)

    def own_tools(self, scene: SceneView[Battle]) -> list[Button | None]:
        return [scene.opener(SetControl, "Correct control"), scene.opener(SetTerms, "Victory and terms")]

    def forms(self) -> Mapping[type, FormMaker[Battle]]:
        return {**super().forms(), **FORMS}


def map_menu(scene: SceneView[Battle], battle_maps: list[BattleMap]) -> Card:
    """Private, because a GM's prepared maps are."""
    options = (Option(each.name, pack(kept=each.name), field.summary(each)) for each in battle_maps)
    return card("### Pick a map", scene.menu(UseMap, "Maps…", options))


def _side(scene: SceneView[Battle], side: Side) -> str:
    state = scene.state
    team = some((plain(scene.table.name(seat)) for seat in state.teams[side]), 160) or "nobody yet"
    if side is ENEMY and len(state.teams[side]) > 1:
        team = f"{count(len(state.teams[side]), 'commander')}: {team}"
    progress = " · ".join(filter(None, (_progress(state, side, each) for each in victory.in_force(state))))
    return lines(
        f"{MARKS[side]} {bold(state.map.side_name(side))} · {team}",
        progress if state.phase is not Phase.SETUP else None,
        field.segment_list(state.map, state.holders, side),
    )


def _progress(state: Battle, side: Side, way: Victory) -> str | None:
    match way:
        case Victory.MAJORITY:
            return f"Majority {len(state.held(side))}/{victory.majority(state)}"
        case Victory.KEY:
            keys = " or ".join(str(index + 1) for index in victory.keys_to_take(state, side))
            return "Key taken" if victory.has_key(state, side) else keys and f"Key: take {keys}"
        case Victory.MORALE:
            return f"Morale {len(state.taken[side])}/{victory.MORALE_SEGMENTS}"
        case Victory.HOLDING:
            return f"Holding {state.streak[side]}/{victory.HOLDING_TURNS}"


def _actions_text(scene: SceneView[Battle]) -> str:
    state = scene.state
    if state.choice is Choice.BONUS:
        return f"**Bonus attack** for {bold(scene.table.name(state.bonuses[0].seat))}"
    if state.choice is Choice.SEAL:
        return lines(
            "**Simultaneous turn:** each side seals one action, and both are shown together.",
            *(
                f"{MARKS[side]} {bold(state.map.side_name(side))}: {count(len(state.ready(side)), 'action')} left"
                + (" · 🔒 sealed" if side in state.sealed else "")
                for side in Side
            ),
        )
    ready = some((bold(scene.table.name(seat)) for seat in state.ready(state.chooser)), 160)
    return f"{MARKS[state.chooser]} {count(len(state.ready(state.chooser)), 'action')} left: {ready}"


def _gm_has_several(state: Battle) -> bool:
    return state.choice is Choice.ACTION and state.chooser is ENEMY and len(state.ready(ENEMY)) > 1


def _passes(scene: SceneView[Battle]) -> Part:
    """For a player with several characters, each of whom has an action of their own."""
    cast, seats = scene.table.cast, [seat for each in scene.view.decisions if Pass in each.moves for seat in each.seats]
    actions = Counter(cast[seat].user_id for seat in seats if not cast[seat].npc)
    shared = (Option(cast[seat].name, pack(seat=seat)) for seat in seats if actions[cast[seat].user_id] > 1)
    return scene.menu(Pass, "Pass for…", shared, menu=1)


def _targets(scene: SceneView[Battle]) -> list[Part]:
    state = scene.state
    sealing = state.choice is Choice.SEAL
    sides = [side for side in Side if side not in state.sealed] if sealing else [state.chooser]
    return [
        scene.menu(
            Attack,
            f"{state.map.side_name(side)}: attack…" if sealing else "Attack…",
            segment_options(state, ground.open_targets(state, side), "target="),
            Route.FORM,
            side=side,
        )
        for side in sides
    ]


def _defences(scene: SceneView[Battle]) -> list[Part]:
    state = scene.state
    several = len(state.teams[state.chooser]) > 1
    labels = {
        (f"{each.roller.name}: " if several else "")
        + (f"{each.roller.skill}, no roll needed" if each.certain else pool_text(each.roller)): each.roller
        for each in ground.open_defences(state, scene.table)
    }
    if len(labels) > _MOST_DEFENCE_BUTTONS:
        options = (Option(label, pack(seat=each.seat, skill=each.skill)) for label, each in labels.items())
        return [scene.menu(Defend, "Defend with…", options)]
    buttons = (
        scene.button(Defend, label, ButtonStyle.primary, seat=each.seat, skill=each.skill)
        for label, each in labels.items()
    )
    return [*rows(buttons)]
