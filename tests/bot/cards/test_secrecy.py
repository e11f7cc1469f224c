"""Two games that differ only in one side's hidden things send everyone else the same bytes until a reveal."""

import asyncio
import json
import logging
import re
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.server import Server

dice = st.lists(st.integers(1, 6), min_size=6, max_size=6)
claims = st.integers(0, 12)


@pytest.fixture(autouse=True, scope="module")
def same_keys():
    """A scene's random key is in its controls, and would be the one difference between any two games."""
    with patch("engine.store.tables.secrets", token_urlsafe=lambda _: "the-same"):
        yield


@pytest.fixture
def play(empty_database, tmp_path, caplog):
    """Runs a script, and returns all that anyone but `hider` could learn: messages, control ids, logs and journal."""
    caplog.set_level(logging.DEBUG, "bot")

    async def run(script, hider, closed_dms, hidden):
        path = shutil.copy(empty_database, tmp_path / "twin.db")
        logged = len(caplog.records)
        async with Server(path) as server:
            hiding, other = (server.gm, server.kess) if hider == "gm" else (server.kess, server.gm)
            if closed_dms:
                server.close_dms(hiding)
            await script(server, hiding, other, **hidden)
            sent = [json.dumps([each.method, each.path, each.json]) for each in server.env.http_requests]
        secret = "For your eyes only|has sealed"
        own_dm = f"/channels/{server.env.backend.dm_channels.get(other.id)}/"
        seen = [each for each in sent if own_dm in each or not re.search(secret, each)]
        ids = [re.findall(r'"custom_id": "(.*?)"', each) for each in sent]
        with closing(sqlite3.connect(path)) as database:
            journal = database.execute("SELECT step, events FROM journal").fetchall()
        logs = [each.getMessage() for each in caplog.records[logged:]]
        # Interaction tokens are random, and are no part of a message.
        return [re.sub(r"/(interactions|webhooks)/[^\"]*", "", each) for each in seen], ids, journal, logs

    return lambda script, hider, closed_dms=False, **hidden: asyncio.run(run(script, hider, closed_dms, hidden))


async def throw(server, hiding, kind, faces):
    await server.gm.slash(f"{kind} start", player=server.kess)
    known = [5, 4, 3, 3, 2, 1]
    server.dice.faces += known + faces if hiding is server.gm else faces + known
    await server.kess.click("Roll")


async def claim(user, count):
    card = (await user.click("My roll")).message
    if any(label.split()[:2] == ["Claim", str(count)] for label in card.labels):
        await user.click(f"Claim {count}", card)
    else:
        await user.pick("claim", f"Claim {count}", card)


hiders, kinds = st.sampled_from(["gm", "player"]), st.sampled_from(["pursuit", "battle"])


@settings(max_examples=12)
@given(hiders, kinds, st.booleans(), st.tuples(dice, claims), st.tuples(dice, claims))
def test_dice_and_a_sealed_claim_never_show_even_when_the_gm_voids_the_exchange(play, hider, kind, closed, one, two):
    async def script(server, hiding, other, faces, count):
        await throw(server, hiding, kind, faces)
        await claim(hiding, count)
        await server.bram.click("My roll")
        await other.slash("scene show")
        await server.gm.tool("Skip")
        await server.gm.slash("scene end")

    assert play(script, hider, closed, faces=one[0], count=one[1]) == play(
        script, hider, closed, faces=two[0], count=two[1]
    )


@settings(max_examples=10)
@given(hiders, kinds, claims, dice, dice)
def test_accepted_dice_never_show(play, hider, kind, count, one, two):
    async def script(server, hiding, other, faces):
        await throw(server, hiding, kind, faces)
        await claim(hiding, count)
        await claim(other, 3)
        await hiding.click("Accept")
        await other.click("Accept")
        await server.gm.slash("scene end")

    assert play(script, hider, faces=one) == play(script, hider, faces=two)


@settings(max_examples=6)
@given(hiders, kinds, dice, st.integers(4, 12))
def test_a_call_that_did_not_count_never_shows(play, hider, kind, faces, count):
    async def script(server, hiding, other, answer):
        await throw(server, hiding, kind, faces)
        await claim(hiding, count)
        await claim(other, 3)
        await hiding.click(answer)
        await other.click("Liar!")

    assert play(script, hider, answer="Accept") == play(script, hider, answer="Liar!")


@pytest.mark.parametrize(("hider", "kind"), [("gm", "battle"), ("player", "pursuit")])
def test_the_claim_at_which_a_sealed_answer_would_call_never_shows(play, hider, kind):
    async def script(server, hiding, other, answer):
        await throw(server, hiding, kind, [1] * 6)
        await hiding.pick("Seal an answer", answer, (await hiding.click("My roll")).message)
        await claim(hiding, 2)
        await claim(other, 3)
        await server.gm.slash("scene undo")
        await other.click("Accept")

    assert play(script, hider, answer="Call at 4 or more") == play(script, hider, answer="Accept anything")


@pytest.mark.parametrize("hider", ["gm", "player"])
def test_a_sealed_action_never_shows(play, hider):
    async def script(server, hiding, other, target, skill):
        await throw(server, hiding, "battle", [1] * 6)
        for user in (hiding, other):
            await claim(user, 3)
        for user in (hiding, other):
            await user.click("Accept")
        if target:
            form = await hiding.pick("Raiders" if hiding is server.gm else "Players", target)
            await form.submit(skill=skill)
        else:
            await hiding.click("Pass")
        await hiding.click("My roll")
        await server.gm.slash("scene end")

    def public(target, skill):
        seen, _, journal, logs = play(script, hider, target=target, skill=skill)
        return [each for each in seen if '"title": "Attack"' not in each], journal, logs

    assert public("Slag Heap", "Aid") == public("Reed Beds", "Melee")
    assert public("Slag Heap", "Aid")[1] == public(None, None)[1]


def test_the_comparison_sees_a_reveal(play):
    async def script(server, hiding, other, faces):
        await throw(server, hiding, "pursuit", faces)
        await claim(hiding, 9)
        await claim(other, 3)
        await other.click("Liar!")

    assert play(script, "gm", faces=[1] * 6)[0] != play(script, "gm", faces=[2] * 6)[0]


@settings(max_examples=3)
@given(kinds, dice, dice)
def test_the_autopilot_plays_the_same_whatever_a_person_rolled(play, kind, one, two):
    async def script(server, hiding, other, faces):
        await hiding.slash(f"{kind} start", autopilot=True)
        server.dice.faces += [*faces, 5, 4, 3, 3, 2, 1]
        await hiding.click("Roll")
        await claim(hiding, 0)
        assert "**Kess** claims **0**" in server.board.text

    assert play(script, "player", faces=one) == play(script, "player", faces=two)
