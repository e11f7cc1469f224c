from tests.support.play import battle, exchange, type_map

FORT = "Camp, High Ground, players\nGate, Killbox\nVault, key, enemy\nYard, Supply Depot, enemy"


async def test_a_whole_battle_with_a_restart_and_a_form_left_open_across_it(server):
    gm, kess = server.gm, server.kess
    await battle(server)
    await (await kess.pick("Attack", "Slag Heap")).submit(skill="Deceive")
    assert "Slag Heap is under attack by Kess" in str(server.board.stored.components)
    await exchange(server, 4, 3)
    await gm.click("Pass")
    assert "Turn 2 of 5" in server.board.text
    await exchange(server, 1, 2)
    await gm.click("Go second")
    form = await kess.pick("Attack", "Old Bridge")
    await server.restart()
    await form.submit(skill="Gunnery")
    assert "Gunnery 7 (6, +1 High Ground)" in server.board.text
    await exchange(server, 6, 5)
    assert "🏁 Victory to Players by Key segment" in server.board.text
    assert [bool(each.stored.attachments) for each in server.messages()].count(True) == 1


async def test_an_attack_with_every_choice_to_make_takes_seven_inputs(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Kess", pools="Melee 9")
    await battle(server, map="glasswater station", commanders=3)
    await kess.click("Pass")
    before = gm.inputs + kess.inputs
    form = await gm.pick("Attack", "Hydroponics")
    await form.submit(skill="Melee", origin="Signal Mast", seat="Commander 3")
    assert server.board.labels[:2] == ["Melee 9", "Athletics 6"]
    assert "**Commander 3** attacks **Hydroponics** from Signal Mast" in (await server.bram.click("Details")).text
    await kess.click("Melee 9")
    await exchange(server, 3, 4)
    assert gm.inputs + kess.inputs - before == 7
    assert "**Hydroponics** goes to **Mutineers**" in server.board.text
    assert "2 actions left" in server.board.text


async def test_the_attack_form_offers_twenty_tactics_with_the_best_first(server):
    await server.kess.slash("character create", name="Kess", pools="Survival 9", game="armournaut")
    await battle(server)
    options = (await server.kess.pick("Attack", "Slag Heap")).field("skill")["options"]
    assert (len(options), options[0]["label"]) == (20, "Survival 9 · Environmental Weapon")


async def test_a_simultaneous_turn(server):
    gm, kess = server.gm, server.kess
    await gm.slash("battle start", player=kess)
    await kess.click("Roll")
    await exchange(server, 3, 3)
    await (await kess.pick("Players: attack", "Reed Beds")).submit(skill="Melee")
    assert "Melee" not in server.story
    assert "sealed an attack on **Reed Beds**" in (await kess.click("My roll")).text
    await (await gm.pick("Raiders: attack", "Reed Beds")).submit(skill="Aid")
    assert "Reed Beds is under attack by Both sides" in str(server.board.stored.components)
    assert "Melee 6 against **Commander**, Aid 6" in kess.dms[-1].text


async def test_a_crisis_shows_its_chances_and_costs_the_segment(server):
    await battle(server, map="Siege of Harrow Gate")
    form = await server.gm.click("Spend Chronicle Point")
    chances = {option["label"]: option["description"] for option in form.field("skill")["options"]}
    assert chances["Interfacing"] == "38% to pass on 6 dice · 100% in a Command Relay"
    assert [option["label"] for option in form.field("segment")["options"]] == ["2 · Gatehouse", "3 · Bell Tower"]
    server.dice.will_throw(1)
    await form.submit(description="Fire", segment="Gatehouse", skill="Engineering")
    assert "Crisis in **Gatehouse**" in server.board.text
    assert "**Gatehouse** is lost" in server.board.text


async def test_setting_up_with_a_typed_map_and_chosen_victories(server):
    gm = server.gm
    await gm.slash("battle start")
    await server.kess.click("Join")
    await server.bram.click("Join")
    await type_map(gm, name="Fort", segments=FORT, enemy="Orcs")
    await (await gm.click("Victory and terms")).submit(victories=["Morale"], turn_limit="", defending="any skill")
    assert "Victory by Morale; no turn limit" in server.board.text
    await gm.click("Begin")
    assert "**Orcs** · 2 commanders" in (await gm.click("Details")).text
    assert "To win: take 3 enemy segments in one turn." in server.board.text
    assert "Fort" not in (await gm.slash("battle maps")).text


async def test_a_map_is_prepared_privately_and_kept(server):
    gm = server.gm
    saved = await (await gm.slash("battle map")).submit(name="Fort, Upper", segments=FORT, foothold=True)
    assert (saved.message.private, len(saved.message.stored.attachments), "Fort" in server.story) == (True, 1, False)
    await server.restart()
    assert await gm.complete("battle start", "map", "fort") == ["Fort, Upper"]
    assert await server.kess.complete("battle start", "map", "fort") == []
    assert "Did you mean Fort, Upper" in (await gm.slash("battle start", map="Frot, Upper")).refusal
    assert (await gm.slash("battle map", name="fort, upper")).field("segments")["value"] == FORT
    await gm.slash("battle start")
    await gm.pick("Maps", "Fort, Upper", (await gm.click("Pick a map")).message)
    assert "Fort, Upper · Set-up" in server.board.text
    assert "need a foothold" in server.board.text
    await gm.slash("battle delete-map", name="Fort, Upper")
    assert "Fort" not in (await gm.slash("battle maps")).text
    assert "ready map" in (await gm.slash("battle delete-map", name="Iron Talon")).refusal


async def test_a_mistyped_map_comes_back_for_correction(server):
    typed = FORT.replace("Killbox", "Kilbox")
    refused = await (await server.gm.slash("battle map")).submit(name="Fort", segments=typed, foothold=True)
    assert "Line 2: “Kilbox” isn't something a segment can have. Did you mean Killbox?" in refused.refusal
    assert typed in refused.text
    again = await server.gm.click("Edit and try again", refused.message)
    assert (again.field("segments")["value"], again.field("foothold")["default"]) == (typed, True)
    assert "Kept in this campaign" in (await again.submit(segments=FORT)).text


async def test_start_options_and_the_gms_corrections(server):
    gm = server.gm
    assert "Did you mean Morale" in (await gm.slash("battle start", victory="moral")).refusal
    await gm.slash("character create", name="Captain Vex", pools="Organisation 9", npc=True)
    assert "Did you mean Captain Vex" in (await gm.slash("battle start", npcs="Captian Vex")).refusal
    await gm.slash(
        "battle start",
        player=server.kess,
        map="Iron Talon",
        npcs="captain vex",
        commanders=2,
        victory="key, majority",
        turns=3,
    )
    for shown in (
        "Turn 1 of 3",
        "**Captain Vex**, Organisation 9",
        "Pirates ahead, 4–0",
    ):
        assert shown in server.board.text
    await gm.tool("Correct control", segment="Hangar Bay", holder="Players")
    assert "**Hangar Bay** is held by **Players**" in server.board.text
    await gm.slash("scene end")
    assert "🏁 Victory to Pirates by Majority" in server.board.text


async def test_a_new_map_brings_its_own_ways_to_win_and_keeps_the_gms_choices(server):
    gm = server.gm

    async def ways_on(name):
        await gm.pick("Maps", name, (await gm.click("Pick a map")).message)
        return server.board.text.split("Victory by ")[1].split(";")[0]

    await gm.slash("battle start", map="Glasswater Station")
    await (await gm.click("Victory and terms")).submit(turn_limit="4")
    assert await ways_on("Iron Talon") == "Majority, Key segment or Morale"
    await (await gm.click("Victory and terms")).submit(victories=["Majority", "Key segment"])
    assert await ways_on("Cinder Crossing") == "Majority, Key segment or Holding"


async def test_an_edit_uploads_the_picture_only_if_it_has_changed(server):
    gm, kess = server.gm, server.kess
    await battle(server)
    board, (first,) = server.board, server.board.stored.attachments
    await (await kess.click("Change pool", (await kess.click("Details")).message)).submit(skill="Melee", pool="9")
    assert "to 9 dice" in board.text and board.stored.attachments == [first]
    await gm.tool("Correct control", segment="Slag Heap", holder="Players")
    (second,) = board.stored.attachments
    assert second["id"] != first["id"]


async def test_a_segments_own_benefits_are_on_the_board_and_stay_text(server):
    segments = "*Forge* <@1>, +2 Melee, players\nShrine, heals one **wound** each turn @everyone\nYard"
    await (await server.gm.slash("battle map")).submit(name="Fort", segments=segments)
    await battle(server, map="Fort")
    assert "**Shrine**: heals one \\*\\*wound\\*\\* each turn @\u200beveryone" in server.board.text
    await (await server.kess.pick("Attack", "Yard")).submit(skill="Melee")
    assert "Melee 8 (6, +2 \\*Forge\\* \\<@\u200b1>)" in server.kess.dms[-1].text
