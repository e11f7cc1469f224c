"""Numbers as they are typed into an encounter's forms and sheets."""

import re
import unicodedata

from engine.c22.sheet import HEX_METRES, MAX_HEALTH, MAX_METRES, Health
from engine.refusal import Refusal, within
from engine.text import quoted, tidy


def normal(text: str) -> str:
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", tidy(text))).lower()


def whole(text: str, lowest: int, highest: int, what: str) -> int:
    digits = re.fullmatch(r"([+-]?) ?(\d{1,9})", normal(text))
    if digits is None:
        raise Refusal(f"{what} must be a whole number from {lowest} to {highest}, not {quoted(text)}.")
    return within(int(digits[1] + digits[2]), lowest, highest, what)


def metres(text: str) -> int:
    given = re.fullmatch(r"(\d{1,9}) ?(?:(hex(?:es)?)|m|met(?:re|er)s?)?", normal(text))
    if given is None:
        raise Refusal(f"{quoted(text)} isn't a distance. Type it like 8 m or 4 hexes.")
    return within(int(given[1]) * (HEX_METRES if given[2] else 1), HEX_METRES, MAX_METRES, "A movement, in metres,")


def changed_health(text: str, health: Health | None) -> Health | None:
    """`-3` and `+2` change a counter, `7` and `7/10` set it, and `none` takes it away."""
    if normal(text) in ("none", "off", "no"):
        return None
    given = re.fullmatch(r"([+-]?) ?(\d{1,9})(?: ?(?:/|of|out of) ?(\d{1,9}))?", normal(text))
    if given is None or (given[1] and given[3]):
        raise Refusal(f"{quoted(text)} isn't a health. Type -3 or +2 to change it, 7 or 7/10 to set it, or none.")
    amount = within(int(given[2]), 0, MAX_HEALTH, "Health")
    if given[3]:
        full = within(int(given[3]), 1, MAX_HEALTH, "Full health")
        return Health(within(amount, 0, full, "Health"), full)
    if not given[1]:
        return Health(amount, max(amount, health.full if health else 1))
    if health is None:
        raise Refusal("There is no health counter to change yet. Start one with what is left and the most, like 7/10.")
    return Health(min(max(health.now + int(given[1] + given[2]), 0), health.full), health.full)
