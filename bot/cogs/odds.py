"""/odds"""

import asyncio

from discord import app_commands

from bot.cards.dice.odds import odds_card
from bot.cogs.common import Context, command
from bot.cogs.dice_options import D10_HINTS, DICE_CHOICES, Difficulty
from engine.cofd.dice import MAX_POOL
from engine.dice.odds import Question, work_out


@app_commands.command(name="odds", description="The exact chances of a pool of d6 or d10")
@app_commands.allowed_contexts(guilds=True, dms=True)
@app_commands.describe(
    pool="How many dice. 0 is a chance die",
    dice="Which dice (default: d6, or d10 with again or rote)",
    difficulty="The successes needed",
    against="How many dice the other side rolls",
    public="Show it to the channel (default: only to you)",
    **D10_HINTS,
)
@app_commands.choices(**DICE_CHOICES)
@command
async def odds(
    context: Context,
    pool: app_commands.Range[int, 0, MAX_POOL],
    dice: int | None = None,
    difficulty: Difficulty | None = None,
    against: app_commands.Range[int, 0, MAX_POOL] | None = None,
    again: int | None = None,
    rote: bool = False,
    public: bool = False,
) -> None:
    shown = odds_card(await asyncio.to_thread(work_out, Question(pool, dice, difficulty, against, again, rote)))
    await (context.public(shown) if public else context.private(shown))
