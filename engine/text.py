"""Text as people type it: tidying, limits, lists, and finding a name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Generic, Literal, TypeVar

from rapidfuzz.distance import OSA

from engine.refusal import Refusal, Remedy

T = TypeVar("T")

NAME_LIMIT = 32
DESCRIPTION_LIMIT = 200
LIST_LIMIT = 4000
NONE = "none"  # typed for an empty list

# Zero-width joiners and non-joiners stay, because emoji and several scripts need them.
_UNSEEN = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_INVISIBLE = re.compile(rf"[{_UNSEEN}\ud800-\udfff]")
_VISIBLE = re.compile(rf"[^\s{_UNSEEN}]")
_BULLET = re.compile(r"^(?:[-*•·–—]|\d{1,2}[.)])\s+")
_PIECE = 4 * NAME_LIMIT  # room for a name with its accents typed separately
_LONGEST_SEARCH = 100
_WITHOUT_ACCENTS = str.maketrans(
    {**dict.fromkeys(map(chr, range(0x300, 0x370))), **dict(zip("łøđðħı", "loddhi", strict=True)), "æ": "ae", "œ": "oe"}
)


def _normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Normalise a piece at a time, since sorting a run of accents takes the square of its length."""
    if len(text) <= _PIECE:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, text[at : at + _PIECE]) for at in range(0, len(text), _PIECE))


def tidy(text: str) -> str:
    """One line, with no invisible characters or stray spaces."""
    if len(text) <= _PIECE and text.isprintable() and "  " not in text:  # most names, and much quicker
        return unicodedata.normalize("NFC", text).strip()
    return " ".join(_normalised("NFC", _INVISIBLE.sub("", text)).split())


def tidy_lines(text: str) -> str:
    """Prose with its lines and its layout, less invisible characters and runs of empty lines."""
    if not text.replace("\n", "").isprintable():
        text = _INVISIBLE.sub("", text)
    return re.sub(r"\n\n\n+", "\n\n", "\n".join(map(str.rstrip, text.splitlines()))).strip()


def is_blank(text: str) -> bool:
    return _VISIBLE.search(text) is None


def ordinary(text: str) -> str:
    """Tidy text, with ordinary characters in place of full-width and styled ones."""
    return tidy(_ordinary(text, "What you type"))


def _ordinary(text: str, what: str) -> str:
    # Normalising can make one character many, and int() fails on a number much longer than the limit.
    return _limited(_normalised("NFKC", _limited(text, LIST_LIMIT, what)), LIST_LIMIT, what)


def folded(text: str) -> str:
    """Ordinary text in lower case, with a hyphen for every kind of dash."""
    return ordinary(text).lower().replace("−", "-").replace("–", "-").replace("—", "-")


