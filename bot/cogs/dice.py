"""/roll and /odds"""

import asyncio
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.dice.odds import odds_card
from bot.cards.dice.roll import roll_card
from bot.cogs.common import Choices, command, editable_names, suggest_next
from bot.delivery.failures import Failure
from bot.interactions.request import Request
from engine.cofd.dice import MAX_POOL
from engine.dice.loose_roll import Wanted
from engine.dice.odds import MAX_DIFFICULTY, NEVER, Question, work_out
from engine.service import rolls
from engine.service.rolls import Rolled, RollOptions

_Difficulty = app_commands.Range[int, 1, MAX_DIFFICULTY]

_CHOICES = {
    "dice": [
        app_commands.Choice(name="d6 (Armournaut)", value=6),
        app_commands.Choice(name="d10 (Chronicles of Darkness)", value=10),
    ],
    "again": [
        app_commands.Choice(name=f"{face}-again" if face else "No 10-again", value=face) for face in (10, 9, 8, NEVER)
    ],
}
_D10_HINTS = {
    "again": "d10: the lowest face that adds a die (default: 10)",
    "rote": "d10: throw each failed die once more",
}


async def _dm(request: Request, rolled: Rolled) -> bool:
    shown = replace(roll_card(rolled.loose), alert=f"🤫 Your secret roll in <#{request.caller.channel_id}>")
    return not isinstance(
        await request.dispatcher.messages.dm(request.caller.person.id, rolled.dm_channel_id, shown), Failure
    )


async def _specialties(interaction: discord.Interaction[Any], typed: str) -> Choices:
    return suggest_next(typed, await Request(interaction).run(rolls.specialties, interaction.namespace.character))


class DiceCog(commands.Cog):
    @app_commands.command(name="roll", description="Roll a pool of d10 or d6, outside any scene")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(
        pool="Like 7d10, 6d6, Dexterity + Drive - 1, Piloting + 1, or chance",
        dice="Which dice (default: those of the traits you typed, the scene here, or your sheet)",
        willpower="d10: spend a point of Willpower for 3 more dice",
        specialty="d10: a Specialty of yours that applies, for 1 more die. Part several with commas",
        difficulty="d6: the successes needed",
        secret="Show it only to you, and send it by DM",
        character="Whose sheet (default: yours)",
        reason="What the roll is for",
        **_D10_HINTS,
    )
    @app_commands.choices(**_CHOICES)
    @app_commands.autocomplete(character=editable_names, specialty=_specialties)
    @command
    async def roll(
        self,
        request: Request,
        pool: str,
        dice: int | None = None,
        again: int | None = None,
        rote: bool = False,
        willpower: bool = False,
        difficulty: _Difficulty | None = None,
        secret: bool = False,
        character: str | None = None,
        reason: str = "",
        specialty: str = "",
    ) -> None:
        wanted = Wanted(
            sides=dice, again=again, rote=rote, willpower=willpower, difficulty=difficulty, specialties=(specialty,)
        )
        rolled = await request.run(rolls.roll, RollOptions(pool, wanted, character, reason), request.rng)
        if secret and request.caller.guild_id is not None:
            kept = "A copy is in your DMs." if rolled.may_dm and await _dm(request, rolled) else "No DM reached you."
            await request.private(roll_card(rolled.loose, f"-# Only you see this. {kept}"))
        else:
            await request.public(roll_card(rolled.loose))

    @app_commands.command(name="odds", description="The exact chances of a pool of d6 or d10")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(
        pool="How many dice. 0 is a chance die",
        dice="Which dice (default: those of the scene here, or your sheet; d10 with again or rote)",
        difficulty="The successes needed",
        against="How many dice the other side rolls",
        public="Show it to the channel (default: only to you)",
        **_D10_HINTS,
    )
    @app_commands.choices(**_CHOICES)
    @command
    async def odds(
        self,
        request: Request,
        pool: app_commands.Range[int, 0, MAX_POOL],
        dice: int | None = None,
        difficulty: _Difficulty | None = None,
        against: app_commands.Range[int, 0, MAX_POOL] | None = None,
        again: int | None = None,
        rote: bool = False,
        public: bool = False,
    ) -> None:
        if dice is None and await request.run(rolls.usual_sides) == 10:
            dice = 10
        shown = odds_card(await asyncio.to_thread(work_out, Question(pool, dice, difficulty, against, again, rote)))
        await (request.public(shown) if public else request.private(shown))
