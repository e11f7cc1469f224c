"""The demo in Chromium."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP, PHONE = (1000, 900), (390, 844)


@asynccontextmanager
async def demo_program():
    """Yields the address that `setpiece demo` prints."""
    program = Path(sys.executable).with_name("setpiece")
    process = await asyncio.create_subprocess_exec(program, "demo", "--no-browser", stdout=asyncio.subprocess.PIPE)
    try:
        yield re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
    finally:
        process.terminate()
        assert await process.wait() == 0


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        await browser.close()


class Tab:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")

    @classmethod
    async def open(cls, browser, address, size=DESKTOP, **options):
        tab = cls(await browser.new_page(viewport={"width": size[0], "height": size[1]}, **options))
        await tab.page.goto(address)
        await tab.shows("Score 0–0")
        return tab

    async def go(self, *seat_or_place):
        for name in seat_or_place:
            button = self.page.locator("#places").get_by_role("button", name=name)
            await button.click()
            await expect(button).to_have_attribute("aria-pressed", "true")
            await self._settle()

    def button(self, label):
        exact = re.compile(rf"^{re.escape(label)}( \(true\))?$") if isinstance(label, str) else label
        return self.channel.get_by_role("button", name=exact).last

    async def press(self, label):
        await self._act(self.button(label).click())

    async def pick(self, placeholder, option):
        await self.channel.get_by_text(placeholder).last.click()
        await self._act(self.page.get_by_role("option", name=option).first.click())

    async def claim(self, count):
        on_button = await self.channel.get_by_role("button", name=f"Claim {count}").count()
        await (self.press(f"Claim {count}") if on_button else self.pick("Another claim", f"Claim {count}"))

    async def submit(self, **fields):
        """Each field is given by the start of its label, with the text to type or the option to choose."""
        dialog = self.page.locator("#modal-root")
        for label, value in fields.items():
            field = dialog.get_by_label(re.compile(f"^{label}", re.IGNORECASE)).first
            if await field.get_by_role("radio").count():
                await field.get_by_role("radio", name=value).first.check()
            elif await field.evaluate("field => field.matches('textarea, input:not([role=combobox])')"):
                await field.fill(value)
            else:
                await field.click()
                await self.page.get_by_role("option", name=value).first.click()
        await self._act(dialog.get_by_role("button", name="Submit").click())

    async def slash(self, command):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.get_by_role("option", name=command).first.click()
        await self._act(self.page.locator("#channel-composer button[type=submit]:visible").click())

    async def shows(self, text):
        await expect(self.channel).to_contain_text(text, timeout=20_000)
        await self._settle()

    async def _act(self, action):
        async with self.page.expect_response("**/api/action"):
            await action
        await self._settle()

    async def _settle(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")
