import pytest

from tests.support.chase import faces


async def one_on_one(server, **options):
    """Kess has the Edge for three rounds, and is about to set the terms."""
    server.dice.faces += faces(3, 0)
    await server.gm.slash("chase start", player=server.kess, **options)


async def roll(server, user, label, *thrown):
    server.dice.faces += thrown
    await user.click(label)
    assert not server.dice.faces


async def test_two_against_three_to_the_flag_with_a_seized_edge_and_a_restart(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await kess.slash("character create", name="Kestrel", pools="Dex 3, Wits 2, Athletics 2, Drive ●●●○○")
    await gm.slash("chase start")
    await kess.click("Join as quarry")
    await bram.click("Join as quarry")
    await (await gm.click("Add someone")).submit(npcs="Guard x2, Hound (6, Speed 14)")
    await (await gm.pick("Circumstances", "All pursuers")).submit(turns_behind="By one turn", other_amount="−1")
    await (await gm.pick("Circumstances", "Bram")).submit(ground="Yes", tireless_opponent=True)
    assert "**Kestrel**: target **5**\n-# 5 + 1 slower − 1 higher Initiative" in server.board.text
    assert "**Bram**: target **7**\n-# 5 + 1 slower − 1 knows the ground + 2 tireless opponent" in server.board.text
    assert "**Hound**: target **5**\n-# 5 + 1 starts behind − 1 GM" in server.board.text

    await roll(server, gm, "Begin", *faces(2, pool=6), *faces(0, 0, 1, 1))
    assert "**Hound** has the Edge for this round and 1 more" in server.board.text
    await (await gm.click("Set terms")).submit(price="2 bashing")
    await roll(server, gm, "Roll", *faces(3, pool=6))
    assert server.board.pinged == {kess.id}
    await kess.click("Seize the Edge")
    await server.restart()
    assert "**Hound** has the Edge for this round only" in server.board.text
    await roll(server, kess, "Willpower", *faces(4, pool=8))
    await roll(server, bram, "Roll", *faces(0))
    await roll(server, gm, "Roll 2 NPCs", *faces(1, 0), *faces(0, pool=6), 9, 8, 2, 2, 2, 2, *faces(0, 0, 1))
    assert "Athletics 2 = 5 dice, 9-again\n> -# 🎲 9→8 2 2 2 2 · 2 successes" in server.board.text
    await (await bram.click("Make it dramatic")).submit(choice="Spooked")

    await (await kess.click("Set terms")).submit(skill="Drive", price="1 success")
    await roll(server, kess, "Roll", *faces(1, pool=6))
    assert "**Kestrel** gets away" in server.board.text
    await roll(server, gm, "Roll", *faces(2, pool=6))
    assert "🏁 1 escaped, 1 caught" in server.board.text
    assert "**Hound** catches **Bram**, and may take an instant action" in server.board.text
    assert [each.labels for each in server.messages() if each.labels] == []
    assert "Willpower 2/4" in (await kess.slash("character show")).text
    kept = (await bram.slash("character show")).text
    assert all(each in kept for each in ("Health 5/7 (2 bashing)", "Conditions: Spooked", "Beats 1"))


async def test_a_check_is_one_click_and_a_second_click_rolls_nothing(server):
    kess = server.kess
    await one_on_one(server)
    await kess.click("Keep terms")
    assert "Only Kess can roll" in (await server.gm.click("Roll")).refusal
    board, button = server.board, server.board.control("Willpower")
    await roll(server, kess, "Willpower", *faces(2, pool=8))
    assert "moment has passed" in (await kess.use(board, button)).refusal
    assert "2/5 **Kess** ⚡\n-# Health 7/7 · Willpower 3/4" in server.board.text


async def test_another_skill_shows_its_penalty_first(server):
    kess = server.kess
    await one_on_one(server)
    await kess.slash("character create", name="Kess", pools="Athletics 1, Stealth 4")
    await kess.click("Keep terms")
    form = await kess.click("Other Skill")
    assert "costs **1 die**" in str(form.form)
    assert form.field("skill")["options"][1]["description"] == "5 dice · 83% to succeed"
    server.dice.faces += [10, 8, 8, 8, 2, 3]
    await form.submit(skill="Stealth", boosts=["rote"])
    assert "🎲 10 8 8 8 ~~2~~↻3 · 4 successes" in server.board.text
    assert "Dexterity 2 + Stealth 4 − 1 off the terms = 5 dice, no 10-again, rote" in server.board.text


async def test_what_a_chase_writes_can_be_edited_and_the_board_follows(server):
    gm, kess = server.gm, server.kess
    await one_on_one(server)
    await kess.click("Keep terms")
    await gm.tool("Change terms", price="Another Tilt", detail="@everyone *wet*", tilt_dice="−2")
    await roll(server, kess, "Roll", *faces(0))
    assert "Willpower 4/4 · @\u200beveryone \\*wet\\* (-2)" in server.board.text
    form = await kess.slash("character edit")
    typed = form.field("pools")["value"]
    await form.submit(pools=typed.replace("@everyone *wet* (-2)", "").replace("Lethal 0", "Lethal 2"))
    assert "Health 5/7 (2 lethal) · Willpower 4/4\n" in server.board.text


@pytest.mark.parametrize(
    ("edit", "undone", "news", "end"),
    [
        ("Lethal 7", "Lethal 0", "has collapsed", "is caught"),
        ("Initiative 12", "Initiative 4", "has reached their target", "gets away"),
    ],
)
async def test_an_edit_that_decides_the_chase_stops_it_at_once_and_can_be_put_right(server, edit, undone, news, end):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Kess", pools="Pool 5")
    await one_on_one(server)
    await kess.click("Keep terms")
    await roll(server, kess, "Roll", *faces(2))
    board, button = server.board, server.board.control("Roll")
    await kess.slash("character edit", pools=edit)
    assert f"**Kess** {news}" in server.board.text and "Roll" not in server.board.labels
    assert "altered where Kess stands" in (await gm.use(board, button)).refusal
    await kess.slash("character edit", pools=undone)
    assert "Roll" in server.board.labels
    await kess.slash("character edit", pools=edit)
    await gm.click("Carry on")
    assert f"🏁 The quarry {end}" in server.board.text


async def test_joining_the_other_role_changes_over(server):
    await server.gm.slash("chase start")
    await server.kess.click("Join as quarry")
    await server.kess.click("Join as pursuer")
    assert "**Quarry**\nnobody\n**Pursuers**\n**Kess**" in server.board.text
    assert "already" in (await server.kess.click("Join as pursuer")).refusal


async def test_the_gm_vetoes_corrects_and_ends(server):
    gm, kess = server.gm, server.kess
    await one_on_one(server, role="pursuer", npcs="Thief: 5", skill="drive")
    assert "Only a GM" in (await kess.click("GM tools")).refusal
    await (await kess.click("Set terms")).submit(price="1 lethal")
    await gm.tool("Veto terms")
    await gm.tool("Correct the Edge", seat="Thief", rounds_left="1")
    assert "Keep or change: **Dexterity + Drive**. Failing costs 1 success" in server.board.text
    assert "**Thief** has the Edge for this round and 1 more" in server.board.text
    assert f"Waiting for <@{gm.id}> to set the terms" in server.board.text
    tools = (await gm.click("GM tools")).message
    refused = await (await gm.pick("Correct the total", "Thief", tools)).submit(total="3", sheet="Sped 20")
    assert "Did you mean Speed" in refused.refusal
    await (await gm.click("Edit and try again", refused.message)).submit(sheet="Speed 20")
    assert "3/5 **Thief**" in server.board.text
    assert "**Kess**: target **8**\n-# 5 + 3 half as fast" in (await kess.click("Details")).text
    await gm.tool("End the scene", how="caught")
    assert "🏁 The quarry is caught" in server.board.text


async def test_a_correction_left_open_takes_back_no_check(server):
    gm = server.gm
    await one_on_one(server)
    await server.kess.click("Keep terms")
    form = await gm.pick("Correct the total", "Kess", (await gm.click("GM tools")).message)
    await roll(server, server.kess, "Roll", *faces(2))
    await form.submit(sheet="Bashing +1")
    assert "2/5 **Kess** ⚡\n-# Health 6/7" in server.board.text


async def test_dots_are_read_as_this_game_on_sheets_and_in_lists_of_npcs(server):
    assert "Speed 9" in (await server.kess.slash("character create", name="Kess", pools="Athletics ●●○○○")).text
    await server.gm.slash("chase start", npcs="Ace (Dex ●●●●)")
    assert "**Ace**: target **5**\n-# Speed 11" in server.board.text


async def test_a_refused_start_leaves_the_channel_free(server):
    gm = server.gm
    assert "Hound (Speed 14)" in (await gm.slash("chase start", npcs="Hound, Speed 14")).refusal
    assert "Did you mean Drive" in (await gm.slash("chase start", skill="Drve")).refusal
    assert "at most 12" in (await gm.slash("chase start", npcs="Guard x12")).refusal
    await gm.slash("chase start")
    assert "Nobody has joined" in (await gm.click("Begin")).refusal
    await gm.tool("End the scene")
    assert "🏁 The chase is called off" in server.board.text


@pytest.mark.parametrize("filler", ["W", "_", "😀"])
async def test_the_largest_chase_keeps_every_lane(server, filler):
    gm, kess = server.gm, server.kess
    tilts = ", ".join(f"{number:02}{filler * 30} -1" for number in range(20))
    await kess.slash(
        "character create", name=filler * 32, pools=f"Pool 30, Size 4, Bashing 1, Lethal 1, Tilts: {tilts}"
    )
    npcs = ", ".join(f"{number:02}{filler * 30} (30, Speed 9999, Size 99, Init 99)" for number in range(11))
    await gm.slash("chase start", npcs=npcs, danger=3)
    await kess.click("Join as quarry")
    circumstances = {"ground": "Intimately", "turns_behind": "two", "tireless_opponent": True, "other_amount": "20"}
    await (await gm.pick("Circumstances", "All pursuers")).submit(**circumstances)
    assert server.board.text.count(": target ") == 12
    await roll(server, gm, "Begin", *faces(*[3] * 11, pool=30), *faces(0, pool=10))
    await (await gm.click("Set terms")).submit(price="Something else", detail=filler * 200)
    await roll(server, gm, "Roll 11 NPCs", *faces(*[4] * 10, 5, pool=27))
    assert server.board.text.count("▱ ") == 12
    assert len(server.board.options("Who pays")) == 11
    assert "Waiting for" in server.board.text
    assert (await kess.click("Details")).text.count(": target ") == 12
    await gm.click("Nobody pays")
    assert server.story.count("🎲 8") == 22, "every roll can be read in the channel"
