"""The controls that make checks. They offer only what can still be done."""

from discord import ButtonStyle

from bot.cards.c22.encounter.faces import brief, working
from bot.cards.card import MENU_LIMIT, Button, Option, Part, row
from bot.cards.controls import Route, SceneView, pack
from bot.cards.text import bold, names
from engine.c22.cards import PlayingCard
from engine.c22.encounter import checks, crew
from engine.c22.encounter.events import Purpose
from engine.c22.encounter.moves import Check, DeclinePush, GoOn, Judge, LetStand, Oppose, PushOn
from engine.c22.encounter.state import Encounter
from engine.c22.sheet import sheet_at
from engine.c22.skills import PUSHING_SKILLS, Skill
from engine.scene.moves import End


def usable(scene: SceneView[Encounter], seats: tuple[int, ...], *, main: bool = True) -> dict[str, Skill]:
    """The skills that any of these seats can use now, by name."""
    return {
        skill.name: skill
        for seat in seats
        for skill in sheet_at(scene.table, seat).skills
        if not checks.obstacle(scene.state, scene.table, seat, skill, main=main)
    }


def skill_options(
    scene: SceneView[Encounter], seats: tuple[int, ...], card: PlayingCard | None = None, *, main: bool = True
) -> list[Option]:
    """Each value is the skill's name. With a card, each label has the total that it would make."""
    options = []
    for skill in usable(scene, seats, main=main).values():
        notes = (
            working(skill, card) if card else f"{skill.colour} {skill.bonus:+}" if len(seats) == 1 else None,
            "2 actions" if main and checks.cost(scene.state, skill) == 2 else None,
            "weapon" if skill.weapon else None,
            "lets you move" if main and skill.movement else None,
        )
        label = f"{skill.name}: {skill.total(card)}" if card else skill.name
        options.append(Option(label, skill.name, " · ".join(filter(None, notes)) or None))
    return options[:MENU_LIMIT]


def check_menu(scene: SceneView[Encounter], card: PlayingCard | None = None, place: int = 0) -> Part:
    """A pick makes the check at once, unless it may be meant for a progress board, or be a weapon that needs aiming."""
    state, seats = scene.state, scene.state.acting(scene.table)
    armed = len(state.order) > 1 and any(skill.weapon for skill in usable(scene, seats).values())
    route = Route.FORM if armed or state.board_is_open else Route.MOVE
    options = _packed(skill_options(scene, seats, card))
    return scene.menu(Check, f"Play {card} on…" if card else "Make a check…", options, route, place=place)


def check_buttons(scene: SceneView[Encounter]) -> list[Button | None]:
    if not scene.state.main_left(scene.table):
        return []
    return [scene.opener(Check, "Aim or modify a check"), scene.opener(Check, "New skill", new=1)]


def push_controls(scene: SceneView[Encounter]) -> list[Part]:
    push = scene.state.turn.push if scene.state.turn else None
    if push is None:
        skills = PUSHING_SKILLS if crew.can_push_on(scene.state) else ()
        return [row(*(scene.button(PushOn, f"Push on: {each.name}", skill=each.name) for each in skills))]
    agree = scene.button(PushOn, f"Push on: {push.skill}", ButtonStyle.primary, skill=push.skill)
    return [
        f"🥾 For pushing on: {names(map(scene.table.name, push.agreed))}. All must agree, as it takes their checks.",
        row(agree, scene.button(DeclinePush, "Don't push on")),
    ]


def questions(scene: SceneView[Encounter]) -> list[Part]:
    """What is asked of someone outside their turn."""
    state, parts = scene.state, list[Part]()
    if state.challenges and (first := state.challenges[0]).seat:
        parts += [
            f"🛡️ {bold(scene.table.name(first.seat))} can spend a reaction to oppose {brief(first.check)}.",
            row(scene.opener(Oppose, "Oppose", ButtonStyle.primary), scene.button(LetStand, "Let it stand")),
        ]
    if state.unjudged:
        made = state.unjudged[0].check
        stake = "to push on" if made.purpose is Purpose.PUSHING else "for the goal"
        passes = scene.button(Judge, "Pass", ButtonStyle.success, passed=1)
        parts += [
            f"⚖️ Is {brief(made)} enough {stake}?",
            row(passes, scene.button(Judge, "Fail", ButtonStyle.danger, passed=0)),
        ]
    if state.milestones:
        parts.append(row(scene.button(End, "End the encounter", ButtonStyle.danger), scene.button(GoOn, "Go on")))
    return parts


def _packed(options: list[Option]) -> list[Option]:
    return [Option(each.label, pack(skill=each.value), each.description) for each in options]
