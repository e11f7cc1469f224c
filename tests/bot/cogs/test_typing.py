"""What is typed means what was meant, and the answer shows what it did."""

import pytest

from tests.support.chase import faces
from tests.support.encounter import stack
from tests.support.play import pursuit


async def test_a_sign_changes_a_pool(server):
    await pursuit(server)
    await (await server.kess.click("Change pool")).submit(skill="Piloting", pool="+2")
    assert "Piloting 8" in server.board.text


async def test_a_gms_changes_in_a_chase_show_as_old_and_new(server):
    gm = server.gm
    server.dice.faces += faces(3, 0)
    await gm.slash("chase start", player=server.kess)
    for total, sheet in (("2", ""), ("+1", "Health +1")):
        form = await gm.pick("Correct the total", "Kess", (await gm.click("GM tools")).message)
        await form.submit(total=total, sheet=sheet)
    assert "total 2 → 3; Health 7 → 8" in server.board.text


async def test_changes_in_an_encounter_show_as_old_and_new(server):
    gm, kess = server.gm, server.kess
    stack(server.dice, "8S 2H")
    await gm.slash("encounter start", player=kess, countdown=3, target=6)
    await (await kess.click("Deck and skills")).submit(text="7 of hearts, 5 of clubs, Reactions +1")
    assert "Deck 22 → 24 cards (in: 5♣ 7♥); Reactions 1 → 2" in server.board.text
    assert "changes nothing" in (await (await kess.click("Deck and skills")).submit(text="Reactions 2")).refusal
    await gm.tool("Goal and target", countdown="+2 rounds", target="-1")
    assert "3 → **5**" in server.board.text and "6 → **5**" in server.board.text
    refused = await gm.tool("Goal and target", progress="3 successes before 3 failures")
    assert "isn't a progress board" in refused.refusal


async def test_a_new_character_has_no_sheet_and_is_asked_which_game_fits(server):
    kess = server.kess
    assert "No sheet yet" in (await kess.slash("character create", name="Nyx")).text
    asked = await kess.slash("character edit", pools="Athletics 3", rename="Nix")
    assert len(asked.message.labels) == 3 and "### Nyx" in (await kess.slash("character show")).text
    await kess.click("Chronicles", asked.message)
    assert "Name Nyx → **Nix**\n- Athletics 0 → **3**\n- Flat pool 5 → **none**" in asked.text
    again = await kess.slash("character edit", pools="Athletics +1")
    assert "Athletics 3 → **4**" in again.text and "Armournaut" not in again.text
    assert "Nothing changed" in (await kess.slash("character edit", pools="athletics 4")).text
    assert "from 0 to 10" in (await kess.slash("character edit", pools="Athletics 12")).refusal


async def test_the_blank_form_takes_any_games_sheet(server):
    made = await (await server.kess.slash("character create")).submit(name="Nyx", pools="Dex 3, Athletics 2")
    assert "Dexterity **3**" in made.text and "Armournaut" not in made.text
    await server.bram.slash("character create", name="Ash")
    asked = await (await server.bram.slash("character edit")).submit(pools="Health 9")
    await server.bram.click("C22", asked.message)
    assert "Health none → **9/9**" in asked.text


async def test_with_two_sheets_the_form_is_chosen_and_one_can_be_removed(server):
    kess = server.kess
    await kess.slash("character create", name="Nyx", pools="Piloting 8")
    await kess.slash("character edit", pools="Dex 3")
    shown = (await kess.slash("character edit")).message
    assert "Which sheet" in shown.text
    await pursuit(server)
    assert "using that sheet in a scene" in (await kess.click("Remove Armournaut", shown)).refusal
    assert "player or a GM" in (await server.bram.click("Remove Chronicles", shown)).refusal
    asked = (await kess.click("Remove Chronicles", shown)).message
    assert "Dexterity 3" in asked.text and "Dexterity" in (await kess.slash("character show")).text
    await kess.click("Go ahead", asked)
    left = (await kess.slash("character show")).text
    assert "Dexterity" not in left and "Piloting **8**" in left


async def test_a_table_is_told_what_changed_on_a_players_sheet_and_not_on_an_npcs(server):
    await server.gm.slash("character create", name="Vex", pools="Gunnery 9", npc=True)
    await server.kess.slash("character create", name="Nyx")
    await pursuit(server, npcs="Vex")
    await server.kess.slash("character edit", pools="Stealth +2")
    await server.gm.slash("character edit", name="Vex", pools="Gunnery +2")
    assert "sheet of **Nyx**: Stealth 6 → 8." in server.board.text and "sheet of **Vex**." in server.board.text


