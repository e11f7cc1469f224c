"""The README's picture: a secret roll, a caught bluff, a battle and an encounter, as the demo shows them."""

import asyncio
import re
import sys
from io import BytesIO

from PIL import Image

from bot.demo.run import demo
from tests.support.browser import Tab, chromium
from tests.support.dice import ScriptedDice
from tests.support.encounter import stack

GROUND, GAP = "#313338", 32


async def last_card(tab):
    await tab.page.mouse.move(0, 0)
    await tab.page.evaluate("document.activeElement.blur()")
    return Image.open(BytesIO(await tab.channel.locator(".component-container").last.screenshot()))


async def pursuit(tab, dice):
    dice.faces += [6, 5, 3, 3, 2, 2, 1, 1, 6, 5, 4, 4, 3, 2, 1]
    await tab.go("#pursuit")
    await tab.press("Roll")
    await tab.press("My roll")
    secret = await last_card(tab)
    await tab.pick("Another claim", "Claim 7")
    await tab.go("Morgan", "DMs")
    await tab.press(re.compile("true"))
    await tab.go("#pursuit")
    await tab.press("Liar!")
    return [secret, await last_card(tab)]


async def battle(tab):
    await tab.go("#battle")
    return [await last_card(tab)]


async def encounter(tab, dice):
    stack(dice, "4H 5C 9S 6D 7H 8S")
    await tab.go("#encounter")
    await tab.press("Begin")
    await tab.go("Kess", "DMs")
    await tab.pick("Play 7♥", "Athletics")
    await tab.submit()
    await tab.go("#encounter")
    return [await last_card(tab)]


def side_by_side(columns):
    width = columns[0][0].width + GAP
    height = max(sum(card.height + GAP for card in column) for column in columns)
    sheet = Image.new("RGB", (len(columns) * width + GAP, height + GAP), GROUND)
    for number, column in enumerate(columns):
        top = GAP
        for card in column:
            sheet.paste(card, (GAP + number * width, top))
            top += card.height + GAP
    return sheet


async def main(path):
    dice = ScriptedDice()
    async with demo(dice) as preview, chromium() as browser:
        tab = await Tab.open(browser, preview.url, (590, 1400), device_scale_factor=1.5)
        columns = [await pursuit(tab, dice), await battle(tab), await encounter(tab, dice)]
    side_by_side(columns).save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
