from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.c22.card_text import cards_text
from engine.c22.encounter.events import Checked, Shuffled
from engine.c22.encounter.moves import Check, EditSheet, React, SpendFace
from engine.c22.encounter.scales import Dealing, Scale
from engine.refusal import Refusal
from engine.scene.moves import End
from tests.support.encounter import EncounterGame
from tests.support.game import GM


def test_face_cards_are_kept_until_spent():
    game = EncounterGame({"Kess": "Add KS QH"}, then="KS QH 4H")
    game.act("Kess", Check("Athletics"))
    assert (game.last(Checked).total, cards_text(game.sheet("Kess").faces)) == (5, "Q♥ K♠")
    game.act("Kess", SpendFace("1 K♠", "The rope holds"))
    assert (cards_text(game.sheet("Kess").faces), cards_text(game.sheet("Kess").discards)) == ("Q♥", "4♥ 8♠ K♠")
    with pytest.raises(Refusal, match="isn't keeping"):
        game.act("Kess", SpendFace("1 K♠", "Again"))


def test_a_joker_shuffles_when_it_is_discarded_and_not_while_it_is_held():
    game = EncounterGame({"Kess": ""}, Scale.COMBAT, then="2H RJ")
    game.act("Kess", Check("Stealth"))
    assert len(game.sheet("Kess").discards) == 2
    game.act("Kess", Check("Stealth"))
    assert game.sheet("Kess").discards == ()


@pytest.mark.parametrize("seed", range(5))
def test_a_deck_that_runs_out_deals_no_duplicate(seed):
    game = EncounterGame({"Kess": "Deck: 8S 2H 3H"}, Scale.COMBAT, seed=seed)
    for _ in range(10):
        assert len(set(game.hand("Kess"))) == 2
        game.end_turns()
    assert game.last(Shuffled)


def test_with_the_whole_deck_in_hand_there_is_no_fresh_card():
    game = EncounterGame({"Kess": "", "Vex": "Deck: 6S 2H"}, Scale.COMBAT, dealing=Dealing.ROUND)
    with pytest.raises(Refusal, match="no card to draw"):
        game.act("Vex", React("Avoidance"))


def test_a_card_edited_out_while_it_is_held_is_played_once_and_gone():
    game = EncounterGame({"Kess": ""}, Scale.COMBAT, then="2H 4H")
    game.act("Kess", EditSheet(1, "Remove 2H 8S"))
    game.act("Kess", Check("Athletics"))
    assert (game.last(Checked).total, game.sheet("Kess").discards, len(game.sheet("Kess").deck)) == (3, (), 20)


MOVES = [Check("Stealth"), Check("Stealth", place=1), Check("Rifle"), React("Avoidance"), "end", "end", "spend"]


@settings(max_examples=50)
@given(
    st.lists(st.sampled_from(["2H", "2H", "9C", "AD", "KS", "QH", "RJ", "BJ"]), max_size=6),
    st.sampled_from([Scale.COMBAT, Scale.COMBAT, Scale.STANDARD]),
    st.sampled_from(list(Dealing)),
    st.lists(st.sampled_from(MOVES), min_size=10, max_size=30),
    st.integers(0, 99),
)
def test_no_card_is_ever_lost_or_doubled(extra, scale, dealing, moves, seed):
    text = f"Deck: 3S 4D {' '.join(extra)}\nRifle, black, 2 actions"
    game = EncounterGame({"Kess": text, "Vex": ""}, scale, "", seed=seed, dealing=dealing)
    deck = Counter(game.sheet("Kess").deck)
    for move in moves:
        with suppress(Refusal):
            if move == "end":
                game.end_turns()
            elif move != "spend":
                game.act("Kess", move)
            elif game.sheet("Kess").faces:
                game.act("Kess", SpendFace(f"1 {game.sheet('Kess').faces[0]}", "Luck"))
        sheet = game.sheet("Kess")
        assert Counter(sheet.discards + sheet.faces + game.hand("Kess")) <= deck == Counter(sheet.deck)
    game.do(GM, End())
    assert Counter(game.sheet("Kess").unseen + game.sheet("Kess").discards + game.sheet("Kess").faces) == deck


def test_nothing_public_depends_on_the_hand():
    one, other = (EncounterGame({"Kess": "", "Vex": ""}, Scale.COMBAT, then=hand) for hand in ("2H 4H", "RJ 8C"))
    assert one.hand("Kess") != other.hand("Kess")
    assert (one.view(), one.view(GM), one.events) == (other.view(), other.view(GM), other.events)
