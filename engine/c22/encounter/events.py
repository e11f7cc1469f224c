"""What an encounter tells everyone. A card appears here only once it is face up."""

from enum import StrEnum

from engine.c22.cards import Cards, PlayingCard
from engine.c22.sheet import Health
from engine.c22.skills import Skill
from engine.records import record
from engine.scene.names import Name, Prose


class Purpose(StrEnum):
    ACTION = "action"
    REACTION = "reaction"
    OPPOSING = "opposing"
    PUSHING = "pushing"


class Milestone(StrEnum):
    WON = "won"
    LOST = "lost"
    OUT_OF_TIME = "out_of_time"
    RUNNING_LONG = "running_long"
    ARRIVED = "arrived"


@record
class Checked:
    name: Name
    skill: Skill
    card: PlayingCard
    spare: Cards = ()  # the other card of a 2-action skill
    modifier: int = 0
    target: int | None = None
    purpose: Purpose = Purpose.ACTION
    at_goal: bool = False
    against: Name | None = None
    distance: str | None = None
    correction: int = 0  # the Dealer's, afterwards

    @property
    def total(self) -> int:
        return self.skill.total(self.card) + self.modifier + self.correction

    @property
    def passed(self) -> bool | None:
        return None if self.target is None else self.total >= self.target


@record
class Opposed:
    check: Checked
    answer: Checked | None  # None if it was let stand

    @property
    def passed(self) -> bool:
        return self.answer is None or self.check.total >= self.answer.total


@record
class Judged:
    check: Checked
    passed: bool


@record
class CheckCorrected:
    check: Checked  # as it was
    total: int
    passed: bool | None


@record
class Reacted:
    name: Name


@record
class InitiativeDrawn:
    draws: tuple[tuple[Name, PlayingCard | None], ...]


@record
class Reordered:
    name: Name
    before: Name | None  # None for last


@record
class SwapAsked:
    name: Name
    other: Name
    agreed: bool


@record
class RoundBegan:
    number: int


@record
class TurnEnded:
    name: Name | None  # None for the crew
    discarded: Cards = ()
    down: bool = False


@record
class NpcsPassed:
    names: tuple[Name, ...]


@record
class PushProposed:
    name: Name
    skill: str


@record
class PushAnswered:
    names: tuple[Name, ...]
    agreed: bool
    by_dealer: bool = False


@record
class DealtAgain:
    name: Name


@record
class FaceKept:
    name: Name
    card: PlayingCard


@record
class FaceSpent:
    name: Name
    card: PlayingCard
    effect: Prose


@record
class Shuffled:
    name: Name


@record
class Moved:
    name: Name | None  # None for the crew
    place: str | None  # None with no map
    still_to_go: int = 0
    placed: bool = False  # by the Dealer


@record
class MapChanged:
    name: str | None


@record
class HealthChanged:
    name: Name
    before: Health | None
    after: Health | None


@record
class EffectChanged:
    name: Name
    effect: str
    tier: int = 0
    rounds: int = 0  # none left when it has ended
    resisted: bool = False


@record
class SheetEdited:
    name: Name
    typed: str  # what changed


@record
class GoalChanged:
    text: Prose


@record
class GoalPartChanged:
    """The progress board, the countdown or the target number. None is having none."""

    what: str
    before: str | None
    after: str | None


@record
class Corrected:
    what: str
    before: int
    after: int


@record
class Reached:
    milestone: Milestone


@record
class Ended:
    pass


@record
class WentOn:
    pass


CheckEvent = Checked | Opposed | Judged | CheckCorrected | Reacted
CardEvent = FaceKept | FaceSpent | Shuffled | DealtAgain
CrewEvent = PushProposed | PushAnswered
TurnEvent = InitiativeDrawn | Reordered | SwapAsked | RoundBegan | TurnEnded | NpcsPassed
ChangeEvent = Moved | MapChanged | HealthChanged | EffectChanged | SheetEdited
GoalEvent = GoalChanged | GoalPartChanged | Corrected | Reached | WentOn | Ended
EncounterEvent = CheckEvent | CardEvent | CrewEvent | TurnEvent | ChangeEvent | GoalEvent
