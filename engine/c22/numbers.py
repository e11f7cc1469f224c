"""Numbers as they are typed into an encounter's forms and sheets."""

import re

from engine.c22.sheet import MAX_HEALTH, MAX_METRES, MAX_RANGE, Health, Sheet
from engine.c22.skills import HEX_METRES
from engine.numbers import Amount, amount
from engine.refusal import Refusal, within
from engine.text import NONE, folded, quoted

LINK_METRES = Sheet.metres  # a link is one movement

_DISTANCE = re.compile(r"([+-]?) ?(\d{1,9}) ?(?:(hex(?:es)?)|(links?|zones?)|m|met(?:re|er)s?)?")


def metres(text: str, now: int = 0) -> int:
    """`8 m` or `4 hexes`. With a sign, it is added to what the distance is `now`."""
    given = _DISTANCE.fullmatch(folded(text))
    if given is None or given[4]:
        raise Refusal(f"{quoted(text)} isn't a distance. Type it like 8 m or 4 hexes.")
    return _in_metres(given).applied_to(now, HEX_METRES, MAX_METRES, "The movement, in metres,")


def weapon_range(text: str, now: int | None) -> int | None:
    """`20 m`, `10 hexes`, `2 links`, `melee`, or `any`."""
    given = _DISTANCE.fullmatch(folded(text))
    if given is None:
        return HEX_METRES if folded(text) == "melee" else None
    return max(_in_metres(given).applied_to(now or 0, 0, MAX_RANGE, "A range, in metres,"), HEX_METRES)


def weapon_damage(text: str, now: int | None) -> int | None:
    return None if folded(text) == NONE else amount(text, "Damage").applied_to(now or 0, 0, MAX_HEALTH, "Damage")


def _in_metres(given: re.Match[str]) -> Amount:
    unit = HEX_METRES if given[3] else LINK_METRES if given[4] else 1
    return Amount(int(given[1] + given[2]) * unit, is_change=bool(given[1]))


def changed_health(text: str, health: Health | None) -> Health | None:
    """`-3` and `+2` change a counter, `7` and `7/10` set it, and `none` takes it away."""
    if folded(text) in ("none", "off", "no"):
        return None
    given = re.fullmatch(r"([+-]?) ?(\d{1,9})(?: ?(?:/|of|out of) ?(\d{1,9}))?", folded(text))
    if given is None or (given[1] and given[3]):
        raise Refusal(f"{quoted(text)} isn't a health. Type -3 or +2 to change it, 7 or 7/10 to set it, or none.")
    number = within(int(given[2]), 0, MAX_HEALTH, "Health")
    if given[3]:
        full = within(int(given[3]), 1, MAX_HEALTH, "Full health")
        return Health(within(number, 0, full, "Health"), full)
    if not given[1]:
        return Health(number, max(number, health.full if health else 1))
    if health is None:
        raise Refusal("There is no health counter to change yet. Start one with what is left and the most, like 7/10.")
    return Health(min(max(health.now + int(given[1] + given[2]), 0), health.full), health.full)
