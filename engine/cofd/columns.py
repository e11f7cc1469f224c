"""A Chronicles of Darkness sheet as a row."""

from engine.cofd.afflictions import tilt_text, with_lists
from engine.cofd.game import CHRONICLES
from engine.cofd.parts import PARTS, SPECIALTIES, with_written
from engine.cofd.sheet import BEATS_PER_EXPERIENCE, Advantage, Sheet
from engine.cofd.traits import Attribute, Skill
from engine.cofd.typed_numbers import BY_NAME, DICE, ENTRY_WORDS, Tally, in_digits, value, with_numbers, with_ratings
from engine.refusal import within
from engine.sheets.columns import FRACTION, NOTES, Columns, cell_number
from engine.text import NONE, items

_TILTS, _CONDITIONS = "Tilts", "Conditions"
_TRAITS = len(Attribute) + len(Skill)
_NUMBERS = [name for name in BY_NAME if name != Tally.LEFT]
_NAMES = {entry: name for name, entry in BY_NAME.items()}


class ChroniclesColumns(Columns[Sheet]):
    game = CHRONICLES
    names = (*_NUMBERS[:_TRAITS], *PARTS, *_NUMBERS[_TRAITS:], _TILTS, _CONDITIONS, NOTES)  # Speed follows the Merits
    words = {word: _NAMES[entry] for word, entry in ENTRY_WORDS.items()} | {
        name: name for name in (*PARTS, _TILTS, _CONDITIONS, NOTES)
    }
    words |= dict.fromkeys(("Specialty", "Speciality"), SPECIALTIES)

    def cells(self, sheet: Sheet) -> dict[str, str]:
        tallies = {
            **{_NAMES[harm]: boxes for harm, boxes in sheet.damage.by_harm.items()},
            Tally.SPENT: min(sheet.willpower_spent, sheet[Advantage.WILLPOWER]),
            Tally.EXPERIENCES: sheet.experiences,
            Tally.BEATS: sheet.beats,
            _TILTS: ", ".join(map(tilt_text, sheet.tilts)),
            _CONDITIONS: ", ".join(sheet.conditions),
            **{part: write(sheet) for part, write in PARTS.items()},
            NOTES: sheet.notes,
        }
        rated = (*sheet.attributes.items(), *sheet.skills.items(), *sheet.given.items())
        return {name: str(value) for name, value in (*rated, *(each for each in tallies.items() if each[1]))}

    def overlaid(self, old: dict[str, str], given: dict[str, str]) -> dict[str, str]:
        says_spent = FRACTION.fullmatch(given.get(Advantage.WILLPOWER, ""))
        return old | given | ({Tally.SPENT: ""} if says_spent else {})

    def with_cell(self, sheet: Sheet, column: str, cell: str) -> Sheet:
        if column == NOTES:
            return sheet.with_notes(cell)
        if column in PARTS:
            return with_written(sheet, column, cell)
        if column in (_TILTS, _CONDITIONS):
            names = [name for name in items(cell) if name.lower() != NONE]
            return with_lists(sheet, tilts=names) if column == _TILTS else with_lists(sheet, conditions=names)
        if column == Advantage.WILLPOWER and FRACTION.fullmatch(cell):
            return with_numbers(sheet, [f"{column} {cell}"])
        if column == Advantage.INITIATIVE:
            cell = cell.removeprefix("+")
        number = cell_number(cell if cell.isascii() else in_digits(cell), DICE)
        if column == Tally.BEATS:  # more would earn the same Experience again with each import
            within(number, 0, BEATS_PER_EXPERIENCE - 1, column)
        return with_ratings(sheet, [value(BY_NAME[column], number)])
