"""People acting at the same moment, and one acting too often."""

import asyncio

from bot.interactions.flood import USES_A_MINUTE
from tests.loopback.channels import MODAL, UPDATE
from tests.loopback.person import Person
from tests.loopback.program import eventually
from tests.loopback.table import Table


async def _just_one(world, table, *racing):
    """Returns the refusal of the one that lost."""
    before = await world.moves_made(table)
    results = await asyncio.gather(*racing)
    (lost,) = await eventually(lambda: [each for each in results if each.refused])
    assert await world.moves_made(table) == before + 1
    return lost.text


async def both_sides_claim_at_once(world):
    table = await world.rolled()
    await asyncio.gather(table.player.claim(12), table.gm.claim(1))
    await table.shows("to answer")
    assert "**Kess** claims **12**" in table.board.text and "**Hunter** claims **1**" in table.board.text
    await world.finish(table)


async def two_teammates_take_one_decision(world):
    table = Table(world.discord)
    gm, kess, bram = table.gm, table.player, Person(world.discord, "Bram", table.channel_id)
    await table.start("battle", player=None)
    for person in (kess, bram):
        await person.click("Join")
    await gm.click("Begin")
    await kess.click("Roll")
    await asyncio.gather(kess.claim(12), gm.claim(0))
    for person in (kess, gm):
        await person.click("Accept")
    await table.shows(f"<@{kess.id}> or <@{bram.id}>")
    await world.delivered(table)
    first, second = await kess.find("Go first"), await bram.find("Go second")
    assert "moment has passed" in await _just_one(world, table, kess.use(*first), bram.use(*second))


async def the_last_point_is_spent_twice_at_once(world):
    table = await world.pursuit()
    gm = table.gm
    await gm.slash("chronicle set", amount=1)
    await table.shows("GM 1")
    form = await gm.click("Spend Chronicle Point", on=table.board.message)
    spends = await asyncio.gather(
        gm.submit(form, description="Rocks", skill="Aid"), gm.slash("chronicle spend", reason="A storm")
    )
    (lost,) = await eventually(lambda: [each for each in spends if each.refused])
    assert "the GM has 0" in lost.text
    await table.shows("GM 0")


async def two_scenes_are_started_in_one_channel(world):
    table = Table(world.discord)
    starts = await asyncio.gather(*(table.gm.slash(f"{k} start", player=table.player) for k in ("pursuit", "chase")))
    (lost,) = await eventually(lambda: [each for each in starts if each.refused])
    assert "already running" in lost.text
    await eventually(lambda: table.board)
    assert len(world.live_cards(table.channel_id)) == 1


async def one_user_floods(world):
    table = await world.pursuit()
    flood = [await table.player.slash("help") for _ in range(USES_A_MINUTE)]
    assert not any(each.refused for each in flood)
    before = await world.moves_made(table)
    await world.told(await table.player.click("Roll"), f"limit is {USES_A_MINUTE} commands and clicks a minute")
    assert await world.moves_made(table) == before
    await world.told(await table.gm.slash("chronicle show"), "Chronicle Points")


async def nobody_is_stuck_on_a_pick_after_a_dismissed_form_or_a_refusal(world):
    table = Table(world.discord)
    await table.start("encounter", scale="standard", progress="2 of 3")
    while not any("Make a check" in each.get("placeholder", "") for each in table.board.controls):
        await table.move()
    await world.delivered(table)
    person = table.player if f"Waiting for <@{table.player.id}>" in table.board.text else table.gm
    calls, board = world.discord.channels[table.channel_id].calls, table.board
    before = calls.copy()
    for _ in range(2):
        while (await person.pick("Make a check", "")).type != MODAL:
            pass  # a busy bot is too slow for a form
    assert not (calls - before)["edit"]
    other = table.gm if person is table.player else table.player
    refused = await other.pick("Make a check", "")
    await world.told(refused, "Only")
    assert (refused.type == UPDATE or refused.seconds > 1) and table.board.components is board.components


async def a_command_that_the_bot_no_longer_has_is_answered(world):
    await world.told(await Table(world.discord).gm.slash("pursuit abandon"), "couldn't read that command")
