"""Whatever is typed, every parser gives a result or a refusal, and soon. SETPIECE_EXAMPLES asks for a longer search."""

import os
import re
import signal
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.form import Typed
from engine.dice import odds
from engine.kinds import KINDS
from engine.records import dump, load
from engine.refusal import Refusal
from engine.service.fields import read
from engine.text import LIST_LIMIT
from tests.support.databases import stored_scene
from tests.support.parsers import MARKS, NUMBERS, ODD, PARSERS
from tests.support.random_play import RandomPlay

EXAMPLES = int(os.environ.get("SETPIECE_EXAMPLES", 25))
CPU_SECONDS = 1  # a parser holds up every table, and a sound one needs a small part of this

LOOKALIKES = str.maketrans({"i": "ı", "I": "İ", "s": "ſ", "k": "K", "1": "١", "2": "²", "7": "７"})


every_parser = pytest.mark.parametrize("parser", PARSERS.values(), ids=PARSERS)


@contextmanager
def promptly():
    """It counts this process's own CPU time, which a busy machine doesn't stretch, and interrupts a runaway."""

    def too_slow(*_):
        raise AssertionError("it takes too long")

    before = signal.signal(signal.SIGVTALRM, too_slow)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def check(parse, typed):
    with promptly():
        try:
            result = parse(typed)
        except Refusal as refusal:
            assert str(refusal)
            return
    if is_dataclass(result):
        assert load(type(result), dump(result)) == result, "it can't be stored"


def pieces(words):
    word = st.sampled_from(words)
    disguised = word.map(lambda each: each.translate(LOOKALIKES)) | word.map(str.upper)
    return st.one_of(word, word.map("{} ".format), disguised, *map(st.sampled_from, (MARKS, NUMBERS, ODD)), st.text())


@st.composite
def texts(draw, parser):
    """Good input with parts replaced, or a jumble. Either may hold a stretch repeated up to the limit."""
    piece = pieces(parser.words)
    parts = re.findall(r"\w+|\W", draw(st.sampled_from(["", *parser.samples])))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(parts)))
        stretch = "".join(draw(st.lists(piece, min_size=1, max_size=4)))
        room = draw(st.sampled_from([0, 0, 0, 100, min(parser.limit, LIST_LIMIT), parser.limit])) - len("".join(parts))
        parts[at : at + draw(st.integers(0, 2))] = [stretch * max(1, room // max(1, len(stretch)))]
    return "".join(parts)[: parser.limit]


@every_parser
def test_the_samples_are_good_input(parser):
    for sample in parser.samples:
        parser.parse(sample)


@every_parser
@settings(max_examples=EXAMPLES)
@given(st.data())
def test_any_text(parser, data):
    check(parser.parse, data.draw(texts(parser)))


HARD = {
    "a number that grows in a skill": ("card sheet", "Leap, red, " + "⑳" * 3000 + " links"),
    "a number that grows in a link": ("encounter map", "A -" + "⑳" * 3000 + "- B"),
    "a word that splits many ways": ("encounter map", "hex" * 40),
    "a tilt of marks": ("d10 sheet", "Tilt: " + "!" * 3990),
}


@pytest.mark.parametrize("case", HARD)
def test_text_that_a_short_search_would_miss(case):
    parser, typed = HARD[case]
    check(PARSERS[parser].parse, typed)


MOVES = sorted({move for rules in KINDS.values() for move in rules.moves.values() if fields(move)}, key=repr)


@settings(max_examples=EXAMPLES * 4)
@given(st.sampled_from(MOVES), st.data())
def test_any_answers_to_a_form(move, data):
    answer = st.lists(pieces(NUMBERS), min_size=1, max_size=2).map("".join)
    check(partial(read, move), data.draw(st.fixed_dictionaries({each.name: answer for each in fields(move)})))


class OddPlay(RandomPlay):
    def _answer(self, field):
        usual = super()._answer(field)
        if not isinstance(field, Typed) or self.rng.random() < 0.3:
            return usual
        odd = "".join(self.rng.choices([usual, "next to ", *MARKS, *NUMBERS, *ODD], k=self.rng.randint(1, 3)))
        return (odd * self.rng.choice([1, 1, field.limit]))[: field.limit]


@pytest.mark.parametrize("seed", range(max(1, EXAMPLES // 100)))
@pytest.mark.parametrize("kind", KINDS)
def test_odd_answers_to_the_forms_of_a_live_scene(tx, kind, seed):
    """Some fields are read only by the rule that takes them."""
    game = OddPlay(tx, kind, seed)
    while len(game.made) < 40 and not game.scene.view().finished:
        game.step(meddle=game.rng.random() < 0.7)
    assert stored_scene(tx, game.scene.id) == game.scene


COUNTS = st.integers(-2, 12) | st.integers()


@settings(max_examples=EXAMPLES)
@given(COUNTS, st.sampled_from([None, 6, 10]), st.none() | COUNTS, st.none() | COUNTS, st.booleans())
def test_any_pools_for_odds(pool, sides, difficulty, against, rote):
    with suppress(Refusal):
        chances = odds.work_out(odds.Question(pool, sides, difficulty, against, rote=rote)).own.chances
        assert sum(chances) == pytest.approx(1)
