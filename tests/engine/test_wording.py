"""The engine names no slash command and no button."""

import re
from pathlib import Path

import engine
from bot.cards.remedies import explained
from engine.refusal import Refusal, Remedy

_COMMANDS = "pursuit|battle|chase|encounter|scene|prepared|character|chronicle|campaign|roll|odds|help|\\{"
_DISCORD = re.compile(rf"""[ "'`]/(?:{_COMMANDS})|GM tools|[Pp]ress [A-Z]|My (?:hand|roll)|\w:True|\bbuttons?\b""")


def test_the_engine_names_no_command_and_no_button():
    sources = {path: path.read_text("utf-8") for path in Path(engine.__file__).parent.rglob("*.py")}
    assert [(path.name, found[0]) for path, text in sources.items() for found in _DISCORD.finditer(text)] == []


def test_the_bot_puts_every_remedy_into_words():
    assert [
        each for each in Remedy if not _DISCORD.search(explained(Refusal("No.", each)).replace("pressing", "press"))
    ] == []
