import pytest

from tests.support.encounter import stack
from tests.support.play import battle, exchange, pursuit, undo


async def test_a_dm_lists_the_scenes_that_wait_for_you(server):
    gm, kess = server.gm, server.kess
    assert "No scene is waiting" in (await kess.slash_in_dm("scene show")).text
    thread = await server.thread()
    await pursuit(server)
    await gm.slash("battle start", at=thread)
    waiting = (await kess.slash_in_dm("scene show")).text
    assert "1 scene waiting" in waiting and f"/{server.guild.id}/{server.channel.id}: roll" in waiting
    await kess.click("Roll")
    waiting = (await gm.slash_in_dm("scene show")).text
    assert f"{server.channel.id}: claim" in waiting and f"{thread.id}: begin" in waiting
    assert "not in a DM" in (await gm.slash_in_dm("scene end")).refusal


async def test_a_skip_takes_a_player_or_asks_whom(server):
    gm, kess, bram, oda = server.gm, server.kess, server.bram, server.user("Oda")
    await battle(server)
    await gm.tool("Add someone", players=[bram, oda])
    assert "Only a GM" in (await kess.slash("scene skip")).refusal
    question = (await gm.slash("scene skip")).message
    assert question.private and [each["label"] for each in question.options("Skip")] == ["Kess", "Bram", "Oda"]
    await gm.pick("Skip", "Oda", question)
    assert "2 actions left: **Kess**, **Bram**" in server.board.text
    assert "waiting for Kess or Bram" in (await gm.slash("scene skip", player=oda)).refusal
    await gm.slash("scene skip", player=kess)
    assert "1 action left: **Bram**" in server.board.text


async def test_a_lent_seat_never_becomes_the_substitutes_character(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await gm.slash("encounter start", player=kess, scale="travel")
    await gm.slash("scene end")
    await kess.slash("character create", name="Kestrel", pools="Add 7H")
    await undo(server)
    await gm.slash("scene give-seat", player=kess, to=bram)
    await bram.pick("Make a check", "Stealth")
    await bram.slash("character create", name="Ash", pools="Add 7H")
    await bram.slash("scene leave")
    assert "**Kess**'s substitute left" in server.board.text


async def test_a_substitute_plays_the_character_with_new_dice(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await kess.slash("character create", name="Kestrel", pools="Piloting 8")
    await pursuit(server)
    await kess.click("Roll")
    card = kess.dms[-1]
    claim = card.control("(true)")
    assert "Only a GM" in (await bram.slash("scene give-seat", player=kess, to=bram)).refusal
    await gm.slash("scene give-seat", player=kess, to=bram)
    assert "has **Bram** play **Kestrel**" in server.board.text and "dice stay unseen" in server.board.text
    assert server.board.pinged == {bram.id} and "Claim" not in " ".join(card.labels)
    assert "moment has passed" in (await kess.use(card, claim)).refusal
    await bram.click("Roll")
    assert "Piloting 8" in bram.dms[-1].text
    await exchange(server, 4, 3, bram)
    assert "Score 1–0" in server.board.text
    await undo(server, times=2)
    await kess.claim()


@pytest.mark.parametrize("kind", ["pursuit", "battle", "chase", "encounter"])
async def test_a_seat_never_goes_to_its_opponent(server, kind):
    gm, kess, bram = server.gm, server.kess, server.bram
    await gm.slash(f"{kind} start", player=kess)
    assert "can't go to its opponent" in (await gm.slash("scene give-seat", player=kess, to=gm)).refusal
    assert "no player's seat" in (await gm.slash("scene give-seat", player=bram, to=kess)).refusal
    await gm.slash("scene give-seat", player=kess, to=bram)
    assert "has **Bram** play **Kess**" in server.board.text
    await gm.slash("scene skip")
    assert "The GM skips" in server.board.text


@pytest.mark.parametrize("kind", ["pursuit", "chase"])
async def test_nor_to_a_player_on_the_other_side(server, kind):
    await server.gm.slash(f"{kind} start", player=server.kess, opponent=server.bram)
    assert "opponent" in (await server.gm.slash("scene give-seat", player=server.kess, to=server.bram)).refusal


async def test_a_substitute_is_dealt_cards_that_the_absent_player_never_saw(server):
    stack(server.dice, "8S 2H 5C 4D 6C")
    await server.gm.slash("encounter start", player=server.kess, scale="combat")
    await server.kess.pick("5♣", "Stealth", (await server.kess.click("My hand")).message)
    await server.gm.slash("scene give-seat", player=server.kess, to=server.bram)
    assert "Your turn: `6♣`\n" in (await server.bram.click("My hand")).text
    assert "dealt again" in server.board.text and "4♦" not in server.story
    assert "no secret" in (await server.kess.click("My hand")).refusal


async def test_a_gm_who_takes_a_players_seat_and_undoes_it_has_not_seen_their_hand(server):
    gm, kess = server.gm, server.kess
    stack(server.dice, "8S 2H 5C 4D 6C 2D")
    await gm.slash("encounter start", player=kess, scale="combat")
    await gm.tool("Remove someone", seat="Rival")
    await gm.slash("scene give-seat", player=kess, to=gm)
    assert "`6♣` `2♦`" in (await gm.click("My hand")).text
    await undo(server, times=2)
    assert "`5♣` `4♦`" in (await kess.click("My hand")).text


async def test_a_substitutes_points_are_under_their_own_name(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await gm.slash("chronicle award", player=bram, amount=3, reason="Heroics")
    await pursuit(server)
    await gm.slash("scene give-seat", player=kess, to=bram)
    assert "Chronicle Points: GM 2, Bram 5" in server.board.text
    await (await bram.click("Spend Chronicle Point")).submit(description="Cargo", skill="Piloting")
    await gm.click("Let it stand")
    assert "**Bram** spends a Chronicle Point" in server.board.text


async def test_a_substitute_passes_for_one_character_at_a_time_and_leaves_without_the_lent_one(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await battle(server)
    await gm.tool("Add someone", players=[bram])
    await gm.slash("scene give-seat", player=kess, to=bram)
    assert "Someone else is playing Kess for you" in (await kess.slash("scene leave")).refusal
    assert "which of them passes" in (await bram.click("Pass")).refusal
    await bram.pick("Pass for", "Bram")
    assert "1 action left: **Kess**" in server.board.text
    await bram.slash("scene leave")
    assert "**Bram** left" in server.board.text and f"<@{kess.id}> to attack" in server.board.text
    await kess.click("Pass")


async def test_a_lent_seat_goes_back_alone_and_its_character_never_sits_twice(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await gm.slash("battle start", player=kess)
    await gm.tool("Add someone", players=[bram])
    await gm.slash("scene give-seat", player=kess, to=bram)
    assert "gives the seat back" in (await gm.tool("Add someone", players=[kess])).refusal
    await gm.slash("scene give-seat", player=bram, to=kess)
    assert "has **Kess** play **Kess**." in server.board.text
