"""Stretches of play that many tests need."""


async def exchange(server, player_claim, gm_claim, player=None):
    """Both claim from their DMs and both accept."""
    player = player or server.kess
    await player.claim(player_claim)
    await server.gm.claim(gm_claim)
    await player.click("Accept")
    await server.gm.click("Accept")


async def pursuit(server, **options):
    await server.gm.slash("pursuit start", player=server.kess, **options)


async def battle(server, **options):
    """A battle in which Kess is about to act."""
    await server.gm.slash("battle start", player=server.kess, **options)
    await server.kess.click("Roll")
    await exchange(server, 5, 4)
    await server.kess.click("Go first")


async def type_map(gm, **answers):
    preview = await (await gm.click("Type a map")).submit(**answers)
    await gm.click("Use this map", preview.message)


async def undo(server, gm=None, times=1):
    gm = gm or server.gm
    for _ in range(times):
        await gm.click("Undo", (await gm.slash("scene undo")).message)
