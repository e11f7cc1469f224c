"""Bringing a file's contents into a campaign. It adds and replaces, and never deletes."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import accumulate
from operator import itemgetter

from engine.campaign.file.contents import Contents, Entry
from engine.campaign.file.preview import Destination, ImportPreview, at_stake, require_fit
from engine.campaign.points import PointChange
from engine.campaign.prepared import Prepared
from engine.records import dump
from engine.service import exports, prepared
from engine.service.access import Caller, Member, appoint, require_gm
from engine.service.contests import BATTLE_MAPS
from engine.service.encounters import ENCOUNTER_MAPS
from engine.store import bulk, campaigns, characters, maps, points, rosters, scenes
from engine.store import prepared as stored_prepared
from engine.store.transaction import Transaction
from engine.text import folded, name_key

_REASON = "Imported"
_UNKNOWN_CHANNEL = 0


def permit(tx: Transaction, caller: Caller) -> Member:
    return require_gm(tx, caller, "import into it")


def destination(tx: Transaction, caller: Caller, contents: Contents) -> Destination:
    """Read what the file would meet in the campaign, and refuse one that doesn't fit."""
    campaign = permit(tx, caller).campaign
    held, seated = exports.contents_of(tx, campaign, ledger_entries=0), rosters.seated(tx, campaign.id)
    BATTLE_MAPS.require_room(held.battle_maps, contents.battle_maps)
    ENCOUNTER_MAPS.require_room(held.encounter_maps, contents.encounter_maps)
    names = frozenset(row["name_key"] for row in characters.in_campaign(tx, campaign.id) if row["id"] in seated)
    found = Destination(campaign.id, held, names)
    require_fit(found, contents)
    return found


def check(tx: Transaction, caller: Caller, contents: Contents, scene: Prepared) -> None:
    """Try one of the file's prepared scenes, with the maps and NPCs that it names in place. Nothing is kept."""
    campaign_id, typed = permit(tx, caller).campaign.id, folded(" ".join(text for _, text in scene.set_up.typed))
    used = replace(
        contents,
        characters=tuple(each for each in contents.characters if not each.owner_id and folded(each.name) in typed),
        battle_maps=tuple(each for each in contents.battle_maps if folded(each.name) in typed),
        encounter_maps=tuple(each for each in contents.encounter_maps if folded(each.name) in typed),
    )
    with tx.trial():
        _keep_maps(tx, campaign_id, used)
        _keep_characters(tx, campaign_id, used, {each.name for each in used.characters})
        prepared.require_playable(tx, campaign_id, scene)


def apply(tx: Transaction, caller: Caller, contents: Contents, shown: ImportPreview) -> bool:
    """Import it all or, if the preview is out of date, nothing."""
    if at_stake(destination(tx, caller, contents), contents) != shown.at_stake:
        return False
    campaign_id = appoint(tx, permit(tx, caller)).campaign.id
    campaigns.update(tx, campaign_id, house_rules=dump(contents.house))
    _keep_maps(tx, campaign_id, contents)
    for each in contents.prepared:
        stored_prepared.save(tx, campaign_id, each.name, each.kind, dump(each.set_up))
    character_ids = _keep_characters(tx, campaign_id, contents, {*shown.characters.added, *shown.characters.replaced})
    _keep_players(tx, campaign_id, contents, character_ids)
    _keep_points(tx, campaign_id, contents)
    scenes.mark_changed(tx, scenes.live_of(tx, campaign_id))
    return True


def _keep_maps(tx: Transaction, campaign_id: int, contents: Contents) -> None:
    for library, incoming in ((BATTLE_MAPS, contents.battle_maps), (ENCOUNTER_MAPS, contents.encounter_maps)):
        for each in incoming:
            maps.save(tx, campaign_id, library.kind, each.name, dump(each))


def _keep_characters(tx: Transaction, campaign_id: int, contents: Contents, differing: set[str]) -> dict[str, int]:
    """Save those that are new or differ, and return every character's id, by the key of its name."""
    ids = {row["name_key"]: row["id"] for row in characters.in_campaign(tx, campaign_id)}
    new = ((each.name, each.owner_id) for each in contents.characters if name_key(each.name) not in ids)
    ids |= {name_key(name): made for name, made in rosters.create(tx, campaign_id, new).items()}
    for each in contents.characters:
        for game, data in each.sheets.items() if each.name in differing else ():
            characters.save_sheet(tx, ids[name_key(each.name)], game, data)
    return ids


def _keep_players(tx: Transaction, campaign_id: int, contents: Contents, character_ids: dict[str, int]) -> None:
    """A file makes nobody a GM, and doesn't allow the bot to DM them."""
    playing = {row["user_id"]: row["character_id"] for row in campaigns.members_of(tx, campaign_id)}
    new = []
    for each in contents.players:
        character_id = character_ids[name_key(each.plays)] if each.plays else None
        if each.id not in playing:
            new.append({"user_id": each.id, "name": each.name, "character_id": character_id})
        elif each.plays and character_id and playing[each.id] is None:
            characters.play_as(tx, campaign_id, each.id, character_id, each.plays)
    bulk.add_members(tx, campaign_id, new)


def _keep_points(tx: Transaction, campaign_id: int, contents: Contents) -> None:
    """A new purse brings its history. One that has a history here gets an entry for the difference."""
    balances = {row["purse"]: row["points"] for row in points.balances(tx, campaign_id)}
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
    bulk.open_purses(
        tx,
        campaign_id,
        opened,
        sorted(({**each, "channel_id": _UNKNOWN_CHANNEL} for each in entries), key=itemgetter("created_at")),
    )
    for owner, purse in contents.purses.items():
        if amount := purse.points - balances.get(owner, purse.points):
            points.change(tx, campaign_id, PointChange(owner, amount, _REASON))
