import pytest

from engine.armournaut.battle.events import AttackLapsed, AttackShown, NothingToAttack
from engine.armournaut.battle.moves import ChooseOrder, Pass, SetControl
from engine.armournaut.battle.state import Choice, Victory
from engine.armournaut.contest import Award, Spend
from engine.armournaut.exchange import Answer, Verdict
from engine.armournaut.skills import Skill
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Leave, Remove, Skip
from tests.support.game import BRAM, GM, KESS, LEFT, ODA, RIGHT, BattleGame, npc, pc

FIELD = "A\nB\nC\nD\nE\nF"


def test_initiative_is_each_sides_best_organisation():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM, "Organisation 9")], [npc("Vex", "Organisation 4"), npc("Nyx")]).roll()
    assert [(each.name, each.pool) for each in game.exchange.rollers] == [("Bram", 9), ("Nyx", 6)]


@pytest.mark.parametrize(("first", "acts"), [(LEFT, ["Kess"]), (RIGHT, ["Vex"])])
def test_the_higher_claim_chooses_who_goes_first_for_this_turn(first, acts):
    game = BattleGame(FIELD).roll()
    game.win(LEFT)
    with pytest.raises(Refusal, match="Only Kess"):
        game.do(GM, ChooseOrder(first))
    game.do(KESS, ChooseOrder(first))
    assert game.awaited == acts
    game.pass_turn()
    assert (game.state.period, game.tasks) == (2, ["claim"]), "after turn 1 its dice are thrown unasked"


@pytest.mark.parametrize(("true_count", "first"), [(2, "Kess"), (5, "Vex")], ids=["right", "wrong"])
def test_a_call_fixes_the_order_for_every_turn_left(true_count, first):
    game = BattleGame(FIELD)
    game.dice.will_throw(0, true_count)
    game.roll().claim(0, 5)
    game.do(KESS, Answer(True))
    for _ in range(3):
        assert (game.state.choice, game.awaited) == (Choice.ACTION, [first])
        game.pass_turn()


def test_on_equal_initiative_claims_the_gms_side_has_first_say():
    game = BattleGame(FIELD).roll()
    game.claim(3, 3)
    assert game.exchange.first_say is RIGHT


def test_a_side_takes_all_its_actions_in_any_order_and_the_gm_has_one_for_each_commander():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)], [npc("Vex"), npc("Nyx")]).first(LEFT)
    with pytest.raises(Refusal, match="Only Kess or Bram"):
        game.attack(GM, "A")
    game.take(BRAM, "A")
    with pytest.raises(Refusal, match="already done"):
        game.attack(BRAM, "B")
    game.do(KESS, Pass())
    game.take(GM, "B")
    game.take(GM, "C")
    assert (game.state.period, game.state.holders[:3]) == (2, (LEFT, RIGHT, RIGHT))


def test_teammates_can_pass_at_the_same_moment():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM), pc(ODA)]).first(LEFT)
    step = game.view().decision(Pass).id
    game.do(KESS, Pass(), step)
    game.do(BRAM, Pass(), step)
    assert game.awaited == ["Oda"]


def test_a_side_with_nothing_to_attack_passes():
    game = BattleGame("A, enemy\nB, enemy\nC, enemy").first(RIGHT)
    assert (game.last(NothingToAttack).side, game.awaited) == (RIGHT, ["Kess"])


def test_sealed_actions_are_shown_together_and_settle_in_any_order():
    game = BattleGame(FIELD).first(None).attack(GM, "B")
    assert not any(isinstance(event, AttackShown) for event in game.events)
    with pytest.raises(Refusal, match=r"already done.*waiting for Kess to seal"):
        game.attack(GM, "C")
    game.attack(KESS, "A")
    assert [each.name for each in game.state.assaults] == ["Kess", "Vex"]
    game.at("B").win(RIGHT)
    game.at("A").win(LEFT)
    assert (game.state.holders[:2], game.state.period) == ((LEFT, RIGHT), 2)


def test_two_attacks_on_one_segment_are_one_exchange_of_both_tactics():
    game = BattleGame(FIELD, [pc(KESS, "Melee 8")], [npc(pools="Aid 4")]).first(None)
    game.attack(KESS, "A", "Melee").attack(GM, "A", "Aid")
    assert (game.pools, game.exchange.say_on_tie) == (((Skill.MELEE, 8), (Skill.AID, 4)), RIGHT)
    game.win(RIGHT)
    assert (game.holder("A"), game.state.period) == (RIGHT, 2)


def test_a_simultaneous_attack_keeps_the_benefits_it_was_shown_with():
    game = BattleGame("Hill, High Ground, enemy\nB\nC").first(None)
    game.attack(GM, "B", "Gunnery", origin="Hill").attack(KESS, "Hill").win(LEFT)
    assert (game.holder("Hill"), game.pools[RIGHT]) == (LEFT, (Skill.GUNNERY, 7))


