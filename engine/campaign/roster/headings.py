"""Reading a roster as far as its headings: which game it is for, and what each column holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from rapidfuzz import fuzz, process

from engine.armournaut.columns import ArmournautColumns
from engine.c22.columns import C22Columns
from engine.campaign.roster import spreadsheet
from engine.campaign.roster.spreadsheet import MAX_COLUMNS, Spreadsheet, column_letter
from engine.cofd.columns import ChroniclesColumns
from engine.records import record
from engine.refusal import Refusal
from engine.sheets.columns import Columns
from engine.text import DESCRIPTION_LIMIT, Vocabulary, listed, name_key, quoted, tidy

NAME, PLAYER = "Name", "Player"
COLUMNS: dict[str, Columns[Any]] = {
    each.game.key: each for each in (ArmournautColumns(), ChroniclesColumns(), C22Columns())
}

_WORDS = {
    **dict.fromkeys((NAME, "Names", "Character", "Character name", "NPC name"), NAME),
    **dict.fromkeys((PLAYER, "Player name", "Played by", "Owner"), PLAYER),
}
_COMMON = Vocabulary("a column", _WORDS, "")
_NEAR_MISS = 82


@record
class Roster:
    game: str
    file: Spreadsheet
    places: Mapping[str, int]  # by column
    left_out: tuple[str, ...]  # the columns that hold something and mean nothing here


def read_roster(data: bytes, game: str | None = None) -> Roster:
    file = spreadsheet.read(data, _likeness)
    headings = _tidied(file.header.cells[:MAX_COLUMNS])
    columns = _game(headings, game)
    places: dict[str, int] = {}
    left_out = []
    for index, heading in enumerate(headings):
        where = f"Row {file.header.number}, column {column_letter(index)}"
        if column := _COMMON[heading] if heading in _COMMON else columns.named(heading):
            if places.setdefault(column, index) != index:
                raise Refusal(f"{where}: {column} is already column {column_letter(places[column])}. Keep one.")
        elif any(tidy(cell) for row in file.rows for cell in row.cells[index : index + 1]):
            words = [*_WORDS, *columns.words]
            if near := process.extractOne(
                heading, words, scorer=fuzz.ratio, processor=name_key, score_cutoff=_NEAR_MISS
            ):
                raise Refusal(f"{where}: {quoted(heading)} is unknown. Did you mean {near[0]}? If not, delete it.")
            left_out.append(quoted(heading) if heading else f"column {column_letter(index)}")
    if not file.rows:
        raise Refusal("That file has its headings but no characters. Give each one a row below them.")
    return Roster(columns.game.key, file, places, tuple(left_out))


def _tidied(cells: Sequence[str]) -> list[str]:
    return [tidy(cell[:DESCRIPTION_LIMIT]).strip("#: ") for cell in cells]


def _known(headings: Sequence[str]) -> dict[str, int]:
    return {key: sum(bool(columns.named(each)) for each in headings if each) for key, columns in COLUMNS.items()}


def _likeness(cells: Sequence[str]) -> int:
    headings = _tidied(cells)
    common = [_COMMON[each] for each in headings if each in _COMMON]
    return len(common) + max(_known(headings).values()) if NAME in common else 0


def _game(headings: Sequence[str], chosen: str | None) -> Columns[Any]:
    known = _known(headings)
    likely = [key for key, count in known.items() if count == max(known.values())]
    titles = listed((COLUMNS[key].game.title for key in likely), "or")
    if chosen is None and len(likely) > 1:
        raise Refusal(f"Those columns could be for {titles}. Import it again and choose the game.")
    if chosen is not None and 2 * known[chosen] < known[likely[0]]:
        raise Refusal(f"Those columns are for {titles}, not {COLUMNS[chosen].game.title}.")
    return COLUMNS[chosen or likely[0]]
