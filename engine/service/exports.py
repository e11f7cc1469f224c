"""Gathering a campaign for its file. Scenes stay behind, and with them every secret."""

from collections.abc import Sequence
from datetime import UTC

from sqlalchemy import Connection, RowMapping

from engine.campaign.file.contents import Contents, Entry, KeptCharacter, Player, Purse
from engine.campaign.file.layout import MAX_ENTRIES, MAX_PLAYERS
from engine.records import load
from engine.service.access import Caller, enter_as_gm
from engine.service.contests import BATTLE_MAPS
from engine.service.encounters import ENCOUNTER_MAPS
from engine.store import archive, characters, maps, points

LEDGER_ENTRIES = MAX_ENTRIES - MAX_PLAYERS - 1  # each purse may need one more, to stand for all its older ones


def gather(conn: Connection, caller: Caller) -> Contents:
    campaign = enter_as_gm(conn, caller, "export it, as the file holds NPCs and maps").campaign
    rows, sheets = characters.in_campaign(conn, campaign.id), archive.sheets_in(conn, campaign.id)
    entries: dict[int, list[RowMapping]] = {}
    for entry in reversed(points.latest_entries(conn, campaign.id, LEDGER_ENTRIES)):
        entries.setdefault(entry["purse"], []).append(entry)
    purses = {
        row["purse"]: Purse(row["points"], _ledger(entries.get(row["purse"], ())))
        for row in points.balances(conn, campaign.id)
    }
    names, having = {row["id"]: row["name"] for row in rows}, {*purses, *(row["owner_id"] for row in rows)}
    return Contents(
        campaign.house,
        tuple(
            Player(row["user_id"], row["name"], names.get(row["character_id"]))
            for row in archive.members_of(conn, campaign.id)
            if row["user_id"] in having
        ),
        tuple(KeptCharacter(row["name"], row["owner_id"], sheets.get(row["id"], {})) for row in rows),
        tuple(load(BATTLE_MAPS.map_type, each) for each in maps.in_campaign(conn, campaign.id, BATTLE_MAPS.kind)),
        tuple(load(ENCOUNTER_MAPS.map_type, each) for each in maps.in_campaign(conn, campaign.id, ENCOUNTER_MAPS.kind)),
        purses,
    )


def _ledger(rows: Sequence[RowMapping]) -> tuple[Entry, ...]:
    entries = [
        Entry(row["amount"], row["reason"], row["created_at"].replace(tzinfo=row["created_at"].tzinfo or UTC))
        for row in rows
    ]
    if rows and (earlier := rows[0]["balance"] - rows[0]["amount"]):
        entries.insert(0, Entry(earlier, "Earlier changes", entries[0].at))
    return tuple(entries)
