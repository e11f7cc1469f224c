import json
from dataclasses import replace

import pytest

from engine.campaign.roster.upload import read_upload
from engine.cofd.game import CHRONICLES, parse_sheet
from engine.cofd.sheet import Sheet
from engine.refusal import Refusal
from tests.support.actors import actor, effect, item, rated

EDDA = parse_sheet("Int 2, Wits 3, Res 2, Str 3, Dex 4, Sta 2, Pre 1, Man 2, Com 3, Drive 3 (Vans), Animal Ken 1")
FORM = item("form", "Gauru", **effect("attributes_physical.strength", 3, overFive=True))
TRUCK = {"diceBonus": -3, "size": 15, "speed": 70, "durability": 3}


def read(text):
    return read_upload(text.encode(), None)


def changes(text):
    return CHRONICLES.changes_text(EDDA, replace(read(text).onto(Sheet()), notes=""))


@pytest.mark.parametrize(
    ("text", "differences"),
    [
        (actor(), ""),
        (f"```json\n{actor()}\n```\n", ""),
        (actor().replace('"system"', '"data"'), ""),
        (
            actor(health={"max": 7, "aggravated": 6, "lethal": 4, "value": 1}),
            "Bashing 0 → 3; Lethal 0 → 2; Aggravated 0 → 1",
        ),
        (actor(willpower={"value": 2}), "Willpower 5/5 → 2/5"),
        (actor(progress=[{"beats": 9}, {"beats": -5}], beats=2, experience=1), "Beats 0 → 1; Experiences 0 → 2"),
        (actor(derivedTraits={"size": {"value": 9, "mod": 1}}), "Size 5 → 6; Health 7 → 8"),
        (actor(item("merit", "Fleet of Foot", rating=2)), "Fleet of Foot none → 2"),
        (
            actor(item("merit", "Fleet of Foot", rating=2, **effect("derivedTraits.speed", 2))),
            "Speed 12 → 14; Fleet of Foot none → 2",
        ),
        (
            actor(item("merit", "Status: Police", rating=1), item("merit", "Allies (Docks)", rating=2)),
            "Status (Police) none → 1; Allies (Docks) none → 2",
        ),
        (
            actor(item("armor", "Mail", equipped=True, speedPenalty=2), item("melee", "Axe", initiativeMod=-4)),
            "Speed 12 → 10",
        ),
        (actor(FORM), ""),
        (actor(FORM, characterType="Werewolf"), "Strength 3 → 6; Speed 12 → 15"),
        (actor(item("spell", "Grace", **effect("skills_physical.drive", 4))), "Drive 3 → 5"),
        (actor(item("tilt", "blinded"), item("condition", "Lost")), "Tilts none → Blinded; Conditions none → Lost"),
        (
            actor(item("vehicle", "Tow", structure=18, **TRUCK)),
            "Tow (vehicle) none → Dice -3, Size 15, Speed 70, Durability 3, Structure 18",
        ),
        (
            actor(item("vehicle", "Tow", structure={"value": 4, "max": 18}, **TRUCK)),
            "Tow (vehicle) none → Dice -3, Size 15, Speed 70, Durability 3, Structure 4/18",
        ),
    ],
)
def test_an_actor(text, differences):
    assert changes(text) == differences


def test_an_actor_from_before_the_groups_were_renamed():
    old = json.loads(actor())
    for key in [each for each in old["system"] if each.startswith(("attributes_", "skills_"))]:
        kind, group = key.split("_")
        old["system"].setdefault(kind, {})[group] = old["system"].pop(key)
    assert changes(json.dumps(old)) == ""


def test_the_rest_of_it_is_kept_as_notes():
    reading = read(
        actor(
            item("devotion", "Quicken Sight", description="<p>See &amp; act.</p>"),
            item("merit", "Parkour", rating=9),
            characterType="Vampire",
            clan="Mekhet",
            disciplines_common=rated(celerity=2, vigor=0),
            mage_traits=rated(wisdom=7),
        )
    )
    assert reading.name == "Edda Voss"
    for noted in ("Clan: Mekhet", "Celerity 2", "Quicken Sight: See & act.", "Merit: Parkour 9"):
        assert noted in reading.notes
    assert "Wisdom" not in reading.notes and "Vigor" not in reading.notes
    assert "“Parkour 9” doesn't fit" in reading.warnings[0]


def test_descriptions_that_dont_fit_are_left_out_openly():
    reading = read(actor(item("spell", "Long", description="word " * 5000)))
    assert "Spell: Long" in reading.notes and "left out" in reading.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (actor()[:-9], "isn't valid JSON, at line 1"),
        ('{"name": "Bob", "system": {"abilities": {}}}', "isn't an actor from"),
        ('{"format": "setpiece-campaign"}', "whole campaign"),
        (actor().replace('"character"', '"ephemeral"'), "like Pool 6"),
        (actor(skills_social=rated(empathy="lots")), "skills_social.empathy.value should be a whole number"),
        (actor(*[item("ammo", "Shell")] * 1001), "at most 1,000"),
    ],
    ids=lambda each: each[:20],
)
def test_what_is_no_actor_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
