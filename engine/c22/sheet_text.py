"""Reading a typed sheet: a deck, skills, health, movement, reactions, resistances and so on, in any order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum, auto

from engine.c22 import numbers
from engine.c22.card_text import parse_cards, starts_with_card
from engine.c22.cards import STARTER, Cards, among, in_order, without
from engine.c22.sheet import MAX_DECK, MAX_REACTIONS, MAX_RESISTANCES, NEVER, Sheet
from engine.c22.skill_text import has_traits, only_traits, with_skills
from engine.c22.skills import READY_SKILLS
from engine.numbers import whole
from engine.refusal import Refusal
from engine.sheets.name_lists import list_edit
from engine.text import NONE, Vocabulary, clean, find, items, name_key, quoted, typed_lines, unknown


class About(StrEnum):
    DECK = auto()
    ADD = auto()
    REMOVE = auto()
    HEALTH = auto()
    MOVEMENT = auto()
    REACTIONS = auto()
    OPPOSE = auto()
    RESIST = auto()
    SKILL = auto()


_RATED_WORDS = ("Health", "HP", "Movement", "Move", "Speed", "Reactions", "Deck", "Add", "Remove")
TRAITS = Vocabulary("a trait", {word: word for word in (*_RATED_WORDS, *(each.name for each in READY_SKILLS))}, "")

OPPOSE = r"(?:standing reaction\W+(?:opposes?\b)?|(?:always )?opposes?\b(?=\W+[^\W\d])|(?=never opposes?$))"

_HEADINGS = re.compile(
    r"(?:(?P<add>(?:deck\W*)?add\b|deck[\s:=]*\+)|(?P<remove>(?:deck\W*)?remove\b|deck[\s:=]*[-−–](?! ))"
    r"|(?P<deck>deck\b)|(?P<cards>cards\b)|(?P<health>(?:health|hp)(?=\W*(?:\d|none|$)))"
    r"|(?P<movement>(?:movement|move|speed)(?=\W*\d))|(?P<reactions>reactions?(?=\W*\d))"
    rf"|(?P<oppose>{OPPOSE})"
    r"|(?P<resist>resist(?:ances?|s|ant)?\b(?:\s+to\b)?)|(?P<skill>skills?\s*:))[\s:=]*",
    re.IGNORECASE,
)
# A skill's name may begin like a heading, as Deck Gun and Resist Pain do.
_SKILL = re.compile(r".+(?::\s*(?:under\s.+|red|black)|\s(?:red|black)\s*[+-]?\d+)$", re.IGNORECASE)
_SIGNED_CARD = re.compile(r"(?<!\S)[-−–+](?=\w)")
_CARDS = (About.DECK, About.ADD, About.REMOVE)
_MOST_PIECES = 400  # between commas: enough for every card and skill of a full sheet


def parse_sheet(text: str, sheet: Sheet, known: Sheet) -> Sheet:
    """The sheet with the typed changes. The resistances on the `known` sheet are taken as they stand."""
    parts: dict[About, list[str]] = {about: [] for about in About}
    for about, typed in _parts(text, known):
        parts[about].append(typed)
    sheet = _with_cards(sheet, *(parts[about] for about in _CARDS))
    for about in (About.HEALTH, About.MOVEMENT, About.REACTIONS):
        values = list(dict.fromkeys(each for each in parts[about] if each[0].isalnum()))
        if len(values) > 1:
            raise Refusal(f"{about.title()} is given twice, as {quoted(values[0])} and {quoted(values[1])}. Keep one.")
        for typed in (*values, *(each for each in parts[about] if each not in values)):
            sheet = with_number(sheet, about, typed)
    names = [name for typed in parts[About.RESIST] for name in items(typed, r",|(?:^| )(?:and|&) ", known.resistances)]
    edit = list_edit(names, (*sheet.resistances, *known.resistances), "resistance", TRAITS, afresh=False)
    sheet = with_resistances(sheet, [*(each for each in sheet.resistances if each not in edit.removed), *edit.added])
    sheet = with_skills(sheet, parts[About.SKILL])
    standing = {with_standing_reaction(sheet, typed) for typed in parts[About.OPPOSE]}
    if len(standing) > 1:
        raise Refusal("The standing reaction is given twice. Keep one.")
    return next(iter(standing), sheet)


def _parts(text: str, known: Sheet) -> Iterator[tuple[About, str]]:
    """What each part is about, and its text. A comma may start a new part, or carry on the last."""
    lines = [items(line.replace("**", ""), "[,;|]") for _, line in typed_lines(text, "A sheet")]
    if sum(map(len, lines)) > _MOST_PIECES:
        raise Refusal(f"A sheet can have at most {_MOST_PIECES} parts between its commas and lines.")
    parts: list[tuple[About, list[str]]] = []
    for line in lines:
        for place, piece in enumerate(line):
            about, typed = _heading(piece)
            if parts and _carries_on(parts[-1][0], about, piece, known, same_line=place > 0):
                parts[-1][1].append(piece)
            else:
                parts.append((about or _unheaded(piece), [typed]))
    for about, pieces in parts:
        if typed := ", ".join(filter(None, pieces)):
            yield from _by_sign(about, typed) if about in _CARDS else [(about, typed)]
        elif about is not About.SKILL:
            raise Refusal(f"Nothing follows {quoted(about.title())}. Give it something, or leave it out.")


def _heading(piece: str) -> tuple[About | None, str]:
    """What the piece says that it is about, and the rest of it."""
    if _SKILL.match(piece):
        return About.SKILL, piece
    if heading := _HEADINGS.match(piece):
        return About.ADD if heading["cards"] else About(heading.lastgroup or ""), piece[heading.end() :]
    if piece[0] in "+-−–" and starts_with_card(piece[1:].strip()):
        return About.ADD if piece[0] == "+" else About.REMOVE, piece[1:]
    return None, piece


def _unheaded(piece: str) -> About:
    """Cards alone are added. Only `Deck:` takes the place of the deck."""
    if piece.lower().startswith("starter") and starts_with_card(piece):
        raise Refusal("To go back to the starter deck, type “Deck: starter”.")
    return About.ADD if _is_cards(piece) else About.SKILL


def _is_cards(piece: str) -> bool:
    return piece[0].isdigit() or starts_with_card(piece.removeprefix("and "))


def _carries_on(last: About, about: About | None, piece: str, known: Sheet, *, same_line: bool) -> bool:
    if about is not None:
        return False
    if last in _CARDS:
        return _is_cards(piece)
    if last is About.RESIST:
        return same_line and not (has_traits(piece) or known.skill(piece) or starts_with_card(piece))
    return last is About.SKILL and same_line and only_traits(piece)


def _by_sign(about: About, typed: str) -> Iterator[tuple[About, str]]:
    """In `Remove 2C +7H`, the sign starts a new part."""
    for sign, cards in zip(["", *_SIGNED_CARD.findall(typed)], _SIGNED_CARD.split(typed), strict=True):
        if cards:
            yield {"": about, "+": About.ADD}.get(sign, About.REMOVE), cards


def _with_cards(sheet: Sheet, decks: Sequence[str], added: Sequence[str], removed: Sequence[str]) -> Sheet:
    if len(decks) > 1:
        raise Refusal("The deck is given twice. Give it once, and any more cards like: Add 7H.")
    deck = (parse_cards(decks[0]) if decks else sheet.deck) + parse_cards(", ".join(added))
    taken = parse_cards(", ".join(removed))
    if missing := without(taken, deck):
        raise Refusal(f"The deck has no {missing[0]} to remove.")
    return with_deck(sheet, without(deck, taken))


def with_deck(sheet: Sheet, deck: Cards) -> Sheet:
    """An edit is not a shuffle: the cards that stay in the deck stay where they were."""
    if deck is not STARTER:
        if len(deck) > MAX_DECK:
            raise Refusal(f"A deck holds at most {MAX_DECK} cards, and this has {len(deck)}.")
        if sum(1 <= card.rank <= 10 for card in deck) < 2:
            raise Refusal("A deck needs at least two number cards. To add to the deck you have, type it like: Add 7H.")
        deck = in_order(deck)
    if not (sheet.discards or sheet.faces):
        return replace(sheet, deck=deck)
    return replace(sheet, deck=deck, discards=among(sheet.discards, deck), faces=among(sheet.faces, deck))


def with_number(sheet: Sheet, about: About, typed: str) -> Sheet:
    if about is About.HEALTH:
        return replace(sheet, health=numbers.changed_health(typed, sheet.health))
    if about is About.MOVEMENT:
        return replace(sheet, metres=numbers.metres(typed, sheet.metres))
    return replace(sheet, reactions=whole(typed, 0, MAX_REACTIONS, "The number of reactions", now=sheet.reactions))


def with_resistances(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """The sheet with just these."""
    resistances: dict[str, str] = {}
    for name in names:
        resistances.setdefault(name_key(name), clean(name, "A resistance"))
        if len(resistances) > MAX_RESISTANCES:
            raise Refusal(f"A sheet holds at most {MAX_RESISTANCES} resistances.")
    return replace(sheet, resistances=tuple(resistances.values()))


def with_standing_reaction(sheet: Sheet, typed: str) -> Sheet:
    """`with Avoidance`, `never` or `ask`."""
    word, _, rest = typed.partition(" ")
    if name_key(typed) in ("ask", "ask me", NONE):
        return replace(sheet, opposes=None)
    if name_key(word) == "never":
        return replace(sheet, opposes=NEVER)
    wanted, names = rest if name_key(word) == "with" and rest else typed, [each.name for each in sheet.skills]
    if (name := wanted if wanted in names else find(wanted, names)) is None:
        raise unknown(wanted, "a skill on this sheet", names, "Type it like: Oppose with Avoidance, or Oppose never.")
    return replace(sheet, opposes=name)


def standing_reaction_text(sheet: Sheet) -> str:
    """As `with_standing_reaction` reads it."""
    return "ask" if sheet.opposes is None else "never" if sheet.opposes == NEVER else f"with {sheet.opposes}"
