"""Checks, their four results, and the ways out of a chase."""

import pytest

from engine.cofd.chase.events import AlreadyPaid, Checked, Paid
from engine.cofd.chase.moves import (
    DROP_OUT,
    Boost,
    Catch,
    ChangeTerms,
    Check,
    Correct,
    CustomCheck,
    Dramatise,
    MakePay,
    RollNpcs,
    Suffer,
)
from engine.cofd.chase.state import Fate, Phase, Role
from engine.cofd.health import Damage
from engine.cofd.sheet import Sheet, Tilt
from engine.cofd.traits import Attribute, Skill
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, End, Leave, Skip
from tests.support.chase import ChaseGame, faces, npc, pc
from tests.support.game import BRAM, GM, KESS


def fates(game):
    return {game.table.name(each.seat): each.fate for each in game.state.runners if each.fate}


def crowd(kess="", **setting):
    return ChaseGame([pc(KESS, kess), pc(BRAM)], [npc("Vex"), npc("Hound")], **setting)


def test_another_skill_costs_more_each_time_and_adds_no_dice():
    game = ChaseGame([pc(KESS, "Athletics 1, Drive 3, Wits 4")]).terms()
    game.act(CustomCheck(Skill.DRIVE, boosts=(Boost.EIGHT_AGAIN,)), 10, 2, 2, 2).checks(1).terms()
    game.act(CustomCheck(Skill.ATHLETICS), 10, 2, 2, 2).checks(1).terms()
    game.act(CustomCheck(Skill.DRIVE, Attribute.WITS), *faces(1))
    assert (game.runner("Kess").total, game.last(Checked).instead) == (3, Skill.DRIVE)


def test_willpower_merits_and_extra_dice_are_really_rolled():
    game = ChaseGame().terms()
    game.act(CustomCheck(boosts=(Boost.WILLPOWER, Boost.ROTE, Boost.NINE_AGAIN), extra_dice=-2), 9, 8, 2, 8, *[2] * 8)
    game.act(Check(willpower=True), *faces(2, pool=8))
    assert [(game.runner(name).total, game.sheet(name).willpower_left) for name in ("Kess", "Vex")] == [(3, 3), (2, 3)]


@pytest.mark.parametrize(
    ("terms", "total", "sheet"),
    [
        ({"price": "success"}, 1, Sheet()),
        ({"price": "bashing"}, 2, Sheet(damage=Damage(bashing=2))),
        ({"price": "lethal"}, 2, Sheet(damage=Damage(lethal=1))),
        ({"price": "Leg Wrack"}, 2, Sheet(tilts=(Tilt("Leg Wrack"),))),
        ({"price": "tilt", "detail": " Soaked "}, 2, Sheet(tilts=(Tilt("Soaked"),))),
        ({"price": "described", "detail": "a shoe"}, 2, Sheet()),
        ({"price": "nothing"}, 2, Sheet()),
    ],
)
def test_each_price_of_failure(terms, total, sheet):
    game = ChaseGame().terms().checks(2, 1).terms(**terms).checks(0)
    assert (game.runner("Kess").total, game.sheet("Kess")) == (total, sheet)
    assert any(isinstance(each, Paid) for each in game.events) == (terms["price"] != "nothing")


def test_a_total_never_goes_below_zero():
    assert ChaseGame().terms().checks(0).runner("Kess").total == 0


def test_an_exceptional_success_makes_someone_pay_at_once_and_nobody_pays_twice():
    game = crowd(danger=1, dice_lost=0).terms("lethal").checks(5)
    game.do(GM, ChangeTerms(Skill.ATHLETICS, price="bashing"))
    game.act(MakePay(game.seat("Hound"))).checks(5)
    assert game.sheet("Hound").damage == Damage(lethal=1), "the price is the one that was rolled for"
    for name in ("Hound", "Bram"):
        with pytest.raises(Refusal, match="someone else"):
            game.act(MakePay(game.seat(name)))
    game.act(MakePay(game.seat("Vex"))).checks(2, 0)
    assert (game.runner("Vex").total, game.last(AlreadyPaid).name) == (2, "Hound")
    assert game.terms("lethal").checks(0, 0, 0, 0).sheet("Hound").damage == Damage(lethal=2)


@pytest.mark.parametrize(("price", "asked"), [("success", False), ("nothing", False), ("lethal", True)])
def test_a_winner_is_asked_who_pays_only_if_it_would_matter(price, asked):
    game = ChaseGame().terms(price).checks(5)
    if asked:
        game.act(MakePay(game.seat("Vex")))
    assert (game.view().finished, fates(game)) == (True, {"Kess": Fate.ESCAPED})


def test_a_dramatic_failure_earns_a_beat_and_a_choice():
    game = crowd("Pool 3, Beats 4", danger=3).terms("bashing").act(Check(), 1)
    assert (game.sheet("Kess").beats, game.sheet("Kess").experiences, game.sheet("Kess").damage.total) == (0, 1, 0)
    with pytest.raises(Refusal, match="one of the two"):
        game.act(Suffer("Lost", "Winded"))
    game.act(Suffer(named="shaken"))
    assert (game.sheet("Kess").conditions, game.sheet("Kess").damage, game.up) == (("Shaken",), Damage(2), "Bram")
    game.checks(1, 1, 1, pool=2).terms("bashing").act(Check(), 1).act(Suffer(DROP_OUT))
    assert (fates(game), game.sheet("Kess").damage, game.state.edge) == ({"Kess": Fate.CAUGHT}, Damage(2), None)


