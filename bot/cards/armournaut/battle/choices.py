"""The controls for attacking, passing and defending, on the board and on a secret card."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from discord import ButtonStyle

from bot.cards.armournaut.battle import story
from bot.cards.armournaut.battle.forms import target_options
from bot.cards.armournaut.dice import pool_label
from bot.cards.armournaut.exchanges import attacks_with
from bot.cards.armournaut.secret import Matter
from bot.cards.card import MENU_LIMIT, Menu, Option, Part, row
from bot.cards.controls import Route, SceneView, pack
from bot.cards.text import bold, lines
from engine.armournaut.battle import actions, ground, sealing
from engine.armournaut.battle.moves import Attack, Defend, Pass
from engine.armournaut.battle.state import Assault, Battle, Choice, Orders
from engine.armournaut.exchange import subject_of
from engine.armournaut.sides import Side
from engine.campaign.house_rules import Defending
from engine.scene.view import ANY, Decision

_MOST_DEFENCE_BUTTONS = 2
_MOST_DEFENCES = 2  # on the board; a secret card has the rest


def on_board(scene: SceneView[Battle]) -> list[Part]:
    state, action, bonus = scene.state, scene.about(0), scene.about(ANY)
    asked = action.view.decision(Attack, 0)
    sides = sorted({state.side_of(seat) for seat in asked.seats}) if asked else []
    sealing_label = "{}: attack…" if state.choice is Choice.SEAL else "Attack…"
    menus = [
        _targets(action, sealing_label.format(state.map.side_name(side)), ground.targets(state, side), side)
        for side in sides
    ]
    reach = {target for each in state.bonuses for target in ground.targets(state, state.side_of(each.seat), each)}
    # One person's defences are on their secret card, and here only while nothing else is going on.
    alone, defending = len(state.assaults) == 1, (each for each in scene.view.decisions if Defend in each.moves)
    defences = [actions.assault_for(state, each.subject) for each in defending if alone or not each.private]
    return [
        *(part for each in defences[:_MOST_DEFENCES] for part in _defences(scene, each, alone=alone)),
        *menus,
        _passes(action, asked.seats) if asked else None,
        _targets(bonus, "Bonus attack…", sorted(reach)),
        row(
            action.button(Pass, _pass_label(scene, asked.seats)) if asked else None,
            bonus.button(Pass, "Pass the bonus" if asked else "Pass"),
        ),
    ]


def matters(scene: SceneView[Battle]) -> list[Matter]:
    """The choices on one person's secret card."""
    state, found = scene.state, []
    for decision in scene.view.own_decisions():
        if Defend in decision.moves:
            assault = actions.assault_for(state, decision.subject)
            name, attack = ground.segment_name(state, assault.plan.target), attack_text(scene, assault)
            in_full = partial(_defending, scene, assault)
            found.append(Matter(decision.subject, name, "to defend", f"{attack} · to defend", in_full))
        elif Attack in decision.moves and decision.subject:
            title = f"Bonus attack for {scene.table.name(decision.seats[0])}"
            found.append(
                Matter(decision.subject, title, "to make", "to make or pass", partial(_bonus, scene, decision))
            )
    if state.choice is Choice.SEAL and (seats := set(scene.view.seats) & set(state.seats)):
        orders = sealing.orders_of(scene.view.secrets, seats)
        told = _orders_text(scene, orders)
        found.append(Matter(0, f"Sealed actions for turn {state.period}", "", told, partial(_sealing, scene, orders)))
    return found


def attack_text(scene: SceneView[Battle], assault: Assault) -> str:
    opened = scene.state.exchange_for(assault.plan.target)
    thrown = opened.rolled[assault.side] if opened else None
    return attacks_with(thrown or ground.attacker(scene.state, scene.table, assault.seat, assault.plan))


def _targets(
    scene: SceneView[Battle], placeholder: str, targets: Iterable[int], side: Side | None = None
) -> Menu | None:
    return scene.menu(Attack, placeholder, target_options(scene.state, targets, "target="), Route.FORM, side=side)


def _pass_label(scene: SceneView[Battle], seats: Iterable[int]) -> str:
    npcs = [scene.table.cast[seat].npc for seat in seats]
    return "Pass all" if len(npcs) > 1 and all(npcs) else "Pass"


def _passes(scene: SceneView[Battle], seats: tuple[int, ...]) -> Menu | None:
    """For a player with several characters, each of whom has an action of their own."""
    cast = scene.table.cast
    actions_of = Counter(cast[seat].user_id for seat in seats if not cast[seat].npc)
    shared = (Option(cast[seat].name, pack(seat=seat)) for seat in seats if actions_of[cast[seat].user_id] > 1)
    return scene.menu(Pass, "Pass for…", shared, menu=1)


def _defences(scene: SceneView[Battle], assault: Assault, *, alone: bool) -> list[Part]:
    state, scene = scene.state, scene.about(subject_of(assault.plan.target))
    several = len(state.teams[assault.side.other]) > 1
    labels = {
        (f"{each.roller.name}: " if several else "")
        + (f"{each.roller.skill}, no roll needed" if each.certain else pool_label(each.roller)): each.roller
        for each in ground.open_defences(state, scene.table, assault)[:MENU_LIMIT]
    }
    any_skill = scene.opener(Defend, "Another skill") if alone and state.defending is Defending.ANY_SKILL else None
    if alone and len(labels) <= _MOST_DEFENCE_BUTTONS:
        buttons = (
            scene.button(Defend, label, ButtonStyle.primary, seat=each.seat, skill=each.skill)
            for label, each in labels.items()
        )
        return [row(*buttons, any_skill)]
    options = (Option(label, pack(seat=each.seat, skill=each.skill)) for label, each in labels.items())
    what = "" if alone else f" {ground.segment_name(state, assault.plan.target)}"
    return [scene.menu(Defend, f"Defend{what} with…", options), row(any_skill)]


def _defending(scene: SceneView[Battle], assault: Assault) -> tuple[str, list[Part]]:
    text = f"{attack_text(scene, assault)}. Choose the defence, and its dice are thrown."
    return text, _defences(scene, assault, alone=True)


def _bonus(scene: SceneView[Battle], decision: Decision) -> tuple[str, list[Part]]:
    state, scene = scene.state, scene.about(decision.subject)
    targets = ground.targets(state, state.side_of(decision.seats[0]), state.bonus(decision.subject))
    text = "Winning the call earned it." + " Every target is under attack just now." * (not targets)
    return text, [_targets(scene, "Bonus attack…", targets), row(scene.button(Pass, "Pass"))]


def _sealing(scene: SceneView[Battle], orders: Orders) -> tuple[str, list[Part]]:
    state, told = scene.state, _orders_text(scene, orders)
    if not (seats := tuple(seat for seat in sealing.awaited(state) if seat in {*scene.view.seats} - orders.seats)):
        return told, []
    free = [each for each in ground.targets(state, state.side_of(seats[0])) if each not in orders.targets]
    asked = "Seal an attack or a pass." if free else "Your side has sealed an attack on every target, so pass."
    controls: list[Part] = [_targets(scene, "Attack…", free), _passes(scene, seats)]
    return lines(told, asked), [*controls, row(scene.button(Pass, _pass_label(scene, seats)))]


def _orders_text(scene: SceneView[Battle], orders: Orders) -> str:
    return lines(
        *(
            f"🔒 {bold(scene.table.name(each.seat))} has sealed "
            + (f"an attack on {story.plan_text(scene.state.map, each.plan)}." if each.plan else "a pass.")
            for each in orders.sealed
        )
    )
