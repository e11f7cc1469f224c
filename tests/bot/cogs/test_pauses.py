from tests.bot.hosting.test_upkeep import everywhere, sweep
from tests.support.play import battle, exchange, pursuit, undo


async def test_a_pursuit_is_played_in_the_middle_of_a_battle(server):
    gm, kess = server.gm, server.kess
    await gm.slash("battle start", player=kess)
    await kess.click("Roll")
    board, dm = server.board, kess.dms[-1]
    dice, claim = next(line for line in dm.text.splitlines() if "🎲" in line), dm.control("(true)")
    assert "Only a GM" in (await kess.slash("scene pause")).refusal
    assert "Battle 1 is paused" in (await gm.slash("scene pause")).text
    assert board.labels == [] and "/scene resume" in (await kess.use(dm, claim)).refusal
    assert "is paused" in dm.text
    assert "one is paused" in (await kess.slash("scene show")).refusal
    await sweep(server, days=9)
    assert everywhere(server) == [] and "No scene has been finished" in (await gm.slash("campaign history")).text

    await pursuit(server)
    assert "already running" in (await gm.slash("scene resume")).refusal
    await gm.slash("scene end")
    await server.restart()
    assert await gm.complete("scene resume", "number", "") == [1]
    await gm.slash("scene resume")
    assert kess.dms[-1].id != dm.id and dice in kess.dms[-1].text
    assert "sets the battle aside" in server.messages()[-4].text and "Battle 1:" not in server.story
    await exchange(server, 5, 4)
    assert "Go first" in server.board.labels
    assert "No scene is paused" in (await gm.slash("scene resume")).refusal


async def test_undo_reaches_a_resumed_scene_and_not_a_paused_one(server):
    await battle(server)
    await server.gm.slash("scene pause")
    assert "paused" in (await server.gm.slash("scene undo")).refusal
    await pursuit(server)
    await server.gm.slash("scene end")
    await server.gm.slash("scene resume")
    await undo(server)
    assert "Go first" in server.board.labels


async def test_someone_is_forgotten_in_a_paused_scene_too(server):
    await pursuit(server)
    await server.gm.slash("scene pause")
    await server.kess.click("Forget me", (await server.kess.slash("character forget-me")).message)
    await server.gm.slash("scene resume")
    assert "to fill the empty side" in server.board.text
