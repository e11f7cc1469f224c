"""What each phase of a chase asks, and the controls that answer it."""

from collections.abc import Iterable, Iterator

from discord import ButtonStyle

from bot.cards.card import Menu, Option, Part, row
from bot.cards.cofd.chase.words import ROLES, cost_text, lasting_text, setting_text, target_text, terms_text
from bot.cards.cofd.dice import health_text, pool_text
from bot.cards.controls import Route, SceneView, pack
from bot.cards.text import bold, lines, names, some
from engine.cofd.chase import moves
from engine.cofd.chase.checks import check_pool, npc_run
from engine.cofd.chase.flow import overtaken
from engine.cofd.chase.prices import could_be_made_to_pay
from engine.cofd.chase.state import Chase, Phase, Role, sheet_in
from engine.cofd.chase.targets import has_reached, target
from engine.cofd.dice import WILLPOWER_DICE
from engine.scene.moves import AddSeats, Join

PRIMARY = ButtonStyle.primary


def question(scene: SceneView[Chase]) -> tuple[str, list[Part]]:
    state = scene.state
    if state.turn is None:
        return _setup(scene)
    if seats := overtaken(state, scene.table):
        return _overtaken(scene, seats)
    text, controls = _asked(scene, state.turn)
    terms = None if state.round.terms_step is None else f"📜 {terms_text(state.terms)}"
    edge = "⚡ The Edge has run out."
    if state.edge:
        edge = f"⚡ {bold(scene.table.name(state.edge.seat))} has the Edge {lasting_text(state.edge.rounds_left)}."
    return lines(edge, terms, text), controls


def circumstances_menu(scene: SceneView[Chase]) -> Menu | None:
    state = scene.state
    roles = [Option(f"All {ROLES[role].lower()}", pack(role=role)) for role in Role if len(state.running(role)) > 1]
    each = (
        Option(scene.table.name(seat), pack(seat=seat), target_text(target(state, scene.table, seat)))
        for seat in state.running()
    )
    return scene.menu(moves.SetCircumstances, "Circumstances of…", [*roles, *each], Route.FORM)


def runner_options(scene: SceneView[Chase], seats: Iterable[int]) -> Iterator[Option]:
    state, table = scene.state, scene.table
    for seat in seats:
        runner = state.runner(seat)
        progress = f"{runner.role.name.capitalize()} on {runner.total}/{target(state, table, seat).number}"
        yield Option(table.name(seat), pack(seat=seat), f"{progress} · {health_text(sheet_in(table, seat))}")


def _setup(scene: SceneView[Chase]) -> tuple[str, list[Part]]:
    text = "Take a role. Successes add up, and the first to their target gets away or makes the catch."
    stand_in = None if all(map(scene.state.team, Role)) else "-# An NPC fills a role that is left empty."
    return lines(text, f"-# {setting_text(scene.state.setting)}", stand_in), [
        row(
            scene.button(Join, "Join as quarry", PRIMARY, side=Role.QUARRY),
            scene.button(Join, "Join as pursuer", PRIMARY, side=Role.PURSUER),
        ),
        row(scene.opener(AddSeats, "Add someone"), scene.opener(moves.SetSetting, "Environment")),
        circumstances_menu(scene),
    ]


def _overtaken(scene: SceneView[Chase], seats: list[int]) -> tuple[str, list[Part]]:
    who, has = names(map(scene.table.name, seats)), "has" if len(seats) == 1 else "have"
    if sheet_in(scene.table, seats[0]).collapsed:
        news = f"🛑 {who} {has} collapsed from their wounds."
    else:
        reached = "reached" if has_reached(scene.state, scene.table, seats[0]) else "no longer reached"
        news = f"🎯 {who} {has} {reached} their target."
    hint = "-# A sheet was changed. If that was a slip, change it back first."
    return lines(news, hint), [row(scene.button(moves.FollowSheets, "Carry on", PRIMARY))]


def _asked(scene: SceneView[Chase], seat: int) -> tuple[str, list[Part]]:
    state, name = scene.state, bold(scene.table.name(seat))
    price = cost_text(state.at_stake or state.terms.price)
    match state.phase:
        case Phase.TERMS:
            return f"📜 Keep or change: {terms_text(state.terms)}", [
                row(scene.opener(moves.SetTerms, "Set terms", PRIMARY), scene.button(moves.KeepTerms, "Keep terms"))
            ]
        case Phase.EXCEPTIONAL:
            return f"🌟 {name} may make someone pay the price now: {price}.", _who_pays(scene, seat)
        case Phase.DRAMATIC:
            owed = "" if seat in state.round.paid else f" and pays the price ({price})"
            caught = " and is caught" * (state.runner(seat).role is Role.QUARRY)
            drop_out = scene.button(moves.Suffer, "Drop out", ButtonStyle.danger, choice=moves.DROP_OUT)
            return f"💥 {name} takes a Condition{owed}, or drops out{caught}.", [
                row(scene.opener(moves.Suffer, "Take a Condition", PRIMARY), drop_out)
            ]
        case Phase.CATCH:
            quarry = runner_options(scene, state.running(Role.QUARRY))
            return f"🎯 {name} has reached their target.", [scene.menu(moves.Catch, "Catch…", quarry)]
        case _:
            return _check(scene, seat)


def _who_pays(scene: SceneView[Chase], by: int) -> list[Part]:
    seats, nobody = could_be_made_to_pay(scene.state, by), scene.button(moves.MakePay, "Nobody pays")
    if len(seats) == 1:
        return [row(scene.button(moves.MakePay, f"{scene.table.name(seats[0])} pays", PRIMARY, seat=seats[0]), nobody)]
    return [scene.menu(moves.MakePay, "Who pays…", runner_options(scene, seats), menu=1), row(nobody)]


def _check(scene: SceneView[Chase], seat: int) -> tuple[str, list[Part]]:
    state, table = scene.state, scene.table
    later = some((bold(table.name(each)) for each in state.yet_to_check(table) if each != seat), 120)
    willpower = scene.button(moves.Check, f"Willpower: roll +{WILLPOWER_DICE}", willpower=1)
    seize = scene.button(moves.Seize, "Seize the Edge (1 Willpower)")
    text = lines(
        f"🎲 {bold(table.name(seat))}: {pool_text(check_pool(state, table, seat))}",
        "-# Seizing takes a round off the Edge." if seize else None,
        f"-# Then {later}" if later else None,
    )
    return text, [
        row(
            scene.button(moves.Check, "Roll", PRIMARY),
            scene.button(moves.RollNpcs, f"Roll {len(npc_run(state, table))} NPCs", PRIMARY),
            willpower if sheet_in(table, seat).willpower_left else None,
        ),
        row(scene.opener(moves.CustomCheck, "Other Skill or Merit"), seize),
    ]