async def test_a_form_takes_a_sign_after_a_refusal(server):
    kess = server.kess
    await kess.slash("character create", name="Nyx", pools="Dex 3, Lethal 1")
    form = await kess.slash("character edit")
    refused = await form.submit(pools=form.field("pools")["value"].replace("ons: none", "ons: Shaken, Atheltics 3"))
    again = await kess.click("try again", refused.message)
    saved = await again.submit(pools=form.field("pools")["value"] + "\nLethal +1, Health +1")
    assert "Health 7 → **8**\n- Lethal 1 → **2**" in saved.text


async def test_names_are_found_without_their_accents(server):
    gm = server.gm
    await gm.slash("character create", name="Łucja Ström", pools="Base 9", npc=True)
    assert "### Łucja Ström" in (await gm.slash("character show", name="lucja strom")).text
    assert await gm.complete("character show", "name", "lucja") == ["Łucja Ström"]
    await pursuit(server, npcs="Lucja Strom")
    assert "**Łucja Ström**, Piloting 9" in server.board.text


@pytest.mark.parametrize(
    ("npcs", "added", "wounded"), [("Hound x2", "", 0), ("Hound, Hound", "", 1), ("Hound", "Hound", 1)]
)
async def test_copies_of_an_npc_start_unhurt(server, npcs, added, wounded):
    gm = server.gm
    await gm.slash("character create", name="Hound", pools="Pool 6, Lethal 2, Tilts: Blinded", npc=True)
    await gm.slash("chase start", npcs=npcs)
    if added:
        await (await gm.click("Add someone")).submit(npcs=added)
    await server.kess.click("Join as quarry")
    await gm.click("Begin")
    assert "Hound 2" in server.board.text and server.board.text.count("Blinded") == wounded


async def test_an_award_to_a_gm_goes_to_the_pool_unless_they_are_playing(server):
    gm, kess, role = server.gm, server.kess, server.guild.create_role("Dealers")
    await gm.slash("campaign add-gm", user=gm)
    await gm.slash("campaign gm-role", role=role)
    await gm.slash("chronicle award", player=gm, amount=3)
    await gm.slash("chronicle award", player=server.user("Ines", roles=[role]))
    await gm.slash("campaign add-gm", user=kess)
    await pursuit(server)
    await gm.slash("chronicle award", player=kess, amount=5)
    shown = (await gm.slash("chronicle show")).text
    assert "**GM** 6" in shown and "**Kess** 7" in shown and "Ines" not in shown


async def test_a_typed_map_is_shown_before_it_is_used_and_its_form_reopens(server):
    gm, typed = server.gm, "Hall - Kitchen, Hall - Study\nTower - Roof"
    await gm.slash("encounter start")
    form = await gm.click("Type a map")
    shown = (await form.submit(layout=typed)).message
    assert "5 zones" in shown.text and "no way from Hall to Tower, Roof" in shown.text and shown.file
    assert "Starship" in server.board.text
    form = await gm.click("Edit", shown)
    assert form.field("layout")["value"] == typed
    await gm.click("Use this map", (await form.submit(layout="Hall - Kitchen, Hall - Study")).message)
    assert "Starship" not in server.board.text
    form = await gm.click("Type a map")
    assert form.field("layout")["value"] == "Hall - Kitchen\nHall - Study" and not form.field("name").get("value")


async def test_a_prepared_map_reopens_from_its_card_and_a_scene_asks_before_replacing_it(server):
    gm = server.gm
    form = await gm.slash("battle map")
    shown = (await form.submit(name="Docks", segments="Cargo Bay (North), key\nRoad/Rail Bridge\nYard")).message
    await server.restart()
    form = await gm.click("Edit", shown)
    assert form.field("segments")["value"] == '"Cargo Bay (North)", key\n"Road/Rail Bridge",\nYard'
    await gm.slash("battle start")
    preview = await (await gm.click("Type a map")).submit(name="Docks", segments="A\nB\nC", keep=True)
    asked = (await gm.click("Use this map", preview.message)).message
    assert "Road/Rail Bridge" in asked.text and "Docks" not in server.board.text
    await gm.click("Go ahead", asked)
    assert "Docks" in server.board.text
    assert "changed or deleted" in (await gm.click("Edit", shown)).refusal
