"""Making and changing characters. Players' sheets are open to all; NPCs are seen only by GMs."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from engine import text
from engine.campaign.characters import Character, Listing, require_room
from engine.kinds import GAMES, KINDS
from engine.records import dump, load, record
from engine.ref import Ref
from engine.refusal import Refusal, Remedy
from engine.scene.game import Game, SheetChange
from engine.service import steps
from engine.service.access import Caller, Member, enter, enter_as_gm
from engine.service.consent import require_consent
from engine.sheets.editing import Edit, digest, merged, stamp
from engine.sheets.which_game import expected, which_game
from engine.store import characters, scenes
from engine.store.transaction import Transaction
from engine.text import clean, quoted, tidy, unknown

Which = str | int | Ref | None  # a name, an id or, given neither, the character that the caller plays
ANY_GAME = ""


@record
class TypedSheet:
    text: str = ""
    game: str | None = None


class Among(Enum):
    """Which characters a name is being completed from."""

    VISIBLE = auto()
    EDITABLE = auto()
    OWN = auto()
    NPCS = auto()


def create(tx: Transaction, caller: Caller, name: str, typed: TypedSheet, npc: bool) -> Character:
    member = enter_as_gm(tx, caller, "make NPCs") if npc else enter(tx, caller)
    campaign_id, owner_id = member.campaign.id, None if npc else member.user_id
    require_room(characters.counts_by_owner(tx, campaign_id), {owner_id: 1}, {member.user_id: caller.person.name})
    name = _free_name(tx, campaign_id, name)
    character = find(tx, member, characters.create(tx, campaign_id, owner_id, name))
    if not npc:
        _play_as(tx, member, character)
    return _write(tx, caller, character, typed).character


def edit(tx: Transaction, caller: Caller, which: Which, name: str | None, typed: TypedSheet | None) -> Edit:
    character, renamed = _rename(tx, editable(tx, caller, which), name)
    done = _write(tx, caller, character, typed or TypedSheet())
    return replace(done, changes=renamed + done.changes)


def to_edit(tx: Transaction, caller: Caller, which: Which, game: str | None) -> tuple[Character, dict[str, str]]:
    """A character, and a stamp for `save_form` for each game whose form may be meant. `ANY_GAME` if none is."""
    character = editable(tx, caller, which)
    games = [GAMES[game]] if game else expected(list(GAMES.values()), character.sheets, playing(tx, caller))
    stamps = {each.key: stamp(each, _sheet(character, each)) for each in games} or {ANY_GAME: ""}
    return character, {key: f"{digest(character.name)}.{each}" for key, each in stamps.items()}


def save_form(tx: Transaction, caller: Caller, which: Which, name: str, typed: TypedSheet, stamped: str) -> Edit:
    """Save only what was changed in the form."""
    name_seen, _, sheet_seen = stamped.partition(".")
    new_name = None if digest(name) == name_seen else name
    if not (typed.game and sheet_seen):  # the form showed no sheet
        return edit(tx, caller, which, new_name, typed)
    character, renamed = _rename(tx, editable(tx, caller, which), new_name)
    game = GAMES[typed.game]
    sheet, clashes = merged(game, sheet_seen, typed.text, _sheet(character, game))
    done = save(tx, caller, character, game, sheet)
    return Edit(done.character, renamed + done.changes, tuple(clashes))


def save_sheets(tx: Transaction, caller: Caller, game: str, sheets: Mapping[int, object], changes: str = "") -> None:
    """Every sheet that a user types or imports is written here, in its stored form, by its character's id."""
    for character_id, data in sheets.items():
        characters.save_sheet(tx, character_id, game, data)
    steps.sheet_edited(tx, sheets, game, caller.person.name, changes)


def remove_sheet(tx: Transaction, caller: Caller, which: Which, key: str) -> Character:
    character, game = editable(tx, caller, which), GAMES[key]
    if key not in character.sheets:
        raise Refusal(f"{character.name} has no sheet for {game.title}.")
    if any(seat.game == key for seat in scenes.open_seats(tx, [character.id])):
        raise Refusal(f"{character.name} is using that sheet in a scene. Remove it once the scene is over.")
    if (sheet := character.sheets[key]) != game.sheet_type():
        require_consent(caller, f"Remove {character.name}'s sheet for {game.title}?", game.text_with_notes(sheet))
    characters.delete_sheet(tx, character.id, key)
    return replace(character, sheets={other: each for other, each in character.sheets.items() if other != key})


def delete(tx: Transaction, caller: Caller, which: str) -> Character:
    character = editable(tx, caller, which)
    if character.owner_id not in (None, caller.person.id):
        sheets = "\n\n".join(GAMES[game].text_with_notes(sheet) for game, sheet in character.sheets.items())
        require_consent(caller, f"Delete {character.name}, who is another player's character?", sheets)
    for game, sheet in character.sheets.items():
        scenes.leave_sheet(tx, character.id, game, dump(GAMES[game].without_notes(sheet)))
    characters.delete(tx, character.id)
    return character


def use(tx: Transaction, caller: Caller, name: str) -> Character:
    member = enter(tx, caller)
    character = find(tx, member, name)
    if character.owner_id != member.user_id:
        raise Refusal(f"{character.name} isn't one of your own characters.")
    _play_as(tx, member, character)
    return character


def show(tx: Transaction, caller: Caller, name: str | None) -> Character:
    character = find(tx, member := enter(tx, caller), name)
    if member.is_gm or character.owner_id == member.user_id:
        return character
    return replace(character, sheets={key: GAMES[key].without_notes(each) for key, each in character.sheets.items()})


