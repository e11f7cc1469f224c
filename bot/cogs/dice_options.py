"""The options that /roll and /odds share."""

from discord import app_commands

from engine.dice.odds import MAX_DIFFICULTY, NEVER

Difficulty = app_commands.Range[int, 1, MAX_DIFFICULTY]

DICE_CHOICES = {
    "dice": [
        app_commands.Choice(name="d6 (Armournaut)", value=6),
        app_commands.Choice(name="d10 (Chronicles of Darkness)", value=10),
    ],
    "again": [
        app_commands.Choice(name=f"{face}-again" if face else "No 10-again", value=face) for face in (10, 9, 8, NEVER)
    ],
}
D10_HINTS = {
    "again": "d10: the lowest face that adds a die (default: 10)",
    "rote": "d10: throw each failed die once more",
}
