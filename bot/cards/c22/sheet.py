"""A C22 sheet."""

from bot.cards.c22.encounter.faces import faces
from bot.cards.sheet import SheetCards
from bot.cards.text import count, lines, plain, some
from engine.c22.sheet import Sheet
from engine.c22.sheet_text import standing_reaction_text
from engine.c22.skill_text import skill_text


def _summary(sheet: Sheet) -> str:
    health = f"Health **{sheet.health}** · " if sheet.health else ""
    return lines(
        f"{health}Movement **{sheet.metres} m** · {count(sheet.reactions, 'reaction')}",
        f"**Deck of {len(sheet.deck)}:** {faces(sheet.deck)}",
        f"**Discards:** {faces(sheet.discards)}" if sheet.discards else None,
        f"**Kept:** {faces(sheet.faces)}" if sheet.faces else None,
        None if sheet.opposes is None else f"**Standing reaction:** oppose {plain(standing_reaction_text(sheet))}",
        f"**Resists:** {some(map(plain, sheet.resistances), 400)}" if sheet.resistances else None,
        *(f"- {plain(skill_text(skill))}" for skill in sheet.skills),
    )


DECK = SheetCards(
    _summary,
    "Deck, skills and health",
    "Type cards like 7H, 7♥ or 7 of hearts. A new skill needs a colour.",
    "Add 7H, KS\nClimb +1\nBow, red, +2, range 40 m, damage 3\nHealth 10\nOppose with Avoidance",
)
