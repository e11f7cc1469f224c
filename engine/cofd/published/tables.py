"""Bringing each name and its rating onto one line, wherever a table has parted them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product, zip_longest

from engine.cofd.published.items import RATING, Item, is_rating, items_of
from engine.cofd.published.markup import Line
from engine.cofd.published.words import OWN_HEADINGS, Heading, Meaning, is_number, is_trait, meaning
from engine.cofd.sheet import Advantage
from engine.cofd.traits import Attribute
from engine.refusal import Refusal
from engine.text import quoted

_RATINGS = re.compile(rf"(?:(?:{RATING}|-)(?:[\t ,]+|$))++")
_SLASHED = re.compile(r"(?i)\b((?:[a-z]{3,12} ?/ ?){1,8}[a-z]{3,12})[:= \t]+((?:\d{1,2} ?/ ?){1,8}\d{1,2})\b")
_WORKED_OUT = re.compile(r"(?i)\b(speed|initiative|health|willpower)\b[:= \t]++([^=+\t]{1,30}\+[^=\t]{1,60})= ?(\d+)")
_COLUMNS = (Heading.GROUP, Heading.TRAITS)  # they head a column of names or of ratings
_GRID = dict(
    zip(
        map(frozenset, product(("mental", "physical", "social"), ("power", "finesse", "resistance"))),
        Attribute,
        strict=True,
    )
)
_LONGEST_NAME = 60


def side_by_side(lines: Sequence[Line]) -> list[Line]:
    return _unstacked(list(_across([replace(each, text=_in_pairs(each.text)) for each in lines])))


def _in_pairs(text: str) -> str:
    """Rewrite `Str/Dex/Sta: 3/2/3`, and `Speed = Strength + Dexterity + 5 = 10`."""

    def paired(found: re.Match[str]) -> str:
        names, numbers = (re.split(" ?/ ?", each) for each in found.groups())
        fits = len(names) == len(numbers) and all(is_number(meaning(each)) for each in names)
        return ", ".join(map(" ".join, zip(names, numbers, strict=True))) if fits else found[0]

    text = _SLASHED.sub(paired, text) if "/" in text else text
    return _WORKED_OUT.sub(r"\1 \3 (\2)", text) if "+" in text else text


def _across(lines: Sequence[Line]) -> Iterator[Line]:
    """Read each row of a grid by the row of names above it."""
    names: list[str] = []
    waiting: list[Line] = []  # that row, until one under it has taken its names
    for line in lines:
        is_names = len(line.cells) > 1 and not any(each.ratings for each in items_of(line.text))
        is_next_table = is_names and all(isinstance(_named(each), Heading) for each in line.cells if each)
        cells = _lined_up(names, line) if names and not is_next_table else []
        if cells and not _names_columns(names) and _is_under(names, cells):
            yield Line("\n".join(each.raw for each in (*waiting, line)), _labelled(names, cells), is_grid=True)
            waiting = []
            continue
        yield from waiting
        waiting = []
        if line.is_grid and not is_next_table and _heads_lists(names, line):
            yield replace(line, text=_labelled(names, line.cells))
        elif cells and _names_columns(names):
            named = (_in_column(name, cell, cells[0]) for name, cell in zip(names, cells, strict=True))
            yield replace(line, text="\t".join(named).replace("\t(", " ("))
        elif is_names:
            names, waiting = [each.rstrip(":") for each in line.cells], [line]
        else:
            names = []
            yield line
    yield from waiting


def _labelled(names: Sequence[str], cells: Sequence[str]) -> str:
    pairs = zip_longest(names, cells, fillvalue="")
    return "\t".join(f"{name}: {cell}" if name and (cell or is_number(_named(name))) else cell for name, cell in pairs)


def _lined_up(names: Sequence[str], line: Line) -> list[str]:
    """The line's cell under each name, or none if it doesn't fit under them."""
    filled = [*filter(None, line.cells)]
    if len(filled) == sum(map(bool, names)):  # its other tabs are only padding
        cells = [filled.pop(0) if name else "" for name in names]
    else:
        cells = [*line.cells, *[""] * (len(names) - len(line.cells)) * line.is_grid]
    return cells if len(cells) == len(names) and any(cells) and not line.is_heading else []


@lru_cache(1024)
def _named(cell: str) -> Meaning | None:
    items = items_of(cell)
    return items[0].meaning if items else None


def _names_columns(names: Sequence[str]) -> bool:
    """Whether they read like `Skill | Dots | Specialty`, and not like `Strength | Dexterity`."""
    named = [*map(_named, names)]
    return any(each in _COLUMNS for each in named) and not any(map(is_trait, named)) and sum(map(is_number, named)) < 2


def _heads_lists(names: Sequence[str], line: Line) -> bool:
    """Whether they read like `Disciplines | Merits`, and the line is more of those lists."""
    named = {_named(each) for each in names if each}
    is_lists = Heading.MERITS in named and len(named) > 1 and named.isdisjoint((Heading.GROUP, Heading.REMARK))
    return is_lists and len(line.cells) <= len(names) and not isinstance(_named(line.text), Advantage)


def _in_column(name: str, cell: str, row: str) -> str:
    """Name a rating in the grid of Attributes, and put what only says more about a row into brackets."""
    if is_rating(cell) and (attribute := _GRID.get(frozenset((name.lower(), row.lower())))):
        return f"{attribute} {cell}"
    column, bare = _named(name), re.sub(r"[][()]", "", cell)
    if cell in ("", "-") or _named(cell) in OWN_HEADINGS:
        return cell
    if column is Heading.SPECIALTIES and not is_trait(_named(cell)):
        return f"({bare})"
    return f"({name}: {bare})" if column is Heading.REMARK or is_number(column) else cell


def _is_under(names: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether the cells hold what the names above them stand for."""
    pairs = [(name, cell) for name, cell in zip(names, cells, strict=True) if cell]
    if any(is_number(_named(cell)) or (is_rating(cell) and not name) for name, cell in pairs):
        return False
    if under_numbers := [cell for name, cell in pairs if is_number(_named(name))]:
        return any(_only_ratings(each) for each in under_numbers)
    is_about = Heading.NAME in map(_named, names) and all(map(_named, names))
    return all(is_rating(cell) for _, cell in pairs) or (is_about and not any(map(_named, cells)))


