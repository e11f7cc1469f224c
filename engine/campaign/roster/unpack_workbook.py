"""A program that reads a workbook from its input, and writes its sheets' rows as JSON.

It runs apart from the bot, with little memory and time, because a workbook of a few hundred bytes can ask the library
for billions of cells. It imports nothing of the engine, so that it starts at once.
"""

import json
import sys
import zlib
from contextlib import suppress
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3  # an exit status; any other failure means that it is too large

_MOST_MEMORY, _MOST_SECONDS = 120 * 2**20, 1
_MOST_UNPACKED, _MOST_PARTS, _MOST_CELLS, _MOST_TEXT = 8 * 2**20, 500, 150_000, 2**20


def main() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_DATA: _MOST_MEMORY, resource.RLIMIT_CPU: _MOST_SECONDS, resource.RLIMIT_CORE: 0}
        for what, most in limits.items():
            with suppress(ValueError):  # the host's own limit is lower
                resource.setrlimit(what, (most, most))
    try:
        print(json.dumps(_sheets(sys.stdin.buffer.read())))
    except (CalamineError, BadZipFile, zlib.error, RuntimeError, EOFError):
        sys.exit(UNREADABLE)


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that shows, from cell A1."""
    workbook = CalamineWorkbook.from_filelike(_unpacked(data) if data.startswith(b"PK") else BytesIO(data))
    sheets, cells, text = {}, 0, 0
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            bottom, right = sheet.end or (0, 0)
            _at_most(cells := cells + (bottom + 1) * (right + 1), _MOST_CELLS)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
            _at_most(text := text + sum(sum(map(len, row)) for row in rows), _MOST_TEXT)
            sheets[about.name[:100]] = rows
    return sheets


def _unpacked(data: bytes) -> BytesIO:
    """The same archive without compression. No part grows past the size that it declares."""
    copy = BytesIO()
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        _at_most(len(packed.infolist()), _MOST_PARTS)
        _at_most(sum(part.file_size for part in packed.infolist()), _MOST_UNPACKED)
        for part in packed.infolist():
            with packed.open(part) as contents:
                unpacked.writestr(part.filename, contents.read(part.file_size))
    copy.seek(0)
    return copy


def _at_most(count: int, most: int) -> None:
    if count > most:
        raise MemoryError


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:  # a longer one has lost its last digits
        return str(int(cell))
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    main()
