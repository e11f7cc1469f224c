from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.c22.card_text import cards_text, parse_cards
from engine.c22.cards import STARTER, Colour
from engine.c22.encounter.maps import exported_map, map_text, parse_map
from engine.c22.encounter.ready_maps import READY_MAPS
from engine.c22.game import C22_GAME
from engine.c22.sheet import Health
from engine.c22.skills import Skill
from engine.refusal import Refusal
from tests.support.encounter import sheet


def test_the_starter_deck():
    assert len(STARTER) == 22
    assert sheet("Deck: all 2s, all fours, all 5s, all sixes, all 8s and both jokers").deck == STARTER


@pytest.mark.parametrize(
    "typed", ["7H", "7h", "7♥", "7♥️", "7 ♡", "7 of hearts", "Seven of Hearts", "7 heart", "7:hearts:", "７Ｈ", "**7H**"]
)
def test_ways_to_type_a_card(typed):
    assert cards_text(sheet(f"Deck: 2S, {typed}").deck) == "2♠ 7♥"


def test_aces_tens_faces_and_copies():
    cards = parse_cards("AS 10d, ace of clubs KH x2 red joker 2S3S")
    assert cards_text(cards) == "A♠ 10♦ A♣ K♥ K♥ red joker 2♠ 3♠"
    assert cards[0].rank == 1


@pytest.mark.parametrize(
    "typed",
    [
        "Deck: starter, 7H\nClimb +1\nRifle: black, +2, weapon, 2 actions\nHealth 10\nMovement 8 m\nResist Fire, Cold",
        "add 7 of hearts, climb 1, Rifle black +2 long-range, HP: 10/10, speed 4 hexes, resistances: Fire, Cold",
        "- +7♥\r\n- **Climb**: +1\r\n- Rifle (black, heavy) +2\r\n\r\nhealth=10; move 8m; resists Fire; resist Cold",
    ],
)
def test_ways_to_type_a_sheet(typed):
    read = sheet(typed)
    assert cards_text(read.deck).count("7♥") == 1 and len(read.deck) == 23
    assert read.skill("Climb").bonus == 1 and read.skill("Climb").movement
    assert read.skill("rifle") == Skill("Rifle", Colour.BLACK, 2, cost=2, weapon=True)
    assert (read.health, read.metres, read.resistances) == (Health(10, 10), 8, ("Fire", "Cold"))
    assert sheet(C22_GAME.text(read)) == read


@pytest.mark.parametrize(
    ("typed", "name", "cost"),
    [
        ("Investigation, black", "Investigation", 2),
        ("Disguise red 1 action", "Disguise", 1),
        ("Heavy Rifle black weapon", "Heavy Rifle", 2),
        ("Fireball, red, two-handed spell", "Fireball", 2),
        ("Black Powder, red, -1", "Black Powder", 1),
        ("AK-47: black, weapon", "AK-47", 1),
        ("Ace Pilot, black", "Ace Pilot", 1),
        ("A Song, red", "A Song", 1),
        ("Resist Pain: red, +1", "Resist Pain", 1),
        ("Deck Gun black +1", "Deck Gun", 1),
        ("Environmental Resist +2", "Environmental Resist", 1),
    ],
)
def test_names_and_costs(typed, name, cost):
    read = sheet(typed)
    assert (read.skills[-1].name, read.skills[-1].cost) == (name, cost)
    assert sheet(C22_GAME.text(read)).skill(name) == read.skills[-1]


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("7 of hearts, 5 of clubs", "Deck 22 → 24 cards (in: 5♣ 7♥)"),
        ("Cards: 7H and 5C", "Deck 22 → 24 cards (in: 5♣ 7♥)"),
        ("Remove 2C +7H", "Deck 22 → 22 cards (in: 7♥; out: 2♣)"),
        ("Deck: -2C", "Deck 22 → 21 cards (out: 2♣)"),
        ("Add 7H\nDeck: starter", "Deck 22 → 23 cards (in: 7♥)"),
        ("Reactions +1, Movement -1 hex, Health -3", "Health 10/10 → 7/10; Movement 6 m → 4 m; Reactions 1 → 2"),
        ("Climbs +1\nepee +2", "Climb +0 → +1; Épée +0 → +2"),
        ("Rifle, black, weapon", "Rifle none → black, +0, weapon"),
        ("Resist Cold and Acid, -fire", "Resistances Fire → Cold, Acid"),
        ("Resist none", "Resistances Fire → none"),
    ],
)
def test_what_an_edit_changes(typed, changes):
    before = sheet("Health 10, Resist Fire\nÉpée, red")
    after = C22_GAME.parse(typed, before, whole=False)
    assert "; ".join(map(str, C22_GAME.changes(before, after))) == changes


