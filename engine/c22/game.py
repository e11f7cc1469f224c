"""A C22 sheet as text: writing it, reading it back, and saying what an edit changed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.c22.card_text import cards_text, written_cards
from engine.c22.cards import STARTER, without
from engine.c22.sheet import Sheet
from engine.c22.sheet_text import (
    OPPOSE,
    TRAITS,
    About,
    parse_sheet,
    standing_reaction_text,
    with_deck,
    with_number,
    with_resistances,
    with_standing_reaction,
)
from engine.c22.skill_text import skill_text, traits_text, with_written_skills
from engine.c22.skills import READY_SKILLS, Skill
from engine.scene.game import Game
from engine.sheets.ratings import rated_trait
from engine.text import NONE

_BARE_HEALTH = re.compile(r"^(\d+)\s*(?:hp|health)?\s*(?=[,;]|$)", re.IGNORECASE)
_UNRATED = re.compile(rf"resists?(?= \w)|resistances?(?=:)|deck(?=:)|never opposes?|{OPPOSE}", re.IGNORECASE)
_WRITTEN = re.compile(
    r"Deck: (.*)\n((?:.*\n)*?)Health (\S+)\nMovement (\d+ m)\nReactions (\d)"
    r"(?:\nOppose (never|with .+))?((?:\nResist [^,;|\n]+)*)"
)
_WORDS = (
    "deck cards starter add remove joker spades clubs diamonds hearts ♠ ♣ ♦ ♥ s c h red black weapon health hp "
    "movement move speed reactions resist resistance oppose range"
)


class C22(Game[Sheet]):
    key = "c22"
    title = "C22 (encounters)"
    sheet_type = Sheet
    words = frozenset((*_WORDS.split(), *(skill.name.lower() for skill in READY_SKILLS)))
    traits = TRAITS

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        return parse_sheet(text, Sheet() if whole else sheet, sheet)

    def text(self, sheet: Sheet) -> str:
        generals_first = sorted(sheet.skills, key=lambda skill: skill.general is not None)
        lines = (
            f"Deck: {'starter' if sheet.deck == STARTER else cards_text(sheet.deck)}",
            *map(skill_text, generals_first),
            f"Health {sheet.health or NONE}",
            f"Movement {sheet.metres} m",
            f"Reactions {sheet.reactions}",
            *[f"Oppose {standing_reaction_text(sheet)}"] * (sheet.opposes is not None),
            *(f"Resist {each}" for each in sheet.resistances),
        )
        return "\n".join(lines)

    def exported(self, lines: Sequence[str]) -> Sheet | None:
        written = _WRITTEN.fullmatch("\n".join(lines))
        if written is None:
            return None
        deck, skills, *numbers, standing, resistances = written.groups()
        cards = written_cards(deck)
        if cards is None or (sheet := with_written_skills(Sheet(), skills.splitlines())) is None:
            return None
        for about, number in zip((About.HEALTH, About.MOVEMENT, About.REACTIONS), numbers, strict=True):
            sheet = with_number(sheet, about, number)
        sheet = with_standing_reaction(sheet, standing) if standing else sheet
        return with_deck(with_resistances(sheet, resistances.split("\nResist ")[1:]), cards)

    def compared(self, old: Sheet, new: Sheet) -> Iterator[tuple[str, object, object]]:
        moved = {"in": without(new.deck, old.deck), "out": without(old.deck, new.deck)}
        if which := "; ".join(f"{way}: {cards_text(cards)}" for way, cards in moved.items() if cards):
            yield "Deck", len(old.deck), f"{len(new.deck)} cards ({which})"
        before, after = ({each.name: each for each in sheet.skills} for sheet in (old, new))
        for name in before | after:
            yield name, *_skills_compared(before.get(name), after.get(name))
        yield "Health", old.health or NONE, new.health or NONE
        yield "Movement", f"{old.metres} m", f"{new.metres} m"
        yield "Reactions", old.reactions, new.reactions
        yield "Oppose", standing_reaction_text(old), standing_reaction_text(new)
        yield "Resistances", ", ".join(old.resistances) or NONE, ", ".join(new.resistances) or NONE

    def quick(self, stats: str) -> Sheet:
        return self.parse(_BARE_HEALTH.sub(r"Health \1", stats), Sheet(), whole=True)

    def leading_trait(self, text: str) -> str | None:
        heading = _UNRATED.match(text)
        return heading[0] if heading else rated_trait(text, self.traits)

    def fresh(self, sheet: Sheet) -> Sheet:
        health = replace(sheet.health, now=sheet.health.full) if sheet.health else None
        return replace(sheet, discards=(), faces=(), health=health)


def _skills_compared(old: Skill | None, new: Skill | None) -> tuple[str, str]:
    if old and new and replace(old, bonus=new.bonus) == new:
        return f"{old.bonus:+}", f"{new.bonus:+}"
    return traits_text(old) if old else NONE, traits_text(new) if new else NONE


C22_GAME = C22()
