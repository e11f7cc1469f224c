import asyncio
import os
import re

import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from bot.demo.run import demo
from bot.hosting import cli
from tests.support.browser import CHROMIUM, PHONE, Tab, chromium, demo_program
from tests.support.messages import text_of

in_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on PATH or in $CHROMIUM"
)


def shown_in(running):
    return [text_of(each.components) for channel in running.env.backend.messages.values() for each in channel.values()]


@in_chromium
async def test_the_first_screen_is_played_from_one_seat_in_a_tab_that_may_lose_contact():
    async with chromium() as browser:
        async with demo() as running:
            tab = await Tab.open(browser, running.url, (1366, 650))
            for width, height in ((1366, 650), (390, 720)):
                await tab.page.set_viewport_size({"width": width, "height": height})
                hint = tab.page.get_by_text("Welcome to Setpiece")
                await expect(hint).to_be_in_viewport(ratio=1)
                assert await hint.evaluate("hint => hint.scrollWidth <= hint.clientWidth")
                await expect(tab.button("Roll")).to_be_in_viewport(ratio=1)

            await tab.pick("Pick another skill", "Deceive")
            await tab.press("GM tools")  # its refusal is below the board
            await tab.press("Roll")
            await expect(tab.button("My roll")).to_be_in_viewport(ratio=1)
            await tab.press("My roll")
            await tab.press(re.compile("true"))
            await expect(tab.button(re.compile("^(Roll|Liar!)$"))).to_be_in_viewport(ratio=1)
            if await tab.button("Liar!").count():  # unless the autopilot has called first
                await tab.press("Accept")
            await tab.shows("Round 2")

            await tab.go("Bram")
            for times in (1, 2):
                await tab.pick("Pick another skill", "Stealth")
                assert sum("someone else's" in text for text in shown_in(running)) == times

            for page in running._pages.values():
                page.last_activity -= 3600  # as if the laptop had slept
            async with tab.page.expect_navigation():
                pass
            await expect(tab.page.get_by_role("button", name="Bram")).to_have_attribute("aria-pressed", "true")
            await tab.shows("Round 2")
            await expect(tab.page.locator("#contact")).to_be_hidden()
        await expect(tab.page.locator("#contact")).to_be_visible()


@in_chromium
async def test_a_pursuit_round_in_the_browser():
    async with demo_program() as address, chromium() as browser:
        kess, morgan = await Tab.open(browser, address, PHONE), await Tab.open(browser, address)
        await asyncio.gather(kess.go("#pursuit"), morgan.go("Morgan", "DMs"))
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
        shown = "\n".join(shown_in(browser))
    assert all(each in shown for each in ("Score 0–0", "Initiative for turn 1", "Chase · Set-up", "Combat · Set-up"))
    assert "🚫" not in shown


def test_without_its_extra_the_demo_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    result = CliRunner().invoke(cli.app, ["demo"])
    assert (result.exit_code, 'pip install ".[demo]"' in result.output) == (1, True)
