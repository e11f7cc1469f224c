import pytest

from engine.armournaut.contest import Allow, Decline, HazardTested, Phase, Roll, Spend, Withdraw
from engine.armournaut.exchange import Answer
from engine.armournaut.pursuit.state import (
    AskEnding,
    DenyTest,
    Ending,
    EndingDenied,
    GrantTest,
    OpenTest,
    OpenTested,
    PickSkill,
    SetScore,
    SetSkills,
    TakeRound,
)
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import HouseRules, SpentPoints
from engine.campaign.points import GM_PURSE
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, End, Leave, SetAutopilot, Skip
from engine.scene.table import Actor
from tests.support.game import BRAM, GM, KESS, LEFT, ODA, RIGHT, PursuitGame, npc, pc


def obstacle(game, user, successes, skill=Skill.ENGINEERING):
    game.dice.will_throw(successes)
    game.do(user, Spend("Debris", skill))
    if user != GM:
        game.do(GM, Allow())


def test_the_published_example():
    game = PursuitGame(tier=2)
    game.do(KESS, PickSkill(Skill.DECEIVE))
    game.roll().win(LEFT)
    assert game.state.score == (1, 0)
    obstacle(game, GM, 4)
    assert (game.state.score, game.last(HazardTested).difficulty) == ((0, 0), 5)
    game.do(KESS, PickSkill(Skill.STEALTH))
    game.roll().win(LEFT)
    assert game.state.score == (1, 0)
    obstacle(game, KESS, 4, Skill.PILOTING)
    assert (game.state.score, game.state.owed) == ((1, 0), (0, 1))
    game.roll().win_by_call(LEFT)
    assert (game.state.score, game.state.ending) == ((3, 0), Ending.ESCAPED)
    assert game.view().finished


@pytest.mark.parametrize(
    ("skill", "meets"),
    [
        (Skill.PILOTING, (Skill.PILOTING, 6)),
        (Skill.STEALTH, (Skill.DETECT, 4)),
        (Skill.SURVIVAL, (Skill.ENDURANCE, 6)),
        (Skill.DETECT, (Skill.STEALTH, 8)),
        (Skill.MELEE, (Skill.ATHLETICS, 6)),
        (Skill.CUNNING, (Skill.CUNNING, 6)),
    ],
)
def test_a_skill_meets_the_better_pool_that_opposes_it(skill, meets):
    game = PursuitGame(pursuers=[npc(pools="Gunnery 12, Detect 4, Stealth 8")])
    game.do(KESS, PickSkill(skill))
    assert game.roll().pools == ((skill, 6), meets)


def test_a_pick_lasts_a_round_and_the_gms_pair_lasts_the_scene():
    game = PursuitGame()
    game.do(GM, SetSkills(Skill.ATHLETICS, Skill.AID))
    game.do(KESS, PickSkill(Skill.STEALTH))
    game.roll().win(LEFT)
    assert game.roll().pools == ((Skill.ATHLETICS, 6), (Skill.AID, 6))


def test_only_the_pursued_roller_starts_the_round():
    game = PursuitGame([pc(KESS), pc(BRAM)])
    for user, move in ((GM, Roll()), (BRAM, Roll()), (GM, PickSkill(Skill.AID))):
        with pytest.raises(Refusal, match="Only Kess"):
            game.do(user, move)


def test_a_tie_scores_for_nobody_and_a_wrong_call_gives_the_accused_two():
    game = PursuitGame()
    game.roll().accept(2, 2)
    assert (game.state.score, game.state.period) == ((0, 0), 2)
    game.roll(1, 5).claim(1, 5)
    game.do(KESS, Answer(True))
    assert game.state.score == (0, 2)


def test_a_score_stops_at_three():
    game = PursuitGame()
    for _ in range(2):
        game.roll().win_by_call(RIGHT)
    assert (game.state.score, game.state.ending) == ((0, 3), Ending.CAUGHT)


def test_a_party_rolls_in_rotation_unless_someone_takes_the_round():
    game = PursuitGame([pc(KESS), pc(BRAM), pc(ODA)], [npc("Vex"), npc("Nyx")])
    order = []
    for round_number in range(5):
        if round_number == 1:
            with pytest.raises(Refusal, match="character of yours"):
                game.do(ODA, TakeRound(game.seat("Nyx")))
            game.do(ODA, TakeRound(game.seat("Oda")))
        order.append(tuple(roller.name for roller in game.roll().exchange.rollers))
        game.accept(1, 1)
    assert order == [("Kess", "Vex"), ("Oda", "Nyx"), ("Bram", "Vex"), ("Kess", "Nyx"), ("Oda", "Vex")]


