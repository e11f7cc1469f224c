from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.c22.card_text import cards_text
from engine.c22.encounter.events import Milestone
from engine.c22.encounter.moves import Check, EndTurn, GoOn, PassNpcs, Reorder, SetEffect, SetHealth, Swap
from engine.c22.encounter.scales import Scale, time_gone
from engine.c22.encounter.state import Effect
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Remove, Skip
from engine.scene.secrets import SecretId
from tests.support.encounter import EncounterGame, persona
from tests.support.game import GM


def cast(names):
    return dict.fromkeys(names.split(), "")


def test_initiative_goes_by_suit_then_number_with_the_jokers_at_the_ends():
    game = EncounterGame(cast("A B C D E F G"), draws="BJ 8H 2D 2C 2S 4S RJ")
    assert game.order == list("GFEDCBA")


def test_on_the_same_card_players_go_first_in_joining_order_and_can_agree_to_swap():
    game = EncounterGame(cast("Vex Kess Bram Oda"), draws="5S 5S 5S 2H")
    assert game.order == ["Kess", "Bram", "Vex", "Oda"]
    with pytest.raises(Refusal, match="Only Kess or Bram"):
        game.act("Oda", Swap())
    game.act("Bram", Swap())
    assert game.up == "Kess"
    game.act("Kess", Swap())
    assert game.end_turns(4) == ["Bram", "Kess", "Vex", "Oda"]


@pytest.mark.parametrize(("gone", "then"), [("A", "B C D B"), ("B", "C D A C"), ("C", "B D A B"), ("D", "B C A B")])
def test_removing_someone_skips_nobody(gone, then):
    game = EncounterGame(cast("A B C D"), Scale.COMBAT)
    game.end_turns()
    game.do(GM, Remove(game.seat(gone)))
    assert game.end_turns(4) == then.split()


