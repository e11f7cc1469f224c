"""Bringing a file's contents into a campaign. It adds and replaces, and never deletes."""

from collections import Counter
from collections.abc import Container, Iterable
from datetime import UTC, datetime
from itertools import accumulate
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection

from engine.campaign.characters import require_room
from engine.campaign.file.contents import Changes, Contents, Entry, ImportPreview
from engine.campaign.points import GM_PURSE, PointChange
from engine.records import dump
from engine.refusal import Refusal
from engine.service.access import Caller, Member, enter_as_gm
from engine.service.contests import BATTLE_MAPS
from engine.service.encounters import ENCOUNTER_MAPS
from engine.service.maps import MapLibrary, Named
from engine.store import archive, campaigns, characters, maps, points, scenes
from engine.text import name_key, quoted

_REASON = "Imported"


def permit(conn: Connection, caller: Caller) -> Member:
    return enter_as_gm(conn, caller, "import into it")


def preview(conn: Connection, caller: Caller, contents: Contents) -> ImportPreview:
    member = permit(conn, caller)
    with conn.begin_nested() as trial:  # so that a map is refused now for whatever it would be refused later
        plan = _plan(conn, member, contents)
        _keep_maps(conn, member, contents)
        trial.rollback()
    return plan


def apply(conn: Connection, caller: Caller, contents: Contents, shown: ImportPreview) -> None:
    member = permit(conn, caller)
    if _plan(conn, member, contents) != shown:
        raise Refusal("The campaign has changed since that preview, so nothing was imported. Run the import again.")
    campaign_id = member.campaign.id
    campaigns.update(conn, campaign_id, house_rules=dump(contents.house))
    _keep_maps(conn, member, contents)
    _keep_players(conn, campaign_id, contents, _keep_characters(conn, campaign_id, contents))
    _keep_points(conn, campaign_id, contents)
    scenes.touch(conn, campaign_id)


def _plan(conn: Connection, member: Member, contents: Contents) -> ImportPreview:
    campaign_id = member.campaign.id
    here = {row["name_key"]: row for row in characters.in_campaign(conn, campaign_id)}
    names = {GM_PURSE: "GM", **{each.id: each.name for each in contents.players}}
    added = Counter(each.owner_id for each in contents.characters if name_key(each.name) not in here)
    require_room(Counter(row["owner_id"] for row in here.values()), added, names)
    seated = archive.seated_characters(conn, campaign_id)
    for each in contents.characters:
        if row := here.get(name_key(each.name)):
            if row["owner_id"] != each.owner_id:
                raise Refusal(f"{quoted(each.name)} is someone else's here than in the file. Rename one of the two.")
            if row["id"] in seated:
                raise Refusal(
                    f"The file would replace {quoted(each.name)}, who is in a running scene. Finish it first."
                )
    balances = {row["purse"]: row["points"] for row in points.balances(conn, campaign_id)}
    return ImportPreview(
        campaign_id,
        _changes(contents.characters, here),
        _changes(contents.battle_maps, _kept(conn, campaign_id, BATTLE_MAPS)),
        _changes(contents.encounter_maps, _kept(conn, campaign_id, ENCOUNTER_MAPS)),
        tuple(
            (names[owner], balances.get(owner), purse.points)
            for owner, purse in contents.purses.items()
            if balances.get(owner) != purse.points
        ),
        member.campaign.house,
        contents.house,
    )


def _kept(conn: Connection, campaign_id: int, library: MapLibrary[Any]) -> set[str]:
    return {name_key(each["name"]) for each in maps.in_campaign(conn, campaign_id, library.kind)}


def _changes(incoming: Iterable[Named], taken: Container[str]) -> Changes:
    names = [each.name for each in incoming]
    return Changes(
        tuple(each for each in names if name_key(each) not in taken),
        tuple(each for each in names if name_key(each) in taken),
    )


def _keep_maps(conn: Connection, member: Member, contents: Contents) -> None:
    for battle_map in contents.battle_maps:
        BATTLE_MAPS.keep(conn, member, battle_map)
    for encounter_map in contents.encounter_maps:
        ENCOUNTER_MAPS.keep(conn, member, encounter_map)


def _keep_characters(conn: Connection, campaign_id: int, contents: Contents) -> dict[str, int]:
    """Returns every character's id, by the key of its name."""

    def ids() -> dict[str, int]:
        return {row["name_key"]: row["id"] for row in characters.in_campaign(conn, campaign_id)}

    incoming, before = {name_key(each.name): each for each in contents.characters}, ids()
    new = [
        {"name": each.name, "name_key": key, "owner_id": each.owner_id}
        for key, each in incoming.items()
        if key not in before
    ]
    archive.add_characters(conn, campaign_id, new)
    after = ids()
    sheets = [
        {"character_id": after[key], "game": game, "data": data}
        for key, each in incoming.items()
        for game, data in each.sheets.items()
    ]
    archive.replace_sheets(conn, sheets)
    return after


def _keep_players(conn: Connection, campaign_id: int, contents: Contents, character_ids: dict[str, int]) -> None:
    """A file makes nobody a GM, and doesn't allow the bot to DM them."""
    playing = {row["user_id"]: row["character_id"] for row in archive.members_of(conn, campaign_id)}
    new = []
    for each in contents.players:
        character_id = character_ids[name_key(each.plays)] if each.plays else None
        if each.id not in playing:
            new.append({"user_id": each.id, "name": each.name, "character_id": character_id})
        elif each.plays and character_id and playing[each.id] is None:
            characters.play_as(conn, campaign_id, each.id, character_id, each.plays)
    archive.add_members(conn, campaign_id, new)


def _keep_points(conn: Connection, campaign_id: int, contents: Contents) -> None:
    """A new purse brings its history. One that has a history here gets an entry for the difference."""
    balances = {row["purse"]: row["points"] for row in points.balances(conn, campaign_id)}
    opened, entries = [], []
    for owner, purse in contents.purses.items():
        if owner not in balances:
            opened.append({"purse": owner, "points": purse.points})
            ledger = purse.ledger or (Entry(purse.points, _REASON, datetime.now(UTC)),)
            totals = accumulate(each.amount for each in ledger)
            # The ledger is in order of time, but no entry may pass an earlier one of its own purse.
            times = accumulate((each.at for each in ledger), max)
            entries += [
                {"purse": owner, "amount": each.amount, "balance": total, "reason": each.reason, "created_at": at}
                for each, total, at in zip(ledger, totals, times, strict=True)
            ]
    archive.open_purses(conn, campaign_id, opened, sorted(entries, key=itemgetter("created_at")))
    for owner, purse in contents.purses.items():
        if amount := purse.points - balances.get(owner, purse.points):
            points.change(conn, campaign_id, PointChange(owner, amount, _REASON))
