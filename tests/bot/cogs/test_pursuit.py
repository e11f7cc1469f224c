import re

import pytest

from tests.support.play import exchange, pursuit


async def test_a_whole_pursuit_in_a_new_server_with_a_restart_at_every_step(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    assert "Score 0–0" in server.board.text
    server.dice.will_throw(4, 1, 2, 3)
    for step in (
        lambda: kess.click("Roll"),
        lambda: kess.claim(),
        lambda: gm.claim(3),
        lambda: gm.click("Accept"),
        lambda: kess.click("Accept"),
        lambda: kess.click("Roll"),
        lambda: gm.claim(9),
        lambda: kess.claim(),
        lambda: kess.click("Liar!"),
    ):
        await server.restart()
        await step()
    assert "🎲 6 6 1 1 1 1 · 4 successes" in kess.dms[0].text
    assert "🏁 The pursued gets away" in server.board.text
    assert "Score 3–0" in server.board.text
    assert "claimed 9 but rolled 3" in server.board.text
    assert server.board.pinged == {gm.id}
    assert "6 6 1 1 1 1" not in server.story, "accepted dice stay secret"
    assert [each.labels for each in server.messages() if each.labels] == []


@pytest.mark.parametrize(("on_secret_card", "most"), [(True, 6), (False, 7)])
async def test_a_round_takes_five_inputs_and_few_calls_that_count_against_the_rate_limit(server, on_secret_card, most):
    await pursuit(server)
    await server.kess.click("Roll")
    await exchange(server, 2, 2)
    inputs, calls = server.kess.inputs + server.gm.inputs, len(server.env.http_requests)
    await server.kess.click("Roll")
    await server.kess.claim(3)
    await server.gm.claim(2)
    for user in (server.kess, server.gm):
        await user.click("Accept", user.dms[-1] if on_secret_card else None)
    assert server.kess.inputs + server.gm.inputs - inputs == 5
    assert sum(each.path.startswith("/channels") for each in server.env.http_requests[calls:]) <= most
    assert "Score 1–0" in server.board.text


async def test_the_board_moves_only_to_tell_someone_and_mentions_just_them(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    first = server.board
    assert first.pinged == {kess.id}
    await kess.click("Roll")
    await kess.claim(5)
    assert server.board.id == first.id
    await gm.claim(4)
    assert server.board.id == first.id, "Kess is told by DM"
    assert "**Kess** claims **5**" in first.text
    assert "**Hunter** claims **4**" in first.text
    await kess.click("Accept")
    await gm.click("Accept")
    assert (first.labels, server.board.pinged) == ([], {kess.id})
    assert "Round 1 goes to **Kess**" in server.board.text


async def test_a_claim_is_answered_where_it_was_made_and_the_card_says_how_it_ended(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    server.dice.will_throw(4, 1)
    await kess.click("Roll")
    await kess.claim(4)
    await gm.claim(3)
    (own,), (claimed, told) = gm.dms, kess.dms
    assert "**Kess** claims **4**" in own.text and own.labels == told.labels == ["Accept", "Liar!"]
    assert claimed.labels == [] and told.text.startswith("⏳ Your move as **Kess**")
    await kess.click("Liar!", told)
    assert "You called." in told.text and "Your move" not in told.text
    await gm.click("Accept", own)
    assert "**Round 1** · ✅ You won: you called, and their claim of 3 hid a roll of 1." in told.text
    assert "**Round 1** · ❌ You lost: they called, and your claim of 3 hid a roll of 1." in own.text


async def test_a_sealed_answer_can_be_changed_and_saves_a_visit(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    await kess.click("Roll")
    card = kess.dms[-1]
    await kess.pick("Seal an answer", "Call at 2 or more", card)
    await kess.claim(5)
    await kess.pick("Seal an answer", "Decide when I see it", card)
    assert "Sealed" not in card.text
    await kess.pick("Seal an answer", "Call at 4 or more", card)
    assert "Sealed: call at 4 or more" in card.text
    await gm.claim(3)
    await gm.click("Accept", gm.dms[-1])
    assert (len(kess.dms), "Score 1–0" in server.board.text, "You won" in card.text) == (1, True, True)


async def test_the_secret_card_offers_every_claim_once_and_links_to_the_board(server):
    await pursuit(server)
    await (await server.kess.click("Change pool")).submit(skill="Piloting", pool=" ３０ ")
    assert "changes Piloting from 6 to 30" in server.board.text
    server.dice.will_throw(20, 3, pools=(30, 6))
    await server.kess.click("Roll")
    card = server.kess.dms[-1]
    assert card.labels[:5] == ["Claim 18", "Claim 19", "Claim 20 (true)", "Claim 21", "Claim 22"]
    offered = card.labels[:5] + [option["label"] for menu in card.labels[5:] for option in card.options(menu)]
    assert sorted(int(label.split()[1]) for label in offered) == list(range(61))
    assert f"/{server.guild.id}/{server.channel.id}" in str(card.stored.components)


async def test_a_party_sets_up_picks_skills_and_takes_rounds(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await gm.slash("pursuit start")
    assert "Nobody has joined" in (await gm.click("Begin")).refusal
    await kess.click("Join the pursued")
    assert "already in this scene" in (await kess.click("Join the pursued")).refusal
    assert "both sides" in (await kess.click("Join the pursuers")).refusal
    await bram.click("Join the pursued")
    assert "Only a GM" in (await bram.click("Begin")).refusal
    await (await gm.click("Add someone")).submit(side="Pursuer", npcs="Ace: 8, Drone x2")
    await gm.click("Begin")
    assert "**Kess**, then Bram" in server.board.text
    assert "**Ace**, then Drone, Drone 2" in server.board.text
    await bram.pick("Take this round", "Bram")
    await bram.pick("another skill", "Stealth")
    await bram.click("Roll")
    assert "**Bram**, Stealth 6 against **Ace**, Detect 8" in bram.dms[-1].text
    assert kess.dms == []


async def test_player_against_player_with_any_pair_of_skills(server):
    await pursuit(server, opponent=server.bram, role="pursuer", skill="athletics", against="deception")
    await server.bram.click("Roll")
    assert "**Bram**, Athletics 6 against **Kess**, Deceive 6" in server.bram.dms[-1].text
    assert "no secret dice" in (await server.gm.click("My roll")).refusal
    server.dice.will_throw(0)
    await (await server.gm.click("Spend Chronicle Point")).submit(description="Fog", against="Pursuer", skill="Detect")
    assert "**Kess** · owes 1 round" in server.board.text


async def test_an_obstacle_is_one_click_and_one_form_with_the_chance_shown(server):
    await pursuit(server)
    form = await server.kess.click("Spend Chronicle Point")
    assert {option["description"] for option in form.field("skill")["options"]} == {"Hunter: 38% to pass on 6 dice"}
    await form.submit(description="Loose cargo", skill="Piloting")
    assert server.board.pinged == {server.gm.id}
    assert "38% to pass against Difficulty 5" in server.board.text
    assert "GM 2, Kess 2" in server.board.text
    server.dice.will_throw(4)
    await server.gm.pick("Let it stand with another skill", "Gunnery")
    assert re.search(r"Gunnery 6, against Difficulty 5\n🎲 6 6 1 1 1 1 · 4 successes: \*\*failed", server.board.text)
    assert "GM 3, Kess 1" in server.board.text
    assert "has had its obstacle" in (await server.gm.click("Spend Chronicle Point")).refusal


async def test_every_gm_tool_is_announced(server):
    gm = server.gm
    await pursuit(server)
    assert "Only a GM" in (await server.kess.click("GM tools")).refusal
    await gm.tool("Correct score", pursued="2", pursuer_owes="1")
    await gm.tool("Set skills", skill="Stealth")
    await gm.tool("Change pool", seat="Kess", skill="Stealth", pool="9")
    await gm.tool("Add someone", side="Pursued", players=[server.bram])
    await gm.tool("Remove someone", seat="Bram")
    await gm.tool("Tier and answers", tier="Tier 4")
    await gm.tool("Open test", skill="Demand", against="Resolve")
    await server.kess.click("Roll")
    await gm.tool("Skip")
    await gm.click("Award to Hunter")
    await gm.tool("End the scene", how="out of sight")
    for told in (
        "corrects it: Score 2–0, 1 round owed by the pursuer",
        "sets the test: Stealth",
        "changes **Kess**'s Stealth from 6 to 9",
        "adds **Bram**",
        "removes **Bram**",
        "changes the Tier: 2 → **4**",
        "calls an open test",
        "skips **Kess**.",
        "awards it to **the pursuer**",
        "🏁 The pursued slips out of sight",
    ):
        assert told in server.story
    assert server.kess.dms[-1].labels == []


async def test_scene_show_leave_and_end(server):
    assert "No scene is running" in (await server.kess.slash("scene show")).refusal
    await pursuit(server)
    old = server.board
    shown = await server.bram.slash("scene show")
    assert (server.board.id, old.labels, server.board.pinged) == (shown.message.id, [], set())
    assert "already running" in (await server.gm.slash("pursuit start")).refusal
    assert "Only a GM" in (await server.kess.slash("scene end")).refusal
    await server.kess.slash("scene leave")
    assert "**Kess** left" in server.board.text
    assert server.board.pinged == {server.gm.id}
    await server.gm.slash("scene end")
    assert "🏁" in server.board.text
    await pursuit(server)
    assert "Score 0–0" in server.board.text


async def test_the_skill_menu_follows_sheets_pools_and_the_gm_s_pairing(server):
    def offered():
        return {each["label"]: each["description"] for each in server.board.options("Pick another skill")}

    await pursuit(server)
    assert offered()["Piloting 6"] == "against Piloting 6"
    await server.kess.slash("character create", name="Kess", pools="Piloting 8")
    assert offered()["Piloting 8"] == "against Piloting 6"
    await (await server.kess.click("Change pool")).submit(skill="Piloting", pool="9")
    assert offered()["Piloting 9"] == "against Piloting 6"
    await server.gm.tool("Set skills", against="Gunnery")
    assert offered()["Piloting 9"] == "against Gunnery 6"


async def test_a_player_asks_for_another_ending_and_the_gm_grants_the_test_in_one_click(server):
    await pursuit(server)
    form = await server.kess.click("End it another way")
    assert [each["description"] for each in form.field("ending")["options"]][1] == "Stealth 6 against Detect 6"
    await form.submit(ending="Hide")
    assert server.board.pinged == {server.gm.id} and "**Kess** asks to hide, with Stealth" in server.board.text
    server.dice.will_throw(5, 2)
    await server.gm.click("Grant the test")
    assert "🏁 The pursued slips out of sight" in server.board.text and "and succeeds" in server.board.text
