"""Merits as text: `Fleet of Foot ●●, Contacts (Police) 1, Greyhound`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.cofd.afflictions import is_entry
from engine.cofd.merits import BY_THE_DOT, ChaseMerit, Merit
from engine.cofd.part_names import BRACKETS, SIGN, part_name
from engine.cofd.sheet import Sheet
from engine.cofd.typed_numbers import ENTRIES, in_digits
from engine.refusal import Refusal, within
from engine.text import NAME_LIMIT, NONE, Vocabulary, find, name_key, quoted, slips, unknown

MAX_DOTS = 10
DETAIL_LIMIT = 2 * NAME_LIMIT
CHASE_MERITS = Vocabulary("a chase Merit", {each.value: each for each in ChaseMerit}, "")

_DOTS = r"[(\[]? *+(\+?\d{1,9}|(?<= )-\d{1,9})(?: dots?)? *+[)\]]?"
_TYPED = re.compile(rf"([^(\[]+?)[ :=]*+(?:{_DOTS})? *+({BRACKETS})?[ :=]*+(?:{_DOTS})?\.?", re.IGNORECASE)
_WORDS = (*ChaseMerit, *ENTRIES.full_words)
_LONGEST = 4 * DETAIL_LIMIT


def merit(name: str, dots: int | None = None, detail: str = "") -> Merit:
    """A Merit whose name and dots have been checked."""
    name = part_name(name.rstrip("."), "Merit")
    if name in ENTRIES or name[-1].isdigit() or is_entry(name):
        raise Refusal(f"{quoted(name)} means something else on a sheet, so it can't be a Merit's name.")
    name = CHASE_MERITS[name].value if name in CHASE_MERITS else name
    if dots is not None:
        within(dots, 1, BY_THE_DOT.get(name, MAX_DOTS), name)
    elif name in BY_THE_DOT:
        raise Refusal(f"{name} needs its dots, from 1 to {BY_THE_DOT[name]}, like {quoted(f'{name} 2')}.")
    if detail:
        parts = (part_name(each, "Merit", DETAIL_LIMIT) for each in re.split("[,;]", detail[:_LONGEST]))
        detail = ", ".join(parts)
        if len(detail) > DETAIL_LIMIT:
            raise Refusal(f"What is in brackets after {name} can be at most {DETAIL_LIMIT} characters long.")
    return Merit(name, dots, detail)


def _parts(typed: str) -> tuple[str, str, str]:
    """A Merit's name, its dots with any sign, and its detail."""
    found = _TYPED.fullmatch(in_digits(typed).strip()) if len(typed) <= _LONGEST else None
    if found is None or (found[2] and found[4]):
        raise Refusal(f"{quoted(typed)} isn't a Merit with its dots, like Fleet of Foot 2 or Contacts (Police) 1.")
    return found[1].strip("*_ "), found[2] or found[4] or "", (found[3] or "")[1:-1].strip()


def written_merit(text: str) -> Merit:
    """Read a Merit whose place says what it is."""
    name, dots, detail = _parts(text)
    return merit(name, int(dots) if dots else None, detail)


def with_merits(sheet: Sheet, typed: Sequence[str], known: Sheet, *, afresh: bool) -> Sheet:
    """Make a typed change to the Merits. Unless one has a sign, a list given `afresh` is the whole list."""
    signed = [SIGN.findall(each)[0] for each in typed if each.lower() != NONE]
    is_change = any(sign or re.search(r"[ (][-+]\d+\)?$", item) for sign, item in signed)
    if len(signed) < len(typed) or (afresh and not is_change):
        sheet = replace(sheet, merits=())
    held = {name_key(each.name) for each in (*known.merits, *sheet.merits)}
    for sign, item in signed:
        name, dots, detail = _parts(item)
        if not sign and name_key(name) not in held:
            _require_no_slip(name)
        same = _held(sheet, Merit(name, None, detail))
        had = same.dots if same else None
        number = int(dots) + (had or 0) * (not dots.isdecimal()) if dots else had
        if sign in ("", "+") and number != 0:
            sheet = sheet.with_merit(merit(name, number, detail))
        elif same:
            sheet = replace(sheet, merits=tuple(each for each in sheet.merits if each != same))
        elif sign:
            titles = [each.title for each in sheet.merits]
            raise unknown(item, "a Merit on this sheet", titles, "There is nothing to take off.")
    return sheet


def _held(sheet: Sheet, typed: Merit) -> Merit | None:
    titles = {each.title: each for each in sheet.merits}
    return titles.get(find(typed.title, titles) or "")


def misspelt(name: str) -> str | None:
    """The chase Merit or the trait that the name is a slip away from. As another Merit, it would do nothing."""
    return None if name in CHASE_MERITS else next(iter(slips(name, _WORDS)), None)


def _require_no_slip(name: str) -> None:
    if meant := misspelt(name):
        raise Refusal(
            f"{quoted(name)} isn't taken as a Merit. Did you mean {meant}? If not, type {quoted(f'Merit: +{name}')}."
        )
