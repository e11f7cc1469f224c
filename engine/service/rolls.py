"""A loose roll for a user, from their character's sheet. Willpower is saved with the roll that spends it."""

from dataclasses import replace
from random import Random

from engine.armournaut.sheet import ARMOURNAUT
from engine.cofd.game import CHRONICLES
from engine.dice.loose_roll import LooseRoll, Wanted, read_pool, roll_d6, roll_d10
from engine.records import dump, record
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
    wanted = read_pool(options.pool, options.wanted)
    reason = tidy(options.reason) and clean(options.reason, "The reason", DESCRIPTION_LIMIT)
    # A DM has no campaign, and so no sheets, but a bare number needs none.
    sheetless = caller.guild_id is None and not (wanted.names or wanted.willpower or options.character)
    which = None if sheetless else options.character or enter(tx, caller).character_id
    roller, sheets = Persona(caller.person.name, caller.person.id), {}
    if which is not None:
        character = characters.editable(tx, caller, which)
        roller, sheets = replace(roller, name=Name(character.name), character_id=character.id), dict(character.sheets)
    user = campaigns.user(tx, caller.person.id)
    dms = (user.wants_dms, user.dm_channel_id) if user else (True, None)
    if wanted.sides is None:
        playing, games = characters.playing(tx, caller), by_words(options.pool, (ARMOURNAUT, CHRONICLES))
        game = max(games, key=lambda each: (each is playing, each.key in sheets))
        wanted = replace(wanted, sides=10 if game is CHRONICLES else 6)
    if wanted.sides == 6:
        pools = ARMOURNAUT.sheet_of(replace(roller, sheet=sheets.get(ARMOURNAUT.key)))
        return Rolled(LooseRoll(roller.name, reason, roll_d6(wanted, pools, rng)), *dms)
    sheet = CHRONICLES.sheet_of(replace(roller, sheet=sheets.get(CHRONICLES.key)))
    loose = LooseRoll(roller.name, reason, roll_d10(wanted, sheet, rng))
    if not wanted.willpower:
        return Rolled(loose, *dms)
    sheet, campaign_id = sheet.spend_willpower(roller.name), enter(tx, caller).campaign.id
    character_id = roller.character_id or changes.first_character(tx, campaign_id, roller)[0]
    save_sheet(tx, character_id, CHRONICLES.key, dump(sheet))
    scenes.mark_changed(tx, changes.showing_sheets(tx, [character_id], CHRONICLES.key))
    return Rolled(replace(loose, willpower_left=sheet.willpower_left), *dms)
