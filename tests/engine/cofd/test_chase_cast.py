"""People coming and going in a chase."""

import pytest

from engine.cofd.chase.moves import Correct
from engine.cofd.chase.state import Fate, Phase, Role
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Leave, Remove
from tests.support.chase import ChaseGame, npc, pc
from tests.support.game import BRAM, GM, KESS, ODA


def race(vex):
    """Kess is faster than the rest, which makes Vex's target 8."""
    game = ChaseGame([pc(KESS, "Speed 20"), pc(BRAM)]).terms("nothing")
    game.do(GM, Correct(game.seat("Vex"), total=vex))
    return game


@pytest.mark.parametrize("escapes", [False, True])
def test_someone_who_leaves_moves_no_target_and_keeps_their_result(escapes):
    game = race(7)
    if escapes:
        game.checks(5)
    game.do(KESS, Leave())
    assert (game.target("Vex"), game.runner("Bram").fate) == (8, None)
    assert game.state.fates(Role.QUARRY) == [None, *[Fate.ESCAPED] * escapes]


def test_someone_removed_before_any_success_leaves_no_trace():
    game = ChaseGame([pc(KESS, "Speed 20"), pc(BRAM)]).terms()
    game.do(GM, Remove(game.seat("Kess")))
    assert game.target("Vex") == 5


def test_a_larger_newcomer_hands_nobody_the_chase():
    game = race(7)
    game.do(GM, AddSeats(Role.QUARRY, (pc(ODA, "Size 9"),)))
    assert (game.target("Vex"), game.runner("Vex").fate) == (8, None)


def test_nobody_joins_between_a_winning_roll_and_its_catch():
    game = race(8)
    assert game.state.phase is Phase.CATCH
    with pytest.raises(Refusal, match="Vex has reached their target"):
        game.do(GM, AddSeats(Role.QUARRY, (npc("Hare", "Speed 99"),)))


def test_someone_removed_and_added_back_has_their_total_and_no_second_check():
    game = race(1).checks(2)
    game.do(GM, Remove(game.seat("Kess")))
    game.do(GM, AddSeats(Role.QUARRY, (pc(KESS, "Speed 20"),)))
    assert game.runner("Kess").total == 2 and game.state.leavers == ()
    assert [game.table.name(seat) for seat in game.state.yet_to_check(game.table)] == ["Bram", "Vex"]
