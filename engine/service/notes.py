"""Editing a Chronicles sheet's notes. They can be longer than a form's field, so they are shown in pages."""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

from engine.cofd.game import CHRONICLES
from engine.cofd.sheet import Sheet
from engine.ref import Ref
from engine.refusal import Refusal
from engine.service import characters
from engine.service.access import Caller
from engine.sheets.editing import Edit, digest
from engine.store.transaction import Transaction
from engine.text import LIST_LIMIT, tidy_lines

_SLACK = LIST_LIMIT // 10  # how short a page can fall, if the longest notes are to make five


def to_edit(tx: Transaction, caller: Caller, which: Ref) -> tuple[list[str], str]:
    """The pages, and a stamp for `save`."""
    pages = _pages(_sheet(characters.editable(tx, caller, which).sheets).notes)
    return [each.strip() for each in pages], _stamp(pages)


def save(tx: Transaction, caller: Caller, which: Ref, typed: Sequence[str], stamp: str) -> Edit:
    character = characters.editable(tx, caller, which)
    sheet = _sheet(character.sheets)
    pages = _pages(sheet.notes)
    if _stamp(typed) == stamp:
        return Edit(character)
    if _stamp(pages) != stamp:
        raise Refusal("Someone changed these notes while your form was open. Send yours again to replace theirs.")
    gaps = chain((each[len(each.rstrip()) :] for each in pages[:-1]), repeat("\n"))
    notes = "".join(page.strip() + gap for page, gap in zip(typed, gaps, strict=False))
    return characters.save(tx, caller, character, CHRONICLES, sheet.with_notes(notes))


def _pages(notes: str) -> list[str]:
    """Each ends at a line's end if it can, or else between words, and has the gap that follows it."""
    pages = []
    while notes:
        end = len(notes[:LIST_LIMIT].encode("utf-16-le")[: 2 * LIST_LIMIT].decode("utf-16-le", "ignore"))
        if end < len(notes):
            end = next((at for gap in "\n " if (at := notes.rfind(gap, end - _SLACK, end)) > 0), end)
        rest = notes[end:].lstrip()
        pages.append(notes[: len(notes) - len(rest)])
        notes = rest
    return pages


def _stamp(shown: Sequence[str]) -> str:
    return digest([tidy_lines(each) for each in shown if each.strip()])


def _sheet(sheets: Mapping[str, object]) -> Sheet:
    sheet = sheets.get(CHRONICLES.key)
    return sheet if isinstance(sheet, Sheet) else Sheet()
