"""Discord failing in one channel, or for one person."""

import asyncio
from functools import partial

from sqlalchemy import select

from engine.store import tables
from engine.store.transaction import Transaction
from tests.loopback import faults
from tests.loopback.channels import DEFERRED
from tests.loopback.program import eventually
from tests.support.messages import text_in


async def _all_but_the_gms_answer(world, table):
    """That answer then moves the board, to tell the player."""
    await _both_claim(table)
    await world.delivered(table)
    await table.player.click("Accept")
    await world.delivered(table)


async def _both_claim(table):
    await table.player.claim()
    await table.shows(f"Waiting for <@{table.gm.id}> to claim")
    return await table.gm.claim()


async def rate_limits(world):
    table = await world.rolled()
    met = [world.discord.fail(table.channel_id, kind, faults.RATE_LIMIT, times=2) for kind in ("post", "edit")]
    await world.finish(table)
    assert [each.hits for each in met] == [2, 2]


async def a_post_that_fails_after_taking_effect_is_not_doubled(world):
    table = await world.rolled()
    await _all_but_the_gms_answer(world, table)
    world.discord.fail(table.channel_id, "post", faults.OUTAGE, times=1, applied=True)
    calls, history = world.discord.channels[table.channel_id].calls, partial(world.discord.history, table.channel_id)
    posts, messages = calls["post"], len(history())
    await table.gm.click("Accept")
    await world.delivered(table)
    assert (calls["post"], len(history())) == (posts + 2, messages + 1)
    await world.finish(table)


async def server_errors_on_answers_and_dms(world):
    table = await world.pursuit()
    world.discord.fail(table.channel_id, "response", faults.BAD_GATEWAY, times=1, applied=True)
    world.discord.fail(table.gm.id, "post", faults.BAD_GATEWAY, times=1, applied=True)
    await table.player.click("Roll")
    await world.delivered(table)
    assert len(table.gm.dms) == 1
    await world.finish(table)


async def a_slow_edit_is_not_overtaken_and_holds_up_no_other_channel(world):
    table, other = await asyncio.gather(world.rolled(), world.pursuit())
    slow = world.discord.fail(table.channel_id, "edit", held=True, times=1)
    await table.player.claim()
    await eventually(lambda: slow.hits)
    await table.gm.claim()
    assert (await table.gm.slash("chronicle award")).answer
    await world.finish(other)
    slow.lift()
    await world.delivered(table)
    assert world.live_cards(table.channel_id) == [table.board.message] and "to answer" in table.board.text
    await world.finish(table)


async def a_click_behind_a_slow_edit_is_still_answered(world):
    table = await world.rolled()
    await _both_claim(table)
    await world.delivered(table)
    slow = world.discord.fail(table.channel_id, "edit", held=True, times=1)
    await table.gm.slash("chronicle award")
    await eventually(lambda: slow.hits)
    assert (await table.player.click("Accept", on=table.board.message)).type == DEFERRED
    slow.lift()
    await table.shows(f"Waiting for <@{table.gm.id}> to answer")


async def every_interaction_token_has_expired(world):
    table = await world.pursuit()
    world.discord.fail(table.channel_id, "response", faults.UNKNOWN_INTERACTION)
    world.discord.fail(table.channel_id, "followup", faults.EXPIRED_TOKEN)
    await table.player.click("Roll")
    await table.shows("to claim")
    await table.player.slash("chronicle spend", reason="A lucky break")
    await table.shows("Kess 1")
    assert sum("A lucky break" in text_in(each) for each in world.discord.history(table.channel_id)) == 1


async def a_deleted_board_and_a_deleted_dm(world):
    table = await world.rolled()
    world.discord.delete(table.board.message)
    world.discord.delete(table.gm.dms[-1])
    await table.player.claim()
    await table.shows(f"Waiting for <@{table.gm.id}> to claim")
    card = await world.reply(await table.gm.click("My roll"))
    await table.gm.click("(true)", on=card)
    await table.shows("to answer")
    await world.finish(table)


async def a_deleted_dm_is_sent_again_when_it_changes(world):
    table = await world.rolled()
    world.discord.delete(table.player.dms[-1])
    await table.gm.slash("campaign settings", odds=False)
    await table.player.claim()
    await world.finish(table)


async def an_archived_thread(world):
    table = await world.rolled()
    world.discord.fail(table.channel_id, "edit", faults.ARCHIVED, times=1)  # the next post unarchives it
    await table.player.claim()
    await table.shows(f"Waiting for <@{table.gm.id}> to claim")
    await world.finish(table)