def listing(tx: Transaction, caller: Caller) -> list[Listing]:
    member = enter(tx, caller)
    return [
        Listing(row["name"], row["owner_id"], playing=row["id"] == member.character_id)
        for row in characters.in_campaign(tx, member.campaign.id)
        if _can_see(member, row)
    ]


def completions(tx: Transaction, caller: Caller, among: Among, typed: str, limit: int) -> list[str]:
    member = enter(tx, caller)
    if among is Among.NPCS and not member.is_gm:
        return []
    own = among is Among.OWN or (among is Among.EDITABLE and not member.is_gm)
    npcs = True if among is Among.NPCS else None if member.is_gm else False
    campaign_id, owner_id = member.campaign.id, member.user_id if own else None
    return characters.names_like(tx, campaign_id, typed, limit, npcs=npcs, owner_id=owner_id) or text.completions(
        typed, characters.names_near(tx, campaign_id, typed, npcs=npcs, owner_id=owner_id), limit
    )


def playing(tx: Transaction, caller: Caller) -> Game[Any] | None:
    """The game of the channel's scene."""
    kind = scenes.live_kind(tx, caller.channel_id)
    return KINDS[kind].game if kind else None


def find(tx: Transaction, member: Member, which: Which) -> Character:
    campaign_id, which = member.campaign.id, member.character_id if which is None else which
    if which is None:
        raise Refusal("You aren't playing a character here.", Remedy.CREATE_CHARACTER)
    if isinstance(which, int | Ref):
        row = characters.by_id(tx, campaign_id, which.id if isinstance(which, Ref) else which)
        if row is None or not _can_see(member, row) or which not in (row["id"], Ref(row["id"], row["key"])):
            raise Refusal("That character is no longer in this campaign.")
    elif (row := characters.named(tx, campaign_id, which)) is None or not _can_see(member, row):
        names = characters.names_near(tx, campaign_id, which, npcs=None if member.is_gm else False)
        if meant := text.find(which, names):
            return find(tx, member, meant)
        raise unknown(tidy(which), "a character in this campaign", names, Remedy.LIST_CHARACTERS)
    sheets = {key: load(GAMES[key].sheet_type, data) for key, data in characters.sheets_of(tx, row["id"]).items()}
    return Character(row["id"], campaign_id, row["name"], row["owner_id"], sheets, row["key"])


def editable(tx: Transaction, caller: Caller, which: Which) -> Character:
    member = enter(tx, caller)
    character = find(tx, member, which)
    if not member.is_gm and character.owner_id != member.user_id:
        raise Refusal(f"Only {character.name}'s player or a GM can change that character.")
    return character


def editable_if_named(tx: Transaction, caller: Caller, name: str) -> Character | None:
    """The character of just that name, if there is one. Someone else's, or a hidden NPC, only has its name taken."""
    member = enter(tx, caller)
    row = characters.named(tx, member.campaign.id, name)
    if row and not member.is_gm and row["owner_id"] != member.user_id:
        raise Refusal(f"The name {quoted(name)} is taken in this campaign.")
    return find(tx, member, row["id"]) if row else None


def _rename(tx: Transaction, character: Character, typed: str | None) -> tuple[Character, tuple[SheetChange, ...]]:
    name = character.name if typed is None else _free_name(tx, character.campaign_id, typed, character.id)
    if name == character.name:
        return character, ()
    characters.rename(tx, character.id, name)
    scenes.rename_character(tx, character.id, character.name, name)
    return replace(character, name=name), (SheetChange("Name", character.name, name),)


def _write(tx: Transaction, caller: Caller, character: Character, typed: TypedSheet) -> Edit:
    """With neither a game nor any text, no sheet is made."""
    if typed.game:
        game = GAMES[typed.game]
    elif text.is_blank(typed.text):
        return Edit(character)
    else:
        game = which_game(typed.text, GAMES.values(), character.sheets, playing(tx, caller))
    return save(tx, caller, character, game, game.parse(typed.text, _sheet(character, game), whole=False))


def _sheet(character: Character, game: Game[Any]) -> object:
    return character.sheets.get(game.key) or game.sheet_type()


def save(tx: Transaction, caller: Caller, character: Character, game: Game[Any], sheet: object) -> Edit:
    """Keep a sheet, and tell the character's tables of it. An NPC's sheet is private, as are anyone's notes."""
    before = _sheet(character, game)
    if sheet != character.sheets.get(game.key):
        told = "" if character.owner_id is None else game.changes_text(*map(game.without_notes, (before, sheet)))
        save_sheets(tx, caller, game.key, {character.id: dump(sheet)}, told)
    return Edit(replace(character, sheets={**character.sheets, game.key: sheet}), game.changes(before, sheet))


def _can_see(member: Member, row: Mapping[Any, Any]) -> bool:
    return member.is_gm or row["owner_id"] is not None


def _free_name(tx: Transaction, campaign_id: int, typed: str, own_id: int | None = None) -> str:
    name = clean(typed, "A character's name")
    if (row := characters.named(tx, campaign_id, name)) and row["id"] != own_id:
        raise Refusal(f"The name {quoted(name)} is taken in this campaign. Choose another.", Remedy.EDIT_CHARACTER)
    return name


def _play_as(tx: Transaction, member: Member, character: Character) -> None:
    characters.play_as(tx, character.campaign_id, member.user_id, character.id, character.name)
