"""Gathering a campaign for its file. Scenes stay behind, and with them every secret."""

from collections.abc import Sequence
from datetime import UTC

from sqlalchemy import RowMapping

from engine.campaign.file.contents import Contents, Entry, KeptCharacter, Player, Purse
from engine.campaign.file.layout import MAX_ENTRIES, MAX_PLAYERS
from engine.campaign.prepared import Prepared
from engine.records import load
from engine.service import prepared
from engine.service.access import Caller, Campaign, appoint, enter, require_gm
from engine.service.campaigns import numbered
from engine.service.contests import BATTLE_MAPS
from engine.service.encounters import ENCOUNTER_MAPS
from engine.store import bulk, campaigns, characters, maps, points
from engine.store.transaction import Transaction

LEDGER_ENTRIES = MAX_ENTRIES - MAX_PLAYERS - 1  # each purse may need one more, to stand for all its older ones


def gather(tx: Transaction, caller: Caller, number: int | None = None) -> Contents:
    """Read a campaign: by default the channel's. Someone with Manage Server can name any in the server."""
    if number is not None:
        return contents_of(tx, numbered(tx, caller, number), LEDGER_ENTRIES)
    member = require_gm(tx, caller, "export it, as the file holds NPCs and maps")
    if campaigns.holds_secrets(tx, member.campaign.id):
        appoint(tx, member)  # nobody reads them without the channel knowing
    return contents_of(tx, member.campaign, LEDGER_ENTRIES)


def check(tx: Transaction, caller: Caller, number: int | None, scene: Prepared) -> None:
    """Refuse one of the gathered prepared scenes that an import would refuse."""
    campaign = enter(tx, caller).campaign if number is None else numbered(tx, caller, number)
    prepared.require_playable(tx, campaign.id, scene)


def contents_of(tx: Transaction, campaign: Campaign, ledger_entries: int) -> Contents:
    rows, sheets = characters.in_campaign(tx, campaign.id), bulk.sheets_in(tx, campaign.id)
    entries: dict[int, list[RowMapping]] = {}
    for entry in reversed(points.latest_entries(tx, campaign.id, ledger_entries)):
        entries.setdefault(entry["purse"], []).append(entry)
    purses = {
        row["purse"]: Purse(row["points"], _ledger(entries.get(row["purse"], ())))
        for row in points.balances(tx, campaign.id)
    }
    names, having = {row["id"]: row["name"] for row in rows}, {*purses, *(row["owner_id"] for row in rows)}
    return Contents(
        campaign.house,
        tuple(
            Player(row["user_id"], row["name"], names.get(row["character_id"]))
            for row in campaigns.members_of(tx, campaign.id)
            if row["user_id"] in having
        ),
        tuple(KeptCharacter(row["name"], row["owner_id"], sheets.get(row["id"], {})) for row in rows),
        tuple(load(BATTLE_MAPS.map_type, each) for each in maps.in_campaign(tx, campaign.id, BATTLE_MAPS.kind)),
        tuple(load(ENCOUNTER_MAPS.map_type, each) for each in maps.in_campaign(tx, campaign.id, ENCOUNTER_MAPS.kind)),
        purses,
        prepared.in_campaign(tx, campaign.id),
    )


def _ledger(rows: Sequence[RowMapping]) -> tuple[Entry, ...]:
    entries = [
        Entry(row["amount"], row["reason"], row["created_at"].replace(tzinfo=row["created_at"].tzinfo or UTC))
        for row in rows
    ]
    if rows and (earlier := rows[0]["balance"] - rows[0]["amount"]):
        entries.insert(0, Entry(earlier, "Earlier changes", entries[0].at))
    return tuple(entries)
