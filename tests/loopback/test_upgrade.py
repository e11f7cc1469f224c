"""The installed program takes over a released database, and the cards that the release left in Discord."""

import json
import sqlite3
from contextlib import closing

from engine.store import deliveries
from engine.store.database import Database
from tests.loopback import audit
from tests.loopback.channels import TEXT_CHANNEL, THREAD, Channel
from tests.loopback.discord_server import DiscordServer
from tests.loopback.person import Person
from tests.loopback.program import Program, eventually
from tests.loopback.table import Game, Table
from tests.support.messages import COMPONENTS_V2, TEXT, controls_of, text_in
from tests.support.released import CHANNEL, GUILD, PEOPLE, write_released

_OLD = "As the release drew it"
_WITH_SECRET_CARDS = {"pursuit": 58, "battle": 22, "encounter": 55}


def as_released(discord, path):
    """Put a message wherever the database has one. Returns each live scene's table, board and DMs by user."""
    people = [Person(discord, each.display_name, CHANNEL, user_id=each.id) for each in PEOPLE]
    discord.guilds.add(GUILD)

    def message(channel_id, message_id):
        body = {"components": [{"type": TEXT, "content": _OLD}], "flags": COMPONENTS_V2}
        return discord.create(channel_id, {**body, "allowed_mentions": {"parse": []}}, message_id=message_id)

    found = {}
    with closing(sqlite3.connect(path)) as released:
        for user_id, channel_id in released.execute("SELECT id, dm_channel_id FROM users WHERE dm_channel_id"):
            discord.channels[channel_id] = discord.channels[user_id]
        for scene_id, kind, channel_id, delivery in released.execute(
            "SELECT id, kind, channel_id, delivery FROM scenes WHERE live_channel_id"
        ):
            discord.channels[channel_id] = Channel(
                GUILD, *((TEXT_CHANNEL,) if channel_id == CHANNEL else (THREAD, CHANNEL))
            )
            table, posted = Table(discord, channel_id=channel_id), json.loads(delivery)
            table.games.append(Game(kind, channel_id, scene_id))
            board = posted and message(channel_id, posted["board_id"])
            cards = [each for each in posted.get("secret_cards", ()) if each["message_id"]]
            dms = {each["user_id"]: message(each["channel_id"], each["message_id"]) for each in cards}
            found[scene_id] = table, board, {each: dms[each.id] for each in people if each.id in dms}
    return found


async def test_live_cards_are_drawn_again_and_played_on_from_the_same_dms(tmp_path):
    url = f"sqlite:///{write_released(tmp_path / 'released.db')}"
    async with DiscordServer() as discord, Program(discord, tmp_path, DATABASE_URL=url) as program:
        scenes = as_released(discord, tmp_path / "released.db")
        await program.start()
        async with Database(url) as database:

            async def nothing_owed():
                return not await database.run(deliveries.owed)

            await eventually(nothing_owed, 60)
            for table, board, dms in scenes.values():
                await audit.delivered(database, table)
                assert _OLD not in str([board, *dms.values()])

            for kind, scene_id in _WITH_SECRET_CARDS.items():
                table, _, dms = scenes[scene_id]
                before = await database.run(audit.moves_made, scene_id)
                for person, card in dms.items():
                    assert "For your eyes only" in text_in(card) and card["flags"] & COMPONENTS_V2
                    await person.click("End turn" if kind == "encounter" else "(true)", on=card)
                await eventually(
                    lambda dms=dms: not any("(true)" in str(controls_of(each["components"])) for each in dms.values())
                )
                await audit.delivered(database, table)
                assert await database.run(audit.moves_made, scene_id) == before + len(dms) > before

            table, _, dms = scenes[_WITH_SECRET_CARDS["pursuit"]]
            table.gm, table.player = dms
            await table.finish()
            assert table.finished and table.player.dms[-1]["embeds"], "its later DMs are classic"
    assert "Traceback" not in program.output and "ERROR" not in program.output
