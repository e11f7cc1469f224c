"""The moves that every kind of scene understands."""

from engine.records import record
from engine.scene.names import Name
from engine.scene.table import Persona


@record
class Join:
    side: int | None
    persona: Persona


@record
class AddSeats:
    side: int | None  # None where the kind of scene can tell from the persona
    personas: tuple[Persona, ...]


@record
class AskToJoin:
    name: Name


@record
class TurnAway:
    """A GM says no to the first request to join."""


@record
class Leave:
    pass


@record
class Remove:
    seat: int


@record
class TakeOver:
    """A GM takes the NPCs from another GM."""


@record
class SetAutopilot:
    on: bool
    side: int | None = None  # a GM's way to name a side's NPCs; without it, the actor's own seats


@record
class Begin:
    pass


@record
class Skip:
    player: int | None = None  # a user; needed only if several are awaited


@record
class End:
    how: str | None = None  # each kind has its own endings, and a usual one
