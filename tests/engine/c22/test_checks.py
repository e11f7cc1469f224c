import pytest

from engine.c22.card_text import cards_text
from engine.c22.encounter.events import Checked, Milestone, Opposed
from engine.c22.encounter.moves import (
    NOTHING,
    THE_GOAL,
    Check,
    Correct,
    EndTurn,
    Judge,
    LetStand,
    Move,
    Oppose,
    PushOn,
    React,
    SetGoal,
)
from engine.c22.encounter.scales import Dealing, Scale
from engine.c22.encounter.state import ProgressBoard
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Remove, Skip
from engine.scene.names import Name
from engine.scene.table import Persona
from tests.support.encounter import USERS, EncounterGame
from tests.support.game import GM

PAIR = {"Kess": "Rifle, black, heavy\nKnife, red, weapon", "Vex": ""}


def test_the_published_example():
    game = EncounterGame({"Kess": "Add 7H\nClimb +1"}, Scale.COMBAT, then="5C 7H")
    game.act("Kess", Move())
    game.act("Kess", Move())
    with pytest.raises(Refusal, match="no movement left"):
        game.act("Kess", Move())
    game.act("Kess", Check("Climb", place=1))
    assert game.last(Checked).total == 9
    with pytest.raises(Refusal, match="has been played"):
        game.act("Kess", Check("Climb", place=1))
    game.act("Kess", Check("Stealth"))
    assert game.last(Checked).total == 6


@pytest.mark.parametrize(
    ("card", "skill", "total"),
    [
        ("8H", "Athletics", 9),
        ("8C", "Athletics", 7),
        ("RJ", "Stealth", 15),
        ("BJ", "Stealth", -1),
        ("AS", "Stealth", 2),
    ],
)
def test_the_suit_modifier(card, skill, total):
    game = EncounterGame({"Kess": "Add AS"}, then=card)
    game.act("Kess", Check(skill))
    assert (game.last(Checked).total, game.last(Checked).passed) == (total, None)


def test_meeting_the_target_passes_and_a_checks_own_target_comes_before_the_dealers():
    game = EncounterGame(PAIR, then="6H 6D", target=5)
    game.act("Kess", Check("Athletics", modifier="−2"))
    assert game.last(Checked).passed is True
    game.act("Kess", Check("Athletics", target="8"))
    assert game.last(Checked).passed is False
    with pytest.raises(Refusal, match="no main action"):
        game.act("Kess", Check("Athletics"))


def test_a_two_action_skill_spends_both_cards_of_a_hand():
    game = EncounterGame(PAIR, Scale.COMBAT, then="8H 2C")
    game.act("Kess", Check("Rifle", place=1))
    assert game.last(Checked).total == 3
    assert (game.hand("Kess"), cards_text(game.sheet("Kess").discards)) == ((), "2♣ 8♠ 8♥")


def test_at_standard_scale_it_draws_two_and_uses_the_one_that_makes_more():
    game = EncounterGame(PAIR, then="6H 5C")
    game.act("Kess", Check("Rifle"))
    assert (game.last(Checked).total, game.state.main_left(game.table)) == (6, 0)


def test_in_a_search_it_takes_one_action_and_one_card():
    game = EncounterGame(PAIR, Scale.SEARCHING)
    game.act("Kess", Check("Rifle"))
    assert game.last(Checked).spare == ()


def test_a_weapon_is_used_once_a_turn_and_a_slow_skill_needs_both_actions():
    game = EncounterGame(PAIR)
    game.act("Kess", Check("Knife"))
    for skill, why in (("Knife", "only once"), ("Rifle", "takes 2 main actions")):
        with pytest.raises(Refusal, match=why):
            game.act("Kess", Check(skill))
    game.end_turns(2)
    game.act("Kess", Check("Knife"))


def test_a_new_skill_is_remembered():
    game = EncounterGame(PAIR, then="4S")
    game.act("Kess", Check(new_skill="Hacking, black, +3"))
    assert (game.last(Checked).total, game.sheet("Kess").skill("hacking").bonus) == (8, 3)


def test_one_reaction_a_round_on_a_fresh_card_and_never_in_your_own_turn():
    game = EncounterGame(PAIR, Scale.COMBAT, then="2H 4H 5H 6H 8H", dealing=Dealing.ROUND)
    with pytest.raises(Refusal, match="own turn"):
        game.act("Kess", React())
    game.act("Vex", React("Avoidance"))
    assert (str(game.last(Checked).card), cards_text(game.hand("Vex"))) == ("8♥", "5♥ 6♥")
    with pytest.raises(Refusal, match="no reaction left"):
        game.act("Vex", React())
    game.end_turns(2)
    game.act("Vex", React())


def test_the_number_of_reactions_can_be_changed():
    game = EncounterGame({"Kess": "", "Vex": "Reactions 2"})
    game.act("Vex", React())
    game.act("Vex", React())
    assert game.state.reactors(game.table) == ()


@pytest.mark.parametrize(("answer", "passed"), [("6C", True), ("8C", False)])
def test_a_target_opposes_with_its_reaction_and_a_tie_goes_to_the_check(answer, passed):
    game = EncounterGame(PAIR, then=f"6H {answer}", layout="9 x 9")
    game.put(Kess="A1", Vex="A4")
    game.act("Kess", Check("Knife", aim=game.seat("Vex")))
    assert game.last(Checked).distance == "3 hexes (6 m) away"
    game.act("Vex", Oppose("Avoidance"))
    assert game.last(Opposed).passed is passed
    game.act("Kess", Check("Brawling", aim=game.seat("Vex")))
    assert game.state.challenges == ()


