"""Commands that the bot names can be clicked, and nothing that a user types can."""

import re

import pytest

from bot.cards.card import TEXT_LIMIT, card
from bot.cards.mentions import with_mentions
from bot.cards.text import code_block, plain
from tests.support.play import pursuit

IDS = {"help": 1, "scene end": 2, "scene give-seat": 2, "roll": 3}


def shown(text):
    return with_mentions(card(text), IDS).blocks[0].content


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("See /help.", "See </help:1>."),
        ("/help lists types (/scene end too)", "</help:1> lists types (</scene end:2> too)"),
        ("`/scene give-seat`, `/roll`: dice", "</scene give-seat:2>, </roll:3>: dice"),
        ("`/help topic:` or `/scene end now:True`", "</help:1> `topic:` or </scene end:2> `now:True`"),
        ("`/scene`, /scene ending, and/roll, https://e.com/help", None),
    ],
)
def test_a_command_becomes_a_mention(written, sent):
    assert shown(written) == (sent or written)


@pytest.mark.parametrize("typed", ["/help", "a /scene end", "`/help`", "\\/help", "</help:1>", "```\n/roll", "_/roll"])
def test_what_a_user_typed_does_not(typed):
    for text in (plain(typed), code_block(typed), code_block(typed)[:-3], f"**{plain(typed)}** {plain(typed)}"):
        assert shown(text) == text


def test_a_full_card_keeps_its_words():
    assert shown(text := "/help ".ljust(TEXT_LIMIT, "x")) == text


async def test_boards_refusals_and_dms_have_them_after_a_restart_too(server):
    def mentioned(message):
        return re.findall(r"</([\w -]+):\d+>", str(message.parts))

    await server.restart()
    refused = await server.gm.slash("character show", name="/scene end")
    assert "/scene end" in refused.refusal and mentioned(refused.message) == ["character list"]
    await pursuit(server)
    assert mentioned(server.board) == ["help"]
    await server.kess.click("Roll")
    assert mentioned(server.kess.dms[-1]) == ["campaign dms"]
