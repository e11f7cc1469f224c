"""Rosters as files: reading, planning and writing, with no database."""

import csv
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.c22.card_text import parse_cards
from engine.campaign.roster.characters import CampaignCast, Kept, write_roster
from engine.campaign.roster.headings import COLUMNS, read_roster
from engine.campaign.roster.plan import plan_import
from engine.kinds import GAMES
from engine.records import dump, load
from engine.refusal import Refusal
from engine.text import name_key, tidy
from tests.support.workbooks import ods, xlsx, zipped

GM, KESS = 100000000000000001, 100000000000000002
SHEETS = {
    "armournaut": "Piloting 8, Small Arms 3, Base 5",
    "cofd": "Dex 3, Drive 2, Brawl 0, Speed 14, Lethal 2, Willpower 1/4, Beats 3, XP 2\n"
    "Tilts: Leg Wrack -2, Blinded\nConditions: =Lost",
    "c22": "Add 7H KS\nClimb -1\nStealth, red, +2\nParkour, black\nWeapon: red\nBrawling, under Parkour\n"
    "@Rifle, black, +2, heavy\nLeap, under Athletics, 8 m\nHealth 7/10\nMovement 8\nResist Fire, =Acid\n"
    "Bow, red, range 20 m, damage 3\nBrawling damage 2\nOppose with Bow",
}


def sheet(game, text):
    return GAMES[game].parse(text, GAMES[game].sheet_type(), whole=True)


def cast(*kept):
    by_key = {name_key(name): Kept(n, name, owner, dump(own)) for n, (name, owner, own) in enumerate(kept)}
    return CampaignCast(1, GM, True, True, by_key, {GM: "Morgan", KESS: "=Kess"}, frozenset())


def plan(data, into=None, game=None):
    return plan_import(read_roster(data if isinstance(data, bytes) else data.encode(), game), into or cast())


def imported(data, into=None, game=None):
    made = plan(data, into, game)
    return {each.name: load(GAMES[made.game].sheet_type, each.sheet) for each in made.changes}


CLEAN = "Name,Piloting,Small Arms\nZoë,8,\nO’Néil,3,7\n"


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", " , ")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n,,\n\n", ",,\n")),
        "sep=;\r\nNAME;piloting;small_arms\r\nZoë;8,0;-\r\nO’Néil;3.00;7d6",
        b"\x93Crew\x94, act 2; draft\nName\n\n,Small Arms,Notes,Character,Piloting\n"
        + '1,,"a,\nb",Zoë,8\n2,7,,O’Néil,3'.encode().replace(b"a,", b"\xe0,"),
        xlsx(
            Notes=[["Name"]], Cast=[["Crew"], [], ["Name", "Piloting", "Small Arms"], ["Zoë", 8.0], ["O’Néil", 3, "7"]]
        ),
        ods([["Name", "Piloting", "Small Arms"], ["Zoë", 8, ""], ["O’Néil", 3.0, 7]]),
        CLEAN + CLEAN,
        f"```csv\n{CLEAN}```",
    ],
    ids=lambda _: "",
)
def test_files_as_people_save_them(data):
    assert imported(data) == {
        "Zoë": sheet("armournaut", "Piloting 8"),
        "O’Néil": sheet("armournaut", "Piloting 3, Small Arms 7"),
    }


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łucja", "cp1250"), ("José", "cp1252"), ("Иван", "cp1251"), ("Eglė", "cp1257"), ("María", "mac-roman")],
)
def test_a_name_is_read_rightly_or_refused(name, encoding):
    file = f"Name;Dex\r\n{name};3"
    assert list(imported(file)) == list(imported(xlsx(Cast=[["Name", "Dex"], [name, 3]]))) == [name]
    with pytest.raises(Refusal, match=r"Row 2, column A .Name.: The file isn't in Unicode.*\.xlsx"):
        plan(file.encode(encoding))


