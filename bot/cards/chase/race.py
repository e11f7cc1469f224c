"""Everyone's progress to their own target."""

from bot.cards.chase.words import ENDINGS, ROLES, target_text
from bot.cards.controls import Stage
from bot.cards.d10 import advantages_text, afflictions, health_text, signed, willpower_text
from bot.cards.text import bold, lines, some
from engine.chase.state import Chase, Ending, Fate, Phase, Role, Runner, sheet_in
from engine.chase.targets import target

_CELLS = 8
# Characters for all the small print together, so that a crowd leaves the board room for its news.
_SMALL_PRINT, _SMALL_PRINT_IN_FULL = 1400, 2700


def heading(state: Chase) -> str:
    if state.phase is Phase.SETUP:
        return "## 👣 Chase · Set-up"
    if state.phase is not Phase.OVER:
        return f"## 👣 Chase · Round {state.round.number}"
    fates = [each.fate for each in state.team(Role.QUARRY)]
    escaped, caught = fates.count(Fate.ESCAPED), fates.count(Fate.CAUGHT)
    if state.called_off or not fates:
        return f"## 🏁 {ENDINGS[Ending.CALLED_OFF]}"
    if escaped and caught:
        return f"## 🏁 {escaped} escaped, {caught} caught"
    return f"## 🏁 {ENDINGS[Ending.ESCAPED if escaped else Ending.CAUGHT]}"


def lanes(stage: Stage[Chase], *, in_full: bool = False) -> list[str]:
    """A text for each participant. When a card is too long its longest text is cut, and that is then never a lane."""
    texts = []
    for role in Role:
        first, *rest = [_lane(stage, each, in_full) for each in stage.state.team(role)] or ["nobody"]
        texts += [f"**{ROLES[role]}**\n{first}", *rest]
    return texts


def _lane(stage: Stage[Chase], runner: Runner, in_full: bool) -> str:
    state, seat = stage.state, runner.seat
    name, sheet, goal = bold(stage.table.name(seat)), sheet_in(stage.table, seat), target(state, stage.table, seat)
    vitals, marks = [health_text(sheet), willpower_text(sheet)], afflictions(sheet)
    if runner.extra_dice:
        marks.insert(0, f"pools {signed(runner.extra_dice)}")
    if in_full or state.phase is Phase.SETUP:
        title = f"{name}: {target_text(goal)}"
        budget = _SMALL_PRINT_IN_FULL // len(state.runners) - len(target_text(goal))
        return lines(title, f"-# {some([advantages_text(sheet), *vitals, *marks], budget, ' · ')}")
    filled = min(_CELLS, _CELLS * runner.total // goal.number)
    status = [runner.fate, "⚡ Edge" if seat == state.holder else None, "◀ now" if seat == state.turn else None]
    title = f"{'▰' * filled}{'▱' * (_CELLS - filled)} {runner.total}/{goal.number} {name}"
    sum_of_target = [target_text(goal)] if goal.modifiers and state.round.number == 1 and state.turn else []
    small = some([" · ".join(vitals), *marks, *sum_of_target], _SMALL_PRINT // len(state.runners), " · ")
    return lines(" · ".join(filter(None, [title, *status])), f"-# {small}")
