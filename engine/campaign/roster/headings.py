"""Reading a roster as far as its headings: which game it is for, and what each column holds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from engine.armournaut.columns import ArmournautColumns
from engine.c22.columns import C22Columns
from engine.campaign.roster import spreadsheet
from engine.campaign.roster.spreadsheet import MAX_COLUMNS, Row, Spreadsheet, column_letter, require_unicode
from engine.cofd.columns import ChroniclesColumns
from engine.records import record
from engine.refusal import Refusal, at
from engine.sheets.columns import NOTES, Columns
from engine.text import DESCRIPTION_LIMIT, Vocabulary, is_blank, listed, quoted, slips, tidy

NAME, PLAYER = "Name", "Player"
COLUMNS: dict[str, Columns[Any]] = {
    each.game.key: each for each in (ArmournautColumns(), ChroniclesColumns(), C22Columns())
}

_WORDS = {
    **dict.fromkeys((NAME, "Names", "Character", "Character name", "NPC name"), NAME),
    **dict.fromkeys((PLAYER, "Player name", "Played by", "Owner"), PLAYER),
}
_COMMON = Vocabulary("a column", _WORDS, "")


@record
class Roster:
    game: str
    file: Spreadsheet
    places: Mapping[str, int]  # by column
    left_out: tuple[str, ...]  # the columns that hold something and mean nothing here


def read_roster(data: bytes, game: str | None = None) -> Roster:
    file = spreadsheet.read(data, partial(_likeness, game))
    headings = _tidied(file.header.cells[:MAX_COLUMNS])
    columns = _game(headings, game)
    places: dict[str, int] = {}
    left_out = []
    for index, heading in enumerate(headings):
        with at(f"Row {file.header.number}, column {column_letter(index)}"):
            if column := _COMMON[heading] if heading in _COMMON else columns.named(heading):
                require_unicode(file.header.cells[index])
                if places.setdefault(column, index) != index:
                    raise Refusal(f"{column} is already column {column_letter(places[column])}. Keep one.")
            elif not is_blank("".join(row.cells[index] for row in file.rows if index < len(row.cells))):
                if near := slips(heading, [*_WORDS, *columns.headings.full_words]):
                    raise Refusal(f"{quoted(heading)} is unknown. Did you mean {near[0]}? If not, delete it.")
                left_out.append(quoted(heading) if heading else f"column {column_letter(index)}")
    if not file.rows:
        raise Refusal("That file has its headings but no characters. Give each one a row below them.")
    return Roster(columns.game.key, file, places, tuple(left_out))


def roster_heading(data: bytes) -> Row | None:
    """The row of a text file that would be read as a roster's headings, if it has any game's columns."""
    header = spreadsheet.header_in_text(data, partial(_likeness, None))
    return header if header and any(_known(_tidied(header.cells[:MAX_COLUMNS])).values()) else None


def _tidied(cells: Sequence[str]) -> list[str]:
    return [tidy(cell[:DESCRIPTION_LIMIT]).strip("#: ") for cell in cells]


def _known(headings: Sequence[str]) -> dict[str, int]:
    return {
        key: sum(columns.named(each) not in (None, NOTES) for each in headings if each)
        for key, columns in COLUMNS.items()
    }


def _likeness(game: str | None, cells: Sequence[str]) -> int:
    headings = _tidied(cells)
    common = [_COMMON[each] for each in headings if each in _COMMON]
    if NAME not in common:
        return 0
    known = _known(headings)
    return len(common) + (known[game] if game else max(known.values()))


def _game(headings: Sequence[str], chosen: str | None) -> Columns[Any]:
    known = _known(headings)
    likely = [key for key, count in known.items() if count == max(known.values())]
    titles = listed((COLUMNS[key].game.title for key in likely), "or")
    if chosen is None and len(likely) > 1:
        raise Refusal(f"Those columns could be for {titles}. Import it again and choose the game.")
    if chosen is not None and 2 * known[chosen] < known[likely[0]]:
        raise Refusal(f"Those columns are for {titles}, not {COLUMNS[chosen].game.title}.")
    return COLUMNS[chosen or likely[0]]
