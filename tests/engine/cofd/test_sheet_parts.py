"""Specialties, Merits, vehicles and notes, as they are typed."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cofd.game import CHRONICLES, parse_sheet
from engine.cofd.merits import ChaseMerit
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.traits import Attribute, Skill
from engine.cofd.vehicle_text import read_vehicle
from engine.cofd.vehicles import Vehicle
from engine.records import dump, load
from engine.refusal import Refusal
from engine.sheets.npc_list import parse_npcs

KEPT = parse_sheet(
    "Dex 3, Drive 2 (Vans), Merits: Giant 3, Contacts (Police) 2, Fleet of Foot 1\nVehicle: Bess (van)\nNotes: In debt"
)
VAN = "Dice -3, Size 18, Speed 80, Durability 3, Structure 21"


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("Drive 4 (Motorcycles)", "Drive 2 → 4; Drive Specialties Vans → Vans, Motorcycles"),
        ("Drive (4x4s, Ice) ●●● , Brawl (1)", "Brawl 0 → 1; Drive 2 → 3; Drive Specialties Vans → Vans, 4x4s, Ice"),
        ("Larceny [Dice +1], Crafts (3 dots)", "Crafts 0 → 3; Larceny Specialties none → Dice"),
        ("Drive (-vans)", "Drive Specialties Vans → none"),
        ("Specialty: Animal Ken (Dogs)", "Animal Ken Specialties none → Dogs"),
        ("Specialities: Brawl: Boxing", "Drive Specialties Vans → none; Brawl Specialties none → Boxing"),
        ("Fleet of Foot +1", "Speed 11 → 12; Fleet of Foot 1 → 2"),
        ("fast reflexes ●●, Greyhound", "Initiative 5 → 7; Fast Reflexes none → 2; Greyhound none → yes"),
        ("Merits: -Giant, +small framed", "Size 6 → 4; Health 8 → 6; Giant 3 → none; Small-Framed none → yes"),
        ("Merit: Iron Stamina 2, Wits 3", "Wits 2 → 3; Iron Stamina none → 2"),
        ("Merit: Contacts 3 (Police), +Wealth 1", "Contacts (Police) 2 → 3; Wealth none → 1"),
        ("Speed 12, Fleet of Foot 2", "Speed 11 → 12; Fleet of Foot 1 → 2"),
        ("Vehicles: none", f"Bess (vehicle) {VAN} → none"),
        ("Vehicle: van, Wits 3", f"Wits 2 → 3; Van (vehicle) none → {VAN}"),
        ("Vehicle: Bess, Speed 60", f"Bess (vehicle) {VAN} → {VAN.replace('80', '60')}"),
        ("Conditions: Lost, Vehicle wrecked", "Conditions none → Lost, Vehicle wrecked"),
        ("Note: Paid, with Dex 5.", "Notes 1 line → “Paid, with Dex 5.”"),
        ("Notes: Paid\nWits 3", "Wits 2 → 3; Notes “In debt” → “Paid”"),
        ("Notes: none", "Notes “In debt” → none"),
    ],
)
def test_what_an_edit_changes(typed, changes):
    assert CHRONICLES.changes_text(KEPT, parse_sheet(typed, KEPT)) == changes


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Drvie 3 (Cars)", "Did you mean Drive"),
        ("Dex 3 (Quick)", "Only a Skill has Specialties"),
        ("Drive (-Cars)", "isn't a Specialty in Drive"),
        ("Iron Stamina 2", "isn't on this game's sheet"),
        ("Merit: Fleet of Feet 2", "Did you mean Fleet of Foot"),
        ("Merits: Giant, Atheltics 3", "Did you mean Athletics"),
        ("Merit: Parkour", "needs its dots"),
        ("Fast Reflexes 4", "from 1 to 3"),
        ("Vehicle: tank", "It knows Bess, Motorcycle"),
        ("Vehicle: Speed 88", "needs its Size"),
        ("Vehicle: Bess (Speed +10)", "with no sign"),
        ("Merit: " + ", ".join(f"{'Q' * 30}{a} ({'x' * 60})" for a in "abcdefghijklmnopqrst"), "1,800 characters"),
    ],
)
def test_a_mistake_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_sheet(typed, KEPT)


def test_a_stated_number_already_has_the_merits():
    sheet = parse_sheet("Speed 20, Initiative 9, Size 5, Giant, Fleet of Foot 3, Fast Reflexes 2")
    assert [sheet[each] for each in (Advantage.SPEED, Advantage.INITIATIVE, Advantage.SIZE)] == [20, 9, 5]
    assert [sheet.dots(each) for each in (ChaseMerit.GIANT, ChaseMerit.FLEET_OF_FOOT, ChaseMerit.PARKOUR)] == [1, 3, 0]


def test_each_specialty_is_a_die():
    assert KEPT.pool(Attribute.DEXTERITY, Skill.DRIVE, specialties=["Vans", "Ice"]).dice == 7


@pytest.mark.parametrize(
    ("typed", "vehicle"),
    [
        ("motorcycles", Vehicle("Motorcycle", -1, 7, 100, 2, 9)),
        ("Sports Car, speed 150", Vehicle("Sports car", -1, 10, 150, 2, 12)),
        ("Red One (compact car, −1 dice)", Vehicle("Red One", -1, 8, 90, 3, 11)),
        ("Speed 88, Size 12", Vehicle("Vehicle", 0, 12, 88, 2, 14)),
        ("Bus: -4, 21, 60, 3, 24", Vehicle("Bus", -4, 21, 60, 3, 24)),
        ("Ford F150 (Size: 12, Speed: 90, -2)", Vehicle("Ford F150", -2, 12, 90, 2, 14)),
        ("bess structure 20/21", Vehicle("Bess", -3, 18, 80, 3, 21, 1)),
    ],
)
def test_a_typed_vehicle(typed, vehicle):
    assert read_vehicle(typed, KEPT.vehicles) == vehicle


def test_an_npc_in_a_list_can_have_them():
    typed = "Biker x2 (Drive 3 (Bikes), Greyhound, Vehicle: Hog (-1, 7, 99, 2, 9)), Cop: Drive 3 (Cars), Dex 4"
    biker, cop = (CHRONICLES.quick(each.stats) for each in parse_npcs(typed, CHRONICLES))
    assert biker == parse_sheet("Drive 3 (Bikes)\nGreyhound\nVehicle: Hog (motorcycle, Speed 99)")
    assert cop == Sheet({Attribute.DEXTERITY: 4}, {Skill.DRIVE: 3}, specialties={Skill.DRIVE: ("Cars",)})


PIECES = st.sampled_from(
    [*"aB1 -+():,;/.*'[]", "Dex", "Tilt", "Speed", "none", "Giant", "van", "dice", "Merit", "Note"]
)
NAMES = st.lists(PIECES, min_size=1, max_size=4).map("".join)


@settings(max_examples=60)
@given(NAMES)
def test_whatever_is_taken_is_read_back_from_a_form_and_from_a_file(name):
    sheet = KEPT
    for typed in ("Brawl ({})", "Merit: +{}", "Merit: +{} 2", "Merit: Allies ({}) 1", "Vehicle: {} (van)"):
        with contextlib.suppress(Refusal):
            sheet = parse_sheet(typed.format(name), sheet)
    text = CHRONICLES.text(sheet)
    assert CHRONICLES.parse(text, sheet, whole=True) == sheet
    assert CHRONICLES.exported(text.split("\n")).with_notes(sheet.notes) == sheet
    assert load(Sheet, dump(sheet)) == sheet
