"""Bring scenes to snapshot format 2: a name holds its owner's id, and a seat can have several secrets."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations import stored

revision = "0002"
down_revision = "0001"

_CONTEST = (
    "exchange.rollers.*.name proposal.by recap.boldest_bluff.rollers.*.name "
    "recap.turning_point.cause.rollers.*.name recap.turning_point.cause.by"
)
_CHECKS = ("turn.last_check", "challenges.*.check", "unjudged.*.check", "past.*.check")
# Where format 1 holds the name of someone in the scene: in each kind's state, in a checkpoint and in each event.
_NAMES = {
    "pursuit": _CONTEST,
    "battle": f"{_CONTEST} assaults.*.name",
    "encounter": " ".join(f"{each}.name {each}.against" for each in _CHECKS),
    "checkpoint": "throws.*.name seats.*.1.name",
    "Seated Left TakenOver Skipped AutopilotSet Passed DepotsPaid Escaped NpcsPassed": "names.*",
    "AttackLapsed RelayHeld BonusEarned EdgeSeized AlreadyPaid BeatGained ConditionTaken Fell Corrected": "name",
    "Reacted FaceKept FaceSpent Shuffled TurnEnded Moved HealthChanged EffectChanged SheetEdited": "name",
    "SeatGiven": "names.* to",
    "SheetsChanged": "names.* by",
    "Undone": "thrown.*.name",
    "PoolChanged": "before.name",
    "HazardProposed HazardDeclined HazardTested": "hazard.by roll.roller.name",
    "ClaimsShown Verdict": "rollers.*.name",
    "RoundScored RoundLost": "winner loser",
    "OpenTested": "rolls.*.roller.name",
    "AttackShown": "assault.name",
    "KillboxFired": "gunner.roller.name pilot.roller.name",
    "EdgeRolled EdgeSet": "rolls.*.0 holder",
    "TermsSet Spared": "by",
    "Checked Paid": "name against picked_by",
    "Caught": "pursuer quarry",
    "TargetsSet": "targets.*.0",
    "Opposed Judged CheckCorrected": "check.name check.against answer.name answer.against",
    "InitiativeDrawn": "draws.*.0",
    "Reordered SwapAsked": "name before other",
}
_PATHS = {tag: [path.split(".") for path in paths.split()] for tags, paths in _NAMES.items() for tag in tags.split()}
_NOBODYS = ("The GM", "the GM", "The autopilot", "the pursued", "the pursuers")

_SEATS = sa.text(
    "SELECT seat, seats.name, npc, user_id, owner_id FROM seats "
    "LEFT JOIN characters ON characters.id = character_id WHERE scene_id = :scene"
)
_PEOPLE = sa.text(
    "SELECT name, user_id FROM members WHERE campaign_id = :campaign "
    "UNION SELECT name, owner_id FROM characters WHERE campaign_id = :campaign"
)
_SET_OWNER = sa.text("UPDATE seats SET name_owner_id = :owner WHERE scene_id = :scene AND seat = :seat")


def upgrade() -> None:
    op.add_column("seats", sa.Column("name_owner_id", sa.BigInteger(), nullable=True))
    known_in = lru_cache(64)(_known_names)
    for scene in stored.each_scene():
        _Upgrade(scene, known_in(scene.campaign_id)).run()


def _known_names(campaign_id: int) -> dict[str, int | None]:
    """The owner of each name that only one member or character of the campaign has."""
    owners = defaultdict(set)
    for name, owner in op.get_bind().execute(_PEOPLE, {"campaign": campaign_id}):
        owners[name].add(owner)
    return {name: found.pop() for name, found in owners.items() if len(found) == 1}


def _places(data: Any, path: list[str]) -> Iterator[tuple[Any, Any]]:
    """Each list or object that holds a name at the path, with its key."""
    if not isinstance(data, dict | list):
        return
    part, *rest = path
    keys: list[Any] = [*data] if isinstance(data, dict) else [*range(len(data))]
    for key in (each for each in keys if part in ("*", str(each))):
        if rest:
            yield from _places(data[key], rest)
        elif isinstance(data[key], str):
            yield data, key


class _Upgrade:
    """A name goes to whoever has its seat, or else to the one person in the campaign who has it, or to nobody."""

    def __init__(self, scene: sa.Row[Any], known: dict[str, int | None]) -> None:
        self._scene, self._conn = scene, op.get_bind()
        self._by_seat: dict[int, int | None] = {}
        self._by_name: dict[str, int | None] = dict.fromkeys(_NOBODYS)
        self._known = known

    def run(self) -> None:
        scene_id = self._scene.id
        for seat in self._conn.execute(_SEATS, {"scene": scene_id}).all():
            owner = None if seat.npc else seat.owner_id or seat.user_id
            self._by_seat[seat.seat] = self._by_name[seat.name] = owner
            self._conn.execute(_SET_OWNER, {"owner": owner, "scene": scene_id, "seat": seat.seat})
        # A former name is known by the seat that it rolled for.
        for events in self._conn.scalars(sa.select(stored.journal.c.events).filter_by(scene_id=scene_id)).all():
            for holder, key in (place for tag, event in events for place in self._names(tag, event)):
                if isinstance(holder, dict) and holder.get("seat") in self._by_seat:
                    self._by_name.setdefault(holder[key], self._by_seat[holder["seat"]])
        stored.rewrite_scene(self._scene, snapshot=self._snapshot, events=self._events, checkpoint=self._checkpoint)

    def _snapshot(self, snapshot: Any) -> None:
        if snapshot["format"] != 1:
            raise ValueError(f"Scene {self._scene.id} has a snapshot of the unknown format {snapshot['format']}")
        self._tie(self._scene.kind, snapshot["state"])
        snapshot.update(format=2, secrets=[[int(seat), 0, secret] for seat, secret in snapshot["secrets"].items()])

    def _events(self, events: Any) -> None:
        for tag, event in events:
            self._tie(tag, event)

    def _checkpoint(self, data: Any) -> None:
        for _, persona in data["seats"]:
            if persona:
                self._by_name.setdefault(persona["name"], None if persona["npc"] else persona["user_id"])
        self._tie("checkpoint", data)
        data["shown"] = [[seat, 0] for seat in data["shown"]]

    def _tie(self, tag: str, data: Any) -> None:
        for holder, key in self._names(tag, data):
            if owner := self._by_name.get(holder[key], self._known.get(holder[key])):
                holder[key] = [holder[key], owner]

    @staticmethod
    def _names(tag: str, data: Any) -> list[tuple[Any, Any]]:
        return [place for path in _PATHS.get(tag, ()) for place in _places(data, path)]
