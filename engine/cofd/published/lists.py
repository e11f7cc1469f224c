"""The Merits, Conditions and Tilts on a published sheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.cofd.afflictions import read_name, read_tilt
from engine.cofd.merit_text import MAX_DOTS, merit, misspelt
from engine.cofd.merits import BY_THE_DOT, ChaseMerit, Merit
from engine.cofd.published.dots import Dots
from engine.cofd.published.items import Item
from engine.cofd.published.outline import Part
from engine.cofd.published.reading import ONLY_A_NOTE, Answer, Question
from engine.cofd.published.words import Heading, is_number, last_term, meaning
from engine.cofd.sheet import MAX_MERITS, Tilt
from engine.refusal import Refusal
from engine.text import quoted

_NOTHING = re.compile(r"(?i)none|nil|n|a|no|nothing|tbd|currently none|none (?:yet|currently|at present)")
_NAME_WORDS = 5


def _is_name(item: Item) -> bool:
    """Whether it reads as the name of something, and not as part of a sentence."""
    words = item.name.split()
    if not 0 < len(words) <= _NAME_WORDS or item.in_prose or item.in_sum or _NOTHING.fullmatch(item.name):
        return False
    uncapitalised = sum(each[0].islower() and len(each) > 3 for each in words)
    return uncapitalised <= bool(item.ratings) or (len(words) <= 3 and item.name.islower())


def _entries(part: Part) -> Iterator[list[Item]]:
    """Each thing in a list, followed by the items that say more about it."""
    entry: list[Item] = []
    describing = False  # a description runs on past its commas
    for item in part.items:
        if item.after == "\t":
            describing = bool(entry) and not (item.ratings or item.meaning)
        elif entry and item.after != ",":
            describing = describing or not item.ratings or (item.after in (":", ".") and bool(entry[0].ratings))
        if entry and not describing and (entry[0].ratings or item.after not in (":", "-")):
            yield entry
            entry = []
        entry.append(item)
    yield from [entry] * bool(entry)


class Merits:
    def __init__(self, dots: Dots) -> None:
        self._dots = dots
        self.found: list[Merit] = []
        self.questions: list[Question] = []
        self._asked: set[str] = set()

    def read(self, part: Part) -> list[Item]:
        """Returns the items that are no part of a Merit."""
        others: list[Item] = []
        for first, *rest in _entries(part):
            if is_number(first.meaning) or first.meaning in (Heading.OTHER, Heading.GEAR):
                others += (first, *rest)
            elif not (isinstance(first.meaning, ChaseMerit) or _is_name(first)):
                continue
            elif rest and rest[0].ratings and not (first.ratings or first.meaning) and _is_name(rest[0]):
                first.is_used = rest[0].is_used = self.add(part, rest[0], first.name, rest[0].name) and not rest[1:]
            elif first.ratings or first.meaning or first.asides or not (rest or part.line.text.endswith((".", ":"))):
                first.is_used = self.add(part, first, first.name) and not rest
        return others

    def add(self, part: Part, item: Item, name: str, detail: str = "") -> bool:
        """Whether all of the item was taken."""
        if len(self.found) + len(self.questions) > 2 * MAX_MERITS:
            raise Refusal(f"A sheet can list at most {MAX_MERITS} Merits. If these aren't all Merits, add a heading.")
        numbers, asides = self._dots.numbers(item), list(item.asides)
        if len(numbers) == 2 and len(item.ratings) == 1 and (numbers[1] == 0 or "/" in item.ratings[0]):
            numbers = numbers[:1]  # a Merit that is listed has dots, and `1/3` is one of three
        if numbers == [0]:
            return False
        known, detail = meaning(name), detail or (asides.pop(0) if asides else "")
        meant = known if isinstance(known, ChaseMerit) else misspelt(name)
        is_sure = len(numbers) == 1 and numbers[0] <= BY_THE_DOT.get(meant or "", MAX_DOTS)
        if isinstance(meant, ChaseMerit) and (meant is not known or (meant in BY_THE_DOT and not is_sure)):
            self._ask(part, item, meant, numbers)
            return False
        for kept in (detail, ""):
            with suppress(Refusal):
                self.found.append(merit(name, numbers[0] if is_sure else None, kept))
                return kept == detail and not asides and (is_sure or not numbers)
        return False

    def ask_about_mentions(self, parts: Sequence[Part]) -> None:
        """Ask about a chase Merit that ends a name with dots, or one under Merits, and that has not been taken."""
        settled = {each.name for each in self.found} | self._asked
        for part, item in ((each, item) for each in parts for item in each.items):
            words = item.name.split()
            meant = meaning(" ".join(words[-last_term(words) :])) if words else None
            is_listed = self._dots.own(item) or (part.heading is Heading.MERITS and item.name.istitle())
            if isinstance(meant, ChaseMerit) and meant not in settled and is_listed and self._dots.numbers(item) != [0]:
                self._ask(part, item, meant, self._dots.numbers(item))
                settled.add(meant)

    def _ask(self, part: Part, item: Item, meant: ChaseMerit, numbers: Sequence[int]) -> None:
        self._asked.add(meant)
        possible = range(1, BY_THE_DOT.get(meant, MAX_DOTS) + 1)
        could_be = [each for each in numbers if each in possible] or (possible if meant in BY_THE_DOT else [0])
        answers = (Answer(str(each), merit=each) for each in (Merit(meant.value, dots or None) for dots in could_be))
        self.questions.append(Question(f"What is {quoted(part.text(item))}?", (*answers, ONLY_A_NOTE)))


class Afflictions:
    """A list is None until its heading has been seen."""

    def __init__(self) -> None:
        self.tilts: tuple[Tilt, ...] | None = None
        self.conditions: tuple[str, ...] | None = None

    def read(self, part: Part) -> list[Item]:
        """Returns the items that are no part of the list."""
        others: list[Item] = []
        for first, *rest in _entries(part):
            if first.meaning and first.ratings:
                others += (first, *rest)
            elif _NOTHING.fullmatch(first.name):
                self._add(part, [])
                first.is_used = not rest or all(_NOTHING.fullmatch(each.name) for each in rest)
            elif _is_name(first):
                with suppress(Refusal):
                    self._add(part, [first])
                    first.is_used = not (rest or first.asides or (first.ratings and part.heading is not Heading.TILTS))
        return others

    def _add(self, part: Part, items: Sequence[Item]) -> None:
        if part.heading is Heading.TILTS:
            typed = (" ".join([each.name, *(x for x in each.ratings if x[0] in "+-")]) for each in items)
            self.tilts = (*(self.tilts or ()), *map(read_tilt, typed))
        else:
            self.conditions = (*(self.conditions or ()), *(read_name(each.name, "Condition") for each in items))
