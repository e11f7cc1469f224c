"""A pursuit's state, moves and events."""

from enum import StrEnum

from engine.armournaut.contest import Contest, best
from engine.armournaut.dice import OpenRoll, Roller
from engine.armournaut.sides import Pair, Side, higher
from engine.armournaut.skills import TACTICS, Skill
from engine.records import record
from engine.scene.names import Name
from engine.scene.table import Table

PURSUED, PURSUER = Side.LEFT, Side.RIGHT
ROUNDS_TO_WIN = 3
CLAIM_WORTH, CALL_WORTH = 1, 2  # in rounds
MAX_OWED = 9  # the most that a GM can set by hand


class Ending(StrEnum):
    ESCAPED = "escaped"
    CAUGHT = "caught"
    DISABLED = "disabled"
    VANISHED = "vanished"
    PURSUED_SURRENDER = "pursued_surrender"
    PURSUER_SURRENDER = "pursuer_surrender"
    CALLED_OFF = "called_off"


_WINNERS = {
    **dict.fromkeys((Ending.ESCAPED, Ending.DISABLED, Ending.VANISHED, Ending.PURSUER_SURRENDER), PURSUED),
    **dict.fromkeys((Ending.CAUGHT, Ending.PURSUED_SURRENDER), PURSUER),
}


@record
class Attempt:
    """A player's try at ending the pursuit another way."""

    seat: int
    name: Name
    ending: Ending
    skill: Skill
    step: int


@record
class Pursuit(Contest):
    """Each team is kept in rolling order, with this round's roller first."""

    score: Pair[int] = (0, 0)
    owed: Pair[int] = (0, 0)
    skill: Skill = Skill.PILOTING  # each round starts on this, which the GM sets
    against: Skill | None = None
    picked: Skill | None = None  # the pursued's choice, for this round
    ending: Ending | None = None
    contenders: tuple[int, ...] = ()  # whose round it is, once it is too late for another to take it
    attempt: Attempt | None = None  # while it waits for the GM
    attempted: Pair[int] = (0, 0)  # the last round in which each side had one tested

    @property
    def leader(self) -> Side | None:
        return higher(self.score) if self.ending is None else _WINNERS.get(self.ending)

    @property
    def gm_set_the_test(self) -> bool:
        return (self.skill, self.against) != (Pursuit.skill, Pursuit.against)

    def needs(self, side: Side) -> int:
        """The rounds that a side must still win, debts included."""
        return ROUNDS_TO_WIN - self.score[side] + self.owed[side]

    def side_name(self, table: Table, side: Side) -> Name:
        team = self.teams[side]
        return table.name(team[0]) if len(team) == 1 else Name(("the pursued", "the pursuers")[side])

    def rollers(self, table: Table, skill: Skill | None = None) -> Pair[Roller]:
        """This round's test, or the one that picking `skill` would make."""
        skill = skill or self.picked or self.skill
        pursued, pursuer = (team[0] for team in self.teams)
        if skill is self.skill and self.against:
            return self.roller(table, pursued, skill), self.roller(table, pursuer, self.against)
        return self.roller(table, pursued, skill), self.opposition(table, PURSUER, skill)

    def opposition(self, table: Table, side: Side, skill: Skill) -> Roller:
        """The side's roller, with the best of their pools that meet the skill."""
        opposing = (skill,) if skill in (Skill.PILOTING, Skill.CUNNING) else TACTICS[skill].opposed_by
        return best(self.roller(table, self.teams[side][0], each) for each in opposing)


@record
class PickSkill:
    skill: Skill


@record
class TakeRound:
    seat: int


@record
class SetSkills:
    skill: Skill
    against: Skill | None = None


@record
class SetScore:
    pursued: int
    pursuer: int
    pursued_owes: int = 0
    pursuer_owes: int = 0


@record
class OpenTest:
    skill: Skill
    against: Skill


@record
class AskEnding:
    ending: Ending
    skill: Skill | None = None  # left out, the best of those that fit


@record
class GrantTest:
    pass


@record
class DenyTest:
    """A GM refuses an attempt, or its player withdraws it."""


@record
class EndingAsked:
    attempt: Attempt


@record
class EndingDenied:
    attempt: Attempt
    withdrawn: bool


@record
class RoundScored:
    round: int
    winner: Name | None
    won: int
    forfeited: int
    score: Pair[int]


@record
class RoundLost:
    loser: Name
    owed: bool
    score: Pair[int]


@record
class ScoreSet:
    score: Pair[int]
    owed: Pair[int]
    owed_before: Pair[int] = (0, 0)


@record
class SkillsSet:
    skill: Skill
    against: Skill | None
    mid_exchange: bool = False  # whose dice stay as they were thrown


@record
class SkillPicked:
    """Told only where it sets aside the GM's test, or goes back to it."""

    name: Name
    test: Pair[Skill]
    instead_of: Pair[Skill] | None


@record
class OpenTested:
    rolls: Pair[OpenRoll]
    winner: Side | None
    attempt: Attempt | None = None


@record
class PursuitEnded:
    ending: Ending
    declared: bool


PursuitEvent = (
    RoundScored
    | RoundLost
    | ScoreSet
    | SkillsSet
    | SkillPicked
    | OpenTested
    | EndingAsked
    | EndingDenied
    | PursuitEnded
)