def test_the_chosen_game_picks_a_workbooks_sheet_and_the_others_are_named():
    data = xlsx(Ships=[["Name", "Aid", "Melee"], ["Vex", 3, 4]], Empty=[], Cars=[["Name", "Drive"], ["Nyx", 2]])
    assert read_roster(data).file.other_sheets == ("Cars",)
    assert list(imported(data, game="cofd")) == ["Nyx"]


def test_a_bonus_in_a_cell_can_be_negative():
    assert imported("Name,Climb,Avoidance\nImp,(1),-2") == {"Imp": sheet("c22", "Climb -1, Avoidance -2")}


def test_a_player_is_found_without_accents():
    assert plan("Name,Aid,Player\nA,1,zoe", replace(cast(), players={KESS: "Zoë"})).changes[0].owner_id == KESS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Crew\n\nName,Aid\nA,1\nB,2.5", r"Row 5, column B \(Aid\): It must be a whole number, not “2.5”"),
        ("Name,Dex,Health\nA,2,+1", r"\(Health\): “\+1” has a sign"),
        ('Name,Conditions\nA,"Lost, Dex 3"', "“Dex 3” means something else"),
        ("sep=;\nName;Aid\nA;31", r"Row 2, column B \(Aid\).*from 1 to 30"),
        ("Name;Dex;Speed\nA;2;1,000", r"column C \(Speed\)"),
        ("Name,Aid\nA,3,5", "Row 2, column C: “5” is past the last heading"),
        ("Name,Aid\n,3", r"Row 2, column A \(Name\).*can't be empty"),
        ("Name,Aid\nAce,3\nACE,4", "Row 3.*in row 2 too"),
        ("Name,Deceive,Deception\nA,1,2", "Row 1, column C: Deceive is already column B"),
        ("Name,Aid,Pilotting\nA,1,2", "Row 1, column C.*Did you mean Piloting"),
        ("Name,Aid,Player\nA,1,Morgn", r"column C \(Player\).*Did you mean Morgan"),
        ("Name,Aid,Player\nA,1,1E+17", "isn't someone who has played"),
        ('Name,Aid,Notes\nA,1,"oops\nB,2,', "Row 2 opens a quote"),
        ("Name,Aid\nA,1\nTotal,1", "Row 3.*row of totals"),
        ("Name,Lethal\nA,9", r"\(Lethal\): 9 damage doesn't fit"),
        ("Name,Beats\nA,5", "from 0 to 4"),
        ("Name,Deck\nA,7H 1Z", r"\(Deck\): “1z” isn't a card"),
        ("Name,Skills\nA,Health 4", "Only skills go here"),
        ("Name,Stealth\nA,2", "choose the game"),
        ("Name,Aid\n", "no characters"),
        ("Who,Aid\nA,1", "Name column"),
        ("", "Name column"),
        (b"PK\3\4\x14\0", "isn't a workbook"),
        pytest.param(zipped({"xl/workbook.xml": " " * 9_000_000}), "far more than a roster", id="zip bomb"),
        pytest.param(ods([["x" * 1000]], 10_000), "far more than a roster", id="repeated cell"),
        pytest.param(xlsx(Cast=[["Name", "Aid", "Player"], ["A", 1, KESS]]), "isn't someone", id="rounded id"),
        pytest.param("Name,Aid\n" + "\u0301" * 25_000 + "\u0316" * 25_000, "at most 4000", id="accents"),
        (b"\x89PNG\r\n\x1a\n\0\0", "isn't text"),
        pytest.param("Name,Aid\n" + ",1\n" * 7, "More rows have mistakes", id="many mistakes"),
        pytest.param("Name,Aid\n" + "A,x\n" * 501, "at most 500 rows", id="rows"),
        pytest.param("x" * (2**20 + 1), "at most 1 MB", id="bytes"),
        pytest.param("Name,Aid\nA," + "1" * 200_000, "Row 2 has a cell that is far too long", id="cell"),
    ],
)
def test_a_mistake_is_refused_with_its_place(data, message):
    with pytest.raises(Refusal, match=message):
        plan(data)


