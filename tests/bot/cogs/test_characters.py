from tests.support.encounter import stack
from tests.support.play import pursuit


async def test_creating_editing_and_deleting(server):
    kess = server.kess
    made = await kess.slash("character create", name="Kestrel", pools="Piloting 8, stealth: 6; Deception=7")
    assert "Piloting **8** · Deceive **7** · Stealth **6**" in made.text
    assert (
        "Piloting **8** · Deceive **7** · Stealth **3**" in (await kess.slash("character edit", pools="stealth 3")).text
    )
    form = await kess.click("Edit", made.message)
    assert form.field("pools")["value"] == "Deceive 7\nPiloting 8\nStealth 3\nBase 6"
    await form.submit(name="Kes", pools="Aid 2\nbase 4")
    assert "Aid **2**\nEvery other skill **4**" in (await server.bram.slash("character show", name="KES")).text
    assert "Aid 2" in (await kess.slash("character delete", name="Kes")).text
    assert "aren't playing a character" in (await kess.slash("character show")).refusal


async def test_a_near_miss_is_suggested_and_nothing_is_saved(server):
    kess = server.kess
    assert "Did you mean Piloting" in (await kess.slash("character create", name="Kestrel", pools="Pilting 8")).refusal
    assert "at most 32" in (await kess.slash("character create", name="K" * 33)).refusal
    await (await kess.slash("character create")).submit(name="Kestrel")
    assert "Did you mean Kestrel" in (await kess.slash("character delete", name="Kestral")).refusal
    assert "is taken" in (await server.bram.slash("character create", name=" kestrel ")).refusal
    assert await kess.complete("character show", "name", "kes") == ["Kestrel"]


async def test_only_owners_and_gms_edit_and_only_gms_see_npcs(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await gm.slash("character create", name="Secret Boss", npc=True)
    await kess.slash("character create", name="Kestrel")
    assert "player or a GM" in (await bram.slash("character edit", name="Kestrel", pools="Aid 1")).refusal
    assert "Aid **1**" in (await gm.slash("character edit", name="Kestrel", pools="Aid 1")).text
    assert "Only a GM" in (await kess.slash("character create", name="Mole", npc=True)).refusal
    assert "Boss" not in (await kess.slash("character list")).text
    assert "Boss" not in (await kess.slash("character show", name="Secret Bos")).refusal
    assert await kess.complete("character show", "name", "") == ["Kestrel"]
    assert await gm.complete("battle start", "npcs", "Guard x2, sec") == ["Guard x2, Secret Boss"]


async def test_a_character_made_mid_scene_takes_the_seat_and_its_changes_show(server):
    kess = server.kess
    await pursuit(server)
    await kess.slash("character create", name="Kestrel", pools="Piloting 8")
    assert "**Kestrel**, Piloting 8" in server.board.text
    await (await kess.click("Change pool")).submit(skill="Piloting", pool="4")
    await kess.slash("character edit", pools="Piloting 9", rename="Hawk")
    assert "**Hawk**, Piloting 9" in server.board.text
    await kess.click("Roll")
    assert "Piloting 9" in kess.dms[-1].text


async def test_a_player_chooses_which_character_joins(server):
    for name in ("First", "Second"):
        await server.kess.slash("character create", name=name)
    await server.kess.slash("character use", name="First")
    await pursuit(server)
    assert "Pursued: **First**" in server.board.text


async def test_an_open_form_saves_only_what_was_changed_in_it(server):
    kess, gm = server.kess, server.gm
    await kess.slash("character create", name="Kestrel", pools="Dex 3, Wits 2, Drive 2")
    form = await kess.slash("character edit")
    await kess.slash("roll", pool="Dex + Drive", willpower=True)
    await gm.slash("campaign add-gm", user=gm)
    await gm.slash("character edit", name="Kestrel", pools="Lethal +2, Wits 4, Brawl 1", rename="Hawk")
    await server.restart()
    saved = (await form.submit(pools=form.field("pools")["value"].replace("Dexterity 3", "Dexterity 5"))).text
    for part in ("### Hawk", "Wits **4** · Dexterity **5**", "Brawl **1**", "(2 lethal)", "Willpower 3/4"):
        assert part in saved


async def test_a_form_says_when_its_change_lost_to_another(server):
    kess = server.kess
    await kess.slash("character create", name="Kestrel", pools="Piloting 8")
    form = await kess.slash("character edit")
    await kess.slash("character edit", pools="Piloting 2")
    refused = await form.submit(pools="Pilting 9")
    answer = (await (await kess.click("try again", refused.message)).submit(pools="Piloting 9\nBase 4")).text
    assert "pools changed while your form was open" in answer and "Piloting 9" in answer
    assert "Piloting **2**\nEvery other skill **4**" in (await kess.slash("character show")).text


async def test_an_open_form_keeps_discards_and_health(server):
    kess = server.kess
    await kess.slash("character create", name="Spike", pools="Health 10", game="c22")
    form = await kess.slash("character edit")
    stack(server.dice, "8S 2H")
    await server.gm.slash("encounter start", player=kess)
    await kess.slash("character edit", pools="Health -3")
    saved = (await form.submit(pools=form.field("pools")["value"] + "\nAdd KS")).text
    assert "Health **7/10**" in saved and "Deck of 23" in saved and "**Discards:** `8♠`" in saved


async def test_kept_npcs_are_found_whole_and_suggested_from_a_part(server):
    gm = server.gm
    for name in ("Captain Vex", "Drone X2"):
        await gm.slash("character create", name=name, pools="Base 9", npc=True)
    assert "Did you mean Captain Vex?" in (await gm.slash("pursuit start", npcs="Vex")).refusal
    assert "Did you mean Captain Vex?" in (await gm.slash("pursuit start", npcs="Captian Vex")).refusal
    assert await gm.complete("pursuit start", "npcs", "vex") == ["Captain Vex"]
    assert await gm.complete("pursuit start", "npcs", "%") == []
    await pursuit(server, npcs="drone x2, Ace: 8d6")
    assert "**Drone X2**, then Ace" in server.board.text and "Piloting 9" in server.board.text


async def test_a_table_is_told_when_a_seated_characters_sheet_is_edited(server):
    await server.kess.slash("character create", name="Kestrel", pools="Piloting 5")
    await server.gm.slash("pursuit start", player=server.kess)
    await server.bram.slash("character create", name="Bystander", pools="Piloting 5")
    assert "edits" not in server.story
    await server.kess.slash("character edit", pools="Piloting 12")
    assert "**Kess** edits the sheet of **Kestrel**" in server.board.text and "Piloting 12" in server.board.text
