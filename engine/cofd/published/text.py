"""One reader for a sheet in any layout. It finds the traits that it knows, and keeps all else as notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from engine.cofd.published.claims import OF_GEAR, Claims, Trust
from engine.cofd.published.dots import Dots
from engine.cofd.published.garage import Garage, holds_a_vehicle
from engine.cofd.published.items import Item
from engine.cofd.published.lists import Afflictions, Merits
from engine.cofd.published.markup import lines_of
from engine.cofd.published.outline import Part, Row, outlined
from engine.cofd.published.reading import Reading
from engine.cofd.published.settling import Numbers
from engine.cofd.published.specialties import Specialties
from engine.cofd.published.tables import side_by_side
from engine.cofd.published.title import take_name
from engine.cofd.published.words import OWN_HEADINGS, Heading
from engine.cofd.published.wrapping import unwrapped
from engine.cofd.sheet import Sheet
from engine.cofd.traits import Attribute, Skill
from engine.refusal import Refusal

MAX_QUESTIONS = 12


def read_text(text: str) -> Reading:
    reading = _Reader(outlined(unwrapped(side_by_side(lines_of(text))))).read()
    if not reading.numbers and not reading.questions:
        raise Refusal("The bot found no traits with their ratings in that, like Dexterity 3 or Drive ●●.")
    if len(reading.questions) > MAX_QUESTIONS:
        raise Refusal(
            f"Too much on that sheet could be read in two ways. {reading.questions[0].text} There are "
            f"{len(reading.questions) - 1} more like it. Give each trait once, with one number."
        )
    reading.onto(Sheet())  # refuses what no sheet can hold
    return reading


class _Reader:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._dots = dots = Dots([item for row in rows for item in row.items])
        self._claims, self._merits, self._specialties = Claims(dots), Merits(dots), Specialties(dots)
        self._afflictions, self._garage = Afflictions(), Garage()

    def read(self) -> Reading:
        name, parts = take_name(self._rows), [part for row in self._rows for part in row.parts]
        for before, part in zip([None, *parts], parts, strict=False):
            self._read_part(part, before)
        self._garage.finish()
        self._claims.read_loose_ratings(self._rows)
        self._merits.ask_about_mentions(parts)
        numbers = Numbers(self._dots, self._claims)
        self._use_claims()
        text = "\n".join(row.line.text for row in self._rows)
        numbers.settle_traits([each for each in Attribute if each in text or each.upper() in text])
        so_far = Reading(name, dict(numbers.found), self._specialties.found, tuple(self._merits.found))
        numbers.settle_the_rest(so_far.onto(Sheet()))
        for part in parts:
            if part.label and part.heading in OWN_HEADINGS:
                part.label.is_used = not part.items or any(each.is_used for each in part.items)
        return replace(
            so_far,
            numbers=numbers.found,
            vehicles=tuple(self._garage.found) or None,
            tilts=self._afflictions.tilts,
            conditions=self._afflictions.conditions,
            notes="\n".join(_notes(self._rows)).strip(),
            warnings=tuple(numbers.warnings),
            questions=(*numbers.questions, *self._merits.questions),
        )

    def _read_part(self, part: Part, before: Part | None) -> None:
        for item, trust in self._claims.read(part, self._read_list(part, before)):
            # Columns can put a chase Merit under another heading, and its name is enough to know it by.
            if trust is Trust.SURE and not item.in_prose and (item.ratings or part.heading is Heading.TRAITS):
                item.is_used = self._merits.add(part, item, item.name)

    def _read_list(self, part: Part, before: Part | None) -> list[Item]:
        """Returns the items that aren't the list's."""
        if part.heading is not Heading.VEHICLES:
            self._garage.finish()
        if part.heading is Heading.VEHICLES or holds_a_vehicle(part):
            self._garage.read(part)
            return [each for each in part.items if each.meaning not in OF_GEAR]
        match part.heading:
            case Heading.MERITS:
                return self._merits.read(part)
            case Heading.CONDITIONS | Heading.TILTS:
                return self._afflictions.read(part)
            case Heading.SPECIALTIES:
                return self._specialties.read(part, before)
        return part.items

    def _use_claims(self) -> None:
        sure = [(each.item, each.asides) for each in self._claims.found if each.trust is Trust.SURE]
        for item, asides in (*sure, *((each, each.asides) for each in self._claims.unrated if each.is_used)):
            item.is_used = (
                self._specialties.add(item.meaning, asides) if isinstance(item.meaning, Skill) else not asides
            )


def _notes(rows: Sequence[Row]) -> Iterator[str]:
    """A line of which nothing was taken is kept as it stands, and of any other what is left."""
    for row in rows:
        if row.line.hides_words or not any(each.is_used for each in row.items):
            yield row.line.raw
            continue
        left = [list(run) for is_used, run in groupby(row.items, lambda each: each.is_used) if not is_used]
        if text := " · ".join(row.line.text[run[0].start : run[-1].end].replace("\t", " · ") for run in left):
            yield text
