from itertools import product

import pytest

from bot.cards import components
from bot.cards.dice.odds import odds_card
from engine.armournaut.dice import successes
from engine.cofd.odds import chance
from engine.dice.odds import NEVER, Question, work_out
from tests.support.messages import check_limits


@pytest.mark.parametrize(
    ("pool", "published"),
    [(3, (65.70, 26.01, 6.73, 1.30, 0.21)), (10, (97.17, 86.27, 66.27, 42.93, 23.39))],
)
def test_d10_odds_match_the_published_table(pool, published):
    spread = work_out(Question(pool, 10)).own
    assert [100 * spread.at_least(count) for count in range(1, 6)] == pytest.approx(published, abs=0.01)


@pytest.mark.parametrize(("again", "rote"), [*product((10, 9, 8), (False, True))])
def test_again_and_rote_agree_with_the_whole_pool_and_the_published_mean(again, rote):
    spread = work_out(Question(7, again=again, rote=rote)).own
    assert spread.at_least(4) == pytest.approx(chance(7, 4, again, rote))
    assert spread.mean == pytest.approx((5.1 if rote else 3) * 7 / (again - 1))


def test_opposed_d6_odds_match_counting_every_throw():
    leads = [successes(faces[:3]) - successes(faces[3:]) for faces in product(range(1, 7), repeat=5)]
    odds = work_out(Question(3, against=2))
    assert odds.own.beats(odds.other) == pytest.approx(sum(lead > 0 for lead in leads) / len(leads))
    assert odds.own.ties(odds.other) == pytest.approx(leads.count(0) / len(leads))


@pytest.mark.parametrize(
    "question",
    [Question(0), Question(1, against=30), Question(30, difficulty=60), Question(50, against=0, again=8, rote=True)],
)
def test_the_extremes_fit_and_draw(question):
    shown = odds_card(work_out(question))
    check_limits(components.layout(shown).to_components())
    assert shown.picture.drawing.png().startswith(b"\x89PNG")
    assert "100.00%" not in shown.blocks[0].content


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"pool": 1, "difficulty": 2}, "16.67% to pass"),
        ({"pool": 1, "difficulty": 3}, "0.00% to pass"),
        ({"pool": 1, "against": 1}, "30.56% to win"),
        ({"pool": 5, "dice": 10}, "83.19% to succeed"),
        ({"pool": 2, "again": NEVER, "difficulty": 2}, "9.00% to pass"),
        ({"pool": 1, "dice": 10, "difficulty": 60}, "under 0.01% to pass"),
        ({"pool": 0}, "Dramatic failure: **10.00%**"),
        ({"pool": 31}, "A d6 pool must be from 1 to 30"),
        ({"pool": 5, "dice": 6, "rote": True}, "Only d10 pools"),
        ({"pool": 5, "difficulty": 2, "against": 3}, "Leave one of them out"),
    ],
)
async def test_the_command(server, options, expected):
    answer = await server.kess.slash("odds", **options)
    assert answer.message.private
    assert expected in answer.text