async def _blocked(world, error):
    table = await world.rolled()
    block = world.discord.fail(table.channel_id, "post edit", error)
    for person in (table.player, table.gm):
        await world.told(await person.claim(), f"won't let the bot show its board in <#{table.channel_id}>")
    tried = block.hits
    await asyncio.sleep(2.5)  # past the first retry
    assert block.hits == tried and await world.is_owed(table)
    return table, block


async def a_locked_thread_catches_up_on_any_click(world):
    table, block = await _blocked(world, faults.LOCKED)
    block.lift()
    await table.gm.click("GM tools")
    await table.shows("to answer")
    await world.finish(table)


async def without_permissions_play_goes_on_through_answers(world):
    table, block = await _blocked(world, faults.NO_PERMISSION)
    await world.told(await table.player.click("My roll"), "For your eyes only")
    await table.gm.slash("scene show")
    await table.shows("to answer")
    await table.player.click("Accept")
    await table.gm.click("Accept")
    await table.shows("Round 2")
    block.lift()
    await world.finish(table)


async def without_permissions_a_stale_click_redraws_the_board(world):
    table = await world.pursuit()
    roll = await table.player.find("Roll")
    await table.player.use(*roll)
    await world.delivered(table)
    world.discord.fail(table.channel_id, "post edit", faults.NO_PERMISSION)
    await table.player.claim()
    await world.told(await table.gm.claim(), "won't let the bot")
    await world.told(await table.player.use(*roll), "moment has passed")
    await table.shows("to answer")


async def a_player_who_left_the_server_can_be_skipped(world):
    table = await world.pursuit()
    gone = world.discord.fail(table.player.id, "post", faults.NO_SHARED_SERVER)
    await table.player.click("Roll")
    await table.shows(f"No DM reached <@{table.player.id}>")
    await table.gm.claim()
    await table.shows(f"Waiting for <@{table.player.id}> to claim")
    tools = await world.reply(await table.gm.click("GM tools"))
    await table.gm.click("Skip", on=tools)
    await table.shows("say who wins it")
    assert gone.hits == 1
    await table.gm.slash("scene end")
    await world.finish(table)


async def the_cap_on_editing_old_messages_moves_the_board(world):
    table = await world.rolled()
    old = table.board.message
    cap = world.discord.fail(table.channel_id, "edit", faults.EDIT_CAP, retry_after=3600)
    await table.player.claim()
    await table.shows(f"Waiting for <@{table.gm.id}> to claim")
    assert table.board.message is not old
    await eventually(lambda: cap.hits >= 2)
    cap.lift()
    await world.finish(table)


async def a_card_whose_edit_fails_once_still_loses_its_buttons(world):
    table = await world.rolled()
    await _all_but_the_gms_answer(world, table)
    for channel_id in (table.channel_id, table.gm.id):
        world.discord.fail(channel_id, "edit", faults.OUTAGE, times=1)
    world.discord.fail(table.channel_id, "response", faults.UNKNOWN_INTERACTION, times=1)
    await table.gm.click("Accept")
    await table.shows("Round 2")
    await world.delivered(table)
    assert (world.live_cards(table.channel_id), world.live_cards(table.gm.id)) == ([table.board.message], [])


async def a_doubled_board_does_no_harm(world):
    table = await world.pursuit()
    first, messages = table.board.message, world.discord.channels[table.channel_id].messages
    double = {**first, "id": str(world.discord.new_id())}
    messages[double["id"]] = double
    roll = await table.player.find("Roll")
    await table.player.use(*roll)
    await world.delivered(table)
    await world.told(await table.player.use(first, roll[1]), "moment has passed")
    assert world.live_cards(table.channel_id) == [double] and len(table.player.dms) == 1
    await world.finish(table)


async def a_campaign_is_deleted_while_its_board_is_owed(world):
    table = await world.rolled()
    outage = world.discord.fail(table.channel_id, "post edit", faults.OUTAGE, held=True)
    await table.player.claim()
    await eventually(lambda: outage.hits)
    campaign = select(tables.channels.c.campaign_id).where(tables.channels.c.id == table.channel_id)
    await world.database.run(Transaction.execute, tables.campaigns.delete().where(tables.campaigns.c.id.in_(campaign)))
    later = world.discord.fail(table.channel_id, "post edit", faults.OUTAGE)
    outage.lift()
    await eventually(lambda: later.hits)  # the pass that was under way tries a post
    await asyncio.sleep(2.5)  # past the first retry
    assert later.hits == 1
    await world.told(await table.gm.claim(), "no longer exists")