def test_meeting_the_difficulty_passes_and_changes_nothing():
    game = PursuitGame(tier=4)
    game.roll().win(LEFT)
    obstacle(game, GM, 7)
    assert (game.last(HazardTested).passed, game.state.score, game.points[GM_PURSE]) == (True, (1, 0), 1)


def test_debts_add_up_and_come_out_of_the_next_wins():
    game = PursuitGame()
    for _ in range(2):
        obstacle(game, GM, 0)
        game.roll().accept(1, 1)
    assert game.state.owed == (2, 0)
    game.roll().win(LEFT)
    assert (game.state.score, game.state.owed) == ((0, 0), (1, 0))
    game.roll().win_by_call(LEFT)
    assert (game.state.score, game.state.owed) == ((1, 0), (0, 0))


def test_one_obstacle_a_round_for_both_sides_at_any_moment_of_it():
    game = PursuitGame().roll()
    game.claim(2, 1)
    obstacle(game, GM, 9)
    with pytest.raises(Refusal, match="has had its obstacle"):
        game.do(KESS, Spend("Mines", Skill.AID))
    game.do(KESS, Answer(False))
    game.do(GM, Answer(False))
    obstacle(game, KESS, 0)
    assert game.state.owed == (0, 1)


def test_a_players_obstacle_waits_for_the_gm_and_costs_nothing_if_refused():
    game = PursuitGame()
    game.do(KESS, Spend("Mines", Skill.AID))
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(KESS, Allow())
    with pytest.raises(Refusal, match="waiting for a GM"):
        game.do(KESS, Spend("Mines", Skill.AID))
    game.do(GM, Decline())
    assert (game.points[KESS], game.state.hazard_played) == (2, False)
    game.do(KESS, Spend("Mines", Skill.AID))
    game.do(GM, Allow(Skill.DETECT))
    assert game.last(HazardTested).roll.roller.skill is Skill.DETECT


@pytest.mark.parametrize(("spent", "gm_points"), [(SpentPoints.TO_GM, 3), (SpentPoints.GONE, 2)])
def test_a_players_point_passes_to_the_gm_or_is_gone(spent, gm_points):
    game = PursuitGame(house=HouseRules(spent_points=spent))
    obstacle(game, KESS, 9)
    assert (game.points[KESS], game.points[GM_PURSE]) == (1, gm_points)


def test_an_obstacle_needs_a_point_when_it_is_allowed_too():
    game = PursuitGame()
    game.do(KESS, Spend("Mines", Skill.AID))
    game.points[KESS] = 0
    with pytest.raises(Refusal, match="Kess has 0"):
        game.do(GM, Allow())


def test_the_obstacle_is_rolled_for_this_rounds_roller():
    game = PursuitGame([pc(KESS), pc(BRAM, "Aid 3")])
    game.roll().accept(1, 1)
    game.do(GM, Spend("Mines", Skill.AID))
    assert (game.last(HazardTested).roll.roller.name, len(game.last(HazardTested).roll.dice)) == ("Bram", 3)


def test_between_two_players_the_gm_says_which_side_faces_an_obstacle():
    game = PursuitGame([pc(KESS)], [pc(BRAM)])
    with pytest.raises(Refusal, match="Choose the side"):
        game.do(GM, Spend("Mines", Skill.AID))
    game.dice.will_throw(0)
    game.do(GM, Spend("Mines", Skill.AID, against=RIGHT))
    assert game.state.owed == (0, 1)


@pytest.mark.parametrize("ending", Ending)
def test_the_gm_declares_other_endings_even_mid_exchange(ending):
    game = PursuitGame().roll()
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(KESS, End(ending))
    game.do(GM, End(ending))
    assert (game.state.ending, game.snapshot.secrets, game.view().finished) == (ending, {}, True)


def test_an_open_test_scores_nothing():
    game = PursuitGame()
    game.dice.will_throw(2, 3)
    game.do(GM, OpenTest(Skill.STEALTH, Skill.DETECT))
    assert (game.last(OpenTested).winner, game.state.score) == (RIGHT, (0, 0))


def test_the_gm_corrects_the_score():
    game = PursuitGame()
    game.do(GM, SetScore(2, 0, 0, 1))
    assert (game.state.score, game.state.owed) == ((2, 0), (0, 1))
    with pytest.raises(Refusal, match="Only one side"):
        game.do(GM, SetScore(3, 3))
    game.do(GM, SetScore(1, 3))
    assert game.state.ending is Ending.CAUGHT


