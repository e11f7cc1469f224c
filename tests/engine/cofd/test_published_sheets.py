"""Whole sheets as people publish them."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from engine.campaign.roster.headings import Roster
from engine.campaign.roster.upload import read_upload
from engine.cofd.game import CHRONICLES, parse_sheet
from engine.cofd.published.markup import lines_of
from engine.cofd.published.recognition import may_be_whole, read_pasted
from engine.cofd.published.text import read_text
from engine.cofd.published.words import meaning
from engine.cofd.sheet import Sheet
from engine.cofd.traits import Attribute, Skill
from engine.refusal import Refusal
from tests.support.layouts import laid_out

SAMPLES = Path(__file__).parents[2] / "samples" / "sheets"
READINGS = tomllib.loads((SAMPLES / "readings.toml").read_text("utf-8"))
ATTRIBUTES = "Int 2, Wits 3, Res 2, Str 2, Dex 3, Sta 2, Pre 2, Man 2, Com 3"
TERM_PARTS = {"animal", "ken", "mod", "modifier", "max", "full", "investiga"}
START = f"Name: Ada\nVirtue: Calm\n{ATTRIBUTES}\n"


def differences(right, reading):
    return CHRONICLES.changes_text(right, replace(reading.onto(Sheet()), notes=""))


@pytest.mark.parametrize("file", READINGS)
def test_a_published_layout(file):
    reading, right = read_upload((SAMPLES / file).read_bytes(), None), READINGS[file]
    assert (reading.name, len(reading.questions)) == (right.get("name"), right.get("questions", 0))
    assert differences(parse_sheet(right["sheet"]), reading) == ""
    assert [each for each in right["noted"] if each not in reading.notes] == []


@pytest.mark.parametrize("change", [str.upper, lambda text: text.replace("\n", "\n\n").replace("\t", " ")])
@pytest.mark.parametrize("file", READINGS)
def test_a_layout_that_copying_has_changed_gives_no_wrong_trait(file, change):
    reading, right = read_text(change((SAMPLES / file).read_text("utf-8"))), parse_sheet(READINGS[file]["sheet"])
    asked = {trait for question in reading.questions for each in question.answers for trait in each.numbers}
    sheet = reading.onto(Sheet())
    assert [each for each in (*Attribute, *Skill) if sheet[each] != right[each] and each not in asked] == []


@pytest.mark.parametrize("file", READINGS)
def test_no_word_is_dropped(file):
    """Each is on the sheet, in its notes, or one of the game's own."""
    text = (SAMPLES / file).read_text("utf-8")
    reading = read_text(text)
    kept = f"{reading.name} {CHRONICLES.text_with_notes(reading.onto(Sheet()))}".lower()
    words = {word for line in lines_of(text) for word in re.findall(r"[^\W\d_]{3,}", line.text.lower())}
    assert {each for each in words if each not in kept and not meaning(each) and each.strip("xo")} <= TERM_PARTS


@pytest.mark.parametrize("seed", range(60))
def test_a_random_layout(seed):
    sheet, text = laid_out(seed)
    reading = read_text(text)
    assert reading.questions == ()
    read = reading.onto(Sheet())
    assert (read.attributes, read.skills, read.given) == (sheet.attributes, sheet.skills, sheet.given)
    assert read.specialties == sheet.specialties
    assert [str(each).lower() for each in read.merits] == [str(each).lower() for each in sheet.merits]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(encoding):
    text = (SAMPLES / "forum-bbcode.txt").read_text("utf-8")
    assert read_upload(text.replace("\n", "\r\n").encode(encoding), None) == read_text(text)


@pytest.mark.parametrize(
    ("more", "sheet"),
    [
        ("Merits: Iron Stamina 3, Iron\nWill 2", "Merits: Iron Stamina 3, Iron Will 2"),
        ("Nimbus: Lights flicker. -1 to Composure, +2 Drive.", ""),
        ("Attack: Dexterity + Firearms 5", ""),
        ("Disciplines: Resilience 2, Vigor 1", ""),
        ("Mental Health: 3", ""),
        ("Speed = Strength + Dexterity + 5 = 12", "Speed 12"),
        ("\x1b[32mDrive\x1b[0m 3.0", "Drive 3"),
        ("Drive: three", "Drive 3"),
        ("Drive 3 (Asset, 9-again)", "Drive 3"),
        ("Drive 3 (Vans) - she learned on her father's farm.", "Drive 3 (Vans)"),
        ("Academics 1, Comp 2, Crafts 3", "Academics 1, Computer 2, Crafts 3"),
        ("Health 7 (2 bashing)\nWounds: 2 bashing, 1 lethal", "Bashing 2, Lethal 1"),
        ("Willpower ●●●●●○○○○○", ""),
        ("Tilts: Leg Wrack -2\nConditions: None", "Tilt: Leg Wrack -2"),
        ("Vehicle: Bess\nSize: 9\nSpeed: 80\n\nSpeed: 11", "Speed 11\nVehicle: Bess (Size 9, Speed 80)"),
        ("Vehicle: a rusty pickup", ""),
        ("Quick Hands\n+3 Initiative", ""),
        ("Armor: Riot gear, Speed -1", ""),
    ],
)
def test_what_is_taken_and_what_is_only_a_note(more, sheet):
    reading = read_text(START + more)
    assert (differences(parse_sheet(f"{ATTRIBUTES}\n{sheet}"), reading), reading.questions) == ("", ())
    assert sheet or "Willpower" in more or more in reading.notes


