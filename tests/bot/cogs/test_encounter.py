"""Encounters through the real commands."""

import pytest

from tests.support.encounter import stack
from tests.support.messages import controls_of
from tests.support.play import type_map


async def start(server, draws="8S 2H", **options):
    stack(server.dice, draws)
    return await server.gm.slash("encounter start", player=server.kess, **options)


async def test_spikes_turn_in_combat(server):
    kess = server.kess
    await kess.slash("character create", name="Spike", pools="Add 7 of hearts, Climb +1")
    await start(server, "8S 2H 5C 7H", scale="combat", goal="Get over the wall")
    assert "Get over the wall" in server.board.text
    hand = kess.dms[-1]
    assert "`5♣` `7♥`" in hand.text and "5♣" not in server.story and "7♥" not in server.story
    assert not any(mark in each["custom_id"] for each in controls_of(hand.stored.components) for mark in "♣♥")
    await kess.pick("Move to", "E4", hand)
    await kess.slash("encounter move", place="next to rival")
    assert "Move to…" not in server.board.labels + hand.labels

    seven = hand.control("7♥", 3)
    await kess.pick("7♥", "Climb: 9", hand)
    assert "`7♥` on Climb (red)\n> 7 + 1 suit + 1 bonus = **9**" in server.board.text
    assert "moment has passed" in (await kess.use(hand, seven, "skill=Climb")).refusal
    again = (await kess.click("My hand")).message
    assert again.private and "Play 7♥ on…" not in again.labels
    await kess.pick("5♣", "Stealth", again)
    assert "5 + 1 suit = **6**" in server.board.text
    assert not any("Play" in label or "check" in label.lower() for label in hand.labels)
    await kess.click("End turn", hand)
    assert "Your turn" in server.gm.dms[-1].text and "End turn" not in hand.labels
    assert "`5♣` `7♥` `8♠`" in (await kess.slash("character show")).text


async def test_a_hand_uploads_its_picture_only_if_it_has_changed(server):
    kess = server.kess
    await kess.slash("character create", name="Spike", pools="Add 7 of hearts, Climb +1")
    await start(server, "8S 2H 5C 7H", scale="combat")
    hand = kess.dms[-1]
    (first,) = hand.stored.attachments
    await kess.pick("7♥", "Climb: 9", hand)
    await server.gm.tool("Correct a check", total="5")
    assert "Play 7♥ on…" not in hand.labels and hand.stored.attachments == [first]
    await kess.pick("Move to", "E4", hand)
    (second,) = hand.stored.attachments
    await server.gm.slash("encounter move", token="Spike", place="A1")
    (third,) = hand.stored.attachments
    assert len({first["id"], second["id"], third["id"]}) == 3


async def test_a_fight_at_standard_scale(server):
    gm, kess = server.gm, server.kess
    await start(server, "8S 4H 2H 8H 2C", npcs="Guard x2: 5", map="Bridge - Hangar")
    await (await kess.click("New skill")).submit(new_skill="Pistol red +1 weapon", aim="Guard 2", target="6")
    assert "at **Guard 2**, 1 movement away\n> 8 + 1 suit + 1 bonus = **10** against 6 · ✅" in server.board.text
    assert server.board.pinged == {gm.id}
    assert "Pistol" not in [each["label"] for each in server.board.options("Make a check")]
    await (await gm.click("Oppose")).submit()
    assert "Pistol of **10** against 3 · ✅ **Pass**" in server.board.text
    await (await gm.click("Health")).submit(health="-5")
    await (await gm.click("Effect")).submit(seat="Kess", effect="Burning", rounds="2")
    assert "Guard 2 `2♥` · Hangar · ❤️ 0/5 down" in server.board.text
    await kess.click("End turn")
    assert "Burning (tier 1, 1 round)" in server.board.text
    await (await kess.click("React")).submit()
    await server.restart()
    await gm.click("End turn")
    assert "Round 2" in server.board.text and "1 min" in server.board.text and server.board.pinged == {kess.id}
    await gm.slash("scene end")
    assert "🏁" in server.board.text