def test_bonus_attacks_follow_both_simultaneous_attacks():
    game = BattleGame(FIELD).first(None).attack(KESS, "A").attack(GM, "B")
    game.win_by_call(LEFT)
    assert game.state.under_attack == {game.segment("B")} and game.tasks == ["claim"]
    game.win_by_call(RIGHT)
    assert game.tasks == ["make a bonus attack or pass"] * 2
    game.do(GM, Pass())
    assert game.awaited == ["Kess"]


@pytest.mark.parametrize(("extra", "winner"), [("E, players", LEFT), ("E, enemy", RIGHT), ("E", None)])
def test_victory_is_checked_after_both_and_more_segments_decide(extra, winner):
    game = BattleGame(f"A, key\nB, key\nC\n{extra}").first(None).attack(KESS, "A").attack(GM, "B")
    game.win(LEFT)
    assert game.state.result is None
    game.win(RIGHT)
    assert (game.state.result.winner, game.state.result.victories) == (winner, (Victory.KEY,))


def test_every_character_seals_and_allies_pick_different_segments():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM), pc(ODA)], [npc("Vex"), npc("Nyx")]).first(None)
    asked = game.view().decision(Pass).id
    game.attack(KESS, "A").attack(GM, "A")
    for user in (BRAM, GM):
        with pytest.raises(Refusal, match="already sealed an attack on A"):
            game.attack(user, "A")
    game.attack(BRAM, "B").attack(GM, "C")
    game.do(ODA, Pass(), asked)
    assert [(each.segment, [*map(game.table.name, each.seats.values())]) for each in game.state.exchanges] == [
        (0, ["Kess", "Vex"]),
        (1, ["Bram", "Vex"]),
        (2, ["Kess", "Nyx"]),
    ]


def test_a_side_sees_its_own_sealed_actions_and_nobody_sees_how_many_of_a_users_are_in():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)], [npc("Vex"), npc("Nyx")]).first(None)
    before = game.state
    assert game.attack(GM, "B").state == before
    game.attack(KESS, "A").do(GM, AddSeats(None, (pc(ODA),)))
    targets = {user: [each.targets for each in game.view(user).secrets.values()] for user in (BRAM, ODA, GM)}
    assert targets == {BRAM: [{0}], ODA: [{0}], GM: [{1}, {1}]}


def test_a_sealed_target_is_no_shelter_from_a_crisis_since_that_would_show_it():
    game = BattleGame("A, players\nB\nC").first(None).attack(GM, "A")
    game.dice.will_throw(0)
    game.do(GM, Spend("Fire", Skill.AID, game.segment("A")))
    assert (game.holder("A"), game.state.sealed) == (None, (game.seat("Vex"),))


def test_a_sealed_attack_whose_foothold_is_lost_lapses_and_keeps_its_action():
    game = BattleGame("Camp, players\nKeep, key\nC", foothold=True).first(None).attack(KESS, "Keep")
    game.dice.will_throw(0)
    game.do(GM, Spend("Fire", Skill.AID, game.segment("Camp")))
    game.do(GM, Pass())
    assert (game.last(AttackLapsed).name, game.awaited) == ("Kess", ["Kess"])


def test_only_the_action_of_someone_who_leaves_is_dropped():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)]).first(None).attack(KESS, "A").attack(BRAM, "B")
    game.do(BRAM, Leave())
    game.do(GM, Pass())
    assert game.state.under_attack == {game.segment("A")}


def test_someone_added_mid_turn_acts_and_someone_removed_is_not_waited_for():
    game = BattleGame(FIELD).first(LEFT)
    game.do(GM, AddSeats(None, (pc(BRAM), npc("Nyx"))))
    game.do(KESS, Pass())
    assert game.awaited == ["Bram"]
    game.do(GM, Remove(game.seat("Bram")))
    assert game.awaited == ["Vex", "Nyx"]


def test_a_skipped_attack_is_awarded_with_no_bonus():
    game = BattleGame(FIELD).first(LEFT).attack(KESS, "A")
    game.do(GM, Skip())
    game.do(GM, Award(LEFT))
    assert (game.holder("A"), game.awaited) == (LEFT, ["Vex"])
    assert game.last(Verdict).rollers[LEFT].skill is Skill.ORGANISATION


def test_a_correction_moves_a_segment_and_wins_nothing():
    game = BattleGame("A, key\nB\nC").first(LEFT)
    game.do(GM, SetControl(0, LEFT))
    assert (game.holder("A"), game.state.result, game.awaited) == (LEFT, None, ["Kess"])


def test_a_correction_takes_back_a_key():
    game = BattleGame("A, key\nB\nC").first(None).attack(KESS, "A").attack(GM, "B")
    game.win(LEFT)
    game.do(GM, SetControl(0, None))
    game.win(RIGHT)
    assert game.state.result is None