@pytest.mark.parametrize(
    ("more", "answers"),
    [
        ("Athletics: 00", ["Athletics 2", "Athletics 0"]),
        ("Atheltics 3", ["Athletics 3", "Only a note"]),
        ("Fire 3", ["Firearms 3", "Only a note"]),
        ("Drive 2\nDrive 3", ["Drive 2", "Drive 3", "Only a note"]),
        ("Drive 2 (4)", ["Drive 2", "Drive 4", "Only a note"]),
        ("Drive 2+1", ["Drive 2", "Drive 3", "Only a note"]),
        ("Drive 2.5", ["Drive 2", "Drive 3", "Only a note"]),
        ("Drive +2", ["Drive 2", "Only a note"]),
        ("Drive ○○●●●", ["Drive 2", "Drive 3", "Drive 5", "Only a note"]),
        ("Drive: IV", [*(f"Drive {n}" for n in range(1, 6)), "Only a note"]),
        ("Drive\tTrucks 4", ["Drive 4", "Only a note"]),
        ("Dexterity 4", ["Dexterity 3", "Dexterity 4"]),
        ("She picked up Larceny 2 in prison.", ["Larceny 2", "Only a note"]),
        ("Rex: Brawl 3", ["Brawl 3", "Only a note"]),
        ("Equipment\nCrowbar\nSize: 2", ["Size 2", "Only a note"]),
        ("Initiative +2", ["Initiative 6", "Initiative 2"]),
        ("Health 5/7", ["2 bashing", "2 lethal", "2 aggravated", "Unhurt"]),
        ("Willpower 5/10", ["Willpower 5", "Willpower 10"]),
        ("Merits: Parkour", [*(f"Parkour {n}" for n in range(1, 6)), "Only a note"]),
        ("Merits: Fleet of Feet 2", ["Fleet of Foot 2", "Only a note"]),
        ("Wishlist: Fast Reflexes 3", ["Fast Reflexes 3", "Only a note"]),
    ],
)
def test_what_is_in_doubt_is_asked(more, answers):
    reading = read_text(START + more)
    [question] = reading.questions
    assert [each.label for each in question.answers] == answers
    assert more.split("\n")[-1][-4:].strip(".") in reading.notes or "Health" in more
    assert reading.answered(0).questions == ()


def test_an_answer_brings_the_specialties_along():
    assert (
        differences(parse_sheet(f"{ATTRIBUTES}, Drive 3 (Vans)"), read_text(f"{START}Drvie 3 (Vans)").answered(0)) == ""
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START.replace("Wits 3", "Wits ?"), "names Wits, but"),
        (START.replace("Str 2", "Str 14"), "Strength must be from 1 to 10"),
        ("\n".join(f"{each[:-2]} ●●●●●" for each in ATTRIBUTES.split(", ")), "same five marks"),
        ("| Str | Dex | |---|---| | 3 | 2 |", "lost its line breaks"),
        ("Str Dex Sta\n3 2", "which of “Str, Dex, Sta”"),
        ("Strength, dexterity and stamina are for others.", "can't find|found no"),
        (START + "\n".join(["x" * 99] * 200), "notes can be at most 16,000"),
        (START + "x\n" * 1000, "1,000 lines"),
    ],
)
def test_what_cant_be_read_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_text(text)


def test_a_paste_that_fills_the_form_is_said_to_be_cut_short():
    assert "cut short" in read_pasted((START + "She ran. " * 500)[:4000]).warnings[0]


def test_a_new_sheet_leaves_what_has_happened_in_play():
    kept = parse_sheet("Brawl 4, Giant, Lethal 2, Willpower spent 1, Beats 3, Vehicle: van\nConditions: Lost")
    assert read_text(f"{START}Beats: 1").onto(kept) == parse_sheet(
        f"{ATTRIBUTES}, Lethal 2, Willpower spent 1, Beats 1, Vehicle: van\nConditions: Lost\nNotes: Virtue: Calm"
    )


@pytest.mark.parametrize(
    ("typed", "is_whole"),
    [
        ("Atheltics 3", False),
        (f"{ATTRIBUTES}, Atheltics 3", False),
        (f"{ATTRIBUTES}, Drive 2 (Vans)", False),
        (CHRONICLES.text(parse_sheet(ATTRIBUTES)) + "\nDefense 3", False),
        ("Name: Kestrel\nPiloting 8, Stealth 6, Athletics 4", False),
        ("Name: Ada\nDex 3, Drive 2", True),
        (f"{ATTRIBUTES}, Defense 3", True),
        (CHRONICLES.text(Sheet()) + f"\n{START}Vice: Envy", True),
    ],
)
def test_an_edit_is_told_from_a_whole_sheet(typed, is_whole):
    assert bool(may_be_whole(typed) and read_pasted(typed)) == is_whole


@pytest.mark.parametrize(
    "text",
    [
        "Name,Dex,Drive,Notes\nAda,3,2,Her Strength and Stamina and Wits and Resolve and Presence fail her",
        "The cast\n\n| Name | Str | Dex | Sta |\n| Ada | 1 | 2 | 3 |",
    ],
)
def test_a_roster_is_no_sheet(text):
    assert isinstance(read_upload(text.encode(), None), Roster)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{START}Drive ••".encode("cp1252"), "Line 4: The file isn't in Unicode.*Save it as UTF-8"),
        (b"%PDF-1.7", "can't read a PDF"),
        (b"Dear diary", "isn't a Chronicles of Darkness sheet either"),
    ],
)
def test_a_file_that_cant_be_read(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_upload(data, None)
