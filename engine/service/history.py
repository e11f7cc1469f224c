"""A campaign's records: a scene's log, its past scenes, and a user's own dice."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import RowMapping

from engine.dice.luck import Luck
from engine.records import load_tagged, record
from engine.refusal import Refusal, Remedy
from engine.service import scenes
from engine.service.access import Caller, enter
from engine.service.scenes import Scene
from engine.store import history
from engine.store import scenes as stored
from engine.store.transaction import Transaction

PAGE = 8
ROLLS_COUNTED = 2000


@record
class Entry:
    step: int
    at: datetime
    events: tuple[object, ...]
    own_dice: tuple[tuple[int, ...], ...]  # the reader's secret rolls


@record
class Log:
    scene: Scene
    _journal: Sequence[RowMapping]
    _throws: Mapping[int, list[Any]]

    def entries(self) -> Iterator[Entry]:
        """Slow for a long scene, so it is left until the database is free again."""
        for row in self._journal:
            events = tuple(load_tagged(self.scene.rules.records, event) for event in row["events"])
            own = tuple(tuple(faces) for _, faces, secret in self._throws.get(row["step"], ()) if secret)
            yield Entry(row["step"], _in_utc(row["created_at"]), events, own)


@record
class Past:
    scenes: tuple[tuple[datetime, Scene], ...]
    more: bool


def log(tx: Transaction, caller: Caller, number: int | None) -> Log:
    """Of the channel's latest scene, unless one is named."""
    if number is not None:
        named = scenes.find(tx, number)
        if named is None or named.campaign.id != enter(tx, caller).campaign.id:
            raise Refusal(f"This campaign has no scene {number}.", Remedy.LIST_PAST_SCENES)
    scene, member = scenes.visit(tx, caller, number or scenes.latest_here(tx, caller))
    # It may have been played in a private thread.
    if not (member.is_gm or scene.channel_id == caller.channel_id or scene.table.seats_of(member.user_id)):
        raise Refusal(
            "That scene was played somewhere else, and you have no seat in it. Ask for its log there, or ask a GM."
        )
    return Log(scene, stored.journal_after(tx, scene.id, 0), history.rolls_in(tx, scene.id, member.user_id))


def past(tx: Transaction, caller: Caller, before: int | None) -> Past:
    member = enter(tx, caller)
    seen_by = None if member.is_gm else (member.user_id, caller.channel_id)
    rows = history.finished(tx, member.campaign.id, before, PAGE + 1, seen_by)
    tx.expected |= {row["id"] for row in rows[:PAGE]}
    found = tuple((_in_utc(row["created_at"]), scenes.fetch(tx, row["id"])) for row in rows[:PAGE])
    return Past(found, more=len(rows) > PAGE)


def luck(tx: Transaction, caller: Caller) -> list[Luck]:
    """For each kind of die that the caller has thrown in finished scenes, in any server."""
    by_sides: dict[int, list[int]] = {}
    for throws in history.latest_rolls(tx, caller.person.id, ROLLS_COUNTED):
        for sides, faces, _ in throws:
            by_sides.setdefault(sides, []).extend(faces)
    return [Luck.of(sides, faces) for sides, faces in sorted(by_sides.items())]


def _in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)  # SQLite keeps no zone
