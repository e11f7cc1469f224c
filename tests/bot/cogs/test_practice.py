"""What every kind of scene gets once the autopilot can play it: hand-over, and solo games that change nothing."""

import pytest

from engine.kinds import KINDS, PLAYERS
from tests.bot.cogs.test_autopilot import campaign_rows
from tests.support.plain_players import plug_in
from tests.support.play import undo


@pytest.fixture(autouse=True)
def players(monkeypatch):
    plug_in(monkeypatch)


@pytest.mark.parametrize("kind", ["chase", "encounter"])
async def test_npcs_are_handed_over_and_taken_back(server, kind):
    gm = server.gm
    await gm.slash(f"{kind} start", player=server.kess, npcs="Guard x2")
    await gm.tool("Autopilot: Guard, Guard 2")
    await gm.tool("Add someone", npcs="Hound", **({"side": "ursuer"} if kind == "chase" else {}))
    assert "On autopilot: Guard, Guard 2, Hound" in server.board.text
    assert f"Waiting for <@{server.kess.id}>" in server.board.text
    await gm.slash("scene autopilot", enabled=False)
    assert "hands back" in server.board.text and "On autopilot" not in server.board.text


async def test_a_kind_that_has_no_player_is_refused(server, monkeypatch):
    monkeypatch.delitem(PLAYERS, "chase")
    assert "doesn't play chases" in (await server.kess.slash("chase start", autopilot=True)).refusal
    await server.gm.slash("chase start", player=server.kess)
    assert "doesn't play chases" in (await server.gm.slash("scene autopilot")).refusal
    assert not any("Autopilot" in each for each in (await server.gm.click("GM tools")).message.labels)


@pytest.mark.parametrize("has_character", [False, True])
async def test_a_solo_chase_spends_no_real_willpower(server, database_path, has_character):
    kess = server.kess
    if has_character:
        await kess.slash("character create", name="Nix", pools="Resolve 3, Composure 3")
    before = campaign_rows(database_path)
    await kess.slash("chase start", autopilot=True, danger=3)
    if "Keep terms" in server.board.labels:
        await kess.click("Keep terms")
    await kess.click("Willpower")
    await undo(server, kess)
    await kess.click("Willpower")
    assert "Practice" in server.board.text
    assert campaign_rows(database_path) == before


async def test_a_solo_encounter_leaves_decks_wounds_and_the_gms_maps_alone(server, database_path):
    gm, kess = server.gm, server.kess
    await gm.slash("character create", name="Vex", pools="Health 9, Climb +1", npc=True)
    await (await gm.slash("encounter map")).submit(name="Lair", layout="Den - Hoard")
    await kess.slash("encounter start", autopilot=True)
    await kess.slash("character create", name="Spike", pools="Health 10, Climb +1")
    before = campaign_rows(database_path)
    await (await kess.click("New skill")).submit(new_skill="Pistol red +1")
    await (await kess.click("Health")).submit(seat="Kess", health="3")
    maps = (await kess.click("Change the map", (await kess.click("GM tools")).message)).message
    assert "Lair" not in str(maps.options("Maps"))
    assert "isn't a map here" in (await kess.use(maps, maps.control("Maps", 3), "kept=Lair")).refusal
    preview = (await (await kess.click("Type a map", maps)).submit(name="Lair", layout="A - B")).message
    assert "Only a GM can keep" in (await kess.click(preview.labels[0], preview)).refusal
    await kess.slash("scene leave")
    assert "🏁" in server.board.text

    await gm.slash("encounter start", autopilot=True, npcs="Vex")
    await (await gm.click("Health")).submit(seat="Vex", health="-4")
    assert "5/9" in server.board.text
    assert campaign_rows(database_path) == before


@pytest.mark.parametrize("kind", KINDS)
async def test_the_party_plays_against_npcs_on_autopilot(server, kind):
    assert "No player has a character" in (await server.gm.slash(f"{kind} start", party=True)).refusal
    for user, name in ((server.kess, "Spike"), (server.bram, "Faye")):
        await user.slash("character create", name=name, pools="Base 6")
    await server.gm.slash(f"{kind} start", party=True, autopilot=True)
    text = server.board.text
    assert "Spike" in text and "Faye" in text and "On autopilot" in text and "Practice" not in text
    assert f"<@{server.gm.id}>" not in text
