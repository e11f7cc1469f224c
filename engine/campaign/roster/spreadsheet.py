"""CSV files, read as spreadsheets save them and written so that text stays text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import chain, islice

from charset_normalizer import from_bytes

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.text import tidy

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 1024 * 1024, 500, 200

_SAVE_AS = "In your spreadsheet, save or download it as CSV UTF-8, and import that."
_ROWS_ABOVE_HEADER = 50
_FENCE = re.compile(r"```\w*\s*")  # left by copying from a chat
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
    is_unicode: bool


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A roster can be at most 1 MB, and this file is {size:,} bytes. Split it into smaller files.")


def read(data: bytes, likeness: Callable[[Sequence[str]], int]) -> Spreadsheet:
    """The header is the row, and the separator the one, to which `likeness` gives most."""
    require_size(len(data))
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise Refusal(f"That is a workbook, such as an .xlsx or .ods file, and a roster is a CSV file. {_SAVE_AS}")
    # Names are too short to judge an encoding by, so next to nothing is sampled, and the first that fits is taken.
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=99).best()
    if decoded is None or _END in str(decoded):
        raise Refusal(f"That file isn't text that the bot can read. {_SAVE_AS}")
    text = re.sub(r'(?i)^"?sep=."?[,;\t]*(?:\r\n?|\n)', "", str(decoded))
    best, separator, header = max(_headers(text, likeness), key=lambda each: each[0], default=(0, "", None))
    if header is None or not best:
        raise Refusal("That file has no row of headings with a Name column.", Remedy.EXPORT_ROSTER)
    if any(map(str.strip, header.cells[MAX_COLUMNS:])):
        raise Refusal(f"A roster can have at most {MAX_COLUMNS} columns.")
    below = (row for row in _rows(text, separator) if row.number > header.number and row.cells != header.cells)
    rows = list(islice(below, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise Refusal(f"A roster can have at most {MAX_ROWS} rows, and this has more. Split it into smaller files.")
    return Spreadsheet(header, rows, decoded.encoding != "cp1252")


def _headers(text: str, likeness: Callable[[Sequence[str]], int]) -> Iterator[tuple[int, str, Row]]:
    for separator in ",;\t|":
        with suppress(Refusal):  # quotes may make sense only with another separator
            for row in islice(_rows(text, separator), _ROWS_ABOVE_HEADER):
                yield likeness(row.cells[:MAX_COLUMNS]), separator, row


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those that aren't empty."""
    number = 0
    reader = csv.reader(chain(StringIO(text, newline=""), [_END]), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refusal(f'Row {number} opens a quote (") that is never closed.')
            if any(cells) and tidy("".join(cells)) and not _FENCE.fullmatch(separator.join(cells)):
                yield Row(number, cells)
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
