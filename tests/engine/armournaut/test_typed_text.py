from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.armournaut.battle.map_text import map_text, parse_map
from engine.armournaut.battle.maps import ENEMY, PLAYERS, Segment, Terrain
from engine.armournaut.battle.ready_maps import READY_MAPS
from engine.armournaut.sheet import ARMOURNAUT, Sheet, parse_sheet
from engine.armournaut.skills import Skill
from engine.kinds import GAMES
from engine.refusal import Refusal
from engine.sheets.npc_list import NpcRequest, parse_npcs


@pytest.mark.parametrize(
    "typed",
    [
        "Piloting 8, small arms: 6; Deception=7",
        "PILOTING 8\r\nSmall-Arms 6\r\n\r\ndeceive 7\r\n",
        "piloting 8 smallarms 6 deceive 7",
        "8 Piloting, 6 Small Arms and 7 Deceive.",
        "- **Piloting**: 8d6\n- Small Arms (6)\n- Deceive - 7 dice",
        "1. Piloting 8\n2. Small Arms 6\n3. Deceive 7",
        "\ufeffPiloting\t８，Small\u00a0Arms６；Deceive-7",
        "```\nPiloting 8 | Small Arms 6 / Deceive 7, Deception 7\n```",
        "Skills: `Piloting 8` · Small Arms **6** • Deceive 7\nEvery other skill 6",
        "Piloting,8\nSmall Arms,6\nDeceive,7",
    ],
)
def test_pools_as_people_type_them(typed):
    assert parse_sheet(typed) == Sheet({Skill.PILOTING: 8, Skill.SMALL_ARMS: 6, Skill.DECEIVE: 7})


def test_aliases_the_base_pool_and_changes_to_a_sheet():
    sheet = parse_sheet("Intimidation 3, Organization 4, base 5", Sheet({Skill.DEMAND: 9, Skill.AID: 2}))
    assert sheet == Sheet({Skill.DEMAND: 3, Skill.ORGANISATION: 4, Skill.AID: 2}, base=5)
    assert parse_sheet(ARMOURNAUT.text(sheet)) == sheet


def test_a_sign_is_a_change():
    before = Sheet({Skill.PILOTING: 8, Skill.AID: 4})
    after = parse_sheet("Piloting + 2, Aid –1, +1 Stealth, Base -1, Melee 3, Melee +1", before)
    assert list(map(str, ARMOURNAUT.changes(before, after))) == [
        "Aid 4 → 3",
        "Melee 6 → 4",
        "Piloting 8 → 10",
        "Base 6 → 5",
    ]
    assert after.pool(Skill.STEALTH) == 6


