"""Characters: their sheets, their list and their form."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import BLUE, Button, Card, File, Part, card, row
from bot.cards.controls import Route
from bot.cards.form import Form, Typed
from bot.cards.kinds import SHEETS
from bot.cards.sheet import SheetCards
from bot.cards.text import bold, clip, code_block, length, lines, plain, some
from engine.campaign.characters import Character, Listing
from engine.cofd.game import CHRONICLES
from engine.kinds import GAMES
from engine.scene.game import Game, SheetChange
from engine.sheets.editing import Edit
from engine.text import LIST_LIMIT, NAME_LIMIT, listed

NEW, NEW_NPC = "new", "npc"  # in a form's id, where an existing character has its ref
_SHEET_ROOM = 1200
_MOST_FIELDS = 5
_PARTS = {"base": "base pool", "given": "Speed, Health or other given number", "metres": "movement"}
_ANY_SHEET = SheetCards[object](
    str,
    "Sheet, for any game",
    "Pools, dots, or cards and skills, or paste a whole Chronicles sheet. You can leave it empty.",
    "Piloting 8, Stealth 6\nor: Dex 3, Drive 2\nor: Add 7H, Climb +1",
)


def character_card(character: Character, note: str | None = None) -> Card:
    owner = "-# NPC" if character.owner_id is None else f"-# Played by <@{character.owner_id}>"
    has = [key for key in GAMES if key in character.sheets]
    sheets = (lines(f"-# {GAMES[key].title}", SHEETS[key].summary(character.sheets[key])) for key in has)
    edits = (
        Button(
            f"{'Edit' if key in character.sheets else 'Add'} {game.title}", f"{Route.CHARACTER}:{character.ref}:{key}"
        )
        for key, game in GAMES.items()
    )
    removals = (Button(f"Remove {GAMES[key].title}", f"{Route.REMOVE_SHEET}:{character.ref}:{key}") for key in has)
    notes_id = f"{Route.NOTES}:{character.ref}:"
    return card(
        f"### {plain(character.name)}\n{owner}",
        note,
        *sheets,
        *notes_parts("-# Notes, which only the player and the GMs see", _notes(character), 600),
        None if character.sheets else "No sheet yet, so every game uses its defaults.",
        row(*edits, Button("Edit notes", notes_id) if CHRONICLES.key in has else None),
        row(*removals),
        colour=BLUE,
    )


def _notes(character: Character) -> str:
    return "".join(GAMES[key].notes(sheet) for key, sheet in character.sheets.items())


def notes_parts(heading: str, notes: str, room: int) -> list[Part]:
    """The start of the notes, and a file with all of them if that leaves any out."""
    packed = "\n".join(filter(None, notes[: 2 * room].replace("\t", " · ").split("\n")))
    start = clip("> " + plain(packed).replace("\n", "\n> "), room)
    is_whole = len(notes) <= 2 * room and not start.endswith("…")
    return [lines(heading, start), None if is_whole else File("notes.txt", notes.encode("utf-8-sig"))] if notes else []


def edited_card(edit: Edit) -> Card:
    return character_card(edit.character, _changes(edit.changes) or "-# Nothing changed.")


def _changes(changes: Sequence[SheetChange]) -> str | None:
    return "✅ Saved\n" + changes_list(changes, 1200) if changes else None


def changes_list(changes: Sequence[SheetChange], room: int) -> str:
    each = (f"- {plain(c.what)} {plain(clip(c.old, 250))} → **{plain(clip(c.new, 250))}**" for c in changes)
    return some(each, room, "\n")


def clash_card(edit: Edit, game: str, typed: str) -> Card:
    character, named = edit.character, listed(_PARTS.get(part, part.replace("_", " ")) for part in edit.clashes)
    return card(
        f"⚠️ {bold(character.name)}'s {named} changed while your form was open, so your change there wasn't saved.",
        _changes(edit.changes),
        lines("-# The sheet is now:", SHEETS[game].summary(character.sheets[game])),
        "-# What you typed:\n" + code_block(clip(typed, 1600)),
        row(Button("Edit again", f"{Route.CHARACTER}:{character.ref}:{game}")),
    )


def which_game_card(games: Sequence[Game[Any]], typed: str, key: str) -> Card:
    return card(
        "### Which game is this for?\n-# Nothing is saved until you choose.",
        code_block(clip(typed, 1600)),
        row(*(Button(game.title, f"{Route.CHOOSE_GAME}:{key}:{game.key}") for game in games)),
        colour=BLUE,
    )


def deleted_card(character: Character) -> Card:
    """Holds the sheets as text, so that a slip can be typed back in."""
    texts = [GAMES[game].text_with_notes(sheet) for game, sheet in character.sheets.items()]
    is_whole = all(length(each) <= _SHEET_ROOM for each in texts)
    return card(
        f"🗑️ {bold(character.name)} is deleted.",
        *(code_block(clip(each, _SHEET_ROOM)) for each in texts),
        None if is_whole else File("sheets.txt", "\n\n".join(texts).encode("utf-8-sig")),
    )


def list_card(listings: list[Listing]) -> Card:
    if not listings:
        return card("No characters yet. Make one with /character create, or just play under your own name.")
    played = [
        f"{bold(each.name)} <@{each.owner_id}>" + (" (you join as this one)" if each.playing else "")
        for each in listings
        if each.owner_id is not None
    ]
    npcs = [bold(each.name) for each in listings if each.owner_id is None]
    return card(
        "### Characters\n" + some(played, 2200, "\n") if played else None,
        f"### NPCs\n{some(npcs, 1600)}" if npcs else None,
    )


def character_form(which: str, key: str, character: Character | None = None, stamp: str = "") -> Form:
    """The form for one game's sheet or, with no key, for whichever game is typed."""
    game = GAMES.get(key)
    cards = SHEETS[key] if game else _ANY_SHEET
    text = game and character and game.text(character.sheets.get(key) or game.sheet_type())
    name_hint = None if character else "A pasted Chronicles sheet can give its own."
    return Form(
        f"{Route.CHARACTER}:{which}:{key}:{stamp}",
        "Edit a character" if character else "New NPC" if which == NEW_NPC else "New character",
        (
            Typed("name", "Name", character and character.name, name_hint, character is not None, NAME_LIMIT),
            Typed("pools", cards.label, text, cards.hint, False, LIST_LIMIT, long=True, example=cards.example),
        ),
        f"-# {game.title}" if game else None,
    )


def notes_form(which: str, pages: Sequence[str], stamp: str) -> Form:
    """There is one more field than the notes fill, if the last is nearly full."""
    spare = [None] * (not pages or (len(pages) < _MOST_FIELDS and length(pages[-1]) > LIST_LIMIT // 2))
    fields = (
        Typed(f"notes{number}", "Notes, continued" if number else "Notes", page, None, False, LIST_LIMIT, long=True)
        for number, page in enumerate([*pages, *spare])
    )
    return Form(f"{Route.NOTES}:{which}:{stamp}", "Edit notes", tuple(fields))
