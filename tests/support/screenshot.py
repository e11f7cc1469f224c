"""The README's picture: a secret roll, a caught bluff and a battle, as the demo shows them."""

import asyncio
import re
import sys
from io import BytesIO

from PIL import Image

from bot.demo.run import demo
from tests.support.browser import Tab, chromium
from tests.support.dice import ScriptedDice

GROUND, GAP = "#313338", 32


async def last_card(tab):
    return Image.open(BytesIO(await tab.channel.locator(".component-container").last.screenshot()))


async def main(path):
    dice = ScriptedDice()
    async with demo(dice) as preview, chromium() as browser:
        tab = await Tab.open(browser, preview.url, (560, 1300), device_scale_factor=1.5)
        dice.faces += [6, 5, 3, 3, 2, 2, 1, 1, 6, 5, 4, 4, 3, 2, 1]
        await tab.press("Roll")
        await tab.go("DMs")
        secret = await last_card(tab)
        await tab.pick("Another claim", "Claim 7")
        await tab.go("Morgan")
        await tab.press(re.compile("true"))
        await tab.go("#pursuit")
        await tab.press("Liar!")
        pursuit = await last_card(tab)
        await tab.go("#battle")
        battle = await last_card(tab)
    height = max(secret.height + GAP + pursuit.height, battle.height)
    sheet = Image.new("RGB", (pursuit.width + battle.width + 3 * GAP, height + 2 * GAP), GROUND)
    sheet.paste(secret, (GAP, GAP))
    sheet.paste(pursuit, (GAP, 2 * GAP + secret.height))
    sheet.paste(battle, (2 * GAP + pursuit.width, GAP))
    sheet.save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
