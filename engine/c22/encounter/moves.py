"""An encounter's own moves. Numbers that people type are text here, and are read by the rule that takes them."""

from engine.c22.encounter.maps import EncounterMap
from engine.c22.encounter.scales import Dealing, Scale
from engine.records import record
from engine.scene.moves import AddSeats

THE_GOAL, NOTHING = 0, -1  # in `aim`, where anything else is a seat


@record
class Attempt:
    skill: str | None = None
    new_skill: str | None = None  # a description, which the sheet then remembers
    modifier: str | None = None
    target: str | None = None  # the number to meet, if not the Dealer's standing one
    aim: int | None = None
    seat: int | None = None  # needed only by someone with several that could


@record
class Check(Attempt):
    """With no `aim` it is for an open progress board, unless its skill is a weapon or a way to move."""

    place: int = 0  # in the hand, so that no control names a card


@record
class React(Attempt):
    """With no skill, a reaction that needs no check."""


@record
class Oppose(Attempt):
    pass


@record
class LetStand:
    pass


@record
class PushOn:
    """Propose it, or agree to it."""

    skill: str


@record
class DeclinePush:
    pass


@record
class Judge:
    passed: bool


@record
class Move:
    to: str | None = None


@record
class Place:
    seat: int
    to: str


@record
class EndTurn:
    pass


@record
class PassNpcs:
    pass


@record
class Swap:
    other: int | None = None  # needed only in a tie of three or more


@record
class Reorder:
    seat: int
    before: int | None = None


@record
class SpendFace:
    face: str  # the seat and the card, like `3 K♠`
    effect: str


@record
class SetHealth:
    seat: int
    health: str


@record
class SetEffect:
    seat: int
    effect: str
    tier: int = 1
    rounds: str = "1"


@record
class EditSheet:
    seat: int
    text: str


@record
class SetGoal:
    goal: str | None = None
    progress: str | None = None
    countdown: str | None = None
    target: str | None = None


@record
class Correct:
    what: str
    number: str


@record
class CorrectCheck:
    made_at: int  # the step
    total: str | None = None
    passed: bool | None = None  # None to go by the total


@record
class GoOn:
    pass


@record
class SetScale:
    scale: Scale
    dealing: Dealing = Dealing.TURN
    travel_hours: int = 6


@record
class ChangeMap:
    map: EncounterMap | None


@record
class SeatParty(AddSeats):
    """Every player who has a character in the campaign."""