def test_dashes_all_through_a_sheet_are_its_layout():
    assert parse_sheet("Aid - 2\nMelee - 3\nBase - 4") == Sheet({Skill.AID: 2, Skill.MELEE: 3}, 4)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Pilotting 8", "Did you mean Piloting"),
        ("Cooking 8", "isn't a skill"),
        ("Piloting 31", "from 1 to 30, not 31"),
        ("Piloting 0", "from 1 to 30, not 0"),
        ("Piloting -6", "is 6, so -6 would make it 0"),
        ("Piloting - 3", "Type “Piloting 3” to set it, or “Piloting -3” to lower it"),
        ("Piloting 7.5", "whole number"),
        ("Piloting 7,5", "“5” has no name"),
        ("Piloting, Stealth 6", "“Piloting” has no number"),
        ("Deceive 6, Deception 7", "given twice"),
        ("Piloting " + "9" * 3000, "whole number"),
        ("Aid 1 " * 1000, "at most 4000"),
    ],
)
def test_bad_pools_are_refused_with_the_cause(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_sheet(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Ridge, High Ground, players\nGate, Killbox, enemy, Gunnery\nVault, key, enemy, behind Gate\nYard",
        "1. Ridge - high ground - Party\r\n2. Gate; gunnery; KILLBOX; GM\r\n\r\n"
        "3. Vault (Key) (behind the gate), held by the pirates\r\n4. Yard, unheld,\r\n",
        "name\ttype\tkey\tholder\nRidge\tHigh Ground\tno\tplayers\nGate\tKillbox\t\tPirates\tGunnery\n"
        "Vault\tnone\tyes\tenemy\tbehind: Gate\nYard\t-\t-\t-",
        "1.\tRidge    High Ground    players\n•\tGate/Killbox/enemy-held/Gunnery\n"
        "\tVault—★ key enemy—behind 2\nYard, n/a",
        "| Name | Type |\n|---|---|\n| Ridge | highground | PCs |\n| Gate | type: Killbox | holder: NPC | Gunnery |\n"
        "| Vault | key: yes | enemy | behind Gate |\n| Yard | |",
    ],
)
def test_maps_as_people_type_them(typed):
    assert parse_map("Fort", typed, "Pirates").segments == (
        Segment("Ridge", Terrain.HIGH_GROUND, holder=PLAYERS),
        Segment("Gate", Terrain.KILLBOX, holder=ENEMY, skill=Skill.GUNNERY),
        Segment("Vault", key=True, holder=ENEMY, behind=(1,)),
        Segment("Yard"),
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("A\nB", "from 3 to 12 segments.*has 2"),
        ("\n".join("ABCDEFGHIJKLM"), "has 13"),
        ("A\n\nB, Hihg Ground\nC", "Line 3.*Did you mean High Ground"),
        ("Ridge High Ground players\nB\nC", "Line 1: Did you mean “Ridge, High Ground players”"),
        ("A\nB\na", "Line 3.*already a segment"),
        ("A, Killbox, Depot\nB\nC", "Line 1.*two types"),
        ("A, players, enemy\nB\nC", "two holders"),
        ("Gate, Killbox\nB, behind Gaet\nC", "Line 2.*Did you mean Gate"),
        ("A\nB, behind A\nC", "isn't a Killbox"),
        ("A\nB\n" + "x" * 33, "at most 32"),
        ("A, Killbox, behind A\nB\nC", "Line 1.*behind itself"),
        ("Ridge (Hihg Ground)\nB\nC", "Did you mean High Ground.*in quotes"),
        ("Gate (North, players)\nB\nC", "where the name ends"),
        ("A, key\nB, key\nC, key", "must not be a key"),
    ],
)
def test_bad_maps_are_refused_with_the_line(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_map("Fort", typed, foothold=True)


@pytest.mark.parametrize("ready", READY_MAPS, ids=lambda each: each.name)
def test_a_map_is_written_as_it_is_read(ready):
    assert parse_map(ready.name, map_text(ready), ready.enemy, foothold=True) == ready


def test_names_that_look_like_terms():
    names = "Coral Key: High Ground\nOld Depot\nFuel Supply Depot,\n"
    read = parse_map("Map", names + "A, Killbox, held by the Crew\nB, Killbox\nC, behind A and B", "The Crew")
    assert [(each.name, each.terrain) for each in read.segments[:3]] == [
        ("Coral Key", Terrain.HIGH_GROUND),
        ("Old Depot", None),
        ("Fuel Supply Depot", None),
    ]
    assert (read.segments[3].holder, read.segments[5].behind) == (ENEMY, (3, 4))
    assert parse_map("Map", map_text(read), "The Crew") == read


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((name, name) for name in ("Cargo Bay (North)", "Sector 7 - East Wing", "Road/Rail Bridge", "Bay (N)")),
        *((name, name) for name in ("Deck 2: Aft", "Behind the Lines", "Sector 7 - Engineering Deck")),
        ('"Sector 7 - Engineering"', "Sector 7 - Engineering"),
        ("“Paris, Texas”", "Paris, Texas"),
    ],
)
@pytest.mark.parametrize("rest", [", Killboxes, ★", " (Killbox, key)", " - Killbox - key"])
def test_names_with_marks_in_them(typed, name, rest):
    read = parse_map("Map", f"{typed}{rest}\nVault, behind {typed}, enemy\nYard")
    assert read.segments[:2] == (Segment(name, Terrain.KILLBOX, key=True), Segment("Vault", holder=ENEMY, behind=(0,)))
    assert parse_map("Map", map_text(read)) == read
    assert parse_map("Map", f"{typed}\nB\nC").segments[0] == Segment(name)


def test_npc_lists():
    assert parse_npcs(
        "Max 3, Guard x3; 2x Drone\nAce: 8, Brute ×2 (9), Scout (Stealth 9, Detect 7), Vex (the Bold)", ARMOURNAUT
    ) == [
        NpcRequest("Max 3", 1, None),
        NpcRequest("Guard", 3, None),
        NpcRequest("Drone", 2, None),
        NpcRequest("Ace", 1, "8"),
        NpcRequest("Brute", 2, "9"),
        NpcRequest("Scout", 1, "Stealth 9, Detect 7"),
        NpcRequest("Vex (the Bold)", 1, None),
    ]


