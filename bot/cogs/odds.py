"""/odds"""

import asyncio

from discord import app_commands

from bot.cards.odds import odds_card
from bot.cogs.common import Context, command
from engine.d10.dice import MAX_POOL
from engine.odds import MAX_DIFFICULTY, NEVER, Question, work_out


@app_commands.command(name="odds", description="The exact chances of a pool of d6 or d10")
@app_commands.allowed_contexts(guilds=True, dms=True)
@app_commands.describe(
    pool="How many dice. 0 is a chance die",
    dice="Which dice (default: d6, or d10 with again or rote)",
    difficulty="The successes needed",
    against="How many dice the other side rolls",
    again="d10: the lowest face that adds a die (default: 10)",
    rote="d10: throw each failed die once more",
    public="Show it to the channel (default: only to you)",
)
@app_commands.choices(
    dice=[
        app_commands.Choice(name="d6 (Armournaut)", value=6),
        app_commands.Choice(name="d10 (Chronicles of Darkness)", value=10),
    ],
    again=[
        app_commands.Choice(name=f"{face}-again" if face else "No 10-again", value=face) for face in (10, 9, 8, NEVER)
    ],
)
@command
async def odds(
    context: Context,
    pool: app_commands.Range[int, 0, MAX_POOL],
    dice: int | None = None,
    difficulty: app_commands.Range[int, 1, MAX_DIFFICULTY] | None = None,
    against: app_commands.Range[int, 0, MAX_POOL] | None = None,
    again: int | None = None,
    rote: bool = False,
    public: bool = False,
) -> None:
    shown = odds_card(await asyncio.to_thread(work_out, Question(pool, dice, difficulty, against, again, rote)))
    await (context.public(shown) if public else context.private(shown))
