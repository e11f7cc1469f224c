"""Spreadsheets: workbooks and CSV files read as people save them, and CSV written so that text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import StringIO
from itertools import chain, islice

from engine.campaign.roster import workbook
from engine.records import record
from engine.refusal import Refusal, Remedy, at
from engine.text import LIST_LIMIT, is_blank, quoted, tidy

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 1024 * 1024, 500, 200

_NOT_UNICODE = "Import the workbook itself (.xlsx or .ods), or save it as CSV UTF-8."
_UNDECODED = re.compile("[\udc80-\udcff]")
_ROWS_ABOVE_HEADER, _CELLS_ABOVE_HEADER = 50, 200
_MOST_LINES = 20 * MAX_ROWS  # with the empty ones
_FENCE = re.compile(r"```\w*\s*")  # left by copying from a chat
_MOST_SHEETS = 10
_TOO_MANY_ROWS = f"A roster can have at most {MAX_ROWS} rows, and this has more. Split it into smaller files."
_SEPARATORS = ",;\t|"
_LINE_END = re.compile("[\r\n]")
_END = "\0"  # a line put after the last, which only an unclosed quote can hide
# What a spreadsheet would take for a formula, a number or a date, with any apostrophes before it.
_ACTIVE = re.compile(r"'*(?:[-=+@＝＋－＠]|[.,$(]?\d[\d\W]*(?:e[-+]?\d+)?$|(?:true|false)$)", re.IGNORECASE)


@record
class Row:
    number: int  # as a spreadsheet shows it
    cells: Sequence[str]


@record
class Spreadsheet:
    header: Row
    rows: Sequence[Row]
    other_sheets: tuple[str, ...]  # of a workbook, that hold something and were not read


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A file of characters can be at most 1 MB, and this one is {size:,} bytes. Split it up.")


def read(data: bytes, likeness: Callable[[Sequence[str]], int]) -> Spreadsheet:
    """The header is the row to which `likeness` gives most, on any sheet or with any separator."""
    require_size(len(data))
    rows_of: Callable[[str], Iterable[Sequence[str]]]
    if workbook.is_workbook(data):
        sheets = {name: rows for name, rows in workbook.sheets(data).items() if any(map(any, rows))}
        readings, rows_of, others = list(sheets)[:_MOST_SHEETS], sheets.__getitem__, list(sheets)
    else:
        readings, rows_of, others = list(_SEPARATORS), partial(_rows, _text(data)), []
    if (best := _best_header(readings, rows_of, likeness)) is None:
        raise Refusal(
            "That file has no row of headings with a Name column, and isn't a Chronicles of Darkness sheet either.",
            Remedy.EXPORT_ROSTER,
        )
    name, header = best
    if "".join(header.cells[MAX_COLUMNS:]).strip():
        raise Refusal(f"A roster can have at most {MAX_COLUMNS} columns.")
    below = (row for row in _filled(rows_of(name)) if row.number > header.number and row.cells != header.cells)
    rows = list(islice(below, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise Refusal(_TOO_MANY_ROWS)
    return Spreadsheet(header, rows, tuple(each for each in others if each != name))


def header_in_text(data: bytes, likeness: Callable[[Sequence[str]], int]) -> Row | None:
    best = _best_header(_SEPARATORS, partial(_rows, _text(data)), likeness)
    return best and best[1]


def _best_header(
    readings: Iterable[str],
    rows_of: Callable[[str], Iterable[Sequence[str]]],
    likeness: Callable[[Sequence[str]], int],
) -> tuple[str, Row] | None:
    headers = ((likeness(row.cells[:MAX_COLUMNS]), each, row) for each in readings for row in _top(rows_of(each)))
    score, name, header = max(headers, key=lambda each: each[0], default=(0, "", None))
    return (name, header) if header and score else None


def decoded(data: bytes) -> str:
    """Bytes that aren't Unicode are kept apart, for `require_unicode` to find where they matter."""
    with suppress(UnicodeDecodeError):
        if _END not in (text := data.decode(json.detect_encoding(data), "surrogateescape")):
            return text
    raise Refusal(f"That file isn't text that the bot can read. {_NOT_UNICODE}")


def _text(data: bytes) -> str:
    text = decoded(data)
    empty_rows = _LINE_END.search(text, len(text.rstrip(f"{_SEPARATORS} \r\n")))
    return re.sub(r'(?i)^"?sep=."?[,;\t]*(?:\r\n?|\n)', "", text[: empty_rows and empty_rows.start()])


def require_unicode(cell: str, advice: str = _NOT_UNICODE) -> None:
    """In the older encodings one byte is £ or Ł or Ј, and nothing in the file says which."""
    if not cell.isascii() and _UNDECODED.search(cell):
        shown = quoted(tidy(_UNDECODED.sub("�", cell[:LIST_LIMIT])))
        raise Refusal(f"The file isn't in Unicode, so the letters of {shown} can't be told. {advice}")


def require_all_unicode(text: str) -> None:
    if found := _UNDECODED.search(text):
        start = text.rfind("\n", 0, found.start()) + 1
        with at(f"Line {text.count(chr(10), 0, start) + 1}"):
            require_unicode(text[max(start, found.start() - 30) : found.end() + 20].split("\n")[0], "Save it as UTF-8.")


def _top(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    """The rows that could be the header."""
    cells = 0
    with suppress(Refusal):  # quotes may make sense only with another separator
        for row in islice(_filled(rows), _ROWS_ABOVE_HEADER):
            yield row
            if (cells := cells + sum(map(bool, row.cells[:MAX_COLUMNS]))) > _CELLS_ABOVE_HEADER:
                return


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        text = "".join(cells)
        if number > _MOST_LINES:
            raise Refusal(_TOO_MANY_ROWS)
        if not is_blank(text) and not _FENCE.fullmatch(text):
            yield Row(number, cells)


def _rows(text: str, separator: str) -> Iterator[Sequence[str]]:
    number = 0
    reader = csv.reader(chain(StringIO(text, newline=""), [_END]), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refusal(f'Row {number} opens a quote (") that is never closed.')
            yield cells
    raise Refusal(f'Row {number + 1} has a cell that is far too long, or a quote (") that is never closed.')


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def as_text(text: str) -> str:
    """With the apostrophe that keeps a spreadsheet from working it out."""
    return f"'{text}" if _ACTIVE.match(text) else text


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _ACTIVE.match(cell) else cell


def write(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[bytes]:
    """As many files as it takes for each to be within what `read` accepts."""
    top = "\ufeff".encode() + _line(header)  # without the mark, Excel misreads accents
    files, count = [bytearray(top)], 0
    for line in map(_line, rows):
        if count == MAX_ROWS or len(files[-1]) + len(line) > MAX_BYTES:
            files, count = [*files, bytearray(top)], 0
        files[-1] += line
        count += 1
    return list(map(bytes, files))


def _line(cells: Sequence[str]) -> bytes:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
