"""The fastest that a discord.py bot can be: it answers each click with one board-sized edit, and does nothing else."""

import os
from typing import Any

import discord
from discord import ui

# As many bytes as a pursuit's board has on average. benchmarks.speed prints both sizes.
_TEXTS = (
    "-# 🏃 Pursuit · first to 3\n## Score 1–0\n🔵 ●○○ Pursued: **Kess**\n🔴 ○○○ Pursuer: **Hunter**",
    "🤝 Accepted, dice unseen: **Kess** claimed 5 on Piloting 6, **Hunter** claimed 4 on Piloting 6.\n"
    "Round 1 goes to **Kess**. Score 1–0",
    "**Round 2**\n🔵 **Kess**, Piloting 6\n🔴 **Hunter**, Piloting 6\n⏳ Waiting for <@1000000000000000001> to roll",
    "-# Tier 2 · Chronicle Points: GM 2, Kess 2",
)
_ROWS = (("Roll", "Change pool"), ("My roll", "Spend Chronicle Point", "GM tools"))
_SKILLS = ("Aid 6", "Athletics 6", "Deceive 6", "Demand 6")


class Ceiling(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        rows = (ui.ActionRow[Any](*(ui.Button(label=each, custom_id=each) for each in row)) for row in _ROWS)
        options = [discord.SelectOption(label=each, description="against Resolve 6") for each in _SKILLS]
        menu = ui.ActionRow[Any](ui.Select(custom_id="skill", placeholder="Pick another skill…", options=options))
        board = ui.LayoutView(timeout=None).add_item(ui.Container(*map(ui.TextDisplay, _TEXTS), *rows, menu))
        board.stop()
        if interaction.message:
            await interaction.response.edit_message(view=board)
        else:
            await interaction.response.send_message(view=board)


if __name__ == "__main__":
    Ceiling(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
