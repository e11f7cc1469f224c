"""Things that Discord's docs say, which a kinder simulation would let pass."""

from tests.loopback.table import Table
from tests.support.messages import walk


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
    assert (card["content"], world.live_cards(table.player.id)) == ("", [])
