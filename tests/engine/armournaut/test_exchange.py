import pytest

from engine.armournaut.contest import Award, Phase, Replay, Roll, SetPool
from engine.armournaut.exchange import NEVER, Answer, Claim, Hand, SealAnswer, Verdict
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Answering
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Leave, Remove, Skip, TakeOver
from engine.scene.names import Name
from engine.scene.secrets import SecretId
from engine.scene.table import Actor, Persona
from tests.support.game import BRAM, GM, KESS, LEFT, RIGHT, STRANGER, PursuitGame, npc, pc

ACCEPT, LIAR = Answer(False), Answer(True)


def test_each_roller_sees_only_their_own_dice():
    game = PursuitGame([pc(KESS), pc(BRAM)]).roll(4, 1)
    assert game.view(KESS).secrets == {SecretId(game.seat("Kess")): Hand((6, 6, 1, 1, 1, 1))}
    assert game.view(GM).secrets == {SecretId(game.seat("Vex")): Hand((4, 1, 1, 1, 1, 1))}
    assert game.view(BRAM).secrets == game.view().secrets == {}


@pytest.mark.parametrize("count", [-1, 13])
def test_a_claim_runs_from_zero_to_twice_the_pool(count):
    game = PursuitGame().roll()
    with pytest.raises(Refusal, match="from 0 to 12"):
        game.do(KESS, Claim(count))
    game.claim(0, 12)
    assert game.exchange.claims == (0, 12)


def test_a_claim_is_sealed_and_final():
    game = PursuitGame().roll()
    game.do(KESS, Claim(3))
    assert game.exchange.claims is None
    with pytest.raises(Refusal, match="already done"):
        game.do(KESS, Claim(4))


@pytest.mark.parametrize(("claims", "winner"), [((5, 3), LEFT), ((3, 5), RIGHT), ((4, 4), None)])
def test_when_both_accept_the_higher_claim_wins_and_the_dice_are_gone(claims, winner):
    game = PursuitGame().roll(0, 0)
    game.accept(*claims)
    assert (game.last(Verdict).winner, game.last(Verdict).dice) == (winner, None)
    assert game.snapshot.secrets == {}


@pytest.mark.parametrize(("claim", "winner"), [(6, LEFT), (5, RIGHT), (4, LEFT)], ids=["high", "true", "low"])
def test_a_call_is_right_if_the_claim_differs_either_way_even_when_the_caller_lied(claim, winner):
    game = PursuitGame().roll(0, 5)
    game.claim(3, claim)
    game.do(KESS, LIAR)
    verdict = game.last(Verdict)
    assert (verdict.caller, verdict.winner) == (LEFT, winner)
    assert verdict.dice == ((1, 1, 1, 1, 1, 1), (6, 6, 4, 1, 1, 1))


def test_a_call_without_first_say_waits_and_counts_if_the_other_accepts():
    game = PursuitGame().roll(3, 5)
    game.claim(3, 5)
    game.do(GM, LIAR)
    assert game.awaited == ["Kess"]
    game.do(KESS, ACCEPT)
    assert (game.last(Verdict).caller, game.last(Verdict).winner) == (RIGHT, LEFT)


@pytest.mark.parametrize(("claims", "first"), [((3, 5), LEFT), ((5, 3), RIGHT), ((4, 4), RIGHT)])
def test_when_both_call_only_the_lower_claim_or_the_pursuer_counts(claims, first):
    game = PursuitGame().roll()
    game.claim(*claims)
    game.do(game.roller(first.other), LIAR)
    game.do(game.roller(first), LIAR)
    assert game.last(Verdict).caller is first


def test_with_one_answer_only_first_say_is_asked():
    game = PursuitGame(answering=Answering.FIRST_SAY).roll()
    game.claim(3, 5)
    with pytest.raises(Refusal, match="Only Kess can answer"):
        game.do(GM, LIAR)
    game.do(KESS, ACCEPT)
    assert game.state.score == (0, 1)


def test_only_the_rollers_take_part():
    game = PursuitGame([pc(KESS), pc(BRAM)]).roll()
    with pytest.raises(Refusal, match="Only Kess or Vex"):
        game.do(BRAM, Claim(1))
    with pytest.raises(Refusal, match="aren't in this scene"):
        game.do(STRANGER, Claim(1))


def test_both_claims_share_a_step_that_is_stale_next_round():
    game = PursuitGame().roll()
    step = game.view().decision(Claim).id
    game.do(KESS, Claim(2), step)
    game.do(GM, Claim(1), step)
    game.do(KESS, ACCEPT)
    game.do(GM, ACCEPT)
    with pytest.raises(Refusal, match="moment has passed"):
        game.roll().do(KESS, Claim(2), step)


