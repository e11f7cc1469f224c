"""Text as people type it: tidying, limits, and finding a name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from engine.refusal import Refusal, Remedy

T = TypeVar("T")

NAME_LIMIT = 32
DESCRIPTION_LIMIT = 200
LIST_LIMIT = 4000

# Zero-width joiners and non-joiners stay, because emoji and several scripts need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u2069\ufeff\ud800-\udfff]"
)
_BULLET = re.compile(r"^(?:[-*•·–—]|\d{1,2}[.)])\s+")


def tidy(text: str) -> str:
    """One line, with no invisible characters or stray spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def _limited(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can be at most {limit} characters long, and this is {len(text)}.")
    return text


def clean(text: str, what: str, limit: int = NAME_LIMIT) -> str:
    tidied = tidy(text)
    if not tidied:
        raise Refusal(f"{what} can't be empty.")
    return _limited(tidied, limit, what)


def typed_lines(text: str, what: str) -> list[tuple[int, str]]:
    """The lines of a typed list with their numbers, less bullets, code fences and blank lines."""
    # Normalising can make one character many, and int() fails on a number much longer than the limit.
    plain = _limited(unicodedata.normalize("NFKC", _limited(text, LIST_LIMIT, what)), LIST_LIMIT, what)
    lines = (_BULLET.sub("", tidy(line).strip("`")) for line in plain.splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = [*names] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def name_key(name: str) -> str:
    """Two names with the same key are the same name."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")


def nearest(typed: str, names: Iterable[str], cutoff: int = 70) -> str | None:
    match = process.extractOne(typed, list(names), scorer=fuzz.WRatio, processor=name_key, score_cutoff=cutoff)
    return match[0] if match else None


def unknown(typed: str, what: str, names: Iterable[str], advice: str | Remedy) -> Refusal:
    """Refuse a name. A near miss is suggested and never taken."""
    reason = f"{quoted(typed)} isn't {what}."
    if guess := nearest(typed, names):
        return Refusal(f"{reason} Did you mean {guess}?")
    return Refusal(reason, advice) if isinstance(advice, Remedy) else Refusal(f"{reason} {advice}")


def completions(typed: str, names: Iterable[str], limit: int) -> list[str]:
    if not typed.strip():
        return list(names)[:limit]
    found = process.extract(typed, list(names), scorer=fuzz.WRatio, processor=name_key, limit=limit, score_cutoff=60)
    return [name for name, _, _ in found]


class Vocabulary(Generic[T]):
    """The game's own words, found whatever their case, spacing or hyphens."""

    def __init__(self, what: str, words: Mapping[str, T], advice: str) -> None:
        self._what = what
        self._words = list(words)
        self._advice = advice
        self._meanings = {self._key(word): meaning for word, meaning in words.items()}

    @staticmethod
    def _key(word: str) -> str:
        return re.sub(r"[\s_*.–—-]", "", name_key(word))

    def __contains__(self, typed: str) -> bool:
        return self._key(typed) in self._meanings

    def __getitem__(self, typed: str) -> T:
        try:
            return self._meanings[self._key(typed)]
        except KeyError:
            raise unknown(tidy(typed), self._what, self._words, self._advice) from None
