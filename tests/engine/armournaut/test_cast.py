"""Skips, and people coming and going, in pursuits and battles."""

from dataclasses import replace

import pytest

from engine.armournaut.battle.events import DepotsPaid
from engine.armournaut.battle.moves import Defend, Pass
from engine.armournaut.battle.state import Victory
from engine.armournaut.contest import Award, HazardDeclined, Replay, Spend
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, End, Remove, Skip
from engine.scene.names import Name
from tests.support.game import BRAM, GM, KESS, LEFT, ODA, RIGHT, BattleGame, PursuitGame, npc, pc

FIELD = "A\nB\nC\nD\nE"


def three(kess=""):
    return [pc(KESS, kess), pc(BRAM), pc(ODA)]


def rolling(game):
    return game.exchange.rollers[LEFT].name


def test_a_skip_passes_just_the_player_named():
    game = BattleGame(FIELD, three()).first(LEFT)
    with pytest.raises(Refusal, match="Say whom to skip: Kess, Bram or Oda"):
        game.do(GM, Skip())
    game.do(GM, Skip(BRAM))
    assert game.awaited == ["Kess", "Oda"]
    with pytest.raises(Refusal, match="Nothing is waiting for that player"):
        game.do(GM, Skip(BRAM))


def test_in_a_simultaneous_turn_a_teammate_seals_in_place_of_whoever_is_skipped():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)]).first(None)
    asked = game.view().decision(Pass).id
    game.do(GM, Skip(BRAM))
    assert (game.awaited, game.view().decision(Pass).id) == (["Kess", "Vex"], asked)
    game.do(GM, Skip())
    assert game.awaited == ["Vex"]


def test_whoever_is_skipped_is_not_made_the_defender():
    game = BattleGame(FIELD, three("Insight 9"), defending=Defending.ASK).first(RIGHT).attack(GM, "A")
    game.do(GM, Skip(KESS))
    assert game.awaited == ["Bram", "Oda", "Vex"]
    with pytest.raises(Refusal, match="Kess has been skipped"):
        game.do(BRAM, Defend(game.seat("Kess"), Skill.INSIGHT))
    game.do(GM, Skip(ODA))
    assert rolling(game) == "Bram"


def test_with_no_defender_left_the_gm_says_who_wins():
    game = BattleGame(FIELD, [pc(KESS, "Melee 7")], defending=Defending.ASK).first(RIGHT).attack(GM, "A", "Melee")
    game.do(GM, Skip())
    assert game.tasks == ["say who wins it"]
    game.do(GM, Award(RIGHT))
    assert game.holder("A") is RIGHT


def test_an_exchange_that_is_played_again_goes_to_a_teammate_and_only_that_one_does():
    game = BattleGame(FIELD, three("Insight 9, Organisation 9"), [npc(), npc("Nyx")]).roll()
    game.do(GM, Skip())
    game.do(GM, Replay())
    assert game.awaited == ["Bram", "Vex"]
    game.first(RIGHT).attack(GM, "A")
    assert rolling(game) == "Kess"
    game.do(GM, Skip())
    game.do(GM, Replay())
    assert rolling(game) == "Bram"
    game.win(LEFT)
    assert rolling(game.attack(GM, "B")) == "Kess"


def test_the_rest_of_a_side_chooses_who_goes_first():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)]).roll()
    game.win(LEFT)
    game.do(GM, Skip(KESS))
    assert (game.view().decisions[0].task, game.awaited) == ("choose who goes first", ["Bram"])


def test_someone_removed_and_added_back_has_no_second_action_until_next_turn():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)]).first(LEFT)
    game.take(KESS, "A")
    game.do(GM, Remove(game.seat("Kess")))
    game.do(GM, AddSeats(None, (pc(KESS),)))
    assert game.awaited == ["Bram"]
    game.pass_turn()
    assert game.first(LEFT).awaited == ["Bram", "Kess"]


def test_ending_a_simultaneous_turn_counts_the_key_that_was_taken():
    game = BattleGame("A, key\nB\nC").first(None).attack(KESS, "A").attack(GM, "B")
    game.win(LEFT)
    game.do(GM, End())
    assert (game.state.result.winner, game.state.result.victories) == (LEFT, (Victory.KEY,))


def test_a_depot_names_the_substitute_whom_it_pays():
    game = BattleGame("A, Supply Depot, players\nB\nC", [replace(pc(KESS), name=Name("Kess", KESS))])
    game.give("Kess", BRAM)
    game.pass_turn()
    assert (game.last(DepotsPaid).names, game.points[BRAM]) == (("Bram",), 3)


def test_the_next_in_line_keeps_their_round_when_the_roller_leaves():
    game = PursuitGame(three()).roll()
    game.do(GM, Remove(game.seat("Kess")))
    game.do(GM, Award(RIGHT))
    assert game.awaited == ["Bram"]


def test_a_skipped_roller_gives_way_until_nobody_is_left():
    game = PursuitGame([pc(KESS), pc(BRAM)]).roll()
    game.do(GM, Skip())
    game.do(GM, Replay())
    assert game.awaited == ["Bram"]
    game.do(GM, Skip())
    assert game.tasks == ["say who wins it"]


def test_an_obstacle_is_openly_withdrawn_when_its_player_leaves():
    game = PursuitGame(three())
    game.do(BRAM, Spend("Debris", Skill.AID))
    game.do(GM, Remove(game.seat("Bram")))
    assert game.last(HazardDeclined).withdrawn and game.awaited == ["Kess"]