@pytest.mark.parametrize(
    ("typed", "reach", "harm"),
    [
        ("Bow, red, weapon", None, None),
        ("Bow, red, range 20 m, damage 3", 20, 3),
        ("Bow red Range 10 hexes 3 damage", 20, 3),
        ("Bow (red, range: 20m, dmg=3)", 20, 3),
        ("Bow: red, 20 m range, 2 actions, 3 dmg", 20, 3),
        ("Bow, red, 20 m, damage 3", 20, 3),
        ("Bow, red, long-range, range 200 metres", 200, None),
        ("Bow, red, range 2 links, damage 0", 12, 0),
        ("Bow under Athletics range melee", 2, None),
        ("Bow, red, range 20, damage 3\nBow range +2 hexes, damage -1", 24, 2),
        ("Bow, red, range 20, damage 3\nBow range any, damage none", None, None),
    ],
)
def test_ways_to_type_a_range_and_a_damage(typed, reach, harm):
    read = sheet(typed)
    bow = read.skill("Bow")
    assert (bow.reach, bow.harm, bow.weapon, bow.movement, bow.bonus) == (reach, harm, True, False, 0)
    assert sheet(C22_GAME.text(read)) == read == C22_GAME.exported(C22_GAME.text(read).splitlines())


def test_brawling_has_a_reach_and_a_damage_and_is_never_a_weapon():
    plain, strong = (sheet(typed).skill("Brawling") for typed in ("", "Brawling damage +2"))
    assert (plain.reach, plain.harm, strong.harm, strong.weapon) == (2, 1, 3, False)
    assert sheet("Charge, red, weapon, 8 m").skill("Charge").metres == 8


@pytest.mark.parametrize(
    ("typed", "opposes"),
    [
        ("Oppose with Avoidance", "Avoidance"),
        ("always opposes with parry, Parry, red", "Parry"),
        ("Standing reaction: stealth", "Stealth"),
        ("Health 3, never oppose", ""),
        ("Oppose: never", ""),
        ("Oppose ask", None),
        ("Oppose, red", None),
    ],
)
def test_ways_to_type_a_standing_reaction(typed, opposes):
    read = sheet(typed)
    assert read.opposes == opposes
    assert sheet(C22_GAME.text(read)) == read == C22_GAME.exported(C22_GAME.text(read).splitlines())


def test_a_specific_skill_has_its_general_skills_colour():
    read = sheet("Lore, black\nRunes under Lore +2\nLore red")
    assert read.skill("Runes") == Skill("Runes", Colour.RED, 2, general="Lore")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Deck: 7H KS RJ", "two number cards"),
        ("Deck: 7H, 11H", "“11h” isn't a card"),
        ("Deck: 2S, 7 of harts", "isn't a card"),
        ("Remove 7H", "no 7♥"),
        ("Add 7H x99", "at most 108"),
        ("Stelth +1", "did you mean Stealth"),
        ("Rifle, red, black", "more than one colour"),
        ("Rifle: red, shiny", "shiny"),
        ("Rifle, red, damage 1d6", "damage 1d6"),
        ("Rifle, red, range 5000 m", "from 0 to 1000"),
        ("Rifle, red, damage 2, damage 3", "more than one damage"),
        ("Oppose with Avoidence", "Did you mean Avoidance"),
        ("Oppose never, Oppose with Stealth", "given twice"),
        ("Climb black", "under Athletics"),
        ("Rifle red 3 actions", "from 1 to 2"),
        ("Health 10, HP 12", "given twice"),
        ("Climb +1, Climb +2", "given twice"),
        ("Deck: 2S 3S\nDeck: 4S 5S", "given twice"),
        ("Deck:", "Nothing follows “Deck”"),
        ("starter", "Deck: starter"),
        ("Leap, red, Athletics", "Nothing is said about “Athletics”"),
        ("Resist Fire Helth 10", "ends in a number"),
        ("Add " + "starterx99" * 150 + ", Remove 2H" * 220, "at most 108"),
        ("Health 12/10", "from 0 to 10"),
        ("\n".join(f"Skill {'x' * n}, red" for n in range(1, 21)), "at most 25"),
    ],
)
def test_a_bad_sheet_names_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        sheet(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Bridge - Sick-bay -2- Hangar",
        "Bridge – Sick-bay\r\n\r\nsick-bay –2– Hangar",
        "1. Bridge -> Sick-bay -(2)- Hangar",
        "Bridge - Sick-bay, Sick-bay -2- Hangar",
        "Bridge - Sick-bay\nSick-bay-2-Hangar",
        "Bridge -- Sick-bay; Sick-bay - 2 - Hangar; Sick-bay - Bridge",
    ],
)
def test_ways_to_type_zones(typed):
    zones = parse_map("Ship", typed).layout
    assert zones.names == ("Bridge", "Sick-bay", "Hangar")
    assert zones.paths(0) == {0: 0, 1: 1, 2: 3}


