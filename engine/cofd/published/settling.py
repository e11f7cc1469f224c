"""Settling each of a sheet's numbers from all the claims to it. What is in doubt is asked."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from engine.cofd.health import Harm
from engine.cofd.published.claims import Claim, Claims, Trust
from engine.cofd.published.dots import Dots, boxes, is_digits
from engine.cofd.published.reading import ONLY_A_NOTE, Answer, Question
from engine.cofd.published.specialties import specialties_in
from engine.cofd.published.words import is_trait
from engine.cofd.sheet import BEATS_PER_EXPERIENCE, Advantage, Sheet
from engine.cofd.traits import Attribute, Skill
from engine.cofd.typed_numbers import Entry, Tally, is_allowed
from engine.refusal import Refusal
from engine.text import listed, quoted

_TRACKS = (Advantage.HEALTH, Advantage.WILLPOWER)
_ANY_DOTS = (1, 2, 3, 4, 5)
_MOST_ANSWERS = 8


class Numbers:
    def __init__(self, dots: Dots, claims: Claims) -> None:
        self._dots = dots
        self._claims = claims.found
        self._unrated = {each.meaning for each in claims.unrated}
        self.found: dict[Entry, int] = {}
        self.questions: list[Question] = []
        self.warnings: list[str] = []
        self._set_aside_another_block()

    def settle_traits(self, named: Collection[Attribute]) -> None:
        """The `named` Attributes are those that the sheet has anywhere, in whatever form."""
        by_trait = _by_entry(each for each in self._claims if is_trait(each.entry))
        # An Attribute with no rating may mean that each of the others has its neighbour's.
        missed = [each for each in named if each not in by_trait]
        if bare := missed if len(missed) > 2 else [each for each in Attribute if each in self._unrated - {*by_trait}]:
            raise Refusal(
                f"The sheet names {listed(bare)}, but the bot can't find {'their' if bare[1:] else 'its'} rating. "
                f"Put the dots or the number beside the name, like {bare[0]} 2."
            )
        for trait, own in by_trait.items():
            self._settle(trait, own, [n for each in own for n in self._dots.numbers(each.item)] or _ANY_DOTS, usual=0)

    def settle_the_rest(self, sheet: Sheet) -> None:
        """The `sheet` has the traits and Merits, so that a number which agrees with them needs no question."""
        by_entry = _by_entry(each for each in self._claims if not is_trait(each.entry))
        for entry in sorted(by_entry, key=lambda each: each is not Advantage.SIZE):
            own, usual = by_entry[entry], sheet[entry] if isinstance(entry, Advantage) else 0
            if entry is Advantage.HEALTH:
                usual += self.found.get(Advantage.SIZE, sheet[Advantage.SIZE]) - sheet[Advantage.SIZE]
            numbers = [n for each in own for n in self._could_be(each, usual)]
            is_told = any(
                each in by_entry for each in (Harm if entry is Advantage.HEALTH else [Tally.LEFT, Tally.SPENT])
            )
            if self._settle(entry, own, numbers, usual) and entry in _TRACKS and not is_told:
                self._read_what_is_left(own[0], numbers[0])

    def _set_aside_another_block(self) -> None:
        """Attributes that come again with other dots are a companion's or a form's, as what follows them may be."""
        firsts: dict[Entry, Claim] = {}
        again: list[Claim] = []
        for claim in self._claims:
            if isinstance(claim.entry, Attribute) and claim.item.meaning is claim.entry and claim.trust:
                if claim.entry in firsts:
                    again.append(claim)
                elif claim.trust is Trust.SURE:
                    firsts[claim.entry] = claim
        numbers = self._dots.numbers
        if len({each.entry for each in again if numbers(each.item) != numbers(firsts[each.entry].item)}) < 2:
            return
        blocks = {paragraph for paragraph, count in Counter(each.paragraph for each in again).items() if count > 1}
        start = next((each for each in again if each.trust is Trust.SURE or each.paragraph in blocks), again[0])
        following = self._claims[self._claims.index(start) :]
        is_unheaded = any(each.trust is Trust.SURE and each.paragraph == start.paragraph for each in following)
        if is_unheaded:
            self.warnings.append(f"The Attributes come again from {quoted(start.text)} on. The first ones are taken.")
        for claim in following:
            if claim.paragraph in blocks:
                claim.trust = Trust.DOUBT if firsts.get(claim.entry) is claim else Trust.NONE
            elif is_unheaded:
                claim.trust = min(claim.trust, Trust.DOUBT)

    def _could_be(self, claim: Claim, usual: int) -> list[int]:
        """A track gives its length, whatever else it shows."""
        ratings, numbers = self._dots.own(claim.item), self._dots.numbers(claim.item)
        if claim.entry is Tally.BEATS and numbers[1:] == [BEATS_PER_EXPERIENCE]:
            return numbers[:1]
        if claim.entry is Advantage.INITIATIVE and ratings[0][0] == "+" and numbers[0] < usual:
            return [usual, *numbers]  # it may be only a bonus
        if claim.entry not in _TRACKS or not ratings:
            return numbers
        if not is_digits(ratings[0]):
            return [usual] if usual in boxes(ratings[0]) else boxes(ratings[0])
        if pair := _left_and_most(ratings[0]):
            return [*pair] if pair[0] == usual else [pair[1]]
        return numbers if any(map(is_digits, ratings[1:])) else numbers[:1]

    def _read_what_is_left(self, claim: Claim, most: int) -> None:
        ratings = self._dots.own(claim.item)
        pair = _left_and_most(ratings[0])
        if pair and claim.entry is Advantage.WILLPOWER:
            self.found[Tally.LEFT] = pair[0]
        elif pair and (lost := most - pair[0]):
            answers = (*(Answer(f"{lost} {harm}", {harm: lost}) for harm in Harm), Answer("Unhurt", {Harm.LETHAL: 0}))
            self.questions.append(Question(f"What kind of damage is {quoted(claim.text)}?", answers))
        elif any(not is_digits(each) and boxes(each)[1:] == [most] for each in ratings):
            claim.item.is_used = False
            self.warnings.append(f"The marks in {quoted(claim.text)} aren't taken as points lost. Edit those in later.")

    def _settle(self, entry: Entry, claims: Sequence[Claim], could_be: Sequence[int], usual: int) -> bool:
        """Take the number, or ask. False if it is in doubt."""
        numbers, is_sure = list(dict.fromkeys(could_be)), claims[0].trust is Trust.SURE
        possible = [each for each in numbers if is_allowed(entry, each)][:_MOST_ANSWERS]
        if is_sure and numbers and (len(numbers) == 1 or not possible):
            self.found[entry] = numbers[0]  # the sheet refuses one that is past its limits
            return True
        if numbers == [usual] or not possible:
            return bool(possible)
        for claim in claims:
            claim.item.is_used = False
        name = entry.capitalize() if isinstance(entry, Harm) else entry
        specialties = {entry: specialties_in(claims[0].asides)[0]} if isinstance(entry, Skill) else {}
        answers = [Answer(f"{name} {each}", {entry: each}, specialties) for each in possible]
        must_choose = is_sure and (isinstance(entry, Attribute) or usual in possible)
        said = listed(list(dict.fromkeys(quoted(each.text) for each in claims))[:3])
        text = f"The sheet has {said}. What is its {name}?"
        self.questions.append(Question(text, (*answers, *[ONLY_A_NOTE] * (not must_choose))))
        return False


def _by_entry(claims: Iterable[Claim]) -> dict[Entry, list[Claim]]:
    """The most trusted claims to each number."""
    by_entry: dict[Entry, list[Claim]] = {}
    for claim in sorted(claims, key=lambda each: -each.trust):
        if claim.trust and claim.trust is by_entry.get(claim.entry, [claim])[0].trust:
            by_entry.setdefault(claim.entry, []).append(claim)
    return by_entry


def _left_and_most(rating: str) -> tuple[int, int] | None:
    numbers = sorted(map(int, re.findall(r"\d+", rating)))
    return (numbers[0], numbers[1]) if len(numbers) == 2 and "." not in rating else None
