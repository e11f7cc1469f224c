"""Whatever is typed, every parser gives a result or a refusal, and soon. SETPIECE_EXAMPLES asks for a longer search."""

import os
import re
import signal
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.form import Typed
from engine import text
from engine.armournaut import skills as d6_skills
from engine.armournaut.battle import map_text
from engine.armournaut.sheet import ARMOURNAUT
from engine.c22 import card_text, numbers, skill_text
from engine.c22.encounter import goals, maps, ready_maps
from engine.c22.game import C22_GAME
from engine.c22.sheet import Health
from engine.cofd import afflictions, traits
from engine.cofd.game import CHRONICLES
from engine.dice import loose_roll, odds
from engine.kinds import GAMES, KINDS
from engine.records import dump, load
from engine.refusal import Refusal
from engine.scene.seating import free_name
from engine.service import contests, scenes
from engine.service.access import Person
from engine.service.fields import read
from engine.sheets.npc_list import parse_npcs
from engine.store.database import Database
from engine.text import LIST_LIMIT
from tests.support.random_play import RandomPlay

EXAMPLES = int(os.environ.get("SETPIECE_EXAMPLES", 25))
OPTION_LIMIT = 6000  # Discord's, for an option of a command
CPU_SECONDS = 1  # a parser holds up every table, and a sound one needs a small part of this

MARKS = [*" \n\t,;:.()[]|/+-=*_`'#&", " - ", ", ", ": ", "\r\n", "```", "1. "]
NUMBERS = ["0", "1", "2", "7", "-1", "+2", "1.5", "1e9", "999999999", str(2**63), "9" * 400]
# Digits that int() can't read, letters that match others whatever the case, and characters that grow or vanish.
ODD = [*"²①٣７½⑳ſKİıßǆﷺ㎡…−–—×•·\u00a0\u200b\u200d\u202e\u2028\u0301\ufe0f\0\x1c\ud800😀"]
LOOKALIKES = str.maketrans({"i": "ı", "I": "İ", "s": "ſ", "k": "K", "1": "١", "2": "²", "7": "７"})


@dataclass
class Parser:
    parse: Callable[[str], object]
    samples: tuple[str, ...]  # good input, whose words are its vocabulary
    limit: int = OPTION_LIMIT

    @property
    def words(self):
        return sorted({word for sample in self.samples for word in re.findall(r"\w+|\S", sample)})


def sheet(game, typed):
    return game.parse(typed, game.sheet_type(), whole=False)


def npcs(text):
    for game in GAMES.values():
        for each in parse_npcs(text, game):
            if each.stats is not None:
                with suppress(Refusal):
                    game.quick(each.stats)


def roll(typed):
    wanted = loose_roll.read_pool(typed, loose_roll.Wanted())
    if wanted.sides != 10:
        with suppress(Refusal):
            loose_roll.roll_d6(wanted, ARMOURNAUT.sheet_type(), Random(0))
    if wanted.sides != 6:
        loose_roll.roll_d10(wanted, CHRONICLES.sheet_type(), Random(0))


def name(typed):
    known = ["Vex", "Old Guard 2"]
    assert len(Person(1, typed).name) <= text.NAME_LIMIT
    text.completions(typed, known, 25)
    text.unknown(text.tidy(typed), "a name", known, "")
    assert len(free_name(text.clean(typed, "A name"), known)) <= text.NAME_LIMIT


def each_of(*parsers):
    def parse(typed):
        for parser in parsers:
            with suppress(Refusal):
                parser(typed)

    return parse


