"""Several attacks open at once."""

import pytest

from engine.armournaut.battle.events import NothingToAttack, RelayHeld
from engine.armournaut.battle.moves import Pass, SetControl
from engine.armournaut.battle.state import Victory
from engine.armournaut.contest import Allow, Award, Decline, Replay, Spend, Voided
from engine.armournaut.exchange import Claim, Verdict
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending
from engine.refusal import Refusal
from engine.scene.moves import Skip
from tests.support.game import BRAM, GM, KESS, LEFT, ODA, RIGHT, BattleGame, npc, pc

FIELD = "A\nB\nC\nD\nE\nF"
THREE = [pc(KESS), pc(BRAM), pc(ODA)]


def test_attacks_are_declared_under_one_decision_and_settle_in_any_order():
    game = BattleGame(FIELD, THREE).first(LEFT)
    asked = game.view().decision(Pass).id
    game.attack(KESS, "A").attack(BRAM, "B")
    with pytest.raises(Refusal, match="Kess is already attacking A"):
        game.attack(ODA, "A")
    assert len(game.view(GM).secrets) == 2, "one commander defends both"
    game.at("B").win(LEFT)
    game.do(ODA, Pass(), asked)
    assert game.tasks == ["claim"], "the side isn't done while an attack is open"
    game.at("A").win(RIGHT)
    assert (game.state.holders[:2], game.tasks) == ((RIGHT, LEFT), ["attack or pass"])


def test_an_attacker_can_claim_before_the_defence_is_chosen():
    game = BattleGame(FIELD, THREE, defending=Defending.ASK).first(RIGHT).attack(GM, "A")
    asked = game.view().decision(Claim).id
    game.do(GM, Claim(4), asked)
    assert game.tasks == ["choose a defence"]
    game.defend(BRAM, "Bram", "Insight")
    game.do(BRAM, Claim(2), asked)
    assert game.exchange.claims == (2, 4)


def test_a_relay_that_is_chosen_as_the_defence_ends_the_attack_with_its_dice_unseen():
    game = BattleGame("Mast, Command Relay, enemy\nB\nC", defending=Defending.ASK).first(LEFT)
    game.attack(KESS, "Mast", "Engineering").defend(GM, "Vex", "Interfacing")
    assert (game.last(RelayHeld).segment, game.snapshot.secrets, game.awaited) == (0, {}, ["Vex"])


def test_benefits_are_fixed_as_an_attack_is_declared():
    game = BattleGame("Hill, High Ground, players\nB\nC", THREE, defending=Defending.ASK).first(RIGHT)
    game.attack(GM, "Hill", "Stealth").do(GM, SetControl(0, None))
    game.defend(KESS, "Kess", "Detect")
    assert game.pools[LEFT] == (Skill.DETECT, 7)


def test_a_bonus_attack_is_open_beside_the_rest():
    game = BattleGame(FIELD, THREE).first(LEFT).attack(KESS, "A").attack(BRAM, "B")
    game.at("A").win_by_call(RIGHT)
    with pytest.raises(Refusal, match="already attacking B"):
        game.attack(GM, "B")
    game.attack(GM, "C").attack(ODA, "D")
    assert [each.name for each in game.state.assaults] == ["Bram", "Vex", "Oda"]


def test_nobody_is_awaited_to_attack_while_every_target_is_taken():
    game = BattleGame("A, players\nB, players\nC", THREE).first(LEFT).attack(KESS, "C")
    assert game.awaited == ["Kess", "Vex"]
    game.win(RIGHT)
    assert game.awaited == ["Bram", "Oda"]
    game.take(BRAM, "C")
    assert game.last(NothingToAttack).side is LEFT


def test_a_victory_voids_the_open_exchanges():
    game = BattleGame("A, key\nB\nC", THREE).first(LEFT).attack(KESS, "A").attack(BRAM, "B")
    game.at("A").win(LEFT)
    assert (game.state.result.victories, game.last(Voided), game.snapshot.secrets) == ((Victory.KEY,), Voided(1), {})


def test_a_skip_voids_only_the_exchanges_that_wait_for_that_player():
    game = BattleGame(FIELD, THREE).first(LEFT).attack(KESS, "A").attack(BRAM, "B")
    hands = game.view(BRAM).secrets
    game.do(GM, Skip(KESS))
    assert ([each.segment for each in game.state.exchanges], game.view(BRAM).secrets) == ([1], hands)
    game.do(GM, Replay())
    game.do(GM, Skip(BRAM))
    game.do(GM, Award(RIGHT))
    assert (game.state.holders[:2], game.awaited) == ((None, RIGHT), ["Oda", "Kess", "Vex"])


def test_a_seat_that_is_given_away_has_all_of_its_exchanges_thrown_again():
    game = BattleGame(FIELD, commanders=[npc(), npc("Nyx")]).first(RIGHT).attack(GM, "A").attack(GM, "B")
    step = game.snapshot.step
    game.give("Kess", BRAM)
    assert [each.opened > step for each in game.state.exchanges] == [True, True] and len(game.view(BRAM).secrets) == 2


def test_a_crisis_that_waits_for_the_gm_holds_up_only_its_segment_and_the_end_of_the_turn():
    game = BattleGame("A, enemy\nB\nC\nD", THREE).first(LEFT)
    game.do(ODA, Spend("Fire", Skill.AID, 0))
    game.take(BRAM, "B")
    game.attack(KESS, "A").at("A").win(RIGHT)
    assert (game.holder("B"), game.last(Verdict).segment) == (LEFT, 1)
    game.dice.will_throw(0)
    game.do(GM, Allow())
    assert game.holder("A") is RIGHT, "the crisis empties it, and the defender then takes it back"

    game = BattleGame("A, enemy\nB\nC").first(LEFT)
    game.do(KESS, Spend("Fire", Skill.AID, 0))
    game.do(KESS, Pass())
    game.do(GM, Pass())
    assert (game.state.period, game.tasks) == (1, ["rule on the crisis"])
    game.do(GM, Decline())
    assert game.state.period == 2