async def test_a_search_with_a_progress_board(server):
    gm, kess = server.gm, server.kess
    await start(server, "8S 6C", scale="searching", progress="2 of 3", countdown=5, target=5)
    await (await kess.pick("Make a check", "Stealth")).submit()
    assert "✅⬜⬜ 1 of 2" in server.board.text
    await kess.pick("Move to", "Market")
    await kess.click("End turn")
    assert "1 h" in server.board.text and "4 rounds left" in server.board.text
    await gm.tool("Goal and target", target="")
    await (await kess.pick("Make a check", "Tinkering")).submit()
    await gm.click("Pass")
    assert "progress board is won" in server.board.text
    await gm.click("End the encounter")
    assert "🏁" in server.board.text and "✅✅⬜" in server.board.text


async def test_the_dealer_corrects_a_check(server):
    await start(server, "8S 2H 2C", progress="2 of 3", target=5)
    await (await server.kess.pick("Make a check", "Stealth")).submit()
    await server.restart()
    await server.gm.tool("Correct a check", total="5")
    assert "corrects **Kess**'s Stealth of **3** to **5** · ✅ **Pass**" in server.board.text
    await server.gm.tool("Correct a check", passed="Fail")
    assert "⬜⬜❌ 0 of 2" in server.board.text


@pytest.mark.parametrize("progress", [{}, {"progress": "2 of 3"}])
async def test_a_weapon_is_aimed_before_it_is_used_and_not_at_the_goal_unasked(server, progress):
    await server.kess.slash("character create", name="Kess", pools="Pistol, black, weapon")
    await start(server, **progress)
    form = await server.kess.pick("Make a check", "Pistol")
    assert not any(each["default"] for each in form.field("aim")["options"])
    await form.submit(aim="Rival")
    await server.gm.click("Let it stand")
    await server.kess.click("End turn")
    await (await server.gm.click("Health")).submit(health="4/6")
    assert "**Rival**: **4/6**" in server.board.text


async def test_someone_put_down_by_an_edit_can_only_end_their_turn(server):
    await server.kess.slash("character create", name="Kess", pools="Health 5, Add 7H")
    await start(server)
    await server.kess.slash("character edit", pools="Health 0", game="c22")
    assert not any("check" in label or "Move" in label for label in server.board.labels)
    await server.kess.click("End turn")
    assert "**Rival** has 2 main actions" in server.board.text


async def test_a_crew_put_down_by_an_edit_waits_for_the_dealer(server):
    await server.kess.slash("character create", name="Kess", pools="Health 5, Add 7H")
    await start(server, "", scale="travel")
    await server.kess.slash("character edit", pools="Health 0", game="c22")
    assert "Nobody can act" in (await server.gm.click("Carry on")).refusal


