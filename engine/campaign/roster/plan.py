"""What importing a roster would change, worked out before anything is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any

from engine.campaign.characters import require_room
from engine.campaign.roster.characters import CampaignCast, Kept
from engine.campaign.roster.headings import COLUMNS, NAME, PLAYER, Roster
from engine.campaign.roster.spreadsheet import Row, column_letter, from_text, require_unicode
from engine.records import dump, load, record
from engine.refusal import Refusal, at
from engine.sheets.columns import NOTES
from engine.text import LIST_LIMIT, clean, is_blank, name_key, quoted, tidy

_EMPTY = ("-", "–", "—", "n/a", "none")
_TOTALS = ("total", "totals", "sum", "average")
_MISTAKES_SHOWN = 5


@record
class Change:
    name: str
    before: Kept | None
    owner_id: int | None
    owner_name: str
    sheet: Any  # in its stored form
    cells: Mapping[str, tuple[str, str]]  # the old and the new, of each column that differs

    @property
    def changes_hands(self) -> bool:
        return self.before is not None and self.before.owner_id != self.owner_id


@record
class RosterChanges:
    campaign_id: int
    game: str
    changes: tuple[Change, ...]
    unchanged: int
    needs_gm: bool


def plan_import(roster: Roster, cast: CampaignCast) -> RosterChanges:
    firsts: dict[str, _RowReader] = {}
    changes, mistakes = [], []
    for row in roster.file.rows:
        try:
            reader = _RowReader(roster, cast, row)
            if (first := firsts.setdefault(name_key(reader.name), reader)) is not reader:
                reader.require_same_as(first)
            elif change := reader.change():
                changes.append(change)
        except Refusal as mistake:
            mistakes.append(str(mistake))
            if len(mistakes) > _MISTAKES_SHOWN:
                break
    if mistakes:
        more = ["More rows have mistakes too."] * (len(mistakes) > _MISTAKES_SHOWN)
        raise Refusal("\n".join(["Nothing was imported.", *mistakes[:_MISTAKES_SHOWN], *more]))
    require_room_for(changes, cast)
    needs_gm = any(each.owner_id != cast.user_id or each.changes_hands for each in changes)
    return RosterChanges(cast.campaign_id, roster.game, tuple(changes), len(firsts) - len(changes), needs_gm)


def require_room_for(changes: Iterable[Change], cast: CampaignCast) -> None:
    added: Counter[int | None] = Counter()
    names = {}
    for change in changes:
        added[change.owner_id] += 1
        names[change.owner_id or 0] = change.owner_name
        if change.before:
            added[change.before.owner_id] -= 1
    require_room(Counter(each.owner_id for each in cast.kept.values()), added, names)


def still_holds(plan: RosterChanges, cast: CampaignCast) -> bool:
    """Whether everything that it changes is as it was when the plan was made."""
    return plan.campaign_id == cast.campaign_id and all(
        cast.kept.get(name_key(each.name)) == each.before
        and not (each.before and each.changes_hands and each.before.id in cast.seated)
        for each in plan.changes
    )


class _RowReader:
    def __init__(self, roster: Roster, cast: CampaignCast, row: Row) -> None:
        self._places, self._cast, self._row = roster.places, cast, row
        self._columns = COLUMNS[roster.game]
        self._as_gm = cast.is_gm or not cast.has_gm
        width = len(roster.file.header.cells)
        if not is_blank("".join(row.cells[width:])):
            extra = next(
                index for index, cell in enumerate(row.cells) if index >= width and cell and not is_blank(cell)
            )
            stray = quoted(tidy(row.cells[extra][:LIST_LIMIT]))
            raise Refusal(
                f"Row {row.number}, column {column_letter(extra)}: {stray} is past the last heading. "
                "If a cell holds the file's separator, put it in double quotes."
            )
        self._cells = {column: self._cell(column) for column in roster.places}
        with self._at(NAME):
            self.name = clean(self._cells.pop(NAME), "A character's name")

    def require_same_as(self, first: "_RowReader") -> None:
        with self._at(NAME):
            if self._cells != first._cells:
                raise Refusal(f"{quoted(self.name)} is in row {first._row.number} too, with other cells. Keep one.")

    def change(self) -> Change | None:
        cast, before = self._cast, self._cast.kept.get(name_key(self.name))
        with self._at(NAME):
            # Refused before the cells are compared, so that a player can't test guesses at an NPC's sheet.
            if before and before.owner_id is None and not self._as_gm:
                raise Refusal(f"The name {quoted(self.name)} is taken in this campaign. Choose another.")
            if not before and not self._cells.get(PLAYER) and name_key(self.name).strip(":") in _TOTALS:
                raise Refusal("This looks like a row of totals. Delete it or, for a character, fill in its Player.")
        with self._at(PLAYER):
            owner_id, owner_name = self._owner(before)
        stored = before.sheet if before else None
        sheet, cells = self._sheet(stored)
        if before and stored is not None and not cells and owner_id == before.owner_id:
            return None
        with self._at(NAME):
            if before and before.owner_id != cast.user_id and not self._as_gm:
                raise Refusal(f"Only {before.name}'s player or a GM can change that character.")
        return Change(before.name if before else self.name, before, owner_id, owner_name, sheet, cells)

    def _owner(self, before: Kept | None) -> tuple[int | None, str]:
        cast = self._cast
        usual = before.owner_id if before else None if self._as_gm else cast.user_id
        if not self._cells.get(PLAYER):
            return usual, cast.players.get(usual or 0, "Player")
        owner_id, name = cast.read_owner(self._cells[PLAYER])
        if owner_id != usual and not self._as_gm:
            raise Refusal("Only a GM can make NPCs or choose who plays a character. Leave this cell empty.")
        if owner_id != usual and before and before.id in cast.seated:
            raise Refusal(f"{before.name} is in a scene, and can't change hands until it ends.")
        return owner_id, name

    def _sheet(self, stored: Any) -> tuple[Any, dict[str, tuple[str, str]]]:
        columns, blank = self._columns, self._columns.game.sheet_type()
        before = blank if stored is None else load(columns.game.sheet_type, stored)
        old = columns.cells(before)
        wanted = {
            column: cell for column, cell in columns.overlaid(old, self._cells).items() if cell and column != PLAYER
        }
        if stored is not None and wanted == old:
            return stored, {}
        sheet = blank
        for column in dict.fromkeys((*columns.names, *wanted)):
            try:
                sheet = columns.with_cell(sheet, column, wanted[column]) if column in wanted else sheet
            except Refusal as mistake:
                raise mistake.at(self._place(column)) from None
        sheet = columns.finished(sheet, before)
        new = columns.cells(sheet)
        pairs = {column: (old.get(column, ""), new.get(column, "")) for column in columns.names}
        differing = {column: (was, now) for column, (was, now) in pairs.items() if was != now}
        return dump(sheet) if differing or stored is None else stored, differing

    def _cell(self, column: str) -> str:
        index, cells = self._places[column], self._row.cells
        if index >= len(cells) or not cells[index]:
            return ""
        try:
            cell = _prose(cells[index]) if column == NOTES else _tidied(cells[index])
        except Refusal as mistake:
            raise mistake.at(self._place(column)) from None
        return "" if column != NAME and cell.lower() in _EMPTY else cell

    def _at(self, column: str) -> AbstractContextManager[None]:
        return at(self._place(column))

    def _place(self, column: str) -> str:
        index = self._places.get(column)
        place = f"{column} as it is on the sheet" if index is None else f"column {column_letter(index)} ({column})"
        return f"Row {self._row.number}, {place}"


def _prose(cell: str) -> str:
    """It keeps its layout, and the sheet has its own limit for it."""
    require_unicode(cell)
    return from_text(cell.replace("\r\n", "\n").strip())


@lru_cache(256)
def _tidied(cell: str) -> str:
    if len(cell) > LIST_LIMIT:
        raise Refusal(f"A cell can hold at most {LIST_LIMIT} characters.")
    require_unicode(cell)
    return from_text("\n".join(filter(None, map(tidy, cell.splitlines()))))
