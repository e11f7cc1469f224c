"""Bringing in one whole Chronicles sheet: what it would change, and then changing it."""

from dataclasses import replace

from engine.cofd.game import CHRONICLES
from engine.cofd.published.preview import SheetImport, SheetPreview
from engine.cofd.sheet import Sheet
from engine.refusal import Refusal
from engine.service import characters
from engine.service.access import Caller, enter, has_gm, require_gm
from engine.service.characters import TypedSheet
from engine.sheets.editing import Edit
from engine.store.transaction import Transaction
from engine.text import clean, name_key


def preview(tx: Transaction, caller: Caller, wanted: SheetImport) -> SheetPreview:
    member = require_gm(tx, caller, "make NPCs") if wanted.npc else enter(tx, caller)
    reading = wanted.reading
    name = clean(wanted.name, "A character's name") if wanted.name else reading.name
    character = problem = None
    if wanted.which:
        character = characters.editable(tx, caller, wanted.which)
        name = name if wanted.name else character.name
    elif name:
        try:
            character = characters.editable_if_named(tx, caller, name)
            name = character.name if character else name
        except Refusal as taken:
            name, problem = None, str(taken)
    if reading.name and name and name_key(name) != name_key(reading.name):
        reading = replace(reading, notes=f"Name: {reading.name}\n{reading.notes}")
    may_be_npc = character is None and not wanted.npc and (member.is_gm or not has_gm(tx, member.campaign))
    shown = SheetPreview(wanted, name, Sheet(), character, may_be_npc, problem)
    return replace(shown, sheet=reading.onto(shown.before or Sheet()))


def carry_out(tx: Transaction, caller: Caller, shown: SheetPreview, npc: bool) -> Edit | None:
    """None if the character is no longer as the preview had it."""
    now = preview(tx, caller, shown.wanted)
    if now.name is None or now.character != shown.character or shown.wanted.reading.questions:
        return None
    if now.character:
        named = characters.edit(tx, caller, now.character.ref, now.name, None)
    else:
        named = Edit(characters.create(tx, caller, now.name, TypedSheet(), npc or shown.wanted.npc))
    done = characters.save(tx, caller, named.character, CHRONICLES, now.sheet)
    return replace(done, changes=named.changes + done.changes)
