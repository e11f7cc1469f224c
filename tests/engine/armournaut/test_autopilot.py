"""The autopilot's choices, and handing a seat over."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.arena import BOOK, play
from benchmarks.autopilot import win_rate
from benchmarks.opponents import at_random
from engine.armournaut.autopilot import player
from engine.armournaut.autopilot.book import Book, Unsolved
from engine.armournaut.autopilot.simulation import autopilot
from engine.armournaut.battle.moves import Attack, ChooseOrder, Defend, Pass
from engine.armournaut.battle.ready_maps import GLASSWATER_STATION
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import UNATTENDED_TURNS, Battle
from engine.armournaut.contest import Roll, Spend
from engine.armournaut.exchange import Claim
from engine.armournaut.pursuit.state import PickSkill, SetScore
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending, HouseRules
from engine.refusal import Refusal
from engine.scene.autopilot import Cue, actor_for, due
from engine.scene.moves import AddSeats, SetAutopilot
from engine.scene.secrets import SecretId
from tests.support.game import BRAM, GM, KESS, LEFT, RIGHT, BattleGame, PursuitGame, npc, pc

SPENDING = HouseRules(autopilot_spends=True)


def choice(game, name="Vex", seed=0):
    seat = game.seat(name)
    if not game.table.cast[seat].autopilot:
        game.do(game.table.cast[seat].user_id, SetAutopilot(True))
    decision = next(each for each in game.view().decisions if each.awaited and seat in each.seats)
    return autopilot(Cue(game.snapshot.seen_from([seat], game.view()), seat, decision, Random(seed), BOOK))


@settings(max_examples=30)
@given(st.integers(0, 12), st.integers(0, 12), st.integers(0, 12), st.integers(0, 12), st.integers())
def test_its_choices_do_not_depend_on_the_other_sides_dice_or_sealed_claim(own, one, two, claim, seed):
    def choices(hidden, sealed):
        game = PursuitGame().roll(hidden, own)
        game.do(KESS, Claim(sealed))
        made = choice(game, seed=seed)
        game.do(GM, made)
        return made, choice(game, seed=seed)

    assert choices(one, claim) == choices(two, claim)
    assert choices(one, claim)[0] == choices(two, 12 - claim)[0]


def test_it_is_given_its_own_dice_and_no_others():
    game = PursuitGame().roll()
    assert set(game.snapshot.seen_from([game.seat("Vex")], game.view()).secrets) == {SecretId(game.seat("Vex"))}


def test_its_claims_do_depend_on_its_own_dice():
    assert choice(PursuitGame().roll(3, 5)) != choice(PursuitGame().roll(3, 7))


@pytest.mark.parametrize(
    ("score", "stakes"), [(SetScore(0, 1), (2, 2)), (SetScore(2, 0), (2, 1)), (SetScore(2, 2, 1, 0), (1, 2))]
)
def test_a_call_is_worth_no_more_than_the_winner_still_needs(score, stakes):
    game = PursuitGame([pc(KESS, "Piloting 8")])
    game.do(GM, score)
    game.do(KESS, Roll())
    with pytest.raises(Unsolved) as missing:
        player.choose(Cue(game.view(GM), game.seat("Vex"), game.view().decision(Claim), Random(0), Book()))
    assert (missing.value.duel.pools, missing.value.duel.call_stakes) == ((6, 8), stakes)


def test_when_pursued_it_picks_the_best_match_and_not_just_its_best_pool():
    game = PursuitGame([npc(pools="Stealth 9, Deceive 8")], [pc(KESS, "Detect 12")])
    assert choice(game) == PickSkill(Skill.DECEIVE)
    game.do(GM, PickSkill(Skill.DECEIVE))
    assert choice(game) == Roll()


@pytest.mark.parametrize(
    ("house", "name", "spends"), [(None, "Vex", False), (SPENDING, "Vex", True), (SPENDING, "Kess", False)]
)
def test_it_spends_only_the_gms_points_and_only_if_allowed(house, name, spends):
    game = PursuitGame([pc(KESS, "Resolve 2")], house=house)
    game.do(GM, SetScore(1, 1))
    move = choice(game.roll(), name)
    assert isinstance(move, Spend) == spends
    assert not spends or move.skill is Skill.RESOLVE


def test_its_crisis_strikes_the_best_ground_and_never_with_interfacing_in_a_relay():
    game = BattleGame("Yard, players\nMast, Command Relay, players\nGate", [pc(KESS, "Interfacing 1, Aid 2")]).first(
        RIGHT
    )
    game.table = replace(game.table, house=SPENDING)
    game.snapshot = replace(game.snapshot, state=replace(game.state, holders=(None, LEFT, None)))
    move = choice(game)
    assert (move.segment, move.skill) == (1, Skill.AID)


def test_it_goes_for_the_key_with_its_best_tactic_and_commander():
    game = BattleGame("Yard, players\nVault, key, players\nGate", commanders=[npc(), npc("Ace", "Melee 9")]).first(
        RIGHT
    )
    move = choice(game)
    assert (move.target, move.skill, move.seat) == (game.segment("Vault"), Skill.MELEE, game.seat("Ace"))


def test_it_launches_from_ground_that_helps():
    game = BattleGame("Reeds, Sensor Blind Zone, enemy\nYard, players\nGate").first(RIGHT)
    assert choice(game) == Attack(game.segment("Yard"), Skill.STEALTH, game.seat("Vex"), game.segment("Reeds"))


def test_it_does_not_attack_a_relay_that_would_hold_without_a_roll():
    game = BattleGame("Mast, Command Relay, players\nYard, enemy\nGate, enemy", commanders=[npc(pools="Engineering 9")])
    assert choice(game.first(RIGHT)).skill is not Skill.ENGINEERING


def test_it_passes_rather_than_hand_a_stronger_side_the_key():
    game = BattleGame("Vault, key\nYard, enemy\nGate, enemy", [pc(KESS, "Base 12")]).first(RIGHT)
    assert choice(game) == Pass()


@pytest.mark.parametrize(("defending", "skill"), [(Defending.ASK, Skill.MELEE), (Defending.ANY_SKILL, Skill.AID)])
def test_the_best_pool_that_is_allowed_defends(defending, skill):
    game = BattleGame("Yard\nGate\nHall", commanders=[npc(), npc("Ace", "Melee 8, Aid 11")], defending=defending)
    game.first(LEFT).attack(KESS, "Yard", "Melee")
    assert choice(game) == Defend(game.seat("Ace"), skill)


@pytest.mark.parametrize(("segments", "first"), [("Vault, key\nYard\nGate", RIGHT), ("Hall\nYard\nGate", LEFT)])
def test_it_goes_first_only_when_the_turn_could_end_the_battle(segments, first):
    game = BattleGame(segments).roll()
    game.win(RIGHT)
    assert choice(game) == ChooseOrder(first)


def test_it_beats_random_play_on_an_even_map():
    state = Battle(map=GLASSWATER_STATION, holders=GLASSWATER_STATION.holders)
    assert win_rate(BATTLE, state, 2, at_random, games=30) >= 0.8


def test_a_battle_that_nobody_can_win_ends_once_only_the_autopilot_is_playing():
    end = play(BATTLE, Battle(chosen_victories=(), turn_limit=None), (1, 1), (autopilot, autopilot), Random(0))
    assert (end.period, end.result.winner) == (UNATTENDED_TURNS, None)


def test_it_leaves_a_shared_choice_to_a_person_on_its_side():
    game = BattleGame("Yard\nGate\nHall", [pc(KESS), pc(BRAM)], defending=Defending.ASK).first(RIGHT)
    game.do(KESS, SetAutopilot(True))
    game.attack(GM, "Yard")
    assert due(game.view()) is None
    game.do(BRAM, SetAutopilot(True))
    assert due(game.view())[0] == game.seat("Kess")


def test_it_cannot_act_for_a_seat_that_was_taken_back():
    game = PursuitGame().roll()
    move = choice(game)
    game.do(GM, SetAutopilot(False))
    with pytest.raises(Refusal):
        game.rules.apply(game.snapshot, game.table, actor_for(game.table, game.seat("Vex")), move, game.dice)


def test_handing_over_keeps_the_dice_with_their_owner_and_the_sides_apart():
    game = PursuitGame().roll()
    seen = {user: game.view(user).secrets for user in (GM, KESS, BRAM)}
    for user, on in ((KESS, True), (GM, True), (GM, False)):
        game.do(user, SetAutopilot(on))
        assert {user: game.view(user).secrets for user in seen} == seen
    with pytest.raises(Refusal, match="both sides"):
        game.do(GM, AddSeats(RIGHT, (pc(KESS),)))
    with pytest.raises(Refusal, match="only your own seat"):
        game.do(KESS, SetAutopilot(True, RIGHT))
    with pytest.raises(Refusal, match="no NPCs"):
        game.do(GM, SetAutopilot(False, LEFT))


def test_an_npc_who_joins_a_side_on_autopilot_is_on_autopilot():
    game = PursuitGame()
    game.do(GM, SetAutopilot(True))
    game.do(GM, AddSeats(RIGHT, (npc("Ace"), pc(BRAM))))
    assert [game.table.name(seat) for seat in game.table.on_autopilot] == ["Vex", "Ace"]


def test_it_seals_its_commanders_attacks_on_different_segments_and_passes_when_none_is_left():
    game = BattleGame("Yard, players\nGate, players\nHall, enemy", commanders=[npc(), npc("Ace"), npc("Nyx")]).first(
        None
    )
    moves = []
    for _ in range(3):
        moves.append(choice(game))
        game.do(GM, moves[-1])
    assert ({each.target for each in moves[:2]}, moves[2]) == ({0, 1}, Pass())
