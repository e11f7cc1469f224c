"""An equilibrium of a duel, by predictive CFR+. This is the only module that imports NumPy.

Once a claim is made, the dice matter only through whether it is a lie. So an answer is chosen for each lie or truth,
claim and opposing claim. An iteration then costs the square of the pool, and not its fourth power.
"""

import time
from array import array
from itertools import count

import numpy as np
from numpy.typing import NDArray

from engine.armournaut.autopilot.duel import Duel, Strategy
from engine.armournaut.dice import distribution
from engine.armournaut.sides import Pair
from engine.campaign.house_rules import Answering

Grid = NDArray[np.float64]

TOLERANCE = 0.008  # rounds an exchange, which two best responses gain between them
_CHECK_EVERY = 10
_TINY = 1e-30


def solve(duel: Duel) -> Pair[Strategy]:
    """It stops only when exact best responses prove both strategies to be within the tolerance."""
    one, two = _Player(duel, 0), _Player(duel, 1)
    for iteration in count(1):
        one.improve(two, iteration)
        two.improve(one, iteration)
        if iteration % _CHECK_EVERY == 0 and one.best_response(two) + two.best_response(one) <= TOLERANCE:
            break
        time.sleep(0)  # hands the interpreter to any thread that is waiting for it
    return one.strategy(), two.strategy()


class _Learner:
    """Predictive regret matching+, for many decisions at once. The options lie along the first axis."""

    def __init__(self, *shape: int) -> None:
        self.policy: Grid = np.full(shape, 1 / shape[0])
        self._regret = np.zeros(shape)
        self._total = np.zeros(shape)

    def learn(self, values: Grid) -> Grid:
        """Returns what each decision was worth under the policy so far."""
        worth: Grid = (self.policy * values).sum(0)
        missed = values - worth
        self._regret = np.maximum(self._regret + missed, 0)
        self.policy = _normalised(np.maximum(self._regret + missed, 0))
        return worth

    def remember(self, weight: Grid | float) -> None:
        self._total += weight * self.policy

    def average(self) -> Grid:
        return _normalised(self._total)


class _Player:
    def __init__(self, duel: Duel, index: int) -> None:
        self._rolls = np.array([float(each) for each in distribution(duel.pools[index])])
        own, theirs = len(self._rolls), 2 * duel.pools[1 - index] + 1
        self._win, self._loss = duel.call_stakes[index], duel.call_stakes[1 - index]
        self._if_called = np.array([self._win, -self._loss], float)[:, None, None]
        self._if_accepted = np.sign(np.arange(own)[:, None] - np.arange(theirs)).astype(float)
        self._first_say = self._if_accepted <= 0 if index == 0 else self._if_accepted < 0
        self._may_call = self._first_say | (duel.answering is Answering.BOTH)
        self._truthful = np.eye(own, dtype=bool)
        self._claims = _Learner(own, own)  # [claim][real count]
        self._answers = _Learner(2, 2, own, theirs)  # [calls][lied][claim][their claim]

    def improve(self, other: "_Player", iteration: int) -> None:
        # The other side is taken to claim at random now and then, ever more rarely. Without that, a claim which
        # hardly ever comes up is called only just often enough to deter it, and a wild player gets away with a lot.
        slip = 1 / (iteration + 1)
        claims = (1 - slip) * other._claims.policy + slip / len(other._rolls)
        worth = self._answers.learn(self._answer_values(other, claims, other._answers.policy))
        self._claims.learn(self._claim_values(worth))
        weight = float(iteration) ** 2
        self._claims.remember(weight)
        # The small extra leaves an answer for any claim that a person made before handing over their seat.
        self._answers.remember(weight * (self._shares(self._claims.policy) + 1e-12)[:, :, None])

    def best_response(self, other: "_Player") -> float:
        """The most that this side could expect against the other's average strategy."""
        worth = self._answer_values(other, other._claims.average(), other._answers.average()).max(0)
        return float((self._claim_values(worth).max(0) * self._rolls).sum())

    def strategy(self) -> Strategy:
        calls = self._answers.average()[1] * self._may_call
        return Strategy(_packed(self._claims.average().T), tuple(map(_packed, calls)))

    def _shares(self, claims: Grid) -> Grid:
        """How often each claim is made truthfully, and how often as a lie."""
        joint = claims * self._rolls
        truthful = joint.diagonal()
        return np.array([truthful, np.maximum(joint.sum(1) - truthful, 0)])

    def _answer_values(self, other: "_Player", claims: Grid, answers: Grid) -> Grid:
        """What accepting and calling are worth, weighted by how often the other side brings each case about."""
        shares = other._shares(claims)[:, None, :]
        calling = shares * (answers[1] * other._may_call).transpose(0, 2, 1)
        quiet = shares - calling
        called = calling.sum(0) * self._if_called
        accept = called + quiet.sum(0) * self._if_accepted
        # With first say a call always counts. Without, it counts only if the other side accepts.
        call = np.where(
            self._first_say,
            self._win * shares[1] - self._loss * shares[0],
            called + (self._win * quiet[1] - self._loss * quiet[0]),
        )
        return np.array([accept, np.where(self._may_call, call, accept)])

    def _claim_values(self, worth: Grid) -> Grid:
        as_truth, as_lie = worth.sum(2)
        values: Grid = np.where(self._truthful, as_truth[:, None], as_lie[:, None])
        return values


def _normalised(weights: Grid) -> Grid:
    padded = weights + _TINY
    normalised: Grid = padded / padded.sum(0)
    return normalised


def _packed(grid: Grid) -> tuple["array[float]", ...]:
    return tuple(array("f", row.astype(np.float32).tobytes()) for row in grid)
