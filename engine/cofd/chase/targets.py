"""Each participant's target number."""

from engine.cofd.chase.state import Chase, Ground, measures, sheet_in
from engine.cofd.dice import Term
from engine.records import record
from engine.scene.table import Table

BASE_TARGET = 5
TIRELESS = 2
MAX_HEAD_START = 2  # in turns, each of which adds 1

# The multiple that earns each modifier, largest first.
OUTPACED = ((10, Term("a tenth as fast", 5)), (2, Term("half as fast", 3)), (1, Term("slower", 1)))
QUICKER = ((3, Term("triple Initiative", -3)), (2, Term("double Initiative", -2)), (1, Term("higher Initiative", -1)))
SMALLER = ((1, Term("smaller", -1)),)


@record
class Target:
    modifiers: tuple[Term, ...]

    @property
    def number(self) -> int:
        return max(1, BASE_TARGET + sum(term.dice for term in self.modifiers))


def target(state: Chase, table: Table, seat: int) -> Target:
    """Opponents who are out of the chase, or have left, still count, so that no finishing line moves with them."""
    runner, own = state.runner(seat), measures(sheet_in(table, seat))
    terms = []
    opponents = [(each, measures(sheet_in(table, each.seat))) for each in state.team(runner.role.other)]
    opponents += [(each.runner, each.measures) for each in state.leavers if each.runner.role is not runner.role]
    if opponents:
        terms += _row(max(theirs.speed for _, theirs in opponents), own.speed, OUTPACED)
        terms += _row(own.initiative, max(theirs.initiative for _, theirs in opponents), QUICKER)
        # This is the one row that a newcomer could make easier, handing someone the chase without a roll.
        sizes = (theirs.size for each, theirs in opponents if each.joined_at <= runner.joined_at)
        terms += _row(max(sizes, default=0), own.size, SMALLER)
    given = runner.circumstances
    terms += [
        Term("knows the ground" + " intimately" * (given.ground is Ground.INTIMATE), int(given.ground)),
        Term("tireless opponent", TIRELESS * given.tireless_opponent),
        Term("starts behind", given.turns_behind),
        Term("danger", state.setting.danger),
        Term("GM", given.other),
    ]
    return Target(tuple(term for term in terms if term.dice))


def has_reached(state: Chase, table: Table, seat: int) -> bool:
    return state.runner(seat).total >= target(state, table, seat).number


def _row(higher: int, lower: int, steps: tuple[tuple[int, Term], ...]) -> list[Term]:
    return [term for multiple, term in steps if higher > lower and higher >= multiple * lower][:1]
