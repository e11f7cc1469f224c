"""The controls that make checks. They offer only what can still be done."""

from discord import ButtonStyle

from bot.cards.card import MENU_LIMIT, Button, Option, Part, row
from bot.cards.controls import Route, Stage, pack
from bot.cards.encounter.faces import brief, working
from bot.cards.text import bold
from engine.encounter import checks
from engine.encounter.cards import PlayingCard
from engine.encounter.events import Purpose
from engine.encounter.moves import Check, GoOn, Judge, LetStand, Oppose, PushOn
from engine.encounter.sheet import sheet_at
from engine.encounter.skills import PUSHING_SKILLS, Skill
from engine.encounter.state import Encounter
from engine.scene.moves import End


def usable(stage: Stage[Encounter], seats: tuple[int, ...], *, main: bool = True) -> dict[str, Skill]:
    """The skills that any of these seats can use now, by name."""
    return {
        skill.name: skill
        for seat in seats
        for skill in sheet_at(stage.table, seat).skills
        if not checks.obstacle(stage.state, stage.table, seat, skill, main=main)
    }


def skill_options(
    stage: Stage[Encounter], seats: tuple[int, ...], card: PlayingCard | None = None, *, main: bool = True
) -> list[Option]:
    """Each value is the skill's name. With a card, each label has the total that it would make."""
    options = []
    for skill in usable(stage, seats, main=main).values():
        notes = (
            working(skill, card) if card else f"{skill.colour} {skill.bonus:+}" if len(seats) == 1 else None,
            "2 actions" if main and checks.cost(stage.state, skill) == 2 else None,
            "weapon" if skill.weapon else None,
            "lets you move" if main and skill.movement else None,
        )
        label = f"{skill.name}: {skill.total(card)}" if card else skill.name
        options.append(Option(label, skill.name, " · ".join(filter(None, notes)) or None))
    return options[:MENU_LIMIT]


def check_menu(stage: Stage[Encounter], card: PlayingCard | None = None, place: int = 0) -> Part:
    """A pick makes the check at once, unless it may be meant for a progress board, or be a weapon that needs aiming."""
    state, seats = stage.state, stage.state.acting(stage.table)
    armed = len(state.order) > 1 and any(skill.weapon for skill in usable(stage, seats).values())
    route = Route.FORM if armed or (state.progress and not state.progress.result) else Route.MOVE
    options = _packed(skill_options(stage, seats, card))
    return stage.menu(Check, f"Play {card} on…" if card else "Make a check…", options, route, place=place)


def check_buttons(stage: Stage[Encounter]) -> list[Button | None]:
    if not stage.state.main_left(stage.table):
        return []
    return [stage.opener(Check, "Aim or modify a check"), stage.opener(Check, "New skill", new=1)]


def push_buttons(stage: Stage[Encounter]) -> Part:
    skills = PUSHING_SKILLS if checks.can_push_on(stage.state) else ()
    return row(*(stage.button(PushOn, f"Push on: {each.name}", skill=each.name) for each in skills))


def questions(stage: Stage[Encounter]) -> list[Part]:
    """What is asked of someone outside their turn."""
    state, parts = stage.state, list[Part]()
    if state.challenges and (first := state.challenges[0]).seat:
        parts += [
            f"🛡️ {bold(stage.table.name(first.seat))} can spend a reaction to oppose {brief(first.check)}.",
            row(stage.opener(Oppose, "Oppose", ButtonStyle.primary), stage.button(LetStand, "Let it stand")),
        ]
    if state.unjudged:
        made = state.unjudged[0].check
        stake = "to push on" if made.purpose is Purpose.PUSHING else "for the goal"
        passes = stage.button(Judge, "Pass", ButtonStyle.success, passed=1)
        parts += [
            f"⚖️ Is {brief(made)} enough {stake}?",
            row(passes, stage.button(Judge, "Fail", ButtonStyle.danger, passed=0)),
        ]
    if state.milestones:
        parts.append(row(stage.button(End, "End the encounter", ButtonStyle.danger), stage.button(GoOn, "Go on")))
    return parts


def _packed(options: list[Option]) -> list[Option]:
    return [Option(each.label, pack(skill=each.value), each.description) for each in options]
