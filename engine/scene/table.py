"""What a rule may read besides its state, and how it reports what it did."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random

from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE, PointChange
from engine.records import record
from engine.scene.chance import Throw
from engine.scene.names import Name
from engine.scene.secrets import SecretId

NOBODY = -1  # the user id of a practice game's NPCs, whose dice no person may see


@record
class Persona:
    """Whoever is in a seat. A user may have several seats, as a GM with NPCs does."""

    name: Name
    user_id: int
    npc: bool = False
    character_id: int | None = None
    sheet: object = None
    autopilot: bool = False  # the seat is still its user's, so handing it over or back shows nobody new its secrets
    hidden: bool = False  # an NPC that only the GMs may know of, which is therefore never seated

    @property
    def purse(self) -> int:
        return GM_PURSE if self.npc else self.user_id


@record
class Actor:
    user_id: int
    is_gm: bool = False
    autopilot: bool = False  # acting for the user, in just the seats that they have handed over


@record
class JoinRequest:
    name: Name  # that they would play under; it is tied to their user
    step: int
    declined: bool = False

    @property
    def user_id(self) -> int:
        return self.name.owner or NOBODY


@record
class Lateness:
    """What has come of deadlines since a person last moved."""

    users: tuple[int, ...] = ()  # for whom the autopilot is standing in now
    moves_left: int = 0
    in_a_row: int = 0


@record
class Table:
    """Everything that outlives a scene or is shared with others, read afresh for each move. Public, once `veiled`."""

    cast: Mapping[int, Persona]
    points: Mapping[int, int]
    house: HouseRules
    gm_user_id: int
    next_seat: int = 1
    practice: bool = False  # a solo game: its points are its own, and it changes nothing in the campaign
    paused: bool = False  # set aside, so that it waits for nobody and takes no moves
    requests: tuple[JoinRequest, ...] = ()
    late: Lateness | None = None

    @property
    def on_autopilot(self) -> tuple[int, ...]:
        return tuple(seat for seat, persona in self.cast.items() if persona.autopilot)

    def is_flown(self, seat: int) -> bool:
        """Whether the autopilot plays the seat now: it was handed over, or its user has missed a deadline."""
        return self.cast[seat].autopilot or (self.late is not None and self.cast[seat].user_id in self.late.users)

    def seats_for(self, actor: Actor) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_of(actor.user_id) if not actor.autopilot or self.is_flown(seat))

    def seats_of(self, user_id: int) -> tuple[int, ...]:
        return tuple(seat for seat, persona in self.cast.items() if persona.user_id == user_id)

    def name(self, seat: int) -> Name:
        return self.cast[seat].name


@record
class SeatChange:
    seat: int
    persona: Persona | None


@record
class SheetChange:
    seat: int
    before: object
    after: object
    character_id: int | None  # where it is kept, should the seat be emptied in the same step


Change = PointChange | SeatChange | SheetChange

# By character, the secrets that it holds in other live scenes of the same kind.
Elsewhere = Mapping[int | None, tuple[object, ...]]


@dataclass
class Play:
    """Scratch space for one move. It is thrown away if the move is refused."""

    actor: Actor
    seats: tuple[int, ...]  # those of the actor's seats that may make this move
    step: int
    table: Table
    _rng: Random
    secrets: dict[SecretId, object] = field(repr=False)
    events: list[object] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    elsewhere: Elsewhere = field(default_factory=dict, repr=False)
    throws: list[Throw] = field(default_factory=list)
    subject: int = 0  # of the decision that is being taken

    def throw(self, seat: int, *, secret: bool = False) -> Throw:
        """The source of one roll or draw."""
        persona = self.table.cast[seat]
        self.throws.append(Throw(self._rng, seat, persona.name, persona.user_id, secret))
        return self.throws[-1]

    def tell(self, event: object) -> None:
        """Events are public."""
        self.events.append(event)

    def pay(self, change: PointChange) -> None:
        balance = self.table.points[change.purse] + change.amount
        self.table = replace(self.table, points={**self.table.points, change.purse: balance})
        self.changes.append(change)

    def seat(self, persona: Persona, seat: int | None = None) -> int:
        """Put someone in the given seat, or in one whose number has never been used."""
        seat = self.table.next_seat if seat is None else seat
        self.table = replace(
            self.table, cast={**self.table.cast, seat: persona}, next_seat=max(self.table.next_seat, seat + 1)
        )
        self.changes.append(SeatChange(seat, persona))
        return seat

    def write_sheet(self, seat: int, sheet: object) -> None:
        """Sheets are public, and outlive the scene."""
        persona = self.table.cast[seat]
        self.table = replace(self.table, cast={**self.table.cast, seat: replace(persona, sheet=sheet)})
        self.changes.append(SheetChange(seat, persona.sheet, sheet, persona.character_id))

    def unseat(self, seat: int) -> None:
        cast = {other: persona for other, persona in self.table.cast.items() if other != seat}
        self.table = replace(self.table, cast=cast)
        self.changes.append(SeatChange(seat, None))