@pytest.mark.parametrize(
    ("card", "then"), [("RJ", "B C New A"), ("2H", "B C New A"), ("5S", "B C New A"), ("8S", "B C A New")]
)
def test_a_newcomer_acts_when_their_place_next_comes(card, then):
    game = EncounterGame(cast("A B C"))
    game.end_turns()
    game.stack(card)
    game.do(GM, AddSeats(None, (persona("New"),)))
    assert game.end_turns(4) == then.split()


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from(["end", "end", "add", "remove", "reorder"]), st.integers(0, 99)), max_size=30)
)
def test_whoever_stays_has_exactly_one_turn_a_round(steps):
    game = EncounterGame(cast("A B C D"), Scale.COMBAT)
    taken, since = Counter(), dict.fromkeys(game.state.order, 0)
    for what, number in steps:
        order = game.state.order
        seat, other = order[number % len(order)], order[number // 10 % len(order)]
        if what == "add" and len(order) < 20:
            game.do(GM, AddSeats(None, (persona("New"),)))
            since[game.table.next_seat - 1] = game.state.round
        elif what == "remove" and len(order) > 1:
            game.do(GM, Remove(seat))
        elif what == "reorder":
            game.do(GM, Reorder(seat, None if other == seat else other))
        else:
            taken[game.state.turn.seat, game.state.round] += 1
            game.end_turns()
    assert set(taken.values()) <= {1}
    assert all(taken[seat, at] for seat in game.state.order for at in range(since[seat] + 1, game.state.round))


def test_a_second_click_doesnt_end_the_next_turn_too():
    game = EncounterGame(cast("A B C"))
    step = game.view().decision(EndTurn).id
    game.do(GM, EndTurn(), step)
    with pytest.raises(Refusal, match="moment has passed"):
        game.do(GM, EndTurn(), step)


def test_unused_cards_are_discarded_as_the_turn_ends():
    game = EncounterGame(cast("Kess Vex"), Scale.COMBAT, then="2H 4H")
    assert game.hand("Vex") == ()
    game.act("Kess", Check("Stealth"))
    game.end_turns()
    assert (game.hand("Kess"), cards_text(game.sheet("Kess").discards)) == ((), "2♥ 4♥ 8♠")


def test_a_run_of_npcs_is_passed_across_the_end_of_a_round():
    game = EncounterGame(cast("A Kess B C"), Scale.COMBAT, countdown=3)
    game.end_turns(2)
    game.do(GM, SetEffect(game.seat("A"), "Stunned"))
    game.do(GM, PassNpcs())
    assert (game.up, game.state.round, game.state.countdown, game.state.effects) == ("Kess", 2, 2, ())
    assert list(game.snapshot.secrets) == [SecretId(game.seat("Kess"))]


def test_with_no_player_passing_stops_at_the_next_round():
    game = EncounterGame(cast("A B"))
    game.do(GM, PassNpcs())
    assert (game.up, game.state.round) == ("A", 2)


def test_the_down_are_passed_over_and_play_waits_while_everyone_is():
    game = EncounterGame({"Kess": "Health 5", "Vex": "Health 4"})
    with pytest.raises(Refusal, match="Only Vex's player or a GM"):
        game.act("Kess", SetHealth(game.seat("Vex"), "-9"))
    game.do(GM, SetHealth(game.seat("Vex"), "-9"))
    assert game.end_turns(2) == ["Kess", "Kess"]
    game.act("Kess", SetHealth(game.seat("Kess"), "0"))
    with pytest.raises(Refusal, match="Nobody can act"):
        game.do(GM, Skip())
    game.do(GM, SetHealth(game.seat("Vex"), "+9"))
    assert (game.up, str(game.sheet("Vex").health), game.state.round) == ("Vex", "4/4", 3)


def test_an_effect_counts_down_as_its_bearers_turn_ends_and_resistance_lowers_its_tier():
    game = EncounterGame({"Kess": "", "Vex": "Resist Fire, Cold"})
    vex = game.seat("Vex")
    game.do(GM, SetEffect(vex, "fire", 3, "2"))
    game.do(GM, SetEffect(vex, "Cold"))
    game.end_turns()
    assert game.state.effects == (Effect(vex, "fire", 2, 2),)
    game.end_turns(2)
    assert game.state.effects == (Effect(vex, "fire", 2, 1),)
    game.end_turns()
    assert game.state.effects == ()


def test_in_travel_effects_count_down_as_the_round_ends():
    game = EncounterGame(cast("Kess Bram Vex"), Scale.TRAVEL)
    game.do(GM, SetEffect(game.seat("Vex"), "Lost"))
    game.act("Bram", EndTurn())
    game.act("Kess", EndTurn())
    assert (game.state.effects, game.state.round) == ((), 2)


@pytest.mark.parametrize(
    ("scale", "countdown", "rounds", "milestone"),
    [
        (Scale.COMBAT, None, 6, Milestone.RUNNING_LONG),
        (Scale.STANDARD, None, 10, Milestone.RUNNING_LONG),
        (Scale.SEARCHING, 12, 12, Milestone.OUT_OF_TIME),
    ],
)
def test_the_dealer_is_told_once_and_play_goes_on(scale, countdown, rounds, milestone):
    game = EncounterGame(cast("Kess"), scale, countdown=countdown)
    game.end_turns(rounds - 1)
    assert game.state.milestones == ()
    game.end_turns(3)
    assert game.state.milestones == (milestone,)
    assert game.view().awaited_users(game.view().decision(GoOn)) == [GM]


def test_time_gone_by():
    assert [time_gone(scale, 5, 6) for scale in Scale] == ["30–50 s", "5 min", "5 h", "1 day 6 h"]


def test_twenty_participants_at_most():
    game = EncounterGame(cast("Kess"))
    with pytest.raises(Refusal, match="at most 20"):
        game.do(GM, AddSeats(None, (persona("Guard"),) * 20))
