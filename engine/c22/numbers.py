"""Numbers as they are typed into an encounter's forms and sheets."""

import re

from engine.c22.sheet import HEX_METRES, MAX_HEALTH, MAX_METRES, Health
from engine.numbers import Amount
from engine.refusal import Refusal, within
from engine.text import folded, quoted


def metres(text: str, now: int = 0) -> int:
    """`8 m` or `4 hexes`. With a sign, it is added to what the distance is `now`."""
    given = re.fullmatch(r"([+-]?) ?(\d{1,9}) ?(?:(hex(?:es)?)|m|met(?:re|er)s?)?", folded(text))
    if given is None:
        raise Refusal(f"{quoted(text)} isn't a distance. Type it like 8 m or 4 hexes.")
    distance = Amount(int(given[1] + given[2]) * (HEX_METRES if given[3] else 1), is_change=bool(given[1]))
    return distance.applied_to(now, HEX_METRES, MAX_METRES, "The movement, in metres,")


def changed_health(text: str, health: Health | None) -> Health | None:
    """`-3` and `+2` change a counter, `7` and `7/10` set it, and `none` takes it away."""
    if folded(text) in ("none", "off", "no"):
        return None
    given = re.fullmatch(r"([+-]?) ?(\d{1,9})(?: ?(?:/|of|out of) ?(\d{1,9}))?", folded(text))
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