def test_a_player_can_make_a_failure_dramatic_until_their_next_turn():
    game = crowd().terms("lethal").checks(0, 0, 0)
    with pytest.raises(Refusal, match="Only Kess or Bram"):
        game.do(GM, Dramatise("Lost"))
    with pytest.raises(Refusal, match="of your own"):
        game.do(KESS, Dramatise("Lost", seat=game.seat("Bram")))
    game.do(KESS, Dramatise("Lost"))
    assert game.sheet("Kess") == Sheet(damage=Damage(lethal=1), conditions=("Lost",), beats=1)
    assert game.checks(1).terms().view().decision(Dramatise).seats == (game.seat("Bram"),)
    assert not game.checks(1).offers(Dramatise)


def test_a_catch_takes_both_out_and_the_chase_goes_on():
    game = crowd().terms().checks(1, 1, 4, 1).terms().checks(1, 1, 1)
    assert (game.up, game.state.phase) == ("Vex", Phase.CATCH)
    with pytest.raises(Refusal, match="Choose a quarry"):
        game.act(Catch(game.seat("Hound")))
    game.act(Catch(game.seat("Bram")))
    assert (fates(game), game.up) == ({"Bram": Fate.CAUGHT, "Vex": Fate.MADE_A_CATCH}, "Hound")
    game.checks(4)
    assert (game.view().finished, fates(game)["Kess"]) == (True, Fate.CAUGHT)


def test_a_track_full_of_lethal_ends_a_run_and_quarry_with_no_pursuer_escapes():
    game = ChaseGame([pc(KESS, "Lethal 6"), pc(BRAM)], [npc("Vex", "Lethal 5, Bashing 2")])
    game.terms("bashing").checks(0, pool=3)
    assert (game.sheet("Kess").damage, fates(game)) == (Damage(0, 7), {"Kess": Fate.CAUGHT})
    game.checks(1).checks(0, pool=2)
    assert fates(game) == {"Kess": Fate.CAUGHT, "Bram": Fate.ESCAPED, "Vex": Fate.COLLAPSED}


def test_a_target_stays_when_an_opponent_drops_out():
    game = ChaseGame(pursuers=[npc("Vex"), npc("Bike", "1, Speed 20")], opening=[2, *faces(3, 0)], danger=1)
    game.terms().checks(1, pool=4).act(Check(), 1).act(Suffer(DROP_OUT))
    assert (fates(game), game.target("Kess")) == ({"Bike": Fate.DROPPED_OUT}, 9)


def test_a_run_of_npcs_stops_for_a_choice_and_for_a_player():
    pursuers = [npc(name, "Speed 10") for name in "ABCD"]
    game = ChaseGame([pc(KESS)], pursuers, danger=1, dice_lost=0).terms().act(RollNpcs(), *faces(1, 5))
    assert (game.up, game.state.phase) == ("B", Phase.EXCEPTIONAL)
    game.act(MakePay()).act(RollNpcs(), *faces(2, 3))
    assert (game.up, [each.total for each in game.state.runners]) == ("Kess", [0, 1, 5, 2, 3])


def test_the_gm_can_skip_every_wait():
    game = crowd("Pool 1", opening=faces(1, pool=1) + faces(0, 0, 0), danger=1)
    game.do(GM, Skip())
    game.do(GM, ChangeTerms(Skill.ATHLETICS, price="lethal"))
    game.act(Check(), 1).do(GM, Skip())
    assert game.sheet("Kess").damage == Damage(lethal=1)
    game.do(GM, Skip())
    game.do(GM, Correct(game.seat("Kess"), total=2))
    game.do(GM, Correct(game.seat("Vex"), total=1, extra_dice=1))
    game.checks(5).do(GM, Skip())
    game.do(GM, Skip())
    assert (fates(game), game.up) == ({"Bram": Fate.CAUGHT, "Vex": Fate.MADE_A_CATCH}, "Hound")


def test_joining_and_leaving_skip_and_repeat_nobody():
    game = crowd().terms().checks(1)
    game.do(GM, AddSeats(Role.PURSUER, (npc("Bike", "Speed 12"),)))
    assert game.up == "Bram"
    game.do(BRAM, Leave())
    game.checks(1, 1, 1)
    assert [each.name for each in game.events if isinstance(each, Checked)] == ["Kess", "Bike", "Vex", "Hound"]


@pytest.mark.parametrize(
    ("arrivals", "cause"),
    [([npc()] * 9, "at most 12"), ([npc("Speed 14")], "in brackets"), ([npc("Vex", "Lethal 7")], "full of lethal")],
)
def test_who_cannot_be_seated(arrivals, cause):
    with pytest.raises(Refusal, match=cause):
        crowd().do(GM, AddSeats(Role.PURSUER, tuple(arrivals)))


@pytest.mark.parametrize(("how", "fate"), [(None, None), ("escaped", Fate.ESCAPED), ("caught", Fate.CAUGHT)])
def test_the_gm_ends_it(how, fate):
    game = ChaseGame()
    game.do(GM, End(how))
    assert (game.view().finished, game.runner("Kess").fate) == (True, fate)
