"""The Dealer corrects past checks."""

import pytest

from engine.c22.encounter.events import CheckCorrected, Milestone, Opposed
from engine.c22.encounter.moves import THE_GOAL, Check, CorrectCheck, Judge, Oppose, PushOn, SetGoal
from engine.c22.encounter.scales import Scale
from engine.c22.encounter.state import CHECKS_KEPT, ProgressBoard
from engine.refusal import Refusal
from tests.support.encounter import EncounterGame
from tests.support.game import GM

PAIR = {"Kess": "", "Vex": ""}


def correct(game, which=-1, **changes):
    game.do(GM, CorrectCheck(game.state.past[which].step, **changes))
    return game.last(CheckCorrected).passed


def test_the_progress_board_follows_a_new_total_or_result_in_a_later_turn():
    game = EncounterGame(PAIR, then="2H", progress=ProgressBoard(3, 1), target=6)
    game.act("Kess", Check("Athletics", aim=THE_GOAL))
    game.end_turns()
    with pytest.raises(Refusal, match="Only a GM"):
        game.act("Kess", CorrectCheck(game.state.past[0].step, "6"))
    assert correct(game, total="5") is False
    assert game.state.progress == ProgressBoard(3, 1, 0, 1)
    assert correct(game, total="6") is True
    assert (game.state.progress, game.state.milestones) == (ProgressBoard(3, 1, 1, 0), (Milestone.WON,))
    correct(game, passed=False)
    assert (game.state.progress, game.state.milestones) == (ProgressBoard(3, 1, 0, 1), ())
    with pytest.raises(Refusal, match="changes nothing"):
        correct(game, total="6")


def test_a_check_is_marked_once_whether_it_is_corrected_before_or_after_it_is_judged():
    game = EncounterGame(PAIR, progress=ProgressBoard(6, 4))
    game.act("Kess", Check("Athletics", aim=THE_GOAL))
    game.act("Kess", Check("Athletics", aim=THE_GOAL))
    correct(game, 0, total="20")
    assert game.state.unjudged[0].check.total == 20
    game.do(GM, Judge(False))
    correct(game, 0, passed=True)
    correct(game, 1, passed=True)
    assert (game.state.progress, game.state.unjudged) == (ProgressBoard(6, 4, 2, 0), ())


def test_a_check_for_an_earlier_board_leaves_the_new_one_alone():
    game = EncounterGame(PAIR, progress=ProgressBoard(6, 4), target=0)
    game.act("Kess", Check("Athletics", aim=THE_GOAL, modifier="5"))
    game.do(GM, SetGoal(progress="2 of 3"))
    correct(game, passed=False)
    assert game.state.progress == ProgressBoard(3, 2)


def test_a_miss_made_a_hit_can_be_opposed_and_is_then_held_to_the_opposing_total():
    game = EncounterGame(PAIR, then="2H 8C", target=6)
    game.act("Kess", Check("Brawling", aim=game.seat("Vex")))
    correct(game, total="7")
    correct(game, total="4")
    assert game.state.challenges == ()
    correct(game, total="7")
    game.act("Vex", Oppose("Avoidance"))
    assert (game.last(Opposed).check.total, game.last(Opposed).passed) == (7, False)
    assert (correct(game, 0, total="8"), correct(game, 0, total="9")) == (False, True)


def test_a_movement_skill_gains_and_loses_its_move():
    game = EncounterGame(PAIR, then="2H", layout="9 x 9", target=6)
    game.act("Kess", Check("Climb"))
    correct(game, passed=True)
    assert game.state.turn.strides == (1,)
    correct(game, passed=False)
    assert game.state.turn.strides == ()


def test_pushing_on_gains_and_loses_its_movement():
    game = EncounterGame({"Kess": ""}, Scale.TRAVEL, then="2H", target=6)
    game.act("Kess", PushOn("Piloting"))
    correct(game, total="6")
    assert game.state.movements_left == 2
    correct(game, total="5")
    assert game.state.movements_left == 1


def test_only_the_latest_checks_are_kept():
    game = EncounterGame({"Kess": ""})
    game.act("Kess", Check("Athletics"))
    first = game.state.past[0].step
    for _ in range(CHECKS_KEPT):
        game.end_turns()
        game.act("Kess", Check("Athletics"))
    with pytest.raises(Refusal, match="Only the last 8"):
        game.do(GM, CorrectCheck(first, "30"))
