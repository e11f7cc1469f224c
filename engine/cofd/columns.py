"""A Chronicles of Darkness sheet as a row."""

from engine.cofd.afflictions import tilt_text
from engine.cofd.game import CHRONICLES, with_listed
from engine.cofd.health import Harm
from engine.cofd.sheet import BEATS_PER_EXPERIENCE, Advantage, Sheet
from engine.cofd.typed_numbers import (
    ENTRY_WORDS,
    IN_ORDER,
    Entry,
    Tally,
    in_digits,
    with_numbers,
    with_room_for_damage,
    written,
)
from engine.refusal import Refusal, within
from engine.sheets.columns import FRACTION, Columns, items, whole_number

_TILTS, _CONDITIONS = "Tilts", "Conditions"
_NAMES: dict[Entry, str] = {entry: entry.capitalize() if isinstance(entry, Harm) else entry for entry in IN_ORDER}
_ENTRIES = {name: entry for entry, name in _NAMES.items()}


class ChroniclesColumns(Columns[Sheet]):
    game = CHRONICLES
    names = (*(name for name in _ENTRIES if name != Tally.LEFT), _TILTS, _CONDITIONS)
    words = {word: _NAMES[entry] for word, entry in ENTRY_WORDS.items()} | {
        word: name for name in (_TILTS, _CONDITIONS) for word in (name, name[:-1])
    }

    def cells(self, sheet: Sheet) -> dict[str, str]:
        tallies = {
            **{_NAMES[harm]: boxes for harm, boxes in sheet.damage.by_harm.items()},
            Tally.SPENT: min(sheet.willpower_spent, sheet[Advantage.WILLPOWER]),
            Tally.EXPERIENCES: sheet.experiences,
            Tally.BEATS: sheet.beats,
            _TILTS: ", ".join(map(tilt_text, sheet.tilts)),
            _CONDITIONS: ", ".join(sheet.conditions),
        }
        rated = (*sheet.attributes.items(), *sheet.skills.items(), *sheet.given.items())
        return {name: str(value) for name, value in (*rated, *(each for each in tallies.items() if each[1]))}

    def overlaid(self, old: dict[str, str], given: dict[str, str]) -> dict[str, str]:
        says_spent = FRACTION.fullmatch(given.get(Advantage.WILLPOWER, ""))
        return old | given | ({Tally.SPENT: ""} if says_spent else {})

    def with_cell(self, sheet: Sheet, column: str, cell: str) -> Sheet:
        if column in (_TILTS, _CONDITIONS):
            return with_listed(sheet, column == _TILTS, items(cell), afresh=True)
        if column == Advantage.WILLPOWER and FRACTION.fullmatch(cell):
            return with_numbers(sheet, [f"{column} {cell}"])
        number = whole_number(cell if cell.isascii() else in_digits(cell), "dots?|dice|d10")
        if number < 0:
            raise Refusal(f"{column} can't be less than 0.")
        if column == Tally.BEATS:  # more would earn the same Experience again with each import
            within(number, 0, BEATS_PER_EXPERIENCE - 1, column)
        return with_room_for_damage(written(sheet, _ENTRIES[column], str(number)))
