"""What a chase tells. Events hold names, since a seat may be empty by the time that one is read."""

from engine.chase.state import Ending, Fate, Role, Setting
from engine.chase.targets import Target
from engine.chase.terms import Price, Terms
from engine.d10.dice import Roll
from engine.d10.traits import Skill
from engine.records import record


@record
class RoundBegan:
    number: int


@record
class EdgeRolled:
    ties: tuple[int, ...]  # the successes on which the roles were level, before these rolls
    rolls: tuple[tuple[str, Roll], ...]
    holder: str
    rounds: int


@record
class EdgeSeized:
    name: str
    rounds_left: int


@record
class EdgeSet:
    holder: str | None
    rounds_left: int


@record
class TermsSet:
    by: str | None  # None for a GM
    terms: Terms


@record
class Vetoed:
    pass


@record
class Checked:
    name: str
    roll: Roll
    total: int
    target: int
    instead: Skill | None  # if it was off the terms


@record
class Paid:
    name: str
    price: Price
    total: int
    lost: int  # successes
    picked_by: str | None


@record
class AlreadyPaid:
    name: str


@record
class Spared:
    by: str


@record
class BeatGained:
    name: str
    by_choice: bool
    experience: bool  # it completed one


@record
class ConditionTaken:
    name: str
    condition: str


@record
class Escaped:
    names: tuple[str, ...]
    unpursued: bool


@record
class Caught:
    pursuer: str
    quarry: str


@record
class Fell:
    name: str
    role: Role
    how: Fate


@record
class TargetsSet:
    targets: tuple[tuple[str, Target], ...]


@record
class SettingSet:
    setting: Setting


@record
class Corrected:
    name: str
    total: int | None
    extra_dice: int | None
    sheet: str


@record
class Declared:
    ending: Ending


ChaseEvent = (
    RoundBegan
    | EdgeRolled
    | EdgeSeized
    | EdgeSet
    | TermsSet
    | Vetoed
    | Checked
    | Paid
    | AlreadyPaid
    | Spared
    | BeatGained
    | ConditionTaken
    | Escaped
    | Caught
    | Fell
    | TargetsSet
    | SettingSet
    | Corrected
    | Declared
)
