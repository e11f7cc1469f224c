"""A GM's typed list of NPCs: `Vex, Guard x3, 2 drones, Ace: 8, Scout (Stealth 9, Detect 7)`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from engine.records import record
from engine.refusal import Refusal, within
from engine.scene.game import Game
from engine.sheets.ratings import rated_name
from engine.text import NAME_LIMIT, clean, quoted, slips, typed_lines

MAX_COPIES = 20
MAX_ENTRIES = 100

Kept = Callable[[str], str | None]  # gives the campaign's NPC of a name, as it is spelled there

_ENTRY = re.compile(r"(?! ?(?:and|&) )(?:(?! (?:and|&) )[^,;(]|\((?:[^()]++|\([^()]*+\))*+\)|\()+|( ?(?:and|&) )")
_COUNT = re.compile(
    r"\s*[(\[]\s*(?:[x×*]\s*(\d{1,9})|(\d{1,9})\s*[x×])\s*[)\]]"
    r"|(?:\s+x|\s*[×*])\s*(\d{1,9})\b(?![^(]*\))"  # inside brackets it would count a card
    r"|^(\d{1,9})\s*[x×]\s+",
    re.IGNORECASE,
)
_STATS = re.compile(r"(?:[:=]|(?P<bracket>\())(?P<stats>.*?)(?(bracket)\)?)$")
_DIGIT = re.compile(r"[\d●•]")
_NUMBER_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBERED = re.compile(r"(\d{1,9}) (\D.*)")
_SIMPLE_PLURAL = re.compile(r"(?<![sui])(?<![ivsxzho]e)s$")
_MOST_COUNTS = 4  # in one entry, where a kept name may look like it has some
_SHORT_WORD = 4  # a trait this short, such as Man or Base, could as well be the end of a name


@record
class NpcRequest:
    name: str
    count: int
    stats: str | None  # for the scene's game to read


def parse_npcs(text: str, game: Game[Any], kept: Kept = lambda _: None) -> list[NpcRequest]:
    """The name of a `kept` NPC is taken as it stands, whatever else it looks like."""
    lines = [line for _, line in typed_lines(text, "A list of NPCs")]
    if sum(len(_found(line)) for line in lines) > MAX_ENTRIES:
        raise Refusal(f"A list of NPCs can have at most {MAX_ENTRIES} entries.")
    return [request for line in lines for request in _Reader(game, kept).line(line)]


class _Reader:
    def __init__(self, game: Game[Any], kept: Kept) -> None:
        self._game = game
        self._kept = kept

    def line(self, line: str) -> list[NpcRequest]:
        requests: list[NpcRequest] = []
        open_ended = False  # the last entry's stats have no closing bracket, so they may run on
        for entry in self._entries(line):
            last, is_kept = requests[-1] if requests else None, self._is_kept(entry)
            if self._game.leading_trait(entry) and not is_kept:
                if not (last and open_ended):
                    meant = quoted(f"{last.name if last else 'Vex'} ({entry})")
                    raise Refusal(f"{quoted(entry)} is a trait, not a name. Put it in brackets after one: {meant}.")
                requests[-1] = replace(last, stats=f"{last.stats}, {entry}")
                continue
            request = self._request(entry)
            if last and open_ended and not is_kept and request.name == entry and self._is_like_a_trait(entry, last):
                raise Refusal(
                    f"{quoted(entry)} isn't a trait of this game. Correct it or, if it is another NPC, "
                    f"put the traits before it in brackets: {quoted(f'{last.name} ({last.stats})')}."
                )
            requests.append(request)
            open_ended = request.stats is not None and entry.endswith(request.stats)
        return requests

    def _is_like_a_trait(self, entry: str, last: NpcRequest) -> bool:
        """After a bare pool, `Guard 2` is another NPC, and `Sped 14` is a slip."""
        name, after_traits = rated_name(entry), any(map(str.isalpha, (last.stats or "")[:1]))
        return entry[-1].isdigit() and (after_traits or bool(name and slips(name, self._game.traits.full_words)))

    def _entries(self, line: str) -> Iterator[str]:
        """A kept name can hold a comma or an `and`."""
        found = _found(line)
        while found:
            spans = [line[found[0].start() : each.end()].strip() for each in found[:4]]
            taken = max(n for n, span in enumerate(spans) if not n or self._is_kept(_COUNT.sub("", span)))
            yield spans[taken]
            del found[: taken + 1]

    def _request(self, entry: str) -> NpcRequest:
        if self._is_kept(entry):
            return self._exactly(entry)
        count = None
        head = entry[: given.start()].rstrip() if (given := self._stats(entry)) else entry
        counts = list(islice(_COUNT.finditer(entry, len(head) if self._is_kept(head) else 0), _MOST_COUNTS))
        if counts:
            counted = next((each for each in counts if self._is_kept(_without(each))), None)
            if counted is None and len(counts) > 1 and not given:
                raise Refusal(f"{quoted(entry)} says how many twice. Keep one.")
            counted = counted or counts[-1]
            count, entry = _copies(counted[counted.lastindex or 0]), _without(counted)
        name, stats = self._name_and_stats(entry)
        if count is None and not self._is_kept(name) and (numbered := _NUMBERED.fullmatch(_in_digits(name))):
            name, count = self._several(numbered)
        return NpcRequest(clean(name, "An NPC's name"), count or 1, stats)

    def _exactly(self, entry: str) -> NpcRequest:
        name, counted = self._kept(entry) or entry, _COUNT.search(entry)
        if counted and entry != name and self._is_kept(other := _without(counted)):
            copies = f"{counted[counted.lastindex or 0]}x {other}"
            raise Refusal(f"{quoted(entry)} could mean two things. Type {quoted(name)} or {quoted(copies)}.")
        return NpcRequest(name, 1, None)

    def _name_and_stats(self, entry: str) -> tuple[str, str | None]:
        if self._is_kept(entry):
            return entry, None
        given = self._stats(entry)
        end = given.start() if given else len(entry)
        if not self._is_kept(entry[:end]):
            for space in re.finditer(" ", entry[: min(end, NAME_LIMIT + 1)]):
                name, rest = entry[: space.start()].rstrip(" -–—"), entry[space.end() :]
                trait = self._game.leading_trait(rest)
                if trait and len(trait) > _SHORT_WORD:
                    return name, rest
                if trait and not given:
                    raise Refusal(
                        f"Is {quoted(rest)} a trait? If so, type {quoted(f'{name} ({rest})')}. "
                        f"If it is part of the name, add a number: {quoted(f'{entry}: 6')}."
                    )
        return entry[:end].strip(), given["stats"].strip() if given else None

    def _stats(self, entry: str) -> re.Match[str] | None:
        """What follows a colon or a bracket, unless that is only more of the name, as in `Vex (the Bold)`."""
        given = _STATS.search(entry)
        stats = given["stats"].strip() if given else ""
        return given if _DIGIT.search(stats) or self._game.leading_trait(stats) else None

    def _several(self, numbered: re.Match[str]) -> tuple[str, int]:
        number, name = numbered.groups()
        forms = (name, name[:-1], name[:-2], f"{name[:-3]}y", f"{name[:-3]}f") if name[-1] in "sS" else (name,)
        if kept := next(filter(None, map(self._kept, forms)), None):
            return kept, _copies(number)
        if len(forms) == 1 and number != "1":
            raise Refusal(
                f"For {number} of them, type {quoted(f'{name} x{number}')}. "
                f"For one with that whole name, type {quoted(f'{numbered[0]} x1')}."
            )
        return name if number == "1" else _SIMPLE_PLURAL.sub("", name), _copies(number)

    def _is_kept(self, name: str) -> bool:
        return len(name) <= NAME_LIMIT and self._kept(name) is not None


def _found(line: str) -> list[re.Match[str]]:
    return [each for each in _ENTRY.finditer(line) if each[0].strip() and not each[1]]


def _without(found: re.Match[str]) -> str:
    return (found.string[: found.start()] + found.string[found.end() :]).strip()


def _in_digits(name: str) -> str:
    """`two guards` are two, but Two Rivers is a name."""
    first, _, rest = name.partition(" ")
    return f"{_NUMBER_WORDS.index(first) + 2} {rest}" if first in _NUMBER_WORDS else name


def _copies(digits: str) -> int:
    return within(int(digits), 1, MAX_COPIES, "The number of NPCs")
