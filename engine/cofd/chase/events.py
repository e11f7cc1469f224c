"""What a chase tells. Events hold names, since a seat may be empty by the time that one is read."""

from engine.cofd.chase.state import Ending, Fate, Role, Setting
from engine.cofd.chase.targets import Target
from engine.cofd.chase.terms import Price, Terms
from engine.cofd.dice import Roll
from engine.cofd.traits import Skill
from engine.records import record
from engine.scene.names import Name


@record
class RoundBegan:
    number: int


@record
class EdgeRolled:
    ties: tuple[int, ...]  # the successes on which the roles were level, before these rolls
    rolls: tuple[tuple[Name, Roll], ...]
    holder: Name
    rounds: int


@record
class EdgeSeized:
    name: Name
    rounds_left: int


@record
class EdgeSet:
    holder: Name | None
    rounds_left: int


@record
class TermsSet:
    by: Name | None  # None for a GM
    terms: Terms


@record
class Vetoed:
    pass


@record
class Checked:
    name: Name
    roll: Roll
    total: int
    target: int
    instead: Skill | None  # if it was off the terms


@record
class Paid:
    name: Name
    price: Price
    total: int
    lost: int  # successes
    picked_by: Name | None


@record
class AlreadyPaid:
    name: Name


@record
class Spared:
    by: Name


@record
class BeatGained:
    name: Name
    by_choice: bool
    experience: bool  # it completed one


@record
class ConditionTaken:
    name: Name
    condition: str


@record
class Escaped:
    names: tuple[Name, ...]
    unpursued: bool


@record
class Caught:
    pursuer: Name
    quarry: Name


@record
class Fell:
    name: Name
    role: Role
    how: Fate


@record
class TargetsSet:
    targets: tuple[tuple[Name, Target], ...]


@record
class SettingSet:
    setting: Setting
    before: Setting | None = None


@record
class Corrected:
    name: Name
    total: int | None
    extra_dice: int | None
    sheet: str  # what changed on it
    total_before: int | None = None
    dice_before: int | None = None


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
