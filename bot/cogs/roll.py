"""/roll"""

from discord import app_commands

from bot.cards.dice.roll import roll_card
from bot.cogs.character import editable_names
from bot.cogs.common import Context, command
from bot.cogs.dice_options import D10_HINTS, DICE_CHOICES, Difficulty
from bot.delivery.direct import send_dm
from engine.dice.loose_roll import Wanted
from engine.service import rolls
from engine.service.rolls import Rolled, RollOptions


@app_commands.command(name="roll", description="Roll a pool of d10 or d6, outside any scene")
@app_commands.allowed_contexts(guilds=True, dms=True)
@app_commands.describe(
    pool="Like 7d10, 6d6, Dexterity + Drive - 1, Piloting + 1, or chance",
    dice="Which dice (default: those of the traits you typed, the scene here, or your sheet)",
    willpower="d10: spend a point of Willpower for 3 more dice",
    difficulty="d6: the successes needed",
    secret="Show it only to you, and send it by DM",
    character="Whose sheet (default: yours)",
    reason="What the roll is for",
    **D10_HINTS,
)
@app_commands.choices(**DICE_CHOICES)
@app_commands.autocomplete(character=editable_names)
@command
async def roll(
    context: Context,
    pool: str,
    dice: int | None = None,
    again: int | None = None,
    rote: bool = False,
    willpower: bool = False,
    difficulty: Difficulty | None = None,
    secret: bool = False,
    character: str | None = None,
    reason: str = "",
) -> None:
    wanted = Wanted(sides=dice, again=again, rote=rote, willpower=willpower, difficulty=difficulty)
    rolled = await context.run(rolls.roll, RollOptions(pool, wanted, character, reason), context.rng)
    if secret and context.caller.guild_id is not None:
        kept = "A copy is in your DMs." if rolled.may_dm and await _dm(context, rolled) else "No DM reached you."
        await context.private(roll_card(rolled.loose, f"-# Only you see this. {kept}"))
    else:
        await context.public(roll_card(rolled.loose))
    if rolled.changed_campaign is not None:
        await context.courier.catch_up(rolled.changed_campaign)


async def _dm(context: Context, rolled: Rolled) -> bool:
    shown = roll_card(rolled.loose, f"-# Your secret roll in <#{context.caller.channel_id}>")
    client = context.interaction.client
    return await send_dm(client, client.database, context.caller.person.id, shown)
