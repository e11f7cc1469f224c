import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cofd.afflictions import read_name, read_tilt
from engine.cofd.game import CHRONICLES, parse_sheet
from engine.cofd.health import Damage, Harm
from engine.cofd.sheet import Advantage, Sheet, Tilt
from engine.cofd.traits import Attribute, Skill
from engine.refusal import Refusal

CLEAN = Sheet({Attribute.DEXTERITY: 3, Attribute.WITS: 2}, {Skill.DRIVE: 2, Skill.ANIMAL_KEN: 1})


@pytest.mark.parametrize(
    "text",
    [
        "Dex 3, Wits 2, Drive 2, Animal Ken 1",
        "dexterity: 3; WITS=2\r\ndrive 2 and animal-ken 1.",
        "Dex ●●●○○, Wits ●●, Drive●●○○○ Animal Ken ●○○○○",
        "• Dex •••\n• Wits ••○○○\n• Drive: ••\n• Animal Ken •",
        "Dex 3 • Wits 2 · Drive ●● • Animal Ken ●",
        "Dex ⚫️⚫️⚫️⚪️⚪️ Wits ● ● ○ Drive ２ Animal\u00a0Ken 1",
        "**Attributes:** Dex 3, Wits 2\n## Skills\n- Drive 2\n- Animal Ken (1)",
        "3 Dex, 2 Wits, 2 Drive, 1 Animal Ken",
        "Dex 3, Wits 2, Drive 2, Animal Ken 1, Speed 10, Init +5, Health 7, Willpower 4/4, Conditions: none",
    ],
)
def test_a_sheet_as_players_write_it(text):
    assert parse_sheet(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Athletcs 2", "Did you mean Athletics"),
        ("Dex 11", "Dexterity must be from 1 to 10"),
        ("Dex 2.5", "whole number"),
        ("Dex 3, Dexterity 4", "given twice"),
        ("Drive", "has no number"),
        ("Health 5/7", "Health 7, Bashing 2"),
        ("Lethal 8", "doesn't fit in 7"),
        ("Willpower 5/4", "from 0 to 4"),
        ("Bashing -1", "from 0 to"),
        ("Conditions: Shaken, Atheltics 3", "“Atheltics 3” ends in a number.*Did you mean Athletics"),
        ("Tilts: Blinded, Atheltics +1", "Did you mean Athletics"),
        ("Tilts: Blinded 3", "like “Blinded -3”"),
        ("Conditions: -Shaken", "isn't a Condition on this sheet"),
        ("Athletics: 00", "a row of dots"),
        ("Health - 1", "could mean two things"),
        ("Health-1", "could mean two things"),
        ("Defense 3", "on this game's sheet. The Attributes"),
        ("Mana 3", "on this game's sheet. The Attributes"),
        ("Tilt: Blinded -9", "from -5 to 5"),
        ("Conditions: " + ", ".join("abcdefghijklmnopqrstu"), "at most 20"),
    ],
)
def test_a_bad_sheet_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_sheet(text)


def test_advantages_follow_the_traits_until_they_are_given():
    sheet = parse_sheet("Str 3, Dex 4, Sta 3, Res 1, Com 5")
    assert [sheet[each] for each in Advantage] == [0, 5, 12, 9, 8, 6]
    sheet = parse_sheet("Size 6, Speed 88, Dex 5", sheet)
    assert [sheet[each] for each in Advantage] == [0, 6, 88, 10, 9, 6]
    assert parse_sheet("Speed 13", sheet).given == {Advantage.SIZE: 6}


def test_signs_change_what_is_there():
    sheet = parse_sheet("Willpower 1/6, Bashing 7, Beats 4, Tilts: Blinded; Conditions: Lost")
    sheet = parse_sheet("Willpower +2, Lethal +2, Beats +1, Tilt: leg wrack -2, Conditions: Shaken, Dex 3", sheet)
    assert (sheet.willpower_left, sheet.damage, sheet.beats, sheet.experiences) == (3, Damage(5, 2), 0, 1)
    assert (sheet.tilts, sheet.conditions) == ((Tilt("Blinded"), Tilt("Leg Wrack", -2)), ("Shaken",))
    assert sheet[Attribute.DEXTERITY] == 3
    assert parse_sheet("Bashing -4, tilts none", sheet).damage == Damage(1, 2)
    assert parse_sheet("Bashing -4, tilts none", sheet).tilts == ()


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("Health +1", "Health 7 → 8"),
        ("health –2", "Health 7 → 5"),
        ("Dex +1", "Dexterity 3 → 4; Speed 10 → 11; Initiative 5 → 6"),
        ("+1 Drive, Brawl + 1, Wit -1", "Wits 2 → 1; Brawl 0 → 1; Drive 2 → 3"),
        ("Speed +2, Str +1", "Strength 2 → 3; Speed 10 → 13"),
        ("Initiative +1", "Initiative 5 → 6"),
        ("Initiative +7", "Initiative 5 → 7"),
        ("Willpower -1, Lethal 1, Lethal +1", "Willpower 4/4 → 3/4; Lethal 0 → 2"),
        ("Pool 5", "Flat pool none → 5"),
        ("Conditions: -shaken, +Guilty", "Conditions Shaken, Phase 2 → Phase 2, Guilty"),
        ("Conditions: Phase 2, Lost and Winded", "Conditions Shaken, Phase 2 → Phase 2, Lost, Winded"),
        ("Tilts: Black and Blue\nTilts: Blinded - 3", "Tilts none → Black and Blue, Blinded (-3)"),
        ("Dex 3", ""),
    ],
)
def test_what_an_edit_changes(typed, changes):
    before = CLEAN.with_condition("Shaken", "Phase 2")
    assert "; ".join(map(str, CHRONICLES.changes(before, parse_sheet(typed, before)))) == changes