def test_skipping_a_roller_passes_the_round_down_the_line():
    game = PursuitGame([pc(KESS), pc(BRAM)])
    game.do(GM, Skip())
    assert (game.awaited, game.state.phase) == (["Bram"], Phase.READY)


def test_a_side_holds_twelve_with_names_of_their_own():
    game = PursuitGame(pursuers=[npc("Guard")] * 12)
    assert [game.table.name(seat) for seat in game.state.teams[RIGHT]][:3] == ["Guard", "Guard 2", "Guard 3"]
    with pytest.raises(Refusal, match="at most 12"):
        game.do(GM, AddSeats(RIGHT, (npc(),)))


def test_only_the_settling_of_a_round_waits_for_the_ruling_on_an_obstacle():
    game = PursuitGame([pc(KESS)], [pc(BRAM)])
    game.do(KESS, Spend("Mines", Skill.AID))
    game.roll().accept(1, 2)
    assert (game.tasks, game.state.score) == (["rule on the obstacle"], (0, 0))
    with pytest.raises(Refusal, match="Only Kess"):
        game.do(BRAM, Withdraw())
    game.dice.will_throw(0)
    game.do(GM, Allow())
    assert (game.state.score, game.state.owed, game.state.period) == ((0, 0), (0, 0), 2), "the win pays the debt"


def test_a_call_that_an_obstacle_holds_up_looks_like_any_answer():
    def after(answer):
        game = PursuitGame().roll(1, 1)
        game.do(KESS, Spend("Mines", Skill.AID))
        game.claim(1, 2)
        game.do(KESS, answer)
        return game

    called = after(Answer(True))
    assert called.state == after(Answer(False)).state
    called.do(KESS, Withdraw())
    assert (called.state.score, called.points[KESS]) == ((2, 0), 2)


def test_an_obstacle_stays_with_the_roller_that_it_was_put_to():
    game = PursuitGame(pursuers=[npc(), npc("Ace", "Aid 20")])
    game.do(KESS, Spend("Mines", Skill.AID))
    game.do(GM, TakeRound(game.seat("Ace")))
    game.do(GM, Allow())
    assert game.last(HazardTested).roll.roller.name == "Vex"


def test_against_npcs_on_autopilot_an_obstacle_stands_unasked():
    game = PursuitGame()
    game.do(GM, SetAutopilot(True))
    game.do(KESS, Spend("Mines", Skill.AID))
    assert (game.state.proposal, game.points[KESS]) == (None, 1)


def test_running_npcs_is_not_enough_to_spend_the_gms_points():
    game = PursuitGame()
    with pytest.raises(Refusal, match="Only a GM"):
        game.rules.apply(game.snapshot, game.table, Actor(GM), Spend("Mines", Skill.AID), game.dice)


@pytest.mark.parametrize(("rolled", "ending"), [((4, 3), Ending.DISABLED), ((3, 3), None)])
def test_a_granted_test_ends_the_pursuit_with_more_successes(rolled, ending):
    game = PursuitGame([pc(KESS, "Engineering 9")]).roll()
    game.do(KESS, AskEnding(Ending.DISABLED))
    assert game.tasks == ["claim", "grant or refuse the test"]
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(KESS, GrantTest())
    game.dice.will_throw(*rolled, pools=(9, 6))
    game.do(GM, GrantTest())
    assert (game.last(OpenTested).rolls[LEFT].roller.skill, game.state.ending) == (Skill.ENGINEERING, ending)
    with pytest.raises(Refusal, match="is over" if ending else "had its try"):
        game.do(KESS, AskEnding(Ending.VANISHED))


def test_each_side_has_its_own_endings_and_a_request_goes_with_its_player():
    game = PursuitGame([pc(KESS)], [pc(BRAM), npc()])
    with pytest.raises(Refusal, match="your side can try"):
        game.do(BRAM, AskEnding(Ending.VANISHED))
    for answer in (lambda: game.do(GM, DenyTest()), lambda: game.do(BRAM, DenyTest()), lambda: game.do(BRAM, Leave())):
        game.do(BRAM, AskEnding(Ending.PURSUED_SURRENDER, Skill.PERSUASION))
        with pytest.raises(Refusal, match="Bram has already asked"):
            game.do(KESS, AskEnding(Ending.VANISHED))
        answer()
    assert [each.withdrawn for each in game.events if isinstance(each, EndingDenied)] == [False, True, True]
