"""A line as its items. Each is a name, with whatever ratings and brackets belong to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from engine.cofd.published.words import Heading, Meaning, is_trait, last_term, meaning, terms

_SYMBOL = "[*•∙⦁\u2580-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]"
_MARK = rf"(?:{_SYMBOL}|[XxOo0Ø@](?![^\WXxOo0Ø]))"
_MARKS = rf"(?:{_MARK}(?: {_MARK}(?!{_MARK}))++|{_MARK}++(?: [○◯⚪◦□☐]++)?)(?!(?<=\w)[\w/'’])"
_UNITS = r"(?: ?(?i:dots?|dice|boxes|levels|points?|pts|yards?|yds|met(?:er|re)s?|m|d10)\b)?"
_NUMBER = r"(?:\+ ?|(?<![\w-])-)?\d{1,4}(?:\.\d{1,4}| ?(?i:/|of|out of) ?\d{1,4})?"
RATING = rf"(?:{_MARKS}|{_NUMBER}(?={_UNITS}(?![\w%]|-[^\W\d])))"

_WORD = r"(?:[\"“'‘]?(?:\d{1,9}+-?)?[^\W\d]++(?:(?:['’-]|\.(?=\w\.))[^\W\d]++|-\d\d++)*+[\"”'’!?]*+|&)"
_TOKEN = re.compile(
    rf"[(\[] ?(?P<bracketed>{RATING}){_UNITS} ?[)\]]|[(\[](?P<aside>(?:[^()\[\]]++|\([^()]*+\))*+)[)\]]"
    rf"|(?P<rating>{RATING}){_UNITS}|(?P<words>{_WORD}(?: (?!{RATING}){_WORD})*+)|(?P<mark>[\t,;:=+/.·→>-])|\d++"
)
_RATING = re.compile(rf"[(\[]?{RATING}{_UNITS}[)\]]?")
_RATED_ASIDE = re.compile(
    rf"(?![-+])(?P<before>{RATING}){_UNITS} ?[,;:-] ?(?P<first>\D+)"
    rf"|(?P<last>[^\d,;]++)[,;] ?(?![-+])(?P<after>{RATING})"
)
_MERITS = re.compile(rf"(?i)merits (?=[^\W\d][a-z -]{{2,32}} {RATING})")  # with no colon to end the heading
_SAME_AS = {";": ",", "·": ",", "/": ",", "=": ":", ">": "→"}
_SPELLED = {word: str(number) for number, word in enumerate(("zero", "one", "two", "three", "four", "five"))}
_OPENERS = (Heading.TRAITS, Heading.GROUP, Heading.MERITS, Heading.GEAR)  # a rating after one isn't its own


@dataclass(eq=False)
class Item:
    name: str
    meaning: Meaning | None
    start: int
    end: int
    after: str  # the mark that parts it from the item before: a tab, one of `,:-+.→`, or none
    ratings: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # what its brackets hold
    is_label: bool = False  # a colon follows its name
    leads: bool = False  # its rating stands before its name
    is_unclear: bool = False  # its rating might be its neighbour's
    in_sum: bool = False
    in_prose: bool = False  # a sentence goes on from its rating
    is_used: bool = False  # it needs no place in the notes


@dataclass
class _Token:
    kind: Literal["words", "rating", "aside", "mark"]
    text: str
    start: int
    end: int


def is_rating(text: str) -> bool:
    return bool(_RATING.fullmatch(text))


def is_one_mark(rating: str) -> bool:
    """It may be a dot, and may be a bullet or an ornament."""
    return len(rating) == 1 and not rating.isdecimal()


def starts_with_rating(text: str) -> bool:
    """A lone mark before a name is a bullet."""
    found = _RATING.match(text)
    return found is not None and not (is_one_mark(found[0]) and re.match(r". ?[^\W\d]", text))


def items_of(text: str) -> list[Item]:
    items: list[Item] = []
    for after, tokens in _runs(text):
        _read_run(items, tokens, after)
    for before, item in pairwise(items):
        if item.after == "+":
            before.in_sum = item.in_sum = True
        is_more_words = not (item.after or item.meaning) and item.name[:1].islower()
        before.in_prose = bool(before.ratings and is_more_words and not (item.ratings and before.name[:1].islower()))
    return items


def _runs(text: str) -> Iterator[tuple[str, list[_Token]]]:
    """The tokens between commas or after a heading, with the mark that comes before them."""
    after, tokens = "", list[_Token]()
    for found in _TOKEN.finditer(text):
        start, end = found.span()
        if (mark := _SAME_AS.get(found["mark"], found["mark"])) is not None:
            ends_heading = mark in ":\t" and len(tokens) == 1 and meaning(tokens[0].text) in _OPENERS
            tokens += [_Token("mark", mark, start, end)] * (mark != ",")
            if mark == "," or ends_heading:
                yield after, tokens
                after, tokens = mark, []
        elif rating := found["rating"] or found["bracketed"]:
            tokens.append(_Token("rating", rating, start, end))
        elif found["aside"] is not None:
            tokens.append(_Token("aside", found["aside"].strip(), start, end))
        else:
            is_value = len(tokens) > 1 and tokens[-1].text == ":" and meaning(tokens[-2].text) is not Heading.MERITS
            if not start and (heading := _MERITS.match(text)):
                tokens.append(_Token("words", "Merits", 0, heading.end() - 1))
                start = heading.end()
            tokens += _names(text[start:end], start, ends_in_label=is_value and text.startswith(":", end))
    yield after, tokens


def _names(text: str, start: int, *, ends_in_label: bool) -> Iterator[_Token]:
    """Part words that are all known terms. Any other run is one name, as `Iron Stamina` is, less a label at its end."""
    words = text.split(" ")
    lengths = [1, 1] if words[1:] and " ".join(words[1:]).lower() in _SPELLED and meaning(words[0]) else terms(words)
    if not lengths and ends_in_label and (last := last_term(words)):
        last += len(words) > last + 1 and meaning(words[-last - 1]) is Heading.GROUP
        lengths = [len(words) - last, *terms(words[-last:])]
    for length in lengths or [len(words)]:
        name, words = " ".join(words[:length]), words[length:]
        yield _Token("words", name, start, start + len(name))
        start += len(name) + 1


def _read_run(items: list[Item], tokens: Sequence[_Token], after: str) -> None:
    """Add a run's items. What stands before its first name can belong to the item before."""
    leads, first = _ratings_lead(tokens), len(items)
    waiting: list[_Token] = []  # ratings that no name has come before
    for token in tokens:
        last = items[-1] if items else None
        if last and is_trait(last.meaning) and not last.ratings and token.text.lower() in _SPELLED:
            token = _Token("rating", _SPELLED[token.text.lower()], token.start, token.end)
        if token.kind == "mark":
            if last and token.text == ":" and not last.ratings and last.end >= token.start - 1:
                last.is_label = True
            after = token.text if after != "\t" or token.text == "+" else after
        elif token.kind == "words":
            items.append(_named(token, after, waiting, leads=leads))
            after, waiting = "", []
        elif token.kind == "rating" and (leads or last is None or (len(items) == first and token is not tokens[-1])):
            waiting.append(token)
        elif last is None:
            items.append(Item("", None, token.start, token.end, after, asides=[token.text]))
        elif token.kind == "rating" and is_one_mark(token.text) and last.ratings and token is not tokens[-1]:
            after = ","  # a bullet between two items
        else:
            _add(last, token)
            after = after if token.kind == "aside" else ""
    for token in waiting:
        items += [] if items else [Item("", None, token.start, token.end, after)]
        _add(items[-1], token)
    for item in items[first + 1 :]:
        item.is_unclear = items[first].is_unclear