@pytest.mark.parametrize("answer", [LetStand(), Skip(), Remove(2)])
def test_ending_the_turn_cant_deny_the_target_its_answer(answer):
    game = EncounterGame({**PAIR, "Bram": ""})
    game.act("Kess", Check("Knife", aim=game.seat("Vex")))
    game.act("Kess", EndTurn())
    assert game.up == "Kess"
    game.do(GM, answer)
    assert game.up == ("Bram" if isinstance(answer, Remove) else "Vex")


@pytest.mark.parametrize(("target", "result"), [("0", Milestone.WON), ("30", Milestone.LOST)])
def test_a_progress_board_is_won_at_its_number_and_lost_once_that_is_out_of_reach(target, result):
    game = EncounterGame(PAIR, then="2H 4H", progress=ProgressBoard(3, 2))
    game.act("Kess", Check("Athletics", target=target, aim=THE_GOAL))
    assert game.state.milestones == ()
    game.act("Kess", Check("Athletics", target=target, aim=THE_GOAL))
    assert game.state.milestones == (result,)
    game.end_turns()
    with pytest.raises(Refusal, match="no open progress board"):
        game.act("Vex", Check("Athletics", aim=THE_GOAL))


def test_the_dealer_judges_a_check_with_no_target_and_can_correct_the_board():
    game = EncounterGame(PAIR, progress=ProgressBoard(6, 4))
    game.act("Kess", Check("Athletics", aim=THE_GOAL))
    game.act("Kess", Check("Athletics", aim=NOTHING))
    with pytest.raises(Refusal, match="Only a GM"):
        game.act("Kess", Judge(True))
    game.do(GM, Judge(False))
    game.do(GM, Correct("Successes", "2"))
    game.do(GM, SetGoal("Reworded", "6 slots, 4 needed"))
    assert (game.state.progress, game.state.unjudged) == (ProgressBoard(6, 4, 2, 1), ())


@pytest.mark.parametrize(
    ("check", "for_the_board"),
    [
        (Check("Stealth"), True),
        (Check(new_skill="Tracking, black"), True),
        (Check("Climb"), False),
        (Check(new_skill="Leap, red, movement"), False),
        (Check(new_skill="Pistol, black, weapon"), False),
        (Check("Climb", aim=THE_GOAL), True),
        (Check("Stealth", aim=NOTHING), False),
    ],
)
def test_a_check_is_for_an_open_board_unless_it_is_a_weapon_or_a_move(check, for_the_board):
    game = EncounterGame(PAIR, Scale.SEARCHING, progress=ProgressBoard(6, 4), target=-5)
    game.act("Kess", check)
    assert game.state.progress.successes == for_the_board


CREW = dict.fromkeys(("Kess", "Bram", "Oda", "Pike"), "")


def test_any_three_of_a_crew_make_one_check_each():
    game = EncounterGame(CREW, Scale.TRAVEL)
    assert game.state.initiative == {}
    step = game.view().decision(Check).id
    game.act("Pike", Check("Stealth"))
    with pytest.raises(Refusal, match="has made this round's check"):
        game.act("Pike", Check("Stealth"))
    with pytest.raises(Refusal, match="before any check"):
        game.act("Kess", PushOn("Piloting"))
    game.do(101, Check("Stealth"), step)
    game.do(103, Check("Stealth"), step)
    with pytest.raises(Refusal, match="no main action"):
        game.act("Bram", Check("Stealth"))


@pytest.mark.parametrize(("target", "word", "ends_at"), [(6, None, 2), (7, None, 1), (None, True, 2), (None, False, 1)])
def test_pushing_on(target, word, ends_at):
    game = EncounterGame({"Kess": "Piloting +1", "Bram": ""}, Scale.TRAVEL, then="4S", layout="4 legs", target=target)
    game.act("Bram", Move("Waypoint 1"))
    game.act("Kess", PushOn("Piloting"))
    game.act("Bram", PushOn("Piloting"))
    if word is not None:
        game.do(GM, Judge(word))
    with pytest.raises(Refusal, match="no main action"):
        game.act("Bram", Check("Stealth"))
    if game.state.movements_left:
        game.act("Kess", Move("Waypoint 2"))
    assert game.at("Kess") == game.at("Bram") == f"Waypoint {ends_at}"


def test_a_short_move_doesnt_use_up_a_skills_longer_one():
    game = EncounterGame({"Kess": "Leap, under Athletics, 10 m"}, layout="9 x 9")
    game.put(Kess="A1")
    game.act("Kess", Check("Leap"))
    game.act("Kess", Move("A2"))
    game.act("Kess", Move("A7"))
    assert (game.at("Kess"), game.state.movements_left) == ("A7", 1)


def test_a_player_with_two_of_a_crew_checks_with_each():
    game = EncounterGame({"Kess": ""}, Scale.TRAVEL)
    game.do(GM, AddSeats(None, (Persona(Name("Spike"), USERS["Kess"], character_id=7),)))
    game.act("Kess", Check("Stealth"))
    game.act("Kess", Check("Stealth"))
    assert game.last(Checked).name == "Spike"