KEPT = {
    name.lower(): name
    for name in ("Drone X2", "Drone", "Wolf", "Smith, Jr", "3 Fingers", "Old Base 9", "Fang and Claw")
}


@pytest.mark.parametrize(
    ("game", "typed", "expected"),
    [
        ("armournaut", "Ace: Piloting 8, Stealth 7, Vex", [("Ace", 1, "Piloting 8, Stealth 7"), ("Vex", 1, None)]),
        ("armournaut", "Vex Piloting 8, Small Arms 7", [("Vex", 1, "Piloting 8, Small Arms 7")]),
        ("armournaut", "Stealth Drone, Max 3", [("Stealth Drone", 1, None), ("Max 3", 1, None)]),
        ("armournaut", "3 guards, 2 wolves", [("guard", 3, None), ("Wolf", 2, None)]),
        ("armournaut", "Guard (x3), Brute (2x) (9)", [("Guard", 3, None), ("Brute", 2, "9")]),
        (
            "armournaut",
            "Drone X2, Drone X2 x3, Drone x3",
            [("Drone X2", 1, None), ("Drone X2", 3, None), ("Drone", 3, None)],
        ),
        ("armournaut", "Smith, Jr, 3 Fingers", [("Smith, Jr", 1, None), ("3 Fingers", 1, None)]),
        ("armournaut", "Old Base 9", [("Old Base 9", 1, None)]),
        ("cofd", "Hound: 6, Speed 14, Tilts: Blinded", [("Hound", 1, "6, Speed 14, Tilts: Blinded")]),
        (
            "c22",
            "Imp: 6, Resist Fire, Resistance Fighter",
            [("Imp", 1, "6, Resist Fire"), ("Resistance Fighter", 1, None)],
        ),
        (
            "armournaut",
            "Vex and two guards, and Two Rivers",
            [("Vex", 1, None), ("guard", 2, None), ("Two Rivers", 1, None)],
        ),
        (
            "armournaut",
            "Fang and Claw x2 & Ace: 8, Guard 2",
            [("Fang and Claw", 2, None), ("Ace", 1, "8"), ("Guard 2", 1, None)],
        ),
        ("cofd", "Hound (Tilts: Blinded)", [("Hound", 1, "Tilts: Blinded")]),
        ("c22", "Imp (Add KS x2)", [("Imp", 1, "Add KS x2")]),
    ],
)
def test_npc_lists_as_people_type_them(game, typed, expected):
    assert parse_npcs(typed, GAMES[game], lambda name: KEPT.get(name.lower())) == [NpcRequest(*e) for e in expected]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("drone x2", "Type “Drone X2” or “2x drone”"),
        ("Vex, Piloting 8", "Vex .Piloting 8."),
        ("Ace: Piloting 8, Stelth 7", "“Stelth 7” isn't a trait"),
        ("Ace: 8, Stelth 7", "“Stelth 7” isn't a trait"),
        ("Guard x2 x3", "how many twice"),
        ("3 men", "men x3"),
        ("A," * 101, "at most 100"),
    ],
)
def test_npc_lists_that_could_be_misread_are_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_npcs(typed, ARMOURNAUT, lambda name: KEPT.get(name.lower()))


@pytest.mark.parametrize("stats", ["8", "8d6", "8 dice", "8D"])
def test_an_npcs_bare_pool(stats):
    assert ARMOURNAUT.quick(stats) == Sheet(base=8)
    assert ARMOURNAUT.quick(f"{stats}, Aid 2") == Sheet({Skill.AID: 2}, base=8)


WORDS = ["Aid", "key", "behind", "Killbox", "x", "s", ")", "6", "٣", "²", "-", ",", ":", "(", " ", "\n", "\n", "\t"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_a_sound_result_or_a_refusal(typed):
    with suppress(Refusal):
        assert all(1 <= pool <= 30 for pool in parse_sheet(typed).pools.values())
    with suppress(Refusal):
        assert all(1 <= len(each.name) <= 32 for each in parse_map("Map", typed).segments)
    with suppress(Refusal):
        assert all(1 <= each.count <= 20 for each in parse_npcs(typed, ARMOURNAUT))
