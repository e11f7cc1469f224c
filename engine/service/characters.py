"""Making and changing characters. Players' sheets are open to all; NPCs are seen only by GMs."""

from sqlalchemy import Connection, RowMapping

from engine.character import Character, Listing
from engine.d6.sheet import GAME, Sheet, parse_sheet
from engine.records import dump, load
from engine.refusal import Refusal
from engine.service.access import Caller, Member, enter, enter_as_gm
from engine.store import campaigns, characters, scenes
from engine.text import clean, quoted, tidy, unknown


def create(conn: Connection, caller: Caller, name: str, pools: str, npc: bool) -> Character:
    member = enter_as_gm(conn, caller, "make NPCs") if npc else enter(conn, caller)
    campaign_id, owner_id = member.campaign.id, None if npc else member.user_id
    name, sheet = _free_name(conn, campaign_id, name), parse_sheet(pools)
    character = Character(characters.create(conn, campaign_id, owner_id, name), campaign_id, name, owner_id, sheet)
    characters.save_sheet(conn, character.id, GAME, dump(sheet))
    if not npc:
        _play_as(conn, member, character)
    return character


def edit(
    conn: Connection,
    caller: Caller,
    which: str | int | None,
    name: str | None,
    pools: str | None,
    *,
    whole: bool,
) -> Character:
    """The typed pools are the `whole` sheet, or changes to it."""
    old = editable(conn, caller, which)
    name = old.name if name is None else _free_name(conn, old.campaign_id, name, old.id)
    sheet = parse_sheet(pools or "", None if whole else old.sheet)
    characters.rename(conn, old.id, name)
    characters.save_sheet(conn, old.id, GAME, dump(sheet))
    scenes.rename_character(conn, old.campaign_id, old.id, old.name, name)
    scenes.touch(conn, old.campaign_id)
    return Character(old.id, old.campaign_id, name, old.owner_id, sheet)


def delete(conn: Connection, caller: Caller, which: str) -> Character:
    character = editable(conn, caller, which)
    characters.delete(conn, character.id)
    scenes.touch(conn, character.campaign_id)
    return character


def use(conn: Connection, caller: Caller, name: str) -> Character:
    member = enter(conn, caller)
    character = _find(conn, member, name)
    if character.owner_id != member.user_id:
        raise Refusal(f"{character.name} isn't one of your own characters.")
    _play_as(conn, member, character)
    return character


def show(conn: Connection, caller: Caller, name: str | None) -> Character:
    return _find(conn, enter(conn, caller), name)


def editable(conn: Connection, caller: Caller, which: str | int | None) -> Character:
    member = enter(conn, caller)
    character = _find(conn, member, which)
    if not member.is_gm and character.owner_id != member.user_id:
        raise Refusal(f"Only {character.name}'s player or a GM can change that character.")
    return character


def listing(conn: Connection, caller: Caller) -> list[Listing]:
    member = enter(conn, caller)
    return [
        Listing(
            row["name"],
            row["owner_id"],
            editable=member.is_gm or row["owner_id"] == member.user_id,
            playing=row["id"] == member.character_id,
        )
        for row in _visible(conn, member)
    ]


def _visible(conn: Connection, member: Member) -> list[RowMapping]:
    return [row for row in characters.in_campaign(conn, member.campaign.id) if _can_see(member, row)]


def _can_see(member: Member, row: RowMapping) -> bool:
    return member.is_gm or row["owner_id"] is not None


def _find(conn: Connection, member: Member, which: str | int | None) -> Character:
    """By name, by id or, given neither, the one that the member plays."""
    campaign_id, which = member.campaign.id, member.character_id if which is None else which
    if which is None:
        raise Refusal("You aren't playing a character here. Name one, or make one with /character create.")
    lookup = characters.named(conn, campaign_id, which) if isinstance(which, str) else None
    row = characters.by_id(conn, campaign_id, which) if isinstance(which, int) else lookup
    if row is None or not _can_see(member, row):
        if isinstance(which, int):
            raise Refusal("That character is no longer in this campaign.")
        names = (each["name"] for each in _visible(conn, member))
        raise unknown(tidy(which), "a character in this campaign", names, "/character list shows them.")
    return Character(
        row["id"],
        campaign_id,
        row["name"],
        row["owner_id"],
        load(Sheet, characters.sheet(conn, row["id"], GAME)),
    )


def _free_name(conn: Connection, campaign_id: int, typed: str, own_id: int | None = None) -> str:
    name = clean(typed, "A character's name")
    if (row := characters.named(conn, campaign_id, name)) and row["id"] != own_id:
        raise Refusal(f"The name {quoted(name)} is taken in this campaign. Choose another, or use /character edit.")
    return name


def _play_as(conn: Connection, member: Member, character: Character) -> None:
    campaigns.save_member(conn, character.campaign_id, member.user_id, character_id=character.id)
    scenes.give_character(conn, character.campaign_id, member.user_id, character.id, character.name)
    scenes.touch(conn, character.campaign_id)
