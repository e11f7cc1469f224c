"""Everyone's progress to their own target."""

from bot.cards.cofd.chase.words import ENDINGS, ROLES, target_sum
from bot.cards.cofd.dice import advantages_text, afflictions, health_text, signed, willpower_text
from bot.cards.controls import SceneView
from bot.cards.text import bold, lines, plain, some
from engine.cofd.chase.state import Chase, Ending, Fate, Phase, Role, Runner, sheet_in
from engine.cofd.chase.targets import target

_CELLS = 5
# Characters for all the small print together, so that a crowd leaves the board room for its news.
_SMALL_PRINT, _SMALL_PRINT_IN_FULL = 1400, 2700
_LEAVERS = 120


def heading(state: Chase) -> str:
    if state.phase is Phase.SETUP:
        return "## 👣 Chase · Set-up"
    if state.phase is not Phase.OVER:
        return f"## 👣 Chase · Round {state.round.number}"
    return f"## 🏁 {result(state)}"


def result(state: Chase) -> str:
    fates = state.fates(Role.QUARRY)
    escaped, caught = fates.count(Fate.ESCAPED), fates.count(Fate.CAUGHT)
    if state.called_off or not fates:
        return ENDINGS[Ending.CALLED_OFF]
    if escaped and caught:
        return f"{escaped} escaped, {caught} caught"
    return ENDINGS[Ending.ESCAPED if escaped else Ending.CAUGHT]


def lanes(scene: SceneView[Chase], *, in_full: bool = False) -> list[str]:
    """A text for each participant. When a card is too long its longest text is cut, and that is then never a lane."""
    texts = []
    for role in Role:
        gone = (each for each in scene.state.leavers if each.runner.role is role and each.runner.fate)
        results = some((f"{bold(each.who.name)} {each.runner.fate}" for each in gone), _LEAVERS, " · ")
        seated = [_lane(scene, each, in_full) for each in scene.state.team(role)]
        first, *rest = seated + [f"👋 {results}"] * bool(results) or ["nobody"]
        texts += [f"**{ROLES[role]}**\n{first}", *rest]
    return texts


def totals(scene: SceneView[Chase]) -> list[str]:
    """For each role, where everyone in it got to."""
    state = scene.state
    named = [(scene.table.name(each.seat), each) for each in state.runners]
    named += [(each.who.name, each.runner) for each in state.leavers if each.runner.fate]
    teams = {
        role: [
            f"{plain(name)} on {each.total}{f' ({each.fate})' * bool(each.fate)}"
            for name, each in named
            if each.role is role
        ]
        for role in Role
    }
    return [f"{ROLES[role]}: {', '.join(team)}" for role, team in teams.items() if team]


def _lane(scene: SceneView[Chase], runner: Runner, in_full: bool) -> str:
    state, seat = scene.state, runner.seat
    name, sheet, goal = bold(scene.table.name(seat)), sheet_in(scene.table, seat), target(state, scene.table, seat)
    vitals, marks = f"{health_text(sheet)} · {willpower_text(sheet)}", afflictions(sheet)
    if runner.extra_dice:
        marks.insert(0, f"pools {signed(runner.extra_dice)}")
    if in_full or state.phase is Phase.SETUP:
        title, working = f"{name}: target **{goal.number}**", target_sum(goal)
        unharmed = not (in_full or sheet.damage.total or sheet.willpower_spent)
        notes = [advantages_text(sheet), *([] if unharmed else [vitals]), *marks]
        budget = _SMALL_PRINT_IN_FULL // len(state.runners) - len(working)
        return lines(title, working and f"-# {working}", f"-# {some(notes, budget, ' · ')}")
    title = f"{_bar(runner.total, goal.number)} {runner.total}/{goal.number} {name}"
    status = (runner.fate and f"· {runner.fate}", "⚡" * (seat == state.holder), "◀️" * (seat == state.turn))
    working = f"-# Target {target_sum(goal)}" if goal.modifiers and state.round.number == 1 and state.turn else ""
    budget = _SMALL_PRINT // len(state.runners)
    small = some([vitals, *marks], budget, " · ")
    return lines(" ".join(filter(None, [title, *status])), f"-# {small}", working * (len(small + working) <= budget))


def _bar(total: int, goal: int) -> str:
    """Empty only at nothing, and full only at the target."""
    filled = min(_CELLS, max(_CELLS * total // goal, total > 0))
    return "▰" * filled + "▱" * (_CELLS - filled)
