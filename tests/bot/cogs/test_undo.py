import pytest

from tests.support.chase import faces
from tests.support.encounter import stack
from tests.support.play import battle, exchange, pursuit, undo


async def test_it_says_what_it_will_take_back_and_changes_nothing_until_confirmed(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    assert "nothing more to undo" in (await gm.slash("scene undo")).refusal
    server.dice.will_throw(4, 1)
    await kess.click("Roll")
    await exchange(server, 5, 2)
    assert "Only a GM" in (await kess.slash("scene undo")).refusal

    preview = (await gm.slash("scene undo")).message
    assert preview.private and "Score 1–0" in server.board.text
    assert "5 steps (roll, claim ×2, answer ×2)" in preview.text and "Round 1 goes to **Kess**" in preview.text
    assert "Only a GM" in (await kess.use(server.board, preview.control("Undo"))).refusal
    await server.restart()
    await gm.click("Undo", preview)
    assert "## Score 0–0" in server.board.text and "Roll" in server.board.labels
    assert "Thrown away: 1 secret roll of **Kess**'s, 1 secret roll of **Hunter**'s" in server.board.text
    assert "6 6 1 1 1 1" not in server.story + preview.text
    assert server.board.pinged == {kess.id}


async def test_a_sealed_claim_is_taken_back_with_the_same_dice_and_no_old_button_revives(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    roll = server.board.control("Roll")
    server.dice.will_throw(4, 1)
    await kess.click("Roll")
    card = kess.dms[-1]
    old_claim = card.control("Claim 5")
    await kess.claim(5)
    await undo(server)
    assert "Thrown away" not in server.board.text and "4 successes" in kess.dms[-1].text
    assert "moment has passed" in (await kess.use(card, old_claim)).refusal
    await kess.claim(3)
    await gm.claim(1)
    assert "**Kess** claims **3**" in server.board.text

    await kess.click("Accept")
    await undo(server)
    assert "moment has passed" in (await kess.use(server.board, roll)).refusal
    assert "no secret dice" in (await kess.click("My roll")).refusal
    await kess.click("Roll")


async def test_a_preview_that_play_has_overtaken_undoes_nothing(server):
    await pursuit(server)
    await server.kess.click("Roll")
    preview = (await server.gm.slash("scene undo")).message
    confirm = preview.control("Undo")
    await server.kess.claim()
    await server.gm.use(preview, confirm)
    assert "nothing was undone" in preview.text and "1 step (claim)" in preview.text
    confirm = preview.control("Undo")
    await server.gm.use(preview, confirm)
    assert "undone already" in (await server.gm.use(preview, confirm)).refusal
    assert preview.text.startswith("✅ Undone") and server.story.count("The GM undoes") == 1


async def test_the_ending_is_undone_until_another_scene_begins(server):
    gm, kess = server.gm, server.kess
    await pursuit(server)
    server.dice.will_throw(4, 1)
    await kess.click("Roll")
    await gm.slash("scene end")
    await undo(server)
    assert "🏁" not in server.story and "4 successes" in kess.dms[-1].text
    await exchange(server, 4, 1)
    await gm.slash("scene end")
    preview = (await gm.slash("scene undo")).message
    await pursuit(server)
    assert "already running" in (await gm.click("Undo", preview)).refusal


async def test_points_return_unless_they_have_been_spent_since(server):
    gm, kess = server.gm, server.kess
    await gm.slash("campaign settings", spent_points="to_gm")
    await pursuit(server)
    server.dice.will_throw(0)
    await (await kess.click("Spend Chronicle Point")).submit(description="Cargo", skill="Piloting")
    await gm.click("Let it stand")
    await gm.slash("chronicle spend", amount=3, reason="Elsewhere")
    assert "has been spent since" in (await gm.slash("scene undo")).refusal
    await gm.slash("chronicle award", amount=1, reason="Back")
    await undo(server)
    assert "owes" not in server.board.text and "1 roll of **Hunter**'s" in server.board.text
    statement = (await kess.slash("chronicle show")).text
    assert "**Kess** 2" in statement and "**GM** 0" in statement and "Undone: Obstacle: Cargo" in statement


async def test_control_returns_and_shown_seals_are_both_taken_back(server):
    gm, kess = server.gm, server.kess
    await battle(server)
    before = server.board.options("Attack")
    await (await kess.pick("Attack", "Slag Heap")).submit(skill="Deceive")
    await exchange(server, 4, 3)
    await undo(server)
    assert server.board.options("Attack") == before
    await undo(server, times=2)
    await kess.click("Roll")
    await exchange(server, 3, 3)
    await (await kess.pick("Players: attack", "Reed Beds")).submit(skill="Melee")
    await (await gm.pick("Raiders: attack", "Reed Beds")).submit(skill="Aid")
    await undo(server)
    assert "has sealed" not in (await kess.click("My roll")).text
    assert "2 steps (seal an attack or a pass ×2)" in server.board.text


async def test_the_autopilots_replies_go_with_the_step_that_they_answered(server):
    kess = server.kess
    await kess.slash("pursuit start", autopilot=True)
    server.dice.will_throw(0)
    await (await kess.click("Spend Chronicle Point")).submit(description="Cargo", skill="Piloting")
    await kess.click("Roll")
    await kess.claim()
    await undo(server, kess)
    assert "Roll" in server.board.labels and "owes 1" in server.board.text
    await undo(server, kess)
    assert "owes" not in server.board.text and "Kess 2" in server.board.text


async def test_set_up_reopens_only_before_there_has_been_play(server):
    gm, kess = server.gm, server.kess
    await gm.slash("battle start")
    await kess.click("Join")
    await kess.slash("character create", name="Kestrel")
    await gm.click("Begin")
    await kess.slash("character edit", pools="Melee 9")
    panel = (await gm.click("GM tools")).message
    await gm.click("Undo…", panel)
    await gm.click("Undo", panel)
    assert "Set-up" in server.board.text and "Commander" not in server.board.text.split("↩️")[0]
    await gm.click("Begin")
    await kess.click("Roll")
    await undo(server)
    assert "set-up can't reopen" in (await gm.slash("scene undo")).refusal


async def test_someone_removed_comes_back_unless_deleted(server):
    gm = server.gm
    await gm.slash("character create", name="Vex", pools="Piloting 9", npc=True)
    await pursuit(server, npcs="Vex, Ace: 8")
    await gm.tool("Remove someone", seat="Ace")
    await gm.tool("Remove someone", seat="Vex")
    await undo(server, times=2)
    assert "Vex" in server.board.text.split("↩️")[0] and "Ace" in server.board.text.split("↩️")[0]
    await gm.tool("Remove someone", seat="Vex")
    await gm.slash("character delete", name="Vex")
    assert "Vex, who has been deleted" in (await gm.slash("scene undo")).refusal


async def test_willpower_and_damage_return_and_a_later_edit_is_kept_or_refuses(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Kestrel", pools="Dex 3, Athletics 2")
    server.dice.faces += faces(0, 3)
    await gm.slash("chase start", player=kess)
    await (await gm.click("Set terms")).submit(price="2 bashing")
    await gm.click("Roll")
    server.dice.faces += faces(0, pool=8)
    await kess.click("Willpower")
    assert "Willpower 3/4" in (await kess.slash("character show")).text
    await kess.slash("character edit", pools="Bashing 1, Drive 4")
    assert "Kestrel's sheet has changed since (damage)" in (await gm.slash("scene undo")).refusal
    await kess.slash("character edit", pools="Bashing 2")
    await undo(server)
    sheet = (await kess.slash("character show")).text
    assert "Willpower 4/4" in sheet and "Health 7/7" in sheet and "Drive" in sheet
    assert "1 roll of **Kestrel**'s" in server.board.text


async def test_a_played_card_returns_to_its_hand_and_a_dealt_hand_is_thrown_back_unseen(server):
    gm, kess = server.gm, server.kess
    stack(server.dice, "8S 2H 5C 4D 6C 2D")
    await gm.slash("encounter start", player=kess, scale="combat")
    await kess.pick("5♣", "Stealth", (await kess.click("My hand")).message)
    await kess.click("End turn")
    assert "6♣" in gm.dms[-1].text
    await undo(server)
    assert "2 drawn cards of **Rival**'s" in server.board.text and "6♣" not in server.story
    await undo(server)
    assert "`5♣` `4♦`" in kess.dms[-1].text
    assert "Discards: `8♠`\n" in kess.dms[-1].text


@pytest.mark.parametrize("again", [False, True])
async def test_a_hand_that_was_shown_is_dealt_afresh_for_a_turn_that_has_yet_to_come(server, again):
    gm, kess = server.gm, server.kess
    stack(server.dice, "8S 2H 5C 4D 6C 2D")
    await gm.slash("encounter start", player=kess, scale="combat", deal="round")
    await kess.click("End turn")
    if again:
        await gm.pick("6♣", "Stealth", gm.dms[-1])
        await undo(server)
    await undo(server)
    hand = (await gm.click("My hand")).text
    assert ("6♣" not in hand) == again == ("1 hand of **Rival**'s" in server.board.text)


async def test_a_card_that_is_now_in_a_hand_in_another_scene_is_not_doubled(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Spike", game="c22")
    stack(server.dice, "8S 2H 5C 4D")
    await gm.slash("encounter start", player=kess, scale="combat")
    await gm.tool("Remove someone", seat="Spike")
    stack(server.dice, "6S 4H 5C 2D")
    await gm.slash("encounter start", player=kess, scale="combat", at=await server.thread())
    assert "Spike's cards have been used since" in (await gm.slash("scene undo")).refusal


@pytest.mark.parametrize("way", ["skip", "end", "remove"])
async def test_a_hand_that_the_gm_took_away_was_never_shown_and_comes_back(server, way):
    gm, kess = server.gm, server.kess
    stack(server.dice, "8S 2H 5C 4D 6C 2D")
    await gm.slash("encounter start", player=kess, scale="combat", deal="round")
    await (gm.tool("Remove someone", seat="Rival") if way == "remove" else gm.slash(f"scene {way}"))
    assert "5♣" not in server.story and "**Discards:** `8♠`\n" in (await kess.slash("character show")).text
    await undo(server)
    assert "`5♣` `4♦`" in (await kess.click("My hand")).text and "`6♣` `2♦`" in (await gm.click("My hand")).text


async def test_a_preview_from_before_another_undo_is_out_of_date(server):
    await pursuit(server)
    await server.kess.click("Roll")
    old = (await server.gm.slash("scene undo")).message
    await server.kess.claim()
    await undo(server)
    await server.gm.click("Undo", old)
    assert "nothing was undone" in old.text


async def test_a_reopened_scene_keeps_a_deleted_characters_sheet(server):
    await server.kess.slash("character create", name="Spike", pools="Piloting 9")
    await pursuit(server)
    await server.gm.slash("scene end")
    await server.kess.slash("character delete", name="Spike")
    await undo(server)
    assert "**Spike**, Piloting 9" in server.board.text


async def test_a_reopened_scene_doesnt_change_whom_a_player_joins_as(server):
    gm, kess = server.gm, server.kess
    server.dice.faces += faces(3, 0)
    await gm.slash("chase start", player=kess)
    await gm.slash("scene end")
    await kess.slash("character create", name="Kestrel", pools="Dex 3")
    await undo(server)
    await kess.click("Keep terms")
    await kess.click("Willpower")
    assert "Willpower 3/4" in server.board.text and "### Kestrel" in (await kess.slash("character show")).text