@pytest.mark.parametrize("pool", [1, 2, 6, 30])
def test_the_near_claims_hold_the_true_count_and_their_number_never_shows_it(pool):
    for true in range(2 * pool + 1):
        hand = Hand(((6,) * (true // 2) + (4,) * (true % 2) + (1,) * pool)[:pool])
        assert {true - 1, true, true + 1} & set(hand.legal_claims) <= set(hand.near_claims) <= set(hand.legal_claims)
        assert len(hand.near_claims) == min(5, 2 * pool + 1)


def test_one_user_cannot_sit_on_both_sides():
    game = PursuitGame()
    for side, persona in ((RIGHT, pc(KESS)), (LEFT, npc("Mole")), (LEFT, Persona(Name("Morgan"), GM))):
        with pytest.raises(Refusal, match="both sides"):
            game.do(GM, AddSeats(side, (persona,)))


def test_a_gm_on_the_other_side_cannot_take_over_the_npcs():
    game = PursuitGame().roll()
    with pytest.raises(Refusal, match="both sides"):
        game.rules.apply(game.snapshot, game.table, Actor(KESS, is_gm=True), TakeOver(), game.dice)


def test_taking_over_the_npcs_voids_their_dice():
    game = PursuitGame().roll()
    outcome = game.rules.apply(game.snapshot, game.table, Actor(BRAM, is_gm=True), TakeOver(), game.dice)
    assert outcome.table.cast[game.seat("Vex")].user_id == BRAM
    assert (outcome.snapshot.state.is_void(None), outcome.snapshot.secrets) == (True, {})


def test_a_pool_changes_until_it_is_thrown():
    game = PursuitGame()
    game.do(KESS, SetPool(game.seat("Kess"), Skill.PILOTING, 9))
    game.do(GM, SetPool(game.seat("Kess"), Skill.PILOTING, 8))
    with pytest.raises(Refusal, match="Only Vex's player or a GM"):
        game.do(KESS, SetPool(game.seat("Vex"), Skill.PILOTING, 1))
    with pytest.raises(Refusal, match="from 1 to 30"):
        game.do(KESS, SetPool(game.seat("Kess"), Skill.PILOTING, 31))
    game.do(KESS, Roll())
    assert game.pools == ((Skill.PILOTING, 8), (Skill.PILOTING, 6))
    with pytest.raises(Refusal, match="already thrown"):
        game.do(KESS, SetPool(game.seat("Kess"), Skill.PILOTING, 9))


@pytest.mark.parametrize(
    ("ruling", "score", "period"), [(Award(RIGHT), (0, 1), 2), (Award(), (0, 0), 2), (Replay(), (0, 0), 1)]
)
def test_a_skip_voids_the_exchange_unshown_and_the_gm_awards_it(ruling, score, period):
    game = PursuitGame().roll()
    game.do(GM, Claim(3))
    game.do(GM, Skip())
    assert game.snapshot.secrets == {}
    game.do(GM, ruling)
    assert (game.state.score, game.state.period, game.state.phase) == (score, period, Phase.READY)
    assert not any(isinstance(event, Verdict) for event in game.events)


def test_a_roller_who_leaves_voids_the_exchange_but_a_teammate_does_not():
    game = PursuitGame([pc(KESS), pc(BRAM)]).roll()
    game.do(GM, Remove(game.seat("Bram")))
    assert game.state.phase is Phase.EXCHANGE
    game.do(KESS, Leave())
    assert game.view().decisions[0].task == "fill the empty side"
    game.do(GM, AddSeats(LEFT, (pc(BRAM),)))
    game.do(GM, Replay())
    assert game.awaited == ["Bram"]


@pytest.mark.parametrize(("call_at", "caller"), [(5, LEFT), (6, None), (0, LEFT), (NEVER, None)])
def test_a_sealed_answer_is_given_as_the_claims_are_shown(call_at, caller):
    game = PursuitGame().roll()
    game.do(KESS, SealAnswer(call_at))
    game.do(GM, SealAnswer(NEVER))
    game.claim(3, 5)
    assert game.last(Verdict).caller is caller


def test_a_sealed_answer_changes_nothing_public_and_can_be_changed_until_the_claims_are_shown():
    game = PursuitGame().roll()
    game.do(KESS, Claim(3))
    before = (game.state, len(game.events))
    game.do(KESS, SealAnswer(0))
    game.do(KESS, SealAnswer(None))
    assert (game.state, len(game.events)) == before
    with pytest.raises(Refusal, match="from 0 to 61"):
        game.do(KESS, SealAnswer(-1))
    game.do(GM, Claim(5))
    assert game.awaited == ["Kess", "Vex"]
    with pytest.raises(Refusal, match="can't be done"):
        game.do(KESS, SealAnswer(0))


@pytest.mark.parametrize(("answering", "caller"), [(Answering.BOTH, RIGHT), (Answering.FIRST_SAY, None)])
def test_a_sealed_call_without_first_say_counts_only_as_a_clicked_one_would(answering, caller):
    game = PursuitGame(answering=answering).roll()
    game.do(GM, SealAnswer(0))
    game.claim(3, 5)
    assert game.awaited == ["Kess"]
    game.do(KESS, ACCEPT)
    assert game.last(Verdict).caller is caller