async def test_a_journey_from_the_set_up_card(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await bram.slash("character create", name="Brother Ash")
    await gm.slash("encounter start")
    await gm.pick("scale", "Travel, 1 day")
    await type_map(gm, name="Salt Road", layout="3 legs")
    await kess.click("Join")
    await gm.click("Seat the party")
    await gm.click("Begin")
    await kess.click("Move to Waypoint 1")
    await bram.click("Push on: Piloting")
    assert f"<@{kess.id}> to agree to push on" in server.board.text
    await kess.click("Push on: Piloting")
    assert "Make a check…" not in server.board.labels
    await gm.click("Pass")
    await kess.slash("encounter move", place="waypoint 2")
    await bram.click("End turn")
    assert "Brother Ash** · Waypoint 2" in server.board.text and "gone by: 1 day" in server.board.text
    await kess.slash("encounter move", place="Destination")
    assert "arrives at the journey's end" in server.board.text and gm.id in server.board.pinged
    assert "Salt Road" in (await gm.slash("encounter maps")).text


async def test_four_characters_have_initiative_after_one_input_and_npcs_pass_in_one(server):
    for user in (server.kess, server.bram):
        await user.slash("character create", name=f"Hero {user.id % 97}")
    stack(server.dice, "2H 4H 8S 6S")
    await server.gm.slash("encounter start", party=True, npcs="Guard x2", scale="combat")
    assert server.gm.inputs == 1 and "Round 1" in server.board.text
    await server.gm.click("Pass the NPCs")
    assert "passes **Guard** and **Guard 2**" in server.board.text
    assert len(server.kess.dms + server.bram.dms) == 1


async def test_a_run_of_npcs_shares_one_dm(server):
    await start(server, "2H 8S 6S", scale="combat", npcs="Guard x2")
    await server.gm.click("End turn", server.gm.dms[-1])
    (card,) = server.gm.dms
    assert "**Guard 2** has 2 main actions" in card.text


async def test_a_check_by_form_from_a_dm_redraws_the_hand_with_the_result(server):
    await start(server, "8S 2H 5C 6D 4C 8D", scale="combat")
    await server.gm.tool("Skip the wait")
    hand = server.gm.dms[-1]
    await (await server.gm.click("New skill", hand)).submit(new_skill="Maul, red, heavy", place="8♦", aim="Kess")
    assert "no cards left" in hand.text and "on Maul (red)" in hand.text
    assert server.board.pinged == {server.kess.id}


async def test_without_dms_the_player_is_pinged_and_the_hand_stays_private(server):
    await start(server, "8S 2H 5C 6D", scale="combat")
    assert server.kess.dms == [] and server.board.pinged == {server.kess.id}
    assert "`5♣` `6♦`" in (await server.kess.click("My hand")).text
    assert "no secret cards" in (await server.gm.click("My hand")).refusal
    form = await server.kess.click("Aim or modify a check", (await server.kess.click("My hand")).message)
    await form.submit(skill="Athletics", place="6♦", modifier="+2")
    assert "6 + 1 suit + 2 modifier = **9**" in server.board.text and "5♣" not in server.story


async def test_one_character_in_two_threads_never_holds_a_card_twice(server):
    kess, thread = server.kess, await server.thread()
    await kess.slash("character create", name="Spike", pools="Deck: 8S 7S 6S 5S")
    await start(server, "8S 2H 7S 6S", scale="combat")
    await start(server, "5S 2H", scale="combat", at=thread)
    held = [dm.text.replace("`", "").split("Your turn: ")[1].split("\n")[0].split() for dm in kess.dms]
    assert sorted(held[0] + held[1]) == ["5♠", "6♠", "7♠", "8♠"]


async def test_copies_of_a_fallen_npc_start_whole(server):
    await server.gm.slash("character create", name="Guard", pools="Health 0/6", npc=True, game="c22")
    await start(server, "", npcs="Guard x2, Guard, Guard")
    assert (server.board.text.count("6/6"), server.board.text.count("0/6")) == (3, 1)


async def test_moving_by_command(server):
    gm, kess = server.gm, server.kess
    assert await kess.complete("encounter move", "place", "") == []
    await start(server, map="26x26")
    await gm.slash("encounter move", token="rival", place="K10")
    assert sum(len(server.board.options(label)) for label in server.board.labels if "Move to" in label) == 37
    assert (await kess.complete("encounter move", "place", ""))[0] == "next to Rival"
    assert (await kess.complete("encounter move", "place", "m15"))[0] == "M15"
    assert "13 hexes (26 m) away" in (await kess.slash("encounter move", place="K1")).refusal
    assert "Only a GM" in (await kess.slash("encounter move", token="Rival", place="A1")).refusal
    assert "Only Kess" in (await gm.slash("encounter move", place="K13")).refusal


async def test_a_map_is_prepared_privately_and_a_refused_one_is_given_back(server):
    gm = server.gm
    refused = await (await gm.slash("encounter map")).submit(name="Yard", layout="8 x 8 C3 Z9")
    assert "A1 to H8" in refused.refusal and "8 x 8 C3 Z9" in refused.refusal
    kept = await (await gm.click("Edit and try again", refused.message)).submit(layout="8 x 8 C3")
    assert kept.message.private and "8 × 8 hexes" in kept.text
    assert "Yard" not in await server.kess.complete("encounter start", "map", "")
    await start(server)
    await gm.pick("Maps", "Yard", (await gm.tool("Change the map")).message)
    assert "changes the map to **Yard**" in server.board.text


@pytest.mark.parametrize(
    "layout", ["26 x 26", " - ".join(f"城_{n:02}_{'*' * 27}" for n in range(25))], ids=["grid", "zones"]
)
async def test_the_largest_encounter_fits_and_lists_everyone(server, layout):
    gm = server.gm
    await (await gm.slash("encounter map")).submit(name="Vast", layout=layout)
    stack(server.dice, "RJ")
    npcs = f"@everyone {'_' * 18} x19 (Health 999, Deck 2H 3H KS QS JS)"
    await gm.slash("encounter start", player=server.kess, map="Vast", npcs=npcs, goal="*" * 200, progress="9/20")
    await (await server.kess.click("Aim or modify a check")).submit(skill="Stealth", aim="progress")
    await (await server.kess.click("Aim or modify a check")).submit(skill="Climb", aim="@everyone")
    assert server.board.text.count("999/999") == 19
    assert {"Oppose", "Pass", "End turn"} <= set(server.board.labels)
