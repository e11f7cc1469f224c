"""A test server's channel on a phone, as the demo draws it."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from bot.demo.simulation import Browser
from tests.support.browser import PHONE, Tab, chromium


class Phone:
    def __init__(self, preview, tab):
        self._preview, self._tab = preview, tab

    async def height(self, message, screenshot=None):
        """Measure a message of the channel as it is now. `screenshot` is a path to save its picture to."""
        await self._preview.refresh()
        await self._tab.page.reload()
        shown = self._tab.channel.locator(f'[data-message-id="{message.id}"] .component-container')
        await expect(shown).to_be_visible()
        await self._tab.page.wait_for_function("() => window.simcordPreview?.ready")
        if screenshot:
            await shown.screenshot(path=screenshot)
        return round((await shown.bounding_box())["height"])


@asynccontextmanager
async def phone(server):
    async with Browser(server.env, {"Kess": server.kess.member}, [server.channel]) as preview, chromium() as browser:
        page = await browser.new_page(viewport={"width": PHONE[0], "height": 2000}, device_scale_factor=2)
        await page.goto(preview.url)
        yield Phone(preview, Tab(page))
