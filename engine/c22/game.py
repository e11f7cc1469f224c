"""A whole sheet as it is typed: a deck, skills, health, movement, reactions and resistances, in any order."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.c22 import numbers
from engine.c22.card_text import cards_text, parse_cards, starts_with_card
from engine.c22.cards import STARTER, Cards, among, in_order, without
from engine.c22.sheet import MAX_DECK, MAX_REACTIONS, MAX_RESISTANCES, Sheet
from engine.c22.skill_text import has_traits, learn, only_traits, skill_text
from engine.c22.skills import READY_SKILLS
from engine.refusal import Refusal
from engine.scene.game import Game
from engine.sheets.traits import rated_trait
from engine.text import Vocabulary, clean, name_key, typed_lines

_HEADINGS = re.compile(
    r"(?:(?P<add>(?:deck\W*)?add\b|deck\s*\+)|(?P<remove>(?:deck\W*)?remove\b|deck\s*-(?! ))|(?P<deck>deck\b|cards\b)"
    r"|(?P<health>(?:health|hp)(?=\W*(?:\d|none|$)))|(?P<metres>(?:movement|move|speed)(?=\W*\d))"
    r"|(?P<reactions>reactions?(?=\W*\d))|(?P<resist>resist(?:ances?|s|ant)?\b(?:\s+to\b)?)|(?P<skill>skills?\s*:)"
    r")[\s:=]*",
    re.IGNORECASE,
)
# A skill's name may begin like a heading, as Deck Gun and Resist Pain do.
_SKILL = re.compile(r".+(?::\s*(?:under\s.+|red|black)|\s(?:red|black)\s*[+-]?\d+)$", re.IGNORECASE)
_BARE_HEALTH = re.compile(r"^(\d+)\s*(?:hp|health)?\s*(?=[,;]|$)", re.IGNORECASE)
_UNRATED = re.compile(r"resists?(?= \w)|resistances?(?=:)|deck(?=:)", re.IGNORECASE)
_RATED_WORDS = ("Health", "HP", "Movement", "Move", "Speed", "Reactions", "Deck", "Add", "Remove")
_RATED = Vocabulary("a trait", dict.fromkeys((*_RATED_WORDS, *(skill.name for skill in READY_SKILLS))), "")
_CARD_PARTS = ("deck", "add", "remove")
_WORDS = (
    "deck cards starter joker jokers spades clubs diamonds hearts ♠ ♣ ♦ ♥ s c h red black weapon health hp "
    "movement reactions resist resists resistance resistances"
)


def _parts(text: str, sheet: Sheet) -> Iterator[tuple[str, str]]:
    """What each part is about, and its text. A comma may start a new part, or carry on the last."""
    about, typed = "", ""
    for _, line in typed_lines(text, "A sheet"):
        for place, piece in enumerate(each.strip() for each in re.split(r"[,;|]", line.replace("**", ""))):
            if not piece:
                continue
            if _carries_on(about, piece, sheet, same_line=place > 0):
                typed += f", {piece}"
                continue
            if typed:
                yield about, typed
            about, typed = _heading(piece)
    if typed:
        yield about, typed


def _heading(piece: str) -> tuple[str, str]:
    if _SKILL.match(piece):
        return "skill", piece
    if heading := _HEADINGS.match(piece):
        return heading.lastgroup or "", piece[heading.end() :]
    if piece[0] in "+-" and starts_with_card(piece[1:].strip()):
        return "add" if piece[0] == "+" else "remove", piece[1:]
    return "deck" if starts_with_card(piece) or piece[0].isdigit() else "skill", piece


def _carries_on(about: str, piece: str, sheet: Sheet, *, same_line: bool) -> bool:
    if about in _CARD_PARTS:
        return _heading(piece) == ("deck", piece)
    if about == "resist":
        return same_line and not (_HEADINGS.match(piece) or has_traits(piece) or sheet.skill(piece))
    return about == "skill" and same_line and only_traits(piece) and not _HEADINGS.match(piece)


def changed(sheet: Sheet, about: str, typed: str) -> Sheet:
    match about:
        case "deck":
            return replace(sheet, deck=parse_cards(typed))
        case "add":
            return replace(sheet, deck=sheet.deck + parse_cards(typed))
        case "remove":
            if missing := without(parse_cards(typed), sheet.deck):
                raise Refusal(f"The deck has no {missing[0]} to remove.")
            return replace(sheet, deck=without(sheet.deck, parse_cards(typed)))
        case "health":
            return replace(sheet, health=numbers.changed_health(typed, sheet.health))
        case "metres":
            return replace(sheet, metres=numbers.metres(typed))
        case "reactions":
            return replace(sheet, reactions=numbers.whole(typed, 0, MAX_REACTIONS, "The number of reactions"))
        case "resist":
            named = [clean(each, "A resistance") for each in typed.split(",") if each.strip()]
            resistances = {name_key(each): each for each in (*sheet.resistances, *named)}
            if len(resistances) > MAX_RESISTANCES:
                raise Refusal(f"A sheet holds at most {MAX_RESISTANCES} resistances.")
            return replace(sheet, resistances=tuple(resistances.values()))
        case _:
            return learn(sheet, typed)[0]


def _playable(deck: Cards) -> Cards:
    if len(deck) > MAX_DECK:
        raise Refusal(f"A deck holds at most {MAX_DECK} cards, and this has {len(deck)}.")
    if sum(not card.is_face and not card.is_joker for card in deck) < 2:
        raise Refusal("A deck needs at least two number cards. To add to the deck you have, type it like: Add 7H.")
    return in_order(deck)


class C22(Game[Sheet]):
    key = "c22"
    title = "C22 (encounters)"
    sheet_type = Sheet
    words = frozenset((*_WORDS.split(), *(skill.name.lower() for skill in READY_SKILLS)))

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        new = Sheet() if whole else sheet
        for about, typed in _parts(text, sheet):
            new = changed(new, about, typed)
        # An edit is not a shuffle: the cards that stay in the deck stay where they were.
        deck = _playable(new.deck)
        return replace(new, deck=deck, discards=among(sheet.discards, deck), faces=among(sheet.faces, deck))

    def text(self, sheet: Sheet) -> str:
        generals_first = sorted(sheet.skills, key=lambda skill: skill.general is not None)
        lines = (
            f"Deck: {'starter' if sheet.deck == STARTER else cards_text(sheet.deck)}",
            *map(skill_text, generals_first),
            f"Health {sheet.health or 'none'}",
            f"Movement {sheet.metres} m",
            f"Reactions {sheet.reactions}",
            *(f"Resist {each}" for each in sheet.resistances),
        )
        return "\n".join(lines)

    def quick(self, stats: str) -> Sheet:
        return self.parse(_BARE_HEALTH.sub(r"Health \1", stats), Sheet(), whole=True)

    def leading_trait(self, text: str) -> str | None:
        heading = _UNRATED.match(text)
        return heading[0] if heading else rated_trait(text, _RATED)

    def fresh(self, sheet: Sheet) -> Sheet:
        health = replace(sheet.health, now=sheet.health.full) if sheet.health else None
        return replace(sheet, discards=(), faces=(), health=health)


C22_GAME = C22()
