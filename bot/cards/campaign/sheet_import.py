"""The preview of one whole sheet, with its questions."""

from enum import StrEnum

from discord import ButtonStyle

from bot.cards.campaign.characters import changes_list, notes_parts
from bot.cards.card import BLUE, Button, Card, Part, card, row, rows
from bot.cards.cofd.dice import DOTS
from bot.cards.controls import Route
from bot.cards.form import Form, Typed
from bot.cards.text import clip, lines, plain, some
from engine.cofd.game import CHRONICLES
from engine.cofd.published.preview import SheetPreview
from engine.cofd.published.reading import Question
from engine.cofd.sheet import UNLISTED_ATTRIBUTE, Advantage, Sheet
from engine.cofd.traits import Attribute
from engine.text import NAME_LIMIT, listed


class Step(StrEnum):
    """What a button of the preview does. A question's buttons have their answer's number instead."""

    IMPORT = "import"
    AS_NPC = "npc"
    NAME = "name"
    CANCEL = "cancel"


def sheet_preview_card(shown: SheetPreview, key: str, *, again: bool = False) -> Card:
    reading, before = shown.wanted.reading, shown.before

    def button(label: str, step: object, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, f"{Route.SHEET}:{key}:{step}", style)

    ready = shown.name is not None and not reading.questions
    asked: list[Part] = []
    if reading.questions:
        answers = (button(each.label, number) for number, each in enumerate(reading.questions[0].answers))
        asked = [_question(reading.questions[0], len(reading.questions) - 1), *rows(answers)]
    elif not ready:
        asked = [f"❓ {plain(shown.problem or 'The bot found no name on this sheet.')} Choose one."]
    changes = CHRONICLES.changes(before, shown.sheet) if before else ()
    return card(
        "⚠️ The character changed after the last preview, so nothing was imported. This is the new one."
        if again
        else None,
        f"### Import {plain(shown.name or 'this sheet')}?\n-# {_what_for(shown)} Nothing is saved yet.",
        lines("**Read**", DOTS.summary(shown.sheet), *(f"-# {each}" for each in _remarks(shown.sheet))),
        lines("**What changes**", changes_list(changes, 800) or "Nothing.") if before else None,
        *notes_parts("**Kept only as notes**", shown.sheet.notes if reading.notes else "", 1400 - 600 * bool(before)),
        some((f"⚠️ {plain(each)}" for each in reading.warnings), 500, "\n"),
        *asked,
        row(
            button("Import", Step.IMPORT, ButtonStyle.primary) if ready else None,
            button("Import as an NPC", Step.AS_NPC) if ready and shown.may_be_npc else None,
            button("Change the name" if shown.name else "Name", Step.NAME),
            button("Cancel", Step.CANCEL),
        ),
        colour=BLUE,
    )


def _what_for(shown: SheetPreview) -> str:
    if shown.character is None:
        return "A new NPC." if shown.wanted.npc else "A new character of yours."
    owner = "an NPC" if shown.character.owner_id is None else f"played by <@{shown.character.owner_id}>"
    does = "replaces the" if shown.before else "adds a"
    return f"This {does} Chronicles sheet of {plain(shown.character.name)}, {owner}."


def _question(question: Question, more: int) -> str:
    return f"❓ {plain(clip(question.text, 300))}" + f"\n-# {more} more after this." * bool(more)


def _remarks(sheet: Sheet) -> list[str]:
    """The numbers that a reader might not expect."""
    missing = [each for each in Attribute if each not in sheet.attributes]
    stated = [
        f"{each} {number}, not {sheet.derived(each)}"
        for each, number in sheet.given.items()
        if each is not Advantage.POOL
    ]
    return [
        *[f"Not found, so {UNLISTED_ATTRIBUTE}: {listed(missing)}."] * bool(missing),
        *[f"As the sheet has it, though its traits give another number: {'; '.join(stated)}."] * bool(stated),
    ]


def name_form(key: str, name: str | None) -> Form:
    return Form(
        f"{Route.SHEET}:{key}:{Step.NAME}", "The character's name", (Typed("name", "Name", name, limit=NAME_LIMIT),)
    )
