"""People and NPCs arriving and leaving, and the events that any kind of scene can tell."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.names import Name
from engine.scene.table import Persona, Play, Table
from engine.text import NAME_LIMIT, name_key


@record
class Began:
    pass


@record
class Seated:
    names: tuple[Name, ...]


@record
class Left:
    names: tuple[Name, ...]
    removed: bool


@record
class TakenOver:
    names: tuple[Name, ...]


@record
class Skipped:
    names: tuple[Name, ...]


@record
class SeatGiven:
    names: tuple[Name, ...]
    to: Name


@record
class SeatReturned:
    """A substitute left, and the character went back to its owner."""

    name: Name


@record
class AutopilotSet:
    names: tuple[Name, ...]
    on: bool


@record
class RanOutOfTime:
    names: tuple[Name, ...]
    hours: int


@record
class AskedToJoin:
    name: Name


@record
class TurnedAway:
    name: Name


@record
class Paused:
    on: bool


@record
class SheetsChanged:
    names: tuple[Name, ...]
    by: Name
    changes: str = ""


@record
class Discarded:
    """Whose dice or cards, and never what they showed."""

    name: Name
    secret: bool
    rolls: int = 0
    cards: int = 0
    hands: int = 0


@record
class Undone:
    steps: tuple[int, ...]
    tasks: tuple[str, ...]
    thrown: tuple[Discarded, ...]


SeatingEvent = (
    Began
    | Seated
    | Left
    | TakenOver
    | Skipped
    | SeatGiven
    | SeatReturned
    | AutopilotSet
    | RanOutOfTime
    | AskedToJoin
    | TurnedAway
    | Paused
    | SheetsChanged
    | Undone
)


@record
class Departed:
    """Someone who has left. If they come back it is to the same seat, so what they had done still counts."""

    seat: int
    name: Name
    character_id: int | None

    def is_back_as(self, persona: Persona) -> bool:
        if self.character_id and persona.character_id:
            return self.character_id == persona.character_id
        owner = self.name.owner
        return owner == persona.name.owner and (owner is not None or name_key(self.name) == name_key(persona.name))


def arrive(personas: Iterable[Persona], departed: Sequence[Departed], play: Play, *, announce: bool) -> tuple[int, ...]:
    """Seat each under a name of their own, and return their seats."""
    seats: tuple[int, ...] = ()
    for persona in personas:
        if persona.hidden:
            raise Refusal(
                f"Only an encounter has hidden NPCs. Leave {persona.name} out, and add them when they appear."
            )
        cast = play.table.cast.values()
        identity = (persona.user_id, persona.character_id, False)
        if not persona.npc and any((each.user_id, each.character_id, each.npc) == identity for each in cast):
            raise Refusal(f"{persona.name} is already in this scene.")
        if persona.character_id and any(each.character_id == persona.character_id for each in cast):
            raise Refusal(f"Someone else is playing {persona.name} here.", Remedy.GIVE_SEAT)
        persona = replace(persona, name=Name(free_name(persona.name, (each.name for each in cast)), persona.name.owner))
        old_seats = (each.seat for each in departed if each.seat not in play.table.cast and each.is_back_as(persona))
        seats += (play.seat(persona, next(old_seats, None)),)
    if announce:
        play.tell(Seated(tuple(map(play.table.name, seats))))
    return seats


def depart(seats: tuple[int, ...], play: Play, *, removed: bool, announce: bool) -> tuple[Departed, ...]:
    for seat in seats:
        require_seated(play.table, seat)
    departed = tuple(Departed(seat, play.table.name(seat), play.table.cast[seat].character_id) for seat in seats)
    if announce:
        play.tell(Left(tuple(map(play.table.name, seats)), removed))
    for seat in seats:
        play.unseat(seat)
    return departed


def take_over(play: Play) -> tuple[int, ...]:
    """Give the actor the NPCs of other GMs, and return their seats."""
    user_id, cast = play.actor.user_id, play.table.cast
    seats = tuple(seat for seat, persona in cast.items() if persona.npc and persona.user_id != user_id)
    if not seats:
        raise Refusal("No other GM is running NPCs in this scene.")
    for seat in seats:
        play.seat(replace(cast[seat], user_id=user_id, autopilot=False), seat)
    play.tell(TakenOver(tuple(map(play.table.name, seats))))
    return seats


def give(seats: tuple[int, ...], opponents: Iterable[int], user_id: int, name: Name, play: Play) -> None:
    cast = play.table.cast
    if theirs := next((cast[seat] for seat in opponents if cast[seat].user_id == user_id), None):
        raise Refusal(f"A seat can't go to its opponent, and {name} plays {theirs.name}. Choose someone else.")
    for seat in seats:
        play.seat(replace(cast[seat], user_id=user_id, autopilot=False), seat)
    play.tell(SeatGiven(tuple(map(play.table.name, seats)), name))


def lender(persona: Persona) -> int | None:
    """The user whose character this is, while a substitute is playing it."""
    return None if persona.name.owner == persona.user_id else persona.name.owner


def require_seated(table: Table, seat: int) -> None:
    if seat not in table.cast:
        raise Refusal("That character is no longer in this scene.")


def free_name(name: str, others: Iterable[str]) -> str:
    taken = set(map(name_key, others))
    numbered = (f"{name[: NAME_LIMIT - 4]} {number}" for number in count(2))
    return name if name_key(name) not in taken else next(each for each in numbered if name_key(each) not in taken)
