"""The equilibrium, checked by best responses that share no code with the solver."""

from itertools import product

import pytest

from benchmarks.best_response import best_response, gap, honest, payoff
from engine.armournaut.autopilot import book
from engine.armournaut.autopilot.duel import Duel
from engine.armournaut.autopilot.solver import solve
from engine.armournaut.exchange import Answer
from engine.campaign.house_rules import Answering
from tests.support.game import LEFT, RIGHT, PursuitGame


@pytest.mark.parametrize("answering", Answering)
@pytest.mark.parametrize(
    ("pools", "stakes"),
    [((1, 1), (2, 2)), ((6, 6), (2, 2)), ((6, 6), (1, 2)), ((4, 9), (2, 1)), ((30, 1), (1, 1)), ((30, 30), (2, 2))],
)
def test_a_best_response_gains_at_most_a_hundredth_of_a_round(pools, stakes, answering):
    duel = Duel(pools, answering, stakes)
    assert -1e-6 < gap(duel, solve(duel)) <= 0.01


def test_never_lying_and_never_calling_gives_away_a_round():
    duel = Duel((6, 6))
    value = best_response(duel, 1, solve(duel)[0])
    assert best_response(duel, 1, honest(6, 6)) - value == pytest.approx(1.0, abs=0.02)


@pytest.mark.parametrize("answering", Answering)
def test_the_game_that_is_solved_is_the_one_that_the_rules_play(answering):
    both = list(product((False, True), repeat=2))
    for claims, lies, calls in product([(3, 4), (4, 4), (5, 4)], both, both):
        game = PursuitGame(answering=answering).roll(claims[0] - lies[0], claims[1] - lies[1])
        game.claim(*claims)
        while game.state.exchanges:
            side = game.exchange.waiting[0]
            game.do(game.roller(side), Answer(calls[side]))
        # The pursued is second in a duel, as the pursuer has first say on equal claims.
        assert game.state.score[LEFT] - game.state.score[RIGHT] == payoff(
            Duel((6, 6), answering), 1, claims, lies, calls
        )


def test_a_claim_that_hardly_ever_comes_up_is_called():
    assert solve(Duel((6, 6)))[0].calls[False][4][12] > 0.95


def test_the_book_solves_once_and_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(book, "_KEPT", 2)
    kept, duels = book.Book(), [Duel((1, pool)) for pool in (1, 2, 3)]
    kept.solve(duels[0])
    first = kept.look_up(duels[0])
    kept.solve(duels[0])
    assert kept.look_up(duels[0]) is first
    for duel in duels[1:]:
        kept.solve(duel)
    with pytest.raises(book.Unsolved):
        kept.look_up(duels[0])
