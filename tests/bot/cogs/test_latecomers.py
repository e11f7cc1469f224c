import pytest

from engine.kinds import KINDS
from tests.bot.hosting.test_upkeep import everywhere, sweep
from tests.support.play import pursuit, undo


@pytest.mark.parametrize("kind", KINDS)
async def test_a_latecomer_asks_and_a_gm_seats_them_with_one_click_each(server, kind):
    gm, bram = server.gm, server.bram
    await bram.slash("character create", name="Faye", pools="Base 6")
    await gm.slash(f"{kind} start", player=server.kess)
    await bram.click("Ask to join")
    assert "**Faye** asks to join" in server.board.text and server.board.pinged == {gm.id}
    seat = server.board.control("Seat Faye")
    assert "Only a GM" in (await bram.click("Seat Faye")).refusal
    await gm.click("Seat Faye")
    assert "adds **Faye**" in server.board.text and "request to join" not in server.board.text
    assert "answered already" in (await gm.use(server.board, seat)).refusal
    assert "as Faye" in (await bram.click("Ask to join")).refusal


async def test_requests_wait_their_turn_and_one_that_was_declined_cant_be_repeated(server):
    gm, bram, oda = server.gm, server.bram, server.user("Oda")
    await pursuit(server, opponent=server.user("Tam"))
    await bram.click("Ask to join")
    await oda.click("Ask to join")
    assert "asked already" in (await bram.click("Ask to join")).refusal
    assert {"Seat Bram with Kess", "Seat Bram with Tam"} <= set(server.board.labels)
    no = server.board.control("Not this scene")
    await gm.use(server.board, no)
    assert "moment has passed" in (await gm.use(server.board, no)).refusal
    assert "said no" in (await bram.click("Ask to join")).refusal
    await gm.tool("Add someone", players=[oda], side="ursuer")
    assert "request to join" not in server.board.text


async def test_a_request_is_not_a_move_to_undo_or_to_restart_the_clock(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await sweep(server, hours=25)
    await server.bram.click("Ask to join")
    await sweep(server, hours=50)
    assert len(everywhere(server)) == 2
    await undo(server)
    assert {"Roll", "Seat Bram"} <= set(server.board.labels)


async def test_a_request_outlasts_a_pause_and_goes_when_its_user_is_forgotten(server):
    await pursuit(server)
    await server.bram.click("Ask to join")
    await server.gm.slash("scene pause")
    await server.gm.slash("scene resume")
    assert "Seat Bram" in server.board.labels
    await server.bram.click("Forget me", (await server.bram.slash("character forget-me")).message)
    assert "Bram" not in server.board.text + str(server.board.labels) and "request to join" not in server.board.text


async def test_set_up_and_solo_games_have_no_such_button(server):
    await server.kess.slash("pursuit start", autopilot=True)
    assert "Ask to join" not in server.board.labels
    await server.kess.slash("scene end")
    await server.gm.slash("pursuit start")
    assert "Ask to join" not in server.board.labels
