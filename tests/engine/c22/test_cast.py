"""Skips, people coming and going, and what a crew must settle together."""

import pytest

from engine.c22.encounter.events import Checked, Milestone, TurnEnded
from engine.c22.encounter.moves import Check, DeclinePush, EndTurn, Move, PassNpcs, PushOn, SetHealth
from engine.c22.encounter.scales import Dealing, Scale
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, End, Remove, Skip, TakeOver
from engine.scene.table import Actor
from tests.support.encounter import EncounterGame, persona
from tests.support.game import BRAM, GM, KESS, ODA

CREW = dict.fromkeys(("Kess", "Bram", "Oda"), "Health 5")
PUSH = PushOn("Piloting")


def journey(cast=CREW, layout="3 legs"):
    return EncounterGame(cast, Scale.TRAVEL, layout=layout, target=-5)


def add(game, name):
    game.do(GM, AddSeats(None, (persona(name),)))


def awaited(game):
    return [game.table.name(seat) for each in game.view().decisions if each.awaited for seat in each.seats]


@pytest.mark.parametrize("way", [Remove, lambda seat: SetHealth(seat, "0")])
def test_losing_someone_who_has_checked_takes_nobodys_check(way):
    game = journey()
    game.act("Kess", Check("Stealth"))
    game.do(GM, way(game.seat("Kess")))
    game.act("Bram", Check("Stealth"))
    game.act("Oda", Check("Stealth"))
    assert game.state.main_left(game.table) == 0


def test_a_crew_member_who_is_added_back_has_no_second_check():
    game = journey()
    game.act("Kess", Check("Stealth"))
    game.do(GM, Remove(game.seat("Kess")))
    add(game, "Kess")
    with pytest.raises(Refusal, match="has made this round's check"):
        game.act("Kess", Check("Stealth"))


def test_replacing_the_last_of_a_crew_keeps_its_place_and_its_round():
    game = journey({"Kess": ""})
    game.act("Kess", Move("Waypoint 1"))
    game.do(GM, Remove(game.seat("Kess")))
    add(game, "Bram")
    assert (game.at("Bram"), game.state.round, game.state.movements_left) == ("Waypoint 1", 1, 0)
    game.act("Bram", Check("Stealth"))


def test_the_crews_turn_ends_only_when_nobody_has_a_check_to_lose():
    game = journey()
    game.act("Oda", Check("Stealth"))
    game.act("Kess", EndTurn())
    assert (game.state.round, awaited(game)) == (1, ["Bram"])
    game.act("Bram", Check("Stealth"))
    game.act("Oda", EndTurn())
    assert game.state.round == 2


def test_skipping_one_of_a_crew_leaves_the_others_their_checks():
    game = journey()
    game.do(GM, Skip(BRAM))
    assert (game.state.round, awaited(game)) == (1, ["Kess", "Oda"])
    game.do(GM, Skip(KESS))
    game.do(GM, Skip())
    assert game.state.round == 2


@pytest.mark.parametrize("last", [(ODA, PUSH), (GM, PUSH), (GM, Skip(ODA)), (GM, Remove(3))])
def test_the_crew_pushes_on_once_all_agree_or_the_dealer_answers_for_them(last):
    game = journey()
    game.act("Bram", PUSH)
    game.act("Kess", PUSH)
    with pytest.raises(Refusal, match="already done"):
        game.act("Kess", PUSH)
    assert (game.state.main_left(game.table), awaited(game)) == (3, ["Oda"])
    game.do(*last)
    assert (game.last(Checked).name, game.state.main_left(game.table), game.state.movements_left) == ("Bram", 0, 2)


@pytest.mark.parametrize("answer", [(ODA, DeclinePush()), (ODA, Check("Stealth")), (GM, Remove(1))])
def test_a_proposal_to_push_on_that_falls_costs_nobody_their_check(answer):
    game = journey()
    game.act("Kess", PUSH)
    game.act("Bram", PUSH)
    game.do(*answer)
    game.act("Bram", Check("Stealth"))
    assert (game.state.turn.push, game.state.movements_left) == (None, 1)


def test_the_dealer_is_told_when_the_crew_arrives_at_the_far_end():
    game = journey({"Kess": ""}, "Camp - Ford -2- Citadel\nFord - Cave")
    for place in ("Ford", "Citadel", "Citadel"):
        assert game.state.milestones == ()
        game.act("Kess", Move(place))
        game.end_turns()
    assert game.state.milestones == (Milestone.ARRIVED,)


@pytest.mark.parametrize("card", ["RJ", "2H"])
@pytest.mark.parametrize(("turns", "checks", "to_come"), [(2, 0, 0), (1, 1, 0), (1, 0, 1), (0, 0, 1)])
def test_someone_removed_and_added_back_has_one_turn_in_the_round(card, turns, checks, to_come):
    game = EncounterGame(dict.fromkeys(("Kess", "Bram", "Oda", "Vex"), ""), Scale.COMBAT)
    game.end_turns(turns)
    for _ in range(checks):
        game.act("Bram", Check("Stealth"))
    game.do(GM, Remove(game.seat("Bram")))
    game.stack(card)
    add(game, "Bram")
    rest = []
    while game.state.round == 1:
        rest += game.end_turns()
    assert (rest.count("Bram"), rest.count("Oda")) == (to_come, 1)


def test_a_skip_takes_the_named_players_wait_and_leaves_the_others():
    game = EncounterGame(CREW)
    game.act("Kess", Check("Brawling", aim=game.seat("Bram")))
    with pytest.raises(Refusal, match="Say whom to skip: Kess or Bram"):
        game.do(GM, Skip())
    game.do(GM, Skip(KESS))
    assert awaited(game) == ["Bram"] and game.state.challenges


@pytest.mark.parametrize("scale", [Scale.COMBAT, Scale.TRAVEL])
@pytest.mark.parametrize(("plays_on", "rounds"), [(False, 2), (True, 3)])
def test_a_round_in_which_nothing_was_done_is_not_recorded(scale, plays_on, rounds):
    game = EncounterGame({"Kess": ""}, scale, countdown=2)
    game.end_turns(2)
    if plays_on:
        game.act("Kess", Check("Stealth"))
    game.do(GM, End())
    assert game.state.round == rounds


def other_gm(game, move):
    return game.rules.apply(game.snapshot, game.table, Actor(ODA, is_gm=True), move, game.dice)


def test_a_gm_who_takes_over_npcs_is_dealt_other_cards():
    game = EncounterGame({"Vex": "", "Kess": ""}, Scale.COMBAT, then="2H 4H 5H 6H 2C 4C", dealing=Dealing.ROUND)
    hands = other_gm(game, TakeOver()).snapshot.secrets.values()
    assert sorted(" ".join(map(str, each.cards)) for each in hands) == ["2♣ 4♣", "5♥ 6♥"]


def test_a_gm_who_passes_anothers_npcs_does_not_turn_up_their_cards():
    game = EncounterGame({"Vex": "", "Kess": ""}, Scale.COMBAT)
    assert not [each for each in other_gm(game, PassNpcs()).events if isinstance(each, TurnEnded)]
    game.do(GM, PassNpcs())
    assert len(game.last(TurnEnded).discarded) == 2