def _limited(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise _too_long(text, limit, what)
    return text


def _too_long(text: str, limit: int, what: str) -> Refusal:
    return Refusal(f"{what} can be at most {limit} characters long, and this is {len(text)}.")


def clean(text: str, what: str, limit: int = NAME_LIMIT) -> str:
    """Tidy a name or a sentence, and refuse it if it is empty or too long."""
    if len(text) > limit + DESCRIPTION_LIMIT + _PIECE:  # more than stray spaces would explain
        raise _too_long(text, limit, what)
    tidied = tidy(text)
    if not tidied:
        raise Refusal(f"{what} can't be empty.")
    return _limited(tidied, limit, what)


def typed_lines(text: str, what: str) -> list[tuple[int, str]]:
    """The lines of a typed list with their numbers, less bullets, code fences and blank lines."""
    lines = (_BULLET.sub("", tidy(line).strip("`")) for line in _ordinary(text, what).splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def items(text: str, separator: str = r"[,;|\n]", whole: Iterable[str] = ()) -> list[str]:
    """Split a list at a pattern, and drop its empty items. The names given as `whole` are never split."""
    kept = "|".join(map(re.escape, sorted(whole, key=len, reverse=True)))
    pattern = rf"(?<!\w)(?:{kept})(?!\w)|(?P<gap>{separator})" if kept else f"(?P<gap>{separator})"
    found, start = [], 0
    for each in re.finditer(pattern, text, re.IGNORECASE):
        if each["gap"]:
            found.append(text[start : each.start()])
            start = each.end()
    return list(filter(None, map(str.strip, (*found, text[start:]))))


def quoted_name(mark: str) -> re.Pattern[str]:
    """A pattern for a name that is in quotes because it holds a `mark`, which would otherwise end it."""
    inside = rf"""(?=[^"“”]{{0,{NAME_LIMIT}}}?(?:{mark}))(?! )([^"“”]{{1,{2 * NAME_LIMIT}}})(?<! )"""
    return re.compile(rf"""(?<![^-\s,;>→↔–—])["“]{inside}["”](?!\w)""")


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = [*names] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def name_key(name: str) -> str:
    """Two names with the same key are the same name."""
    return unicodedata.normalize("NFKC", tidy(name[:DESCRIPTION_LIMIT])).casefold().replace("’", "'")


def _loose_words(text: str) -> tuple[str, ...]:
    """The words, without their case, accents or hyphens."""
    return _short_text_words(text[:_LONGEST_SEARCH]) + ("…",) * (len(text) > _LONGEST_SEARCH)


@lru_cache(4096)
def _short_text_words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s_*.–—-]+", _normalised("NFKD", name_key(text)).translate(_WITHOUT_ACCENTS)))


def loose_key(text: str) -> str:
    """The same for names that differ only in case, accents, spacing or hyphens."""
    return "".join(_loose_words(text))


def _plurals(key: str) -> tuple[str, ...]:
    if len(key) < 3 or not key[-1].isalpha():
        return ()
    return (f"{key}s", f"{key[:-1]}ies") if key[-1] == "y" else (f"{key}es" if key[-1] in "sxzh" else f"{key}s",)


def find(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed: exactly, or else the only one that differs just in accents, spacing or a plural."""
    key, loose, exact = name_key(typed), loose_key(typed), []
    forms, alike = (loose, *_plurals(loose)), []
    for name in names:
        if (other := loose_key(name)) in forms or loose in _plurals(other):
            alike.append(name)
            exact += [name] * (name_key(name) == key)
    return exact[0] if exact else alike[0] if len(alike) == 1 and loose else None


def _is_slip(typed: str, meant: str) -> bool:
    shorter = min(len(typed), len(meant))
    allowed = 2 if shorter >= 8 else int(shorter >= 6 or (shorter >= 3 and typed[0] == meant[0]))
    return OSA.distance(typed, meant, score_cutoff=allowed) <= allowed


def slips(typed: str, names: Iterable[str]) -> list[str]:
    """The names that are a slip or two of the fingers away, the closest first."""
    key = loose_key(typed)
    return sorted(
        (name for name in names if _is_slip(key, loose_key(name))), key=lambda n: OSA.distance(key, loose_key(n))
    )


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name to suggest, if any is close: one that was mistyped, or one of which a part was typed."""
    names, words = list(names), _loose_words(typed)

    def is_part(word: str, of: str) -> bool:
        return word == of or (len(word) >= 4 and of.startswith(word)) or (len(word) >= 5 and _is_slip(word, of))

    partly = (name for name in names if all(any(is_part(w, of) for of in _loose_words(name)) for w in words))
    return next(iter(slips(typed, names)), None) or min(partly if words else (), key=len, default=None)


def unknown(typed: str, what: str, names: Iterable[str], advice: str | Remedy) -> Refusal:
    """Refuse a name. A near miss is suggested and never taken."""
    reason = f"{quoted(typed)} isn't {what}."
    if guess := nearest(typed, names):
        return Refusal(f"{reason} Did you mean {guess}?")
    return Refusal(reason, advice) if isinstance(advice, Remedy) else Refusal(f"{reason} {advice}")


def completions(typed: str, names: Iterable[str], limit: int) -> list[str]:
    """The names that start with the text, then those that hold its words, or else the nearest."""
    names, key, words = list(names), loose_key(typed), _loose_words(typed)
    holding = [name for name in names if all(word in loose_key(name) for word in words)]
    holding.sort(key=lambda name: (loose_key(name) != key, not loose_key(name).startswith(key)))
    return holding[:limit] or list(filter(None, [nearest(typed, names)]))


class Vocabulary(Generic[T]):
    """The game's own words, found whatever their case, accents, spacing or hyphens, and in the singular or plural."""

    def __init__(self, what: str, words: Mapping[str, T], advice: str) -> None:
        self._what = what
        self._words = words
        self._advice = advice
        exact = {loose_key(word): meaning for word, meaning in words.items()}
        singular = {key[:-1]: meaning for key, meaning in exact.items() if key in _plurals(key[:-1])}
        self._meanings = singular | {each: exact[key] for key in exact for each in _plurals(key)} | exact

    def __contains__(self, typed: str) -> bool:
        return loose_key(typed) in self._meanings

    def __getitem__(self, typed: str) -> T:
        try:
            return self._meanings[loose_key(typed)]
        except KeyError:
            raise unknown(tidy(typed[:DESCRIPTION_LIMIT]), self._what, self.full_words, self._advice) from None

    @cached_property
    def full_words(self) -> list[str]:
        """The words to suggest. Abbreviations are left out, as too much is close to them."""
        short = {
            word
            for word, meaning in self._words.items()
            if len(word) <= 4 and any(len(other) > 4 and own == meaning for other, own in self._words.items())
        }
        return [word for word in self._words if word not in short]
