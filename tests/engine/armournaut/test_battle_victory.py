import pytest

from engine.armournaut.battle import victory
from engine.armournaut.battle.moves import Pass, SetControl
from engine.armournaut.battle.ready_maps import IRON_TALON
from engine.armournaut.battle.state import Result, Victory
from engine.armournaut.contest import Spend
from engine.armournaut.skills import Skill
from engine.scene.moves import End
from tests.support.game import BRAM, GM, KESS, LEFT, ODA, RIGHT, BattleGame, pc

THREE = [pc(KESS), pc(BRAM), pc(ODA)]


def raid_as_far_as_the_hangar(**options):
    game = BattleGame(IRON_TALON, THREE, **options).first(LEFT)
    game.attack(KESS, "Point-Defense Grid", "Deceive")
    assert game.pools == ((Skill.DECEIVE, 6), (Skill.INSIGHT, 6))
    game.win(LEFT)
    game.pass_turn()
    game.first(LEFT).take(KESS, "Hangar Bay")
    return game


def test_the_published_example():
    game = raid_as_far_as_the_hangar(chosen_victories=(Victory.MAJORITY, Victory.MORALE))
    game.dice.will_throw(4)
    game.do(GM, Spend("The hangar vents", Skill.ENGINEERING, game.segment("Hangar Bay")))
    assert game.holder("Hangar Bay") is None
    game.pass_turn()
    game.first(LEFT).take(KESS, "Hangar Bay", skill="Interfacing")
    game.take(BRAM, "Engine Sector")
    assert game.state.result is None
    game.take(ODA, "Approach Vector")
    assert (game.state.period, game.state.result) == (3, Result(LEFT, (Victory.MORALE,)))


def test_with_the_key_victory_on_taking_the_hangar_ends_it():
    game = raid_as_far_as_the_hangar()
    assert (game.state.period, game.state.result) == (2, Result(LEFT, (Victory.KEY,)))


def test_retaking_your_own_key_wins_nothing():
    game = BattleGame("Keep, key, players\nB\nC").first(LEFT)
    game.do(GM, SetControl(0, None))
    game.take(KESS, "Keep")
    assert game.state.result is None


def test_a_defender_who_takes_an_unheld_key_wins():
    game = BattleGame("Keep, key\nB\nC").first(LEFT).attack(KESS, "Keep")
    game.win(RIGHT)
    assert game.state.result == Result(RIGHT, (Victory.KEY,))


def test_morale_counts_only_the_enemys_segments_and_only_within_a_turn():
    game = BattleGame("A, enemy\nB, enemy\nC\nD, enemy\nE\nF\nG", THREE, chosen_victories=(Victory.MORALE,))
    game.first(LEFT)
    for user, target in zip((KESS, BRAM, ODA), "ABC", strict=True):
        game.take(user, target)
    game.take(GM, "E")
    game.first(LEFT).take(KESS, "D")
    game.take(BRAM, "E")
    assert (game.state.result, len(game.state.taken[LEFT])) == (None, 2)


def test_morale_needs_different_segments():
    game = BattleGame("A, enemy\nB, enemy\nC", THREE).first(LEFT)
    game.attack(KESS, "A").win(LEFT)
    game.attack(BRAM, "B").win_by_call(RIGHT)
    game.take(GM, "A")
    game.take(ODA, "A")
    assert game.state.taken[LEFT] == (0,)


def test_holding_needs_three_segments_at_the_end_of_three_turns_in_a_row():
    game = BattleGame("A, players\nB, players\nC\nD\nE\nF\nG", turn_limit=None)
    game.first(LEFT).take(KESS, "C")
    game.pass_turn()
    game.first(RIGHT).take(GM, "C")
    game.do(KESS, Pass())
    assert game.state.streak == (0, 0)
    game.first(LEFT).take(KESS, "C")
    for _ in range(3):
        assert game.state.result is None
        game.pass_turn()
    assert (game.state.period, game.state.result) == (5, Result(LEFT, (Victory.HOLDING,)))


def test_holding_is_off_by_default_when_a_side_starts_with_three():
    segments = "A, enemy\nB, enemy\nC, enemy\nD"
    assert victory.in_force(BattleGame(segments).state) == (Victory.MAJORITY, Victory.MORALE)
    assert Victory.HOLDING in victory.in_force(BattleGame(segments, chosen_victories=tuple(Victory)).state)


@pytest.mark.parametrize(
    ("segments", "victories", "result"),
    [
        ("A, enemy\nB, enemy\nC", None, Result(RIGHT, (Victory.MAJORITY,))),
        ("A, enemy\nB, enemy\nC\nD", None, Result(None)),
        ("A, enemy\nB, enemy\nC", (Victory.MORALE,), Result(None)),
    ],
)
def test_the_turn_limit_and_the_gms_call_go_to_a_majority_or_are_a_draw(segments, victories, result):
    game = BattleGame(segments, chosen_victories=victories)
    for _ in range(5):
        assert game.state.result is None
        game.pass_turn()
    assert game.state.result == result
    game = BattleGame(segments, chosen_victories=victories)
    game.do(GM, End())
    assert (game.state.result.winner, game.state.result.victories) == (result.winner, result.victories)


def test_when_both_sides_hold_on_more_segments_decide():
    segments = "A, players\nB, players\nC, players\nD, enemy\nE, enemy\nF, enemy\nG, enemy\nH"
    game = BattleGame(segments, chosen_victories=(Victory.HOLDING,))
    for _ in range(3):
        game.pass_turn()
    assert game.state.result == Result(RIGHT, (Victory.HOLDING,))