@pytest.mark.parametrize(
    "typed", ["5x4 B2 C1 C2 C3", "Grid: 5 × 4 hexes\nBlocked: b2, c1-c3", "5 by 4; C3 to C1 and B2."]
)
def test_ways_to_type_a_grid(typed):
    assert map_text(parse_map("Yard", typed).layout) == "5 x 4\nB2 C1 C2 C3"


def test_bare_hyphens_are_links_when_nothing_else_is():
    assert parse_map("Ship", "Bridge-Corridor-2-Hangar") == parse_map("Ship", "Bridge - Corridor -2- Hangar")


def test_bare_hyphens_are_links_beside_other_links_too():
    zones = parse_map("House", "Hall-Kitchen-Pantry\nHall - Study").layout
    assert zones.names == ("Hall", "Kitchen", "Pantry", "Study") and len(zones.links) == 3


def test_a_zones_name_can_hold_marks():
    typed = parse_map("Map", 'Hall (up, east) - "Paris, Texas" - “Sector 7 - East”, A - B - "A-B" - Hall (up, east)')
    assert typed.layout.names == ("Hall (up, east)", "Paris, Texas", "Sector 7 - East", "A", "B", "A-B")
    assert parse_map("Map", map_text(typed.layout)) == exported_map("Map", map_text(typed.layout).split("\n")) == typed


def test_a_journey_is_a_number_of_legs():
    assert parse_map("Road", "3 legs").layout.paths(0) == {0: 0, 1: 1, 2: 2, 3: 3}


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("27 x 4", "from 2 to 26"),
        ("5 x 4 F1", "A1 to E4"),
        ("5 x 4 rocks", "rocks"),
        ("2 x 2 A1-B2", "Every hex"),
        ("25 legs", "from 1 to 24"),
        ("A - B\nB - B", "Line 2"),
        ("A - B\nB -2- A", "another length"),
        ("1 - 2 - 3", "like Room 1"),
        ("Hall - Kitchen\nKitchn", "Line 2: “Kitchn” stands alone.*did you mean Kitchen"),
        ("Attic - Study\nHall - Kitchen, Study", "Line 2: “Study” stands alone"),
        ("Hall - Kitchen\nHall-Kitchen - Study", "Is “Hall-Kitchen” one zone"),
        ("Bridge", "isn't a map"),
        (" - ".join(f"Z{n}" for n in range(26)), "from 2 to 25"),
    ],
)
def test_a_bad_map_names_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        parse_map("Map", typed)


@pytest.mark.parametrize("ready", READY_MAPS, ids=lambda each: each.name)
def test_a_ready_map_is_all_joined_up_and_can_be_edited(ready):
    assert sorted(ready.layout.paths(ready.layout.places[0])) == ready.layout.places
    assert parse_map(ready.name, map_text(ready.layout)) == ready


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from("ABCDEFG"), min_size=1, max_size=4, unique=True), min_size=1, max_size=6))
def test_zones_come_back_as_they_were_typed(chains):
    with suppress(Refusal):
        typed = parse_map("Map", "\n".join(map(" - ".join, chains)))
        assert parse_map("Map", map_text(typed.layout)) == typed


WORDS = "deck add 7H red black under Climb Rifle + - 2 x , : ; \n ( ) m health resist heavy legs joker ٣ ² 0"
WORDS += " range damage oppose with"


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*WORDS.split(" "), " ", " "]), max_size=9).map("".join))
def test_any_text_is_read_or_refused_and_what_is_read_can_be_edited(text):
    with suppress(Refusal):
        parse_map("Map", text)
    try:
        read = sheet(text)
    except Refusal:
        return
    assert sheet(C22_GAME.text(read)) == C22_GAME.exported(C22_GAME.text(read).split("\n")) == read