@pytest.mark.parametrize(
    ("stats", "traits", "dice"),
    [
        ("8, Stealth 3", (Attribute.DEXTERITY, Skill.ATHLETICS), 8),
        ("8, Stealth 3", (Attribute.DEXTERITY, Skill.STEALTH), 5),
        ("8, Brawl 0", (Attribute.STRENGTH, Skill.BRAWL), 8),
        ("5, Dex 4", (Attribute.DEXTERITY, Skill.ATHLETICS), 5),
        ("8", (Attribute.DEXTERITY, Attribute.WITS), 8),
        ("8, Dex 5", (Attribute.DEXTERITY, Attribute.WITS), 7),
        ("Dexterity 5, Wits 5", (Attribute.DEXTERITY, Attribute.WITS), 10),
        ("Dexterity 5, Wits 5", (Attribute.DEXTERITY, Skill.ATHLETICS), 4),
        ("Speed 14", (Attribute.DEXTERITY, Skill.ATHLETICS), 5),
    ],
)
def test_when_the_flat_pool_is_rolled(stats, traits, dice):
    assert CHRONICLES.quick(stats).pool(*traits).dice == dice


def test_a_copy_has_none_of_what_happened_to_the_original():
    worn = parse_sheet("Speed 40, Lethal 3, Willpower 1/4, Beats 2, Tilts: Blinded -3, Conditions: Lost", CLEAN)
    assert CHRONICLES.fresh(worn) == parse_sheet("Speed 40", CLEAN)


@pytest.mark.parametrize("stats", ["6, Speed 14", "pool 6 speed 14", "6 dice; speed: 14", "6 Speed 14", "Speed 14, 6"])
def test_a_quick_npc(stats):
    assert CHRONICLES.quick(stats) == Sheet(given={Advantage.POOL: 6, Advantage.SPEED: 14})


@pytest.mark.parametrize(
    ("before", "harm", "points", "after"),
    [
        (Damage(1, 1), Harm.BASHING, 2, Damage(1, 2)),
        (Damage(2, 1), Harm.LETHAL, 1, Damage(1, 2)),
        (Damage(1, 2), Harm.BASHING, 2, Damage(0, 2, 1)),
        (Damage(1, 2), Harm.AGGRAVATED, 1, Damage(0, 2, 1)),
        (Damage(0, 3), Harm.AGGRAVATED, 5, Damage(0, 0, 3)),
    ],
)
def test_damage_on_a_track_of_three(before, harm, points, after):
    assert before.after(harm, points, 3) == after


def test_what_a_pool_loses():
    assert [Damage(boxes).penalty(7) for boxes in range(8)] == [0, 0, 0, 0, 0, 1, 2, 3]
    assert [CLEAN.pool(Attribute.DEXTERITY, skill).dice for skill in (Skill.DRIVE, Skill.BRAWL, Skill.SCIENCE)] == [
        5,
        2,
        0,
    ]
    assert parse_sheet("Pool 5, Dex 5, Bashing 5, Tilt: Blinded -3").pool(Attribute.DEXTERITY, Skill.SCIENCE).dice == 1


PIECES = st.sampled_from([*"aB1 -+():,;/●•*`#.", "Dex", "Tilt", "Condition", "none", "Willpower", "Lethal", "Speed"])
TEXTS = st.lists(PIECES, max_size=7).map("".join)


@settings(max_examples=400)
@given(TEXTS, TEXTS, TEXTS)
def test_whatever_is_taken_can_be_edited_as_text_without_loss(typed, tilt, condition):
    sheet = parse_sheet("Dex 3, Drive 0, Speed 40, Willpower 1/7, Lethal 2, Beats 7")
    with contextlib.suppress(Refusal):
        sheet = parse_sheet(typed, sheet)
    with contextlib.suppress(Refusal):
        sheet = sheet.with_tilt(read_tilt(tilt))
    with contextlib.suppress(Refusal):
        sheet = sheet.with_condition(read_name(condition, "Condition"))
    again = CHRONICLES.parse(CHRONICLES.text(sheet), sheet, whole=True)
    assert CHRONICLES.exported(CHRONICLES.text(sheet).split("\n")) == again
    assert (again.tilts, again.conditions, again.damage) == (sheet.tilts, sheet.conditions, sheet.damage)
    assert [again[each] for each in (*Attribute, *Advantage)] == [sheet[each] for each in (*Attribute, *Advantage)]
    assert (again.willpower_left, again.skills, again.beats) == (sheet.willpower_left, sheet.skills, sheet.beats)
