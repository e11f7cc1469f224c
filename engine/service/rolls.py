"""A loose roll for a user, from their character's sheet. Willpower is saved with the roll that spends it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from engine.armournaut.sheet import ARMOURNAUT
from engine.cofd.game import CHRONICLES
from engine.cofd.traits import TRAITS
from engine.dice.loose_roll import LooseRoll, Wanted, read_pool, roll_d6, roll_d10
from engine.records import dump, record
from engine.refusal import Refusal
from engine.scene.names import Name
from engine.scene.table import Persona
from engine.service import changes, characters
from engine.service.access import Caller, enter
from engine.sheets.which_game import by_words
from engine.store import campaigns, scenes
from engine.store.characters import save_sheet
from engine.store.transaction import Transaction
from engine.text import DESCRIPTION_LIMIT, clean, tidy


@record
class RollOptions:
    pool: str
    wanted: Wanted
    character: str | None = None
    reason: str = ""


@record
class Rolled:
    loose: LooseRoll
    may_dm: bool
    dm_channel_id: int | None


def roll(tx: Transaction, caller: Caller, options: RollOptions, rng: Random) -> Rolled:
    reason = tidy(options.reason) and clean(options.reason, "The reason", DESCRIPTION_LIMIT)
    roller, sheets = _roller(tx, caller, options.character)
    sheet = CHRONICLES.sheet_of(replace(roller, sheet=sheets.get(CHRONICLES.key)))
    wanted = read_pool(options.pool, options.wanted, sheet.all_specialties)
    if wanted.names:
        enter(tx, caller)  # a DM has no sheets, and only a bare number needs none
    user = campaigns.user(tx, caller.person.id)
    dms = (user.wants_dms, user.dm_channel_id) if user else (True, None)
    if (wanted.sides or _usual_sides(tx, caller, sheets, options.pool)) == 6:
        pools = ARMOURNAUT.sheet_of(replace(roller, sheet=sheets.get(ARMOURNAUT.key)))
        return Rolled(LooseRoll(roller.name, reason, roll_d6(wanted, pools, rng)), *dms)
    loose = LooseRoll(roller.name, reason, roll_d10(wanted, sheet, rng))
    if not wanted.specialties:
        rolled = [TRAITS[each] for each in wanted.names]
        loose = replace(
            loose, unused=tuple(x for skill, own in sheet.specialties.items() if skill in rolled for x in own)
        )
    if not wanted.willpower:
        return Rolled(loose, *dms)
    sheet, campaign_id = sheet.spend_willpower(roller.name), enter(tx, caller).campaign.id
    character_id = roller.character_id or changes.first_character(tx, campaign_id, roller)[0]
    save_sheet(tx, character_id, CHRONICLES.key, dump(sheet))
    scenes.mark_changed(tx, changes.showing_sheets(tx, [character_id], CHRONICLES.key))
    return Rolled(replace(loose, willpower_left=sheet.willpower_left), *dms)


def usual_sides(tx: Transaction, caller: Caller) -> int:
    """The dice that a bare number means to this user here."""
    return _usual_sides(tx, caller, _roller(tx, caller, None)[1], "")


def specialties(tx: Transaction, caller: Caller, character: str | None) -> list[str]:
    """Those that a roll from this sheet could name."""
    with suppress(Refusal):
        roller, sheets = _roller(tx, caller, character)
        return CHRONICLES.sheet_of(replace(roller, sheet=sheets.get(CHRONICLES.key))).all_specialties
    return []


def _roller(tx: Transaction, caller: Caller, name: str | None) -> tuple[Persona, Mapping[str, object]]:
    """Who rolls, and their sheets."""
    roller = Persona(caller.person.name, caller.person.id)
    which = name or (None if caller.guild_id is None else enter(tx, caller).character_id)
    if which is None:
        return roller, {}
    character = characters.editable(tx, caller, which)
    return replace(roller, name=Name(character.name), character_id=character.id), character.sheets


def _usual_sides(tx: Transaction, caller: Caller, sheets: Mapping[str, object], typed: str) -> int:
    playing, games = characters.playing(tx, caller), by_words(typed, (ARMOURNAUT, CHRONICLES))
    return 10 if max(games, key=lambda each: (each is playing, each.key in sheets)) is CHRONICLES else 6
