import os
import re

import pytest
from typer.testing import CliRunner

from bot.demo.run import demo
from bot.hosting import cli
from tests.support.browser import CHROMIUM, PHONE, Tab, chromium, demo_program
from tests.support.messages import text_of


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on PATH or in $CHROMIUM")
async def test_a_pursuit_round_in_the_browser():
    async with demo_program() as address, chromium() as browser:
        kess, morgan = await Tab.open(browser, address, PHONE), await Tab.open(browser, address)
        await morgan.go("Morgan", "DMs")
        await kess.press("Roll")
        await morgan.shows("For your eyes only")
        await morgan.press(re.compile("true"))
        await morgan.go("#pursuit")
        await kess.go("#battle", "DMs")
        await kess.shows("🎲")
        # Her 8 dice allow a claim that his 7 can't match.
        await kess.claim(16)
        await kess.channel.get_by_text("Back to the board").click()
        await kess.shows("Kess claims 16")
        await kess.press("Accept")
        await morgan.shows("Waiting for @Morgan to answer")
        await morgan.press("Accept")
        await kess.shows("Score 1–0")
        await kess.slash("character show")
        await kess.shows("Piloting 8 · Deceive 7")


async def test_the_sample_campaign_has_every_kind_of_scene_and_no_refusal():
    async with demo() as browser:
        messages = [each for channel in browser.env.backend.messages.values() for each in channel.values()]
        shown = "\n".join(text_of(each.components) for each in messages)
    assert all(each in shown for each in ("Score 0–0", "Initiative for turn 1", "Chase · Set-up", "Combat · Set-up"))
    assert "🚫" not in shown


def test_without_its_extra_the_demo_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    result = CliRunner().invoke(cli.app, ["demo"])
    assert (result.exit_code, 'pip install ".[demo]"' in result.output) == (1, True)
