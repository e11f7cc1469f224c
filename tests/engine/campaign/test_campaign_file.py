import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.campaign.file import layout
from engine.campaign.file.reading import read
from engine.campaign.file.writing import write
from engine.refusal import Refusal

# It stands for the exports that people hold, so it must never be changed to suit the code.
SAMPLE = (Path(__file__).parents[2] / "samples/campaign-v1.json").read_bytes()
TEXT = SAMPLE.decode()


def test_a_version_1_file_means_what_it_did():
    contents = read(SAMPLE)
    vex, eowyn = contents.characters
    assert (vex.owner_id, vex.sheets) == (None, {"armournaut": {"pools": {"Gunnery": 9}, "base": 5}})
    assert (eowyn.name, eowyn.owner_id, contents.players[0].plays) == ("Éowyn", 900000000000000001, "Éowyn")
    cards, dots = eowyn.sheets["c22"], eowyn.sheets["cofd"]
    assert [[card["rank"] for card in cards[part]] for part in ("deck", "discards", "faces")] == [
        [2, 4, 7, 9, 13, 14],
        [2, 4],
        [13],
    ]
    assert (cards["health"], cards["skills"][-1]["metres"]) == ({"now": 7, "full": 10}, 8)
    assert (dots["damage"]["bashing"], dots["willpower_spent"], dots["tilts"][0]["dice"]) == (2, 1, -2)
    assert (contents.house.tier, contents.house.reminder_hours) == (4, 48)
    assert (contents.battle_maps[0].segments[2].behind, contents.encounter_maps[0].layout.blocked) == ((1,), (6, 12))
    assert [purse.points for purse in contents.purses.values()] == [3, 1]
    assert read(write(contents)) == contents


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_saved_again_reads_the_same(encoding):
    assert read(TEXT.replace("\n", "\r\n").encode(encoding)) == read(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer Setpiece"),
        ('"version": 1,', '"version": 1', "line 4, column 2"),
        ("setpiece-campaign", "other", "isn't a Setpiece campaign"),
        ('"tier": 4', '"tier": 9', "Tier must be from 1 to 5"),
        ('"tier": 4', '"tier": true', "takes a value like 2"),
        ('"tier": 4', '"tier": 4, "tier": 3', "“tier” twice"),
        ('"tier"', '"teir"', "isn't a setting"),
        ('"first_say"', '"never"', "Settings, at “answering”"),
        ("Gunnery 9", "Gunnery 99", "Captain Vex”: Line 1 of its armournaut sheet: Gunnery must be from 1 to 30"),
        ('"Captain Vex"', '"ÉOWYN"', "two characters called"),
        ('"Captain Vex"', f'"{"x" * 33}"', "at most 32"),
        ('"Captain Vex"', "7", "at “characters”, item 1, “name”: It should be a valid string"),
        ('"player"', '"owner"', "no such field"),
        ('"Captain Vex",', '"Captain Vex", "player": "8",', "isn't among the file's players"),
        ('"plays": "Éowyn"', '"plays": "Captain Vex"', "isn't one of their characters"),
        ("900000000000000001", "9" * 19, "isn't a Discord user id"),
        ('"2♠ 4♥"', '"2♠ 2♠"', "too few of the 2♠"),
        ('"face_cards": "K♠"', '"face_cards": "7♦"', "Only jacks"),
        ('"points": 3', '"points": 4', "adds up to 3"),
        ('"amount": -1', '"amount": -3', "Entry 2 of its ledger: The balance must be from 0"),
        ("2026-03-01T19:00:00Z", "0001-01-01T00:00:00+09:00", "The year 1"),
        ("behind Gate", "behind Ridge", "Battle map “The Vault”: Line 3"),
        ("6 x 5", "60 x 5", "width must be from 2 to 26"),
    ],
)
def test_a_mistake_is_refused_with_its_place(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(TEXT.replace(old, new).encode())


def test_a_file_past_a_limit_or_not_unicode_is_refused():
    crowd = {**json.loads(SAMPLE), "characters": [{"name": f"N{number}"} for number in range(1001)]}
    typed = {"name": "Vex", "sheets": {"c22": ["Climb +1" + " " * 3000] * 7}}
    for data, message in (
        (json.dumps(crowd).encode(), "at most 1,000 characters"),
        (b" " * (layout.MAX_BYTES + 1), "at most 20 MB"),
        (json.dumps({str(key): 0 for key in range(1000)}).encode(), "has 1,000 fields"),
        (b"[" + b"[]," * layout.MAX_VALUES + b"0]", "at most 200,000 values"),
        (json.dumps({**crowd, "players": [], "characters": [typed]}).encode(), "aren't just as they were exported"),
        (b"[" * 100_000, "isn't a Setpiece campaign"),
        (TEXT.encode("cp1252", "replace"), "save it as UTF-8"),
    ):
        with pytest.raises(Refusal, match=message):
            read(data)


def test_names_that_can_no_longer_be_typed_still_import():
    """The first release saved these, and so exported them."""
    changed = TEXT.replace("Conditions: Shaken", "Conditions: Atheltics 3, Lost and Found, -Wit")
    changed = changed.replace(
        '"Gate - Docks -2- Lighthouse"', '"A-B-C", "Hall - Kitchen, Hall - Study", "\\"Up - Down\\""'
    )
    contents = read(changed.encode())
    assert contents.characters[1].sheets["cofd"]["conditions"] == ["Atheltics 3", "Lost and Found", "-Wit"]
    assert contents.encounter_maps[1].layout.names == ("A-B-C", "Hall", "Kitchen, Hall", "Study", '"Up', 'Down"')
    assert read(write(contents)) == contents


def places(data):
    for key, each in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(each, dict | list):
            yield from places(each)


TEXTS = st.text(st.characters() | st.sampled_from("\ud800\x00 ,:-12♠"), max_size=12)
VALUES = st.recursive(
    TEXTS | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=200)
@given(st.data(), VALUES)
def test_any_changed_value_is_refused_or_read_into_something_that_exports(data, value):
    document = json.loads(SAMPLE)
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = value
    try:
        contents = read(json.dumps(document).encode())
    except Refusal as refusal:
        assert 0 < len(str(refusal).encode()) < 1000
    else:
        assert read(write(contents)) == contents