D6 = ("Skills: Piloting 8 dice, Small Arms: 6d6 and 7 Deception\nEvery other skill=5",)
D10 = (
    "## Attributes\nDex 3, Wits ●●○○○ • Drive ••• (cars) · Animal Ken 2\nWillpower 3/5, Lethal +1, Beats 7, Speed 12",
    "**Tilts:** Blinded, Leg Wrack (-2); Condition: Shaken, Health 7, Bashing 2\nConditions: none",
)
SKILLS = ("Rifle: black, bonus +2, long-range, weapon, costs 2 actions", "Leap, red, two-handed, moves 8 m, 2 links")
C22 = (
    "Deck: starter\nAdd 7H, king of spades x2; remove 7H\n+ all 9s\nHealth 7/10, Movement 4 hexes | Reactions 2",
    "Resist fire, cold\nSkill: Juggle, red +1\nKnives, under Juggle, +1",
    *SKILLS,
)
BATTLE = (
    "| Name | Type |\nGate, Killbox, held by players\nRidge\tHigh Ground\tkey: yes\nKeep (enemy) Melee, behind Gate",
    "- Gate, Killbox\n- Pit, Killbox, n/a\n- Yard, the players\n- Keep, ★, enemy held, behind 1 and 2",
)
LAYOUTS = ("hex grid size 12 x 10 hexes\nblocked: C3 and F2-F6, a1 to b2", "A journey of 5 legs", "A - B -2- C; A → D")

PARSERS = {
    "d6 sheet": Parser(partial(sheet, ARMOURNAUT), D6),
    "d10 sheet": Parser(partial(sheet, CHRONICLES), D10),
    "card sheet": Parser(partial(sheet, C22_GAME), C22),
    "npcs": Parser(npcs, ("Vex, Guard x3, 2× Ace: 8; Scout (Stealth 9, Dex 3)", "Car: 6 dice / speed 40, Rat (7H 8S)")),
    "battle map": Parser(partial(map_text.parse_map, "Map"), BATTLE, LIST_LIMIT),
    "enemy": Parser(lambda typed: map_text.parse_map(typed, BATTLE[1], typed), ("The Empire",), text.NAME_LIMIT),
    "victories": Parser(contests._victories, ("all four", "key segment")),
    "encounter map": Parser(each_of(maps.is_typed_map, partial(maps.parse_map, "Map")), LAYOUTS),
    "place": Parser(each_of(ready_maps.CARGO_BAY.layout.find, ready_maps.STARSHIP.layout.find), ("B 2", "zone 3")),
    "cards": Parser(card_text.parse_cards, ("7H 10♥, seven of hearts and red joker, all sixes, KS x2",), LIST_LIMIT),
    "skill": Parser(lambda typed: skill_text.learn(C22_GAME.sheet_type(), typed)[0], SKILLS, 150),
    "skill name": Parser(
        each_of(d6_skills.SKILLS.__getitem__, traits.SKILLS.__getitem__), ("Small Arms", "animal-ken")
    ),
    "tilt": Parser(afflictions.read_tilt, ("Leg Wrack (-2 dice)", "Dizzy"), text.DESCRIPTION_LIMIT),
    "roll": Parser(roll, ("Dexterity + Drive - 1, 9-again rote wp", "4d6 + 2 dice", "chance die", "Stealth")),
    "number": Parser(
        each_of(
            goals.target_number, goals._board, numbers.metres, partial(numbers.changed_health, health=Health(3, 9))
        ),
        ("7 out of 10", "-3", "4 hexes", "8 metres", "none"),
    ),
    "name": Parser(name, ("Old Guard", "Vex")),
}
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
async def test_odd_answers_to_the_forms_of_a_live_scene(database_path, kind, seed):
    """Some fields are read only by the rule that takes them."""

    def play(conn):
        game = OddPlay(conn, kind, seed)
        while len(game.made) < 40 and not game.scene.view().finished:
            game.step(meddle=game.rng.random() < 0.7)
        return game.scene

    with closing(Database(f"sqlite:///{database_path}")) as database:
        scene = await database.run(play)
        assert await database.run(scenes.fetch, scene.id) == scene


COUNTS = st.integers(-2, 12) | st.integers()


@settings(max_examples=EXAMPLES)
@given(COUNTS, st.sampled_from([None, 6, 10]), st.none() | COUNTS, st.none() | COUNTS, st.booleans())
def test_any_pools_for_odds(pool, sides, difficulty, against, rote):
    with suppress(Refusal):
        chances = odds.work_out(odds.Question(pool, sides, difficulty, against, rote=rote)).own.chances
        assert sum(chances) == pytest.approx(1)