def _only_ratings(text: str) -> list[str]:
    """The ratings in a text that holds no name."""
    if len(items := items_of(text)) == 1 and not items[0].name and len(items[0].ratings) == 1:
        return [text.strip("\t")]
    return re.split(r"[\t ,]+", text.strip("\t ,")) if _RATINGS.fullmatch(text.strip("\t")) else []


def _unstacked(lines: Sequence[Line]) -> list[Line]:
    """Give ratings that have lines to themselves to the names above them or, failing that, below."""
    done: list[Line] = []
    at = 0
    while at < len(lines):
        ratings, end = _stack_at(lines, at)
        raw = "\n".join(each.raw for each in lines[at:end])
        if not ratings:
            done.append(lines[at])
        elif not _give_upwards(done, ratings, raw):
            if len(ratings) == 1 and end < len(lines) and is_number(meaning(lines[end].text)):
                done.append(Line(f"{raw}\n{lines[end].raw}", f"{lines[end].text}: {ratings[0]}"))
                end += 1
            else:
                done.append(Line(raw, " ".join(ratings)))
        at = max(end, at + 1)
    return done


def _stack_at(lines: Sequence[Line], start: int) -> tuple[list[str], int]:
    """The ratings on the lines from here that hold nothing else, and where those lines end."""
    ratings, end = list[str](), start
    for at in range(start, len(lines)):
        if more := _only_ratings(lines[at].text):
            ratings, end = ratings + more, at + 1
        elif lines[at].text or not ratings:
            break
    return ratings, end


def _give_upwards(done: list[Line], ratings: Sequence[str], raw: str) -> bool:
    """Put the ratings into the last lines that are done. False if nothing there waits for them."""
    start, names = _waiting_names(done, len(ratings))
    above = items_of(done[-1].text) if done else []
    is_list = any(each.after == "," for each in above)
    if len(names) == len(ratings):
        headings = [each.name for each in items_of(done[start].text) if each.meaning in OWN_HEADINGS]
        text = "\t".join([*headings, *map(" ".join, zip(names, ratings, strict=True))])
    elif len(ratings) == 1 and above and _waits(above[-1]) and (is_list or not names):
        start, text = len(done) - 1, f"{done[-1].text} {ratings[0]}"
    elif any(is_trait(_named(each)) for each in names):
        raise Refusal(
            f"It isn't clear which of {quoted(', '.join(names))} the ratings {quoted(' '.join(ratings))} under them "
            "belong to. Put each rating beside its trait."
        )
    elif len(names) == 1:  # a row of dots, and one of boxes under it
        text = f"{names[0]} {ratings[0]} {''.join(f'({each})' for each in ratings[1:])}"
    else:
        return False
    done[start:] = [Line("\n".join([*(each.raw for each in done[start:]), raw]), text)]
    return True


def _waits(item: Item) -> bool:
    return not item.ratings and item.meaning not in OWN_HEADINGS


def _waiting_names(done: Sequence[Line], wanted: int) -> tuple[int, list[str]]:
    """Where the last lines that hold only names start, and those names. One too many shows that they don't fit."""
    start, names = len(done), list[str]()
    for at in reversed(range(len(done))):
        text, items = done[at].text, items_of(done[at].text)
        own = [text[each.start : each.end] for each in items if _waits(each)]
        is_enough = len(names) > wanted or (
            len(names) == wanted and (wanted == 1 or not all(is_number(_named(each)) for each in own))
        )
        if (
            is_enough
            or any(each.ratings for each in items)
            or (items and not own)
            or len(text) > _LONGEST_NAME * len(own)
        ):
            break
        start, names = at if own else start, own + names
    return start, names
