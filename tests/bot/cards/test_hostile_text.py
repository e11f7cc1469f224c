"""Users' text stays text, and the largest scenes fit. The server fixture checks every message's limits and pings."""

import pytest
from markdown_it import MarkdownIt

from bot.cards.text import plain
from tests.support.play import pursuit, type_map

NASTY = [
    "@everyone",
    "**a** _b_ ~~c~~ `d`",
    "[x](https://e.com)",
    "<@1> <#2> <t:3>",
    "# a",
    "- a",
    "1. a",
    "> a",
    "a\\",
]


@pytest.mark.parametrize("text", [*NASTY, "||s||", "-# a", "```", "https://e.com/a_b_c"])
def test_escaped_text_renders_as_typed(text):
    paragraph, inline, _ = MarkdownIt().enable("strikethrough").parse(plain(text))
    assert paragraph.type == "paragraph_open"
    assert [(each.type, each.content.replace("\u200b", "")) for each in inline.children] == [("text", text)]
    assert not any(markup in plain(text) for markup in ("@everyone", "<@1>", "||", "e://", "s://"))


async def test_names_and_descriptions_neither_ping_nor_break_a_card(server):
    await server.kess.slash("character create", name=f"<@{server.bram.id}>\n# **x")
    await pursuit(server, npcs="@everyone")
    form = await server.gm.click("Spend Chronicle Point")
    await form.submit(description="@here\n\n# [Click](https://e.com) \u202eevil", skill="Aid")
    assert "“@\u200bhere # \\[Click\\](https\\://e.com) evil”" in server.board.text
    assert "\n# " not in server.story
    assert all(each.pinged <= {server.kess.id, server.gm.id} for each in server.messages())


def long_name(filler, number):
    return f"{number:02}" + filler * 30


async def largest_battle(server, filler):
    gm = server.gm
    players = [server.user(f"player{number}") for number in range(12)]
    await gm.slash("battle start", npcs=", ".join(f"{long_name(filler, 20 + number)}: 30" for number in range(12)))
    for number, player in enumerate(players):
        await player.slash("character create", name=long_name(filler, number), pools="Base 30")
        await player.click("Join")
    gates = [long_name(filler, 40 + number) for number in range(3)]
    lines = [f"{name}, Killbox, enemy" for name in gates] + [
        f"{long_name(filler, 50 + number)}, Sensor Blind Zone, key, enemy, Organisation, behind "
        + ", behind ".join(gates)
        for number in range(9)
    ]
    await type_map(gm, name=filler * 32, segments="\n".join(lines), enemy=filler * 32)
    await gm.click("Begin")
    first = players[0]
    await first.click("Roll")
    await first.pick("Claim 5", "Claim 60", first.dms[-1])
    await gm.pick("Claim 0", "Claim 0", gm.dms[-1])
    await gm.click("Accept")
    await first.click("Accept")
    await first.click("Go first")
    server.dice.will_throw(*[0, 60] * 3, pools=[30] * 6)
    await (await first.pick("Attack", "12 · ")).submit(skill="Melee")
    await (await first.click("Spend Chronicle Point")).submit(description=filler * 200, segment="5 · ", skill="Aid")
    return server.board.text


async def test_the_largest_battle_keeps_every_segment_and_every_roll(server):
    text = await largest_battle(server, "W")
    details = (await server.gm.click("Details")).text
    assert all(long_name("W", 50 + number) in details for number in range(9))
    assert server.story.count("The Killbox at") == 3
    assert "Waiting for" in text


@pytest.mark.parametrize("filler", ["_", "😀"])
async def test_the_largest_battle_fits_when_every_character_counts_double(server, filler):
    assert "Waiting for" in await largest_battle(server, filler)
    for panel in ("Details", "My roll"):
        assert (await server.gm.click(panel)).message.private
