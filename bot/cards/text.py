"""Users' words as inert Discord text, and small pieces of phrasing."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.text import listed

# Markup anywhere, markup that only counts at the start of a line, the colon of a link and the slash of a command.
_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^\s*[->#]|(?<=^\d)\.|(?<=^\d\d)\.|:(?=//)|(?<![\w/])/(?=[a-z])", re.MULTILINE)


@lru_cache(2048)
def plain(text: str) -> str:
    """Text that shows as typed, and can't format, link or mention."""
    escaped = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return escaped.replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def code_block(text: str) -> str:
    inert = text.replace("`", "`\u200b").replace("@", "@\u200b")
    return f"```\n{inert}\n```"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def some(items: Iterable[str], budget: int, separator: str = ", ") -> str:
    """As many items as fit, and how many more there are."""
    shown = list(items)
    total = len(shown)
    while len(shown) > 1 and length(separator.join(shown)) > budget:
        shown.pop()
    return separator.join(shown) + (f" and {total - len(shown)} more" if len(shown) < total else "")


def names(people: Iterable[str]) -> str:
    marked = [bold(name) for name in people]
    return listed(marked) if len(marked) <= 3 else some(marked, 200)


def changes_text(was: Mapping[str, object], now: Mapping[str, object]) -> str:
    """`Danger: 1 → 2.` for each part that differs. The values are the game's own words."""
    return " ".join(f"{what}: {was[what]} → **{now[what]}**." for what in now if was[what] != now[what])


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def percent(chance: float, decimals: int = 0) -> str:
    """Never rounded to a certainty that it isn't."""
    least = 0.01 / 10**decimals
    if 0 < chance < least:
        return f"under {least:.{decimals}%}"
    return f"over {1 - least:.{decimals}%}" if 1 - least < chance < 1 else f"{chance:.{decimals}%}"
