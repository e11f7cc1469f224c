"""What a scenario is given: one running bot, which it shares with the others."""

from dataclasses import dataclass

from engine.store.database import Database
from tests.loopback import audit
from tests.loopback.discord_server import DiscordServer
from tests.loopback.program import Program, eventually
from tests.loopback.table import Table
from tests.support.messages import controls_of


@dataclass
class World:
    discord: DiscordServer
    program: Program
    database: Database
    shard: int = 0

    def __post_init__(self):
        self.discord.by_post = True  # so that edits take the routes on which faults are set

    async def pursuit(self):
        table = Table(self.discord, shard=self.shard)
        await table.start("pursuit")
        await self.delivered(table)
        return table

    async def rolled(self):
        """A pursuit in which both sides have their dice."""
        table = await self.pursuit()
        await table.player.click("Roll")
        await self.delivered(table)
        return table

    async def delivered(self, table):
        await audit.delivered(self.database, table)

    async def is_owed(self, table):
        return await audit.is_owed(self.database, table)

    async def moves_made(self, table):
        return await self.database.run(audit.moves_made, table.game.scene_id)

    async def finish(self, table):
        """The game can be played to its end, and no card is left with a control."""
        await table.finish()
        await self.delivered(table)
        assert self.live_cards(table.channel_id)[:-1] == self.live_cards(table.gm.id) == []
        assert self.live_cards(table.channel_id) in ([], [table.board.message])

    def live_cards(self, channel_id):
        return [each for each in self.discord.history(channel_id) if controls_of(each["components"])]

    @staticmethod
    async def reply(interaction):
        return (await eventually(lambda: interaction.replies))[-1]

    @staticmethod
    async def told(interaction, text):
        """Waits, since a busy bot defers its answer."""
        await eventually(lambda: text in interaction.text)
        return interaction
