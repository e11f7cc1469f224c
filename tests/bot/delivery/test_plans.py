"""What to post, edit and close, with no Discord."""

from dataclasses import replace
from random import Random

import pytest

from bot.cards.card import Card, Picture, Text
from bot.delivery.board_plan import Occasion, adopt_board, board_failure, plan_board
from bot.delivery.failures import Failure
from bot.delivery.posted import Message, Posted
from bot.delivery.secret_plan import closing_card, plan_secrets
from engine.armournaut.contest import Roll
from engine.armournaut.exchange import Answer, Claim
from engine.service import campaigns, moves, points, scenes
from engine.service.contests import PursuitOptions, start_pursuit
from tests.support.random_play import GM, PLAYERS, caller

KESS = PLAYERS[0]


def play(tx, person, move):
    return moves.play_here(tx, caller(person), move, Random(0))


def sent(scene, posted, message_id=1):
    change = plan_board(scene, posted, Occasion())
    return change.applied(posted, Message.showing(message_id, change.card))


@pytest.fixture
def started(tx):
    campaigns.summary(tx, caller(KESS))
    return start_pursuit(tx, caller(GM), PursuitOptions(KESS), Random(0))


@pytest.fixture
def settled(tx, started):
    """A scene in which both must be told of a round's result, and what was posted before that."""
    posted = sent(play(tx, KESS, Roll()), sent(started, Posted()))
    for person, move in ((KESS, Claim(1)), (GM, Claim(2)), (KESS, Answer(False))):
        play(tx, person, move)
    return play(tx, GM, Answer(False)), posted


def test_the_first_board_is_posted_and_mentions_whoever_is_awaited(started):
    change = plan_board(started, Posted(), Occasion())
    assert (change.is_new, change.mention, change.leaves) == (True, {KESS.id}, None)


def test_a_board_that_would_look_the_same_is_not_sent(started):
    posted = sent(started, Posted())
    change = plan_board(started, posted, Occasion())
    assert not change.is_new and posted.board.message.shows(change.card)


def test_the_board_moves_down_for_those_who_arent_watching(settled):
    change = plan_board(*settled, Occasion(watching=frozenset({GM.id})))
    assert (change.is_new, change.mention, change.leaves.message_id) == (True, {KESS.id}, 1)
    assert not plan_board(*settled, Occasion(watching=frozenset({GM.id, KESS.id}))).is_new


@pytest.mark.parametrize(("failure", "owed"), [(Failure.BLOCKED, None), (Failure.PASSING, Failure.PASSING)])
def test_a_board_that_cant_move_is_edited_and_those_awaited_are_still_to_be_told(settled, failure, owed):
    scene, posted = settled
    change = plan_board(scene, posted, Occasion(post_failure=failure))
    assert not change.is_new and change.board.told == posted.board.told
    assert board_failure(scene, posted, Occasion(post_failure=failure)) is owed
    assert plan_board(scene, posted, Occasion(edit_failure=failure, post_failure=failure)) is None


def test_a_board_that_cant_be_edited_is_posted_for_a_move_and_not_for_a_number(tx, started):
    posted, archived = sent(started, Posted()), Occasion(edit_failure=Failure.BLOCKED)
    points.award(tx, caller(GM), None, 1, "Daring")
    assert plan_board(scenes.fetch(tx, started.id), posted, archived) is None
    assert plan_board(play(tx, KESS, Roll()), posted, archived).is_new


def test_a_newer_copy_that_is_clicked_becomes_the_board(started):
    posted = sent(started, Posted(), 5)
    assert adopt_board(started, posted, 4) == posted
    adopted = adopt_board(started, posted, 6)
    assert (adopted.board.message, [each.message_id for each in adopted.leftovers]) == (Message(6), [5])


def test_a_secret_card_is_kept_while_its_exchange_is_open_and_replaced_only_to_tell_its_user(tx, started):
    rolled = play(tx, KESS, Roll())
    due = plan_secrets(rolled, Posted()).secret_cards
    assert [(each.user_id, each.message, each.failed) for each in due] == [(KESS.id, None, False), (GM.id, None, False)]
    posted = Posted(secret_cards=tuple(replace(each, channel_id=9, message=Message(n)) for n, each in enumerate(due)))
    assert plan_secrets(rolled, posted) == posted
    posted = plan_secrets(play(tx, KESS, Claim(1)), posted)
    assert [each.message for each in posted.secret_cards] == [Message(0), Message(1)]
    scene = play(tx, GM, Claim(2))
    after = plan_secrets(scene, posted, {GM.id: 0})
    assert {each.user_id: each.message for each in after.secret_cards} == {GM.id: Message(1), KESS.id: None}
    assert not closing_card(scene, *after.leftovers).has_controls


def test_an_edit_uploads_only_a_picture_that_has_changed():
    def card(text, drawing):
        return Card((Text(text), Picture(drawing, "A map")))

    message = Message.showing(1, card("Turn 1", "a drawing"), 7)
    assert message.edit_to(card("Turn 2", "a drawing")).picture.attachment_id == 7
    assert message.edit_to(card("Turn 1", "another")).picture.attachment_id is None
    assert message.in_doubt().edit_to(card("Turn 2", "a drawing")).picture.attachment_id is None


@pytest.mark.parametrize(("posted", "now", "edit"), [("Go", None, ""), ("Go", "Again", "Again"), (None, "Go", None)])
def test_an_edit_keeps_the_form_of_its_message(posted, now, edit):
    message = Message.showing(1, Card((Text("Dice"),), alert=posted)).in_doubt()
    assert message.edit_to(Card((Text("Played"),), alert=now)).alert == edit
