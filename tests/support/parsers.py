"""Every reader of typed text, with good input for it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.cards.help.pages import topic_card, topic_choices
from engine import text
from engine.armournaut import skills as d6_skills
from engine.armournaut.battle import map_text
from engine.armournaut.sheet import ARMOURNAUT
from engine.c22 import card_text, numbers, skill_text
from engine.c22.encounter import goals, maps, ready_maps
from engine.c22.game import C22_GAME
from engine.c22.sheet import Health
from engine.cofd import afflictions, traits
from engine.cofd.chase.moves import Correct
from engine.cofd.game import CHRONICLES
from engine.cofd.published.recognition import may_be_whole, read_pasted, read_whole
from engine.cofd.vehicle_text import read_vehicle
from engine.dice import loose_roll
from engine.kinds import GAMES
from engine.refusal import Refusal
from engine.scene.seating import free_name
from engine.service import contests
from engine.service.access import Person
from engine.service.fields import read
from engine.sheets.npc_list import parse_npcs
from engine.text import LIST_LIMIT

OPTION_LIMIT = 6000  # Discord's, for an option of a command

MARKS = [*" \n\t,;:.()[]|/+-=*_`'#&", " - ", ", ", ": ", "\r\n", "```", "1. "]
NUMBERS = ["0", "1", "2", "7", "-1", "+2", "1.5", "1e9", "999999999", str(2**63), "9" * 400]
# Digits that int() can't read, letters that match others whatever the case, and characters that grow or vanish.
ODD = [*"²①٣７½⑳ſKİıßǆﷺ㎡…−–—×•·\u00a0\u200b\u200d\u202e\u2028\u0301\ufe0f\0\x1c\ud800😀"]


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


def pasted(typed):
    """Whichever way its questions are answered, it makes a sheet or is refused."""
    reading = read_whole(typed) if not may_be_whole(typed) else read_pasted(typed)
    while reading and reading.questions:
        reading = reading.answered(len(typed) % len(reading.questions[0].answers))
    return reading and reading.onto(CHRONICLES.sheet_type())


def npcs(text):
    for game in GAMES.values():
        for each in parse_npcs(text, game):
            if each.stats is not None:
                with suppress(Refusal):
                    game.quick(each.stats)


def roll(typed):
    wanted = loose_roll.read_pool(typed, loose_roll.Wanted(), ["Vans"])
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
    "## Attributes\nDex 3, Wits ●●○○○ • Drive ••• · Animal Ken 2\nWillpower 3/5, Lethal +1, Str +1, Beats 7, Speed 12",
    "**Tilts:** Blinded, Leg Wrack (-2); Condition: Shaken and Lost, Health 7, Bashing 2\nConditions: none",
    "Drive 4 (Vans) [Ice], Giant\nMerits: Parkour ●●, Allies (Docks) 2\nSpecialty: Brawl (Boxing)\n"
    "Vehicles: Bess (van, Speed 60), Bus: -4, 21, 60, 3, 24; Note: Owes Vex",
)
WHOLE = (
    "# Ada\n**Virtue:** Sly\n| Int | Wits |\n|---|---|\n| 2 | 3 |\nStr ●●○○○\tDex: 000\nStamina\n2\n"
    "[b]Drive[/b] 4 (Vans)\n"
    "Merits: Giant, Iron\nWill 2\nVehicle: Bess, Size 9, Speed 80\nHealth 5/7 <br> Specialties: Brawl - Boxing\n",
)
SKILLS = ("Rifle: black, bonus +2, long-range, weapon, costs 2 actions", "Leap, red, two-handed, moves 8 m, 2 links")
C22 = (
    "Deck: starter\nAdd 7H, king of spades x2; remove 7H\n+ all 9s\nHealth 7/10, Movement 4 hexes | Reactions 2",
    "Resist fire, cold\nSkill: Juggle, red +1\nKnives, under Juggle, +1",
    *SKILLS,
)
BATTLE = (
    "| Name | Type |\nGate, Killbox, held by players\nRidge\tHigh Ground\tkey: yes\nKeep (enemy) Melee, behind Gate",
    "- Gate, Killbox\n- Bay (North) - Depot\n- Pit, Killbox, n/a\n- Yard, the players\n"
    "- Keep, ★, enemy held, behind 1 and 3",
)
LAYOUTS = (
    "hex grid size 12 x 10 hexes\nblocked: C3 and F2-F6, a1 to b2",
    "A journey of 5 legs",
    'A - B -2- C; A → D, D - "E, F"\nD-G-H',
)

PARSERS = {
    "d6 sheet": Parser(partial(sheet, ARMOURNAUT), D6),
    "d10 sheet": Parser(partial(sheet, CHRONICLES), D10),
    "pasted sheet": Parser(pasted, WHOLE),
    "vehicle": Parser(read_vehicle, ("Bess (sports car, -2, Structure 3/9)", "Bus: -4, 21, 60, 3, 24")),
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
    "roll": Parser(roll, ("Dexterity + Drive (Vans) - 1, 9-again rote wp", "4d6 + 2 dice", "chance die", "Stealth")),
    "number": Parser(
        each_of(
            goals.target_number, goals._board, numbers.metres, partial(numbers.changed_health, health=Health(3, 9))
        ),
        ("7 out of 10", "-3", "4 hexes", "8 metres", "none"),
    ),
    "form": Parser(
        lambda typed: read(Correct, {"seat": "1", "total": typed, "sheet": typed}), ("12", "３"), LIST_LIMIT
    ),
    "help": Parser(each_of(topic_choices, topic_card), ("High Ground",)),
    "name": Parser(name, ("Old Guard", "Vex")),
}
