"""Where an encounter stands: the round, the goal, and everyone in it."""

from bot.cards.c22.encounter.faces import face, faces
from bot.cards.c22.encounter.maps import place_name, token_labels
from bot.cards.controls import SceneView
from bot.cards.text import bold, clip, count, length, lines, plain
from engine.c22.encounter.events import Milestone
from engine.c22.encounter.maps import NO_MAP
from engine.c22.encounter.moves import Check
from engine.c22.encounter.scales import TRAVEL_ROUNDS, Scale, time_gone
from engine.c22.encounter.state import Encounter, Phase, ProgressBoard
from engine.c22.sheet import sheet_at

_ROSTER_BUDGET = 2100
_NAME_WIDTHS = (64, 20, 12, 6)  # names are cut shorter until everyone fits


def heading(state: Encounter) -> str:
    title = f"{state.scale} encounter"
    where = f" · {plain(state.map.name)}" if state.map else ""
    pace = f" · {TRAVEL_ROUNDS[state.travel_hours]} a round" if state.scale is Scale.TRAVEL else ""
    if state.layout and state.journeys_end is not None:
        pace += f" · bound for {plain(state.layout.name(state.journeys_end))}"
    if state.phase is Phase.SETUP:
        return lines(
            f"## 🎴 {state.scale} · Set-up",
            f"-# Encounter · {plain(state.map.name) if state.map else NO_MAP}{pace}",
            goal(state),
        )
    gone = time_gone(state.scale, state.round - (state.phase is Phase.PLAYING and state.round > 0), state.travel_hours)
    if state.phase is Phase.OVER:
        return lines(
            f"-# 🎴 {title}{where} · {count(state.round, 'round')}, {gone}", "## 🏁 The encounter is over", goal(state)
        )
    return lines(f"## 🎴 {state.scale} · Round {state.round}", f"-# Time gone by: {gone}{pace}{where}", goal(state))


def goal(state: Encounter) -> str:
    countdown = None if state.countdown is None else f"⏰ {count(state.countdown, 'round')} left"
    target = None if state.target is None else f"Target number **{state.target}**"
    return lines(
        f"🎯 **Goal:** {plain(state.goal_text)}",
        _progress(state.progress) if state.progress else None,
        " · ".join(filter(None, (countdown, target))),
    )


def roster(scene: SceneView[Encounter]) -> str:
    marks = token_labels(scene) if scene.state.map else {}
    for width in _NAME_WIDTHS:
        text = lines(*(_entry(scene, seat, marks.get(seat), width) for seat in scene.state.order))
        if length(text) <= _ROSTER_BUDGET:
            break
    return text or "Nobody is in it yet."


def actions_left(scene: SceneView[Encounter]) -> str:
    state, turn = scene.state, scene.state.turn
    if scene.view.decision(Check) is None or turn is None:
        return ""
    kinds = {
        "main action": state.main_left(scene.table),
        "movement": state.movements_left,
        "skill move": len(turn.strides),
    }
    left = [count(number, kind) for kind, number in kinds.items() if number] or ["no actions left"]
    return f"{'**The crew**' if turn.seat is None else bold(scene.table.name(turn.seat))} has {' · '.join(left)}"


def _progress(board: ProgressBoard) -> str:
    slots = "✅" * board.successes + "⬜" * (board.slots - board.successes - board.failures) + "❌" * board.failures
    result = {Milestone.WON: " · **won**", Milestone.LOST: " · **lost**", None: ""}[board.result]
    return f"{slots} {board.successes} of {board.needed} successes{result}"


def _entry(scene: SceneView[Encounter], seat: int, mark: str | None, width: int) -> str:
    state, table, sheet = scene.state, scene.table, sheet_at(scene.table, seat)
    name, acting = clip(table.name(seat), max(width, 12)), seat in state.acting(table)
    card = state.initiative.get(seat) if state.round == 1 else None
    who = (
        "▶️" if acting else "💀" if sheet.down else "🟥" if table.cast[seat].npc else "🔵",
        mark and f"`{mark}`",
        bold(name) if acting else plain(name),
        face(card) if card else None,
    )
    playing, kept = state.phase is Phase.PLAYING, sheet.faces
    notes = (
        _whereabouts(state, seat, width),
        f"❤️ {sheet.health}" + " down" * sheet.down if sheet.health else None,
        "reacted" if playing and seat in state.reacted and not state.reactions_left(table, seat) else None,
        "checked" if state.turn and state.turn.seat is None and seat in state.turn.checkers else None,
        "done" if state.turn and seat in state.turn.finished else None,
        f"👑 {faces(kept) if len(kept) <= width // 2 else len(kept)}" if kept else None,
        *(
            f"{plain(clip(each.name, width))} (tier {each.tier}, {count(each.rounds, 'round')})"
            if width > 12
            else f"{plain(clip(each.name, width))} T{each.tier} {each.rounds}r"
            for each in state.effects
            if each.seat == seat
        ),
    )
    return " · ".join([" ".join(filter(None, who)), *filter(None, notes)])


def _whereabouts(state: Encounter, seat: int, width: int) -> str | None:
    layout = state.layout
    if layout is None:
        return None
    spot = state.spots[seat]
    return " → ".join(plain(place_name(layout, each, width)) for each in (spot.place, spot.toward) if each is not None)