def test_a_file_for_another_game_is_refused():
    with pytest.raises(Refusal, match="are for Chronicles"):
        plan("Name,Dex,Wits,Drive,Stealth\nA,1,2,3,4", game="armournaut")


@pytest.mark.parametrize("game", GAMES)
def test_an_export_comes_back_the_same(game):
    full = sheet(game, SHEETS[game])
    kept = cast(("=SUM(A1)", KESS, full), ("007", None, GAMES[game].sheet_type()))
    total, [file] = write_roster(kept, game)
    assert (total, plan(file, kept).changes, plan(file, kept).unchanged) == (2, (), 2)
    assert [(each.name, each.owner_id) for each in plan(file).changes] == [("=SUM(A1)", KESS), ("007", None)]
    assert sorted(GAMES[game].text(imported(file)["=SUM(A1)"]).split("\n")) == sorted(
        GAMES[game].text(full).split("\n")
    )
    cells = [cell for row in csv.reader(file.decode().splitlines()) for cell in row]
    assert "'007" in cells and not [cell for cell in cells if cell.startswith(tuple("=+-@")) and cell != "-1"]


def test_an_empty_cell_clears_and_a_missing_column_keeps():
    kept = cast(("Ace", KESS, sheet("cofd", "Dex 3, Drive 2, Brawl 1, Lethal 2, Willpower spent 1")))
    [change] = plan("name,drive,dex,willpower,player\nACE,,●●●●○,2/4,", kept).changes
    assert (change.name, change.owner_id) == ("Ace", KESS)
    assert change.cells == {"Dexterity": ("3", "4"), "Drive": ("2", ""), "Willpower spent": ("1", "2")}
    assert change.sheet == dump(sheet("cofd", "Dex 4, Brawl 1, Lethal 2, Willpower spent 2"))


def test_a_skill_can_have_a_column_and_discards_stay():
    kept = cast(("Imp", None, replace(sheet("c22", "Health 7/10"), discards=parse_cards("2C"))))
    expected = sheet("c22", "Health 7/12\nRifle, black, weapon, +2")
    assert imported('Name,HP,"Rifle (black, weapon)"\nImp,12,2.0', kept) == {
        "Imp": replace(expected, discards=parse_cards("2C"))
    }


NAMES = (st.text("'=+-@\",;|\t 1.ex", max_size=6) | st.text(max_size=12)).map(tidy).filter(bool)


@given(st.lists(NAMES, min_size=1, max_size=4, unique_by=name_key))
def test_any_name_comes_back_unchanged(names):
    _, [file] = write_roster(cast(*((name, None, sheet("armournaut", "")) for name in names)), "armournaut")
    assert list(imported(file)) == names


CELLS = st.sampled_from(["", "2", "-1", "3,0", "1/2", "●●", "7H 8S", "red", "me", '"', "Blinded"]) | st.text(max_size=3)


@settings(max_examples=150)
@given(st.sampled_from(list(GAMES)), st.data())
def test_any_cells_give_a_refusal_or_a_sheet_that_a_second_import_leaves_alone(game, data):
    row = data.draw(st.dictionaries(st.sampled_from(["Player", *COLUMNS[game].words]), CELLS, max_size=3))
    file = f"Name;{';'.join(row)}\nAce;{';'.join(row.values())}"
    try:
        [change] = plan(file, game=game).changes
    except Refusal:
        return
    made = load(GAMES[game].sheet_type, change.sheet)
    assert plan(file, cast((change.name, change.owner_id, made)), game).changes == ()


@given(st.binary(max_size=40))
def test_any_bytes_give_a_plan_or_a_refusal(tail):
    with suppress(Refusal):
        assert all(1 <= len(each.name) <= 32 for each in plan(b"Name,Aid\n" + tail).changes)
