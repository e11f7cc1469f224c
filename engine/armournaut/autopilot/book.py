"""The duels that have been solved."""

from engine.armournaut.autopilot.duel import Duel, Strategy
from engine.armournaut.sides import Pair

_KEPT = 256  # the largest takes about 130 kB


class Unsolved(Exception):
    """The next move needs a duel that isn't in the book yet."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel


class Book:
    """Looking up is instant and solving is not, so the caller chooses the thread for each. One thread solves."""

    def __init__(self) -> None:
        self._solved: dict[Duel, Pair[Strategy]] = {}

    def look_up(self, duel: Duel) -> Pair[Strategy]:
        try:
            return self._solved[duel]
        except KeyError:
            raise Unsolved(duel) from None

    def solve(self, duel: Duel) -> None:
        # Imported here so that a bot which never uses the autopilot never loads NumPy.
        from engine.armournaut.autopilot import solver

        if duel not in self._solved:
            self._solved[duel] = solver.solve(duel)
        if len(self._solved) > _KEPT:
            del self._solved[next(iter(self._solved))]
