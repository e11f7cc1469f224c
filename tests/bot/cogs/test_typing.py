"""What is typed means what was meant, and the answer shows what it did."""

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
