"""Things that Discord's docs say, which a kinder simulation would let pass."""

from sqlalchemy import select

from engine.store import campaigns, tables
from tests.loopback import faults
from tests.loopback.channels import PRIVATE_THREAD
from tests.loopback.portal import BOT_ID
from tests.loopback.program import eventually
from tests.loopback.table import KINDS, Table
from tests.support.messages import text_in, walk


def _picture(message):
    (gallery,) = (each for each in walk(message["components"]) if "items" in each)
    return gallery["items"][0]["media"]["attachment_id"]


async def a_picture_that_stays_is_listed_by_its_id_and_not_sent_again(world):
    table = Table(world.discord)
    await table.start("battle")
    picture = _picture(table.board.message)
    await table.player.click("Roll")  # an edit through the click's answer
    await world.delivered(table)
    await table.player.claim()  # and one through the channel
    await table.shows(f"Waiting for <@{table.gm.id}> to claim")
    assert _picture(table.board.message) == picture and picture in world.discord.files


async def a_phone_shows_whose_move_it_is_and_no_secret(world):
    table = await world.rolled()
    (card,) = table.player.dms
    assert card["content"] == f"⏳ Your move as **Kess** in the pursuit in <#{table.channel_id}>: claim."
    await table.player.claim()
    await world.delivered(table)
    assert card["content"] == ""


async def _has_campaign(world, channel_id):
    return await world.database.run(
        lambda tx: tx.scalar(select(tables.channels).where(tables.channels.c.id == channel_id))
    )


async def a_private_thread_needs_the_bot_added(world):
    discord = world.discord
    table = Table(discord, channel_id=discord.new_channel(parent_id=discord.new_channel(), kind=PRIVATE_THREAD))
    for kind in KINDS:
        refused = await world.told(await table.gm.slash(f"{kind} start", player=table.player), f"<@{BOT_ID}>")
        assert refused.refused and "permission" not in refused.text
    discord.channels[table.channel_id].has_bot = True
    await table.start("pursuit")
    await table.player.click("Roll")
    await world.delivered(table)
    discord.channels[table.channel_id].has_bot = False
    await world.told(await table.player.claim(), f"private thread, mention <@{BOT_ID}>")


async def a_server_with_the_commands_and_no_bot_gets_the_invite(world):
    guild_id = world.discord.new_id()
    table = Table(world.discord, channel_id=world.discord.new_channel(guild_id=guild_id))
    for command in ("pursuit start", "character list"):
        assert (await world.told(await table.gm.slash(command), f"client_id={BOT_ID}&scope=bot")).refused
    assert (await table.gm.slash("character show", typing="name", name="")).answer["data"]["choices"] == []
    await world.told(await table.gm.slash("odds", pool=5), "%")
    assert not await _has_campaign(world, table.channel_id)
    await world.discord.join(guild_id)
    await table.start("pursuit")


async def a_stored_dm_channel_that_is_out_of_reach_is_opened_again(world):
    table, stale = await world.pursuit(), world.discord.new_id()
    gone = world.discord.fail(stale, "post", faults.NO_ACCESS)
    await world.database.run(campaigns.save_user, table.gm.id, dm_channel_id=stale)
    await table.player.click("Roll")
    await world.delivered(table)
    assert len(table.gm.dms) == 1
    await world.finish(table)
    assert gone.hits == 1


async def a_dm_that_can_no_longer_be_edited_is_sent_again(world):
    table = await world.rolled()
    world.discord.fail(table.player.id, "edit", faults.NO_ACCESS, times=1)
    await table.gm.slash("campaign settings", odds=False)
    await eventually(lambda: len(table.player.dms) == 2)


async def a_passing_unknown_channel_ends_nothing_and_loses_no_board(world):
    table = await world.rolled()
    blip = world.discord.fail(table.channel_id, "post edit", faults.UNKNOWN_CHANNEL, times=2)
    await table.player.claim()
    await table.shows(f"Waiting for <@{table.gm.id}> to claim")
    assert blip.hits
    world.discord.fail(table.channel_id, "response", faults.UNKNOWN_INTERACTION, times=1)
    world.discord.fail(table.channel_id, "post edit", faults.UNKNOWN_CHANNEL, times=2)
    await table.gm.slash("scene end")
    await table.shows("🏁")


async def a_private_edit_whose_interaction_expired_is_reported_another_way(world):
    table = Table(world.discord)
    kess, bram = table.player, table.gm
    for person in (kess, bram):
        await world.told(await person.slash("character create", name=f"Spy {person.id}", pools="Piloting 7"), "Spy")
    await world.told(await bram.slash("campaign dms", enabled=False), "won't DM")
    world.discord.fail(table.channel_id, "response", faults.UNKNOWN_INTERACTION)
    await kess.slash("character show")
    for person in (kess, bram):
        await person.slash("character edit", pools="Piloting 9")
    (notice,) = await eventually(lambda: world.discord.history(table.channel_id))
    assert notice["pinged"] == [bram.id] and "took effect" in text_in(notice) and "Piloting" not in str(notice)
    (copy,) = await eventually(lambda: kess.dms)
    assert "took effect" in copy["content"] and "Piloting **9**" in text_in(copy) and bram.dms == []
