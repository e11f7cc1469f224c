"""What a rating stands for. Rows of marks are read by how the sheet as a whole uses them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from engine.cofd.published.items import Item, is_one_mark
from engine.cofd.published.words import is_trait
from engine.cofd.traits import Attribute
from engine.refusal import Refusal

_RINGS = "○◯◦□☐◇☆▫░"
_HOLLOW = f"{_RINGS}⚪⬜🤍0Oo"
_SURELY_DOTS = "●⬤⚫•"
_NUMBERS = re.compile(r"\d+")
_A_HABIT = 3  # so many traits show how the sheet writes them all
_FULL_ROW = 5


def is_digits(rating: str) -> bool:
    return bool(re.search("[1-9]|0 ?[/o]\\D*\\d", rating)) or rating[0] in "+-"


def _stretches(rating: str) -> list[tuple[str, int]]:
    return [(mark, len(list(run))) for mark, run in groupby(rating.replace(" ", ""))]


class Dots:
    def __init__(self, items: Sequence[Item]) -> None:
        traits = [each for each in items if is_trait(each.meaning) and not each.in_sum and not each.in_prose]
        ratings = [rating for each in traits for rating in each.ratings]
        rows = [_stretches(each) for each in ratings if not is_digits(each)]
        firsts = {row[0][0] for row in rows if len(row) == 2}
        self._empty = {row[1][0] for row in rows if len(row) == 2} - firsts
        self._in_rows = {row[0][0] for row in rows if len(row) > 1 or row[0][1] > 1}
        self._leading = {each.ratings[-1][0] for each in traits if each.leads and not is_one_mark(each.ratings[-1])}
        self._has_digits = sum(map(is_digits, ratings)) >= _A_HABIT
        self._dashed = sum(each[0] == "-" for each in ratings) > max(_A_HABIT, len(ratings) / 2)
        scales = Counter(_NUMBERS.findall(each)[1] for each in ratings if re.fullmatch(r"\d+[^\d.]+(?:5|10)", each))
        self._scales = {int(scale) for scale, count in scales.items() if count >= _A_HABIT}
        attributes = [
            _stretches(each.ratings[-1])
            for each in traits
            if isinstance(each.meaning, Attribute) and each.ratings and not is_digits(each.ratings[-1])
        ]
        # No Attribute is 0, so a mark in which they are written is a dot, however hollow it looks.
        plain = Counter(row[0][0] for row in attributes if len(row) == 1)
        self._filled = {mark for mark, count in plain.items() if count >= _A_HABIT} - self._empty | firsts - set(_RINGS)
        if len(attributes) > _A_HABIT and all(row == attributes[0] == [(row[0][0], _FULL_ROW)] for row in attributes):
            raise Refusal(
                "Every Attribute has the same five marks, so the filled ones can't be told from the empty ones. "
                "Colours and bold type are lost in copying. Give the ratings as numbers."
            )

    def own(self, item: Item) -> list[str]:
        """The item's ratings, less bullets, asterisks and ornaments."""
        ratings = [each for each in item.ratings if not is_one_mark(each)] or item.ratings[-1:]
        if len(item.ratings) > 1 and item.ratings[-1][0] == item.ratings[0][0] and not item.leads:
            return item.ratings
        is_bullet = item.leads and is_one_mark(ratings[0]) and ratings[0] not in self._leading
        return [] if is_bullet else ratings

    def is_modifier(self, item: Item) -> bool:
        return bool(item.ratings) and item.ratings[0][0] in ("+" if self._dashed else "+-")

    def numbers(self, item: Item) -> list[int]:
        """What the item's rating could be. There are several if that is in doubt."""
        found: list[int] = []
        for rating in self.own(item):
            could_be = self._digits(rating) if is_digits(rating) else self._marks(rating)
            found += [found[-1] + could_be[0]] if found and rating[0] == "+" else could_be
        return list(dict.fromkeys(found))

    def _digits(self, rating: str) -> list[int]:
        first, *rest = map(int, _NUMBERS.findall(rating))
        if "." in rating:
            return [first, first + 1]
        return [first] if set(rest) <= self._scales else [first, *rest]

    def _marks(self, rating: str) -> list[int]:
        (mark, count), *rest = _stretches(rating)
        if len(rest) > 1 or (rest and mark in _RINGS):
            return sorted({count, rest[0][1], count + rest[0][1]})
        if rest or mark in self._filled:
            return [count]
        if mark in self._empty or (mark in _HOLLOW and mark not in "0Oo"):
            return [0]
        if mark in _HOLLOW:
            is_zero = rating == "0" and mark not in self._in_rows
            return [0] if is_zero or (count == _FULL_ROW and self._in_rows - {mark}) else [count, 0]
        is_sure = count > 1 or mark in self._in_rows or (mark in _SURELY_DOTS and not self._has_digits)
        return [count] if is_sure or mark == "●" else [1, 0]


def boxes(rating: str) -> list[int]:
    """How long a track of marks could be meant to be: as its first marks, or as all of them."""
    stretches = _stretches(rating)
    return list(dict.fromkeys((stretches[0][1], sum(count for _, count in stretches))))