def _named(name: _Token, after: str, before: Sequence[_Token], *, leads: bool) -> Item:
    """Ratings before a name are its own if ratings lead here. Otherwise they are bullets, or leave it unclear."""
    item = Item(name.text, meaning(name.text), name.start, name.end, after)
    if before and (leads or not all(is_one_mark(each.text) for each in before)):
        item.ratings, item.start = [each.text for each in before], before[0].start
        item.leads, item.is_unclear = leads, not leads
    return item


def _add(item: Item, token: _Token) -> None:
    item.end = max(item.end, token.end)
    if token.kind == "rating":
        item.ratings.append(token.text)
    elif not item.ratings and (both := _RATED_ASIDE.fullmatch(token.text)):  # `Occult (3, Ghosts)`
        item.ratings.append(both["before"] or both["after"])
        item.asides.append(both["first"] or both["last"])
    else:
        item.asides.append(token.text)


def _ratings_lead(tokens: Sequence[_Token]) -> bool:
    """Whether they read `3 Strength 2 Dexterity`."""
    kept: list[_Token] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        is_remark = before and before.text == "-" and len(kept) > 1 and not meaning(token.text)
        if token.kind == "rating" or (token.kind == "words" and not is_remark):
            kept.append(token)
    ratings = [each.text for each in kept if each.kind == "rating"]
    has_bullet = len(ratings) > 1 and is_one_mark(kept[0].text) and ratings[0] != ratings[1][0]
    return bool(re.fullmatch(r"r?(?:rw)+", "".join(each.kind[0] for each in kept[has_bullet:])))
