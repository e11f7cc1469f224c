"""The shared random play must fail when a leak or a lost turn is planted in the rules."""

from dataclasses import replace

import pytest

from engine.armournaut import exchange
from engine.armournaut.pursuit import rules as pursuit_rules
from engine.c22.encounter import deck, tokens
from engine.c22.encounter.scales import Scale
from engine.c22.encounter.state import Encounter
from engine.cofd.chase.state import Chase
from engine.scene import seating, skipping
from engine.scene.names import Name
from engine.scene.rules import Rules, Snapshot
from engine.service.encounters import EncounterOptions, start_encounter
from engine.store import history
from tests.support.checked_play import CheckedPlay
from tests.support.databases import plain_transaction
from tests.support.invariants import Broken, Invariants
from tests.support.random_play import PLAYERS, STARTS
from tests.support.secrecy import Leak

GAMES = 200  # each fault is found long before this


@pytest.fixture
def play(database_path, monkeypatch):
    def until_it_fails(kind):
        if kind in tuple(Scale):
            options = EncounterOptions(PLAYERS[0], kind, npcs="Guard")
            monkeypatch.setitem(STARTS, kind := "encounter", lambda _: (start_encounter, options))
        for seed in range(GAMES):
            with plain_transaction(database_path) as tx:
                CheckedPlay(tx, kind, seed).play_out()

    return until_it_fails


def publish(monkeypatch, part):
    """Have every step tell, as an event, that part of each secret."""
    outcome = Rules._outcome

    def leaking(rules, before, state, move, play, task):
        play.tell(seating.Seated(tuple(Name(repr(part(each))) for each in play.secrets.values())))
        return outcome(rules, before, state, move, play, task)

    monkeypatch.setattr(Rules, "_outcome", leaking)


@pytest.mark.parametrize(
    ("kind", "part"),
    [
        (Scale.COMBAT, "cards"),
        ("pursuit", "dice"),
        ("battle", "dice"),
        ("pursuit", "claim"),
        ("pursuit", "calls"),
        ("battle", "sealed"),
        ("pursuit", "call_at"),
        ("battle", "call_at"),
    ],
)
def test_a_secret_that_is_published_as_an_event_is_found(monkeypatch, play, kind, part):
    publish(monkeypatch, lambda secret: getattr(secret, part, None))
    with pytest.raises(Leak, match="the events"):
        play(kind)


def test_dice_that_are_shown_though_both_accepted_are_found(monkeypatch, play):
    verdict = exchange.verdict

    def leaking(open_exchange, play):
        result = verdict(open_exchange, play)
        dice = tuple(each.dice for each in play.secrets.values())
        return replace(result, dice=dice) if isinstance(result, exchange.Verdict) else result

    monkeypatch.setattr(exchange, "verdict", leaking)
    with pytest.raises(Leak, match=r"Answer\(call=False\)"):
        play("pursuit")


@pytest.mark.parametrize("kind", ["pursuit", Scale.COMBAT])
def test_a_view_that_holds_anothers_secret_is_found(monkeypatch, play, kind):
    monkeypatch.setattr(Invariants, "check_secrets", lambda *_: None)  # which would find it first
    monkeypatch.setattr(Snapshot, "seen_from", lambda snapshot, _, public: replace(public, secrets=snapshot.secrets))
    with pytest.raises(Leak, match="their secret card"):
        play(kind)


def test_a_log_that_holds_anothers_dice_is_found(monkeypatch, play):
    rolls_in = history.rolls_in
    monkeypatch.setattr(history, "rolls_in", lambda tx, scene_id, _: rolls_in(tx, scene_id, 10**18))
    with pytest.raises(Leak, match="log"):
        play("pursuit")


def skip_everyone(decisions, _, play):
    seats = tuple(seat for each in skipping.awaited(decisions, play.table).values() for seat in each)
    play.tell(seating.Skipped(tuple(map(play.table.name, seats))))
    return seats or SKIP(decisions, _, play)


def shared_out_among_those_present(state, table):
    return max(min(state.rules.main, len(state.able(table))) - state.turn.main_used, 0) if state.turn else 0


SKIP, SET_OUT = skipping.skip, tokens.set_out


@pytest.mark.parametrize(
    ("kind", "fault", "finding"),
    [
        (Scale.COMBAT, (deck, "deal_again", lambda *_: None), "a secret that another has seen"),
        (Scale.STANDARD, (seating.Departed, "is_back_as", lambda *_: False), "acts twice"),
        ("battle", (seating.Departed, "is_back_as", lambda *_: False), "acts twice"),
        ("chase", (seating.Departed, "is_back_as", lambda *_: False), "acts twice"),
        ("battle", (skipping, "skip", skip_everyone), "skips"),
        (Scale.TRAVEL, (Encounter, "main_left", shared_out_among_those_present), "their turn"),
        (
            Scale.TRAVEL,
            (tokens, "set_out", lambda state, table: SET_OUT(replace(state, crew_spot=None), table)),
            "crew",
        ),
        ("chase", (Chase, "under_way", False), "changed a result"),
        (
            "pursuit",
            (pursuit_rules, "_to_the_back", lambda team, seats: team[1:] + team[:1] if seats else team),
            "round",
        ),
    ],
)
def test_a_fault_in_changing_the_cast_is_found(monkeypatch, play, kind, fault, finding):
    monkeypatch.setattr(*fault)
    with pytest.raises(Broken, match=finding):
        play(kind)
