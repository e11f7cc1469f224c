"""The four scales at which an encounter is played."""

from enum import StrEnum

from engine.c22.encounter.deck import HAND_SIZE
from engine.records import record
from engine.text import listed


class Scale(StrEnum):
    COMBAT = "Combat"
    STANDARD = "Standard"
    SEARCHING = "Searching"
    TRAVEL = "Travel"


class Dealing(StrEnum):
    """When a Combat hand is dealt."""

    TURN = "turn"
    ROUND = "round"


TRAVEL_ROUNDS = {3: "3 hours", 6: "6 hours", 24: "1 day"}
_FEWEST_SECONDS, _MOST_SECONDS = 6, 10  # in a round of Combat


@record
class ScaleRules:
    _round: str  # this text and the next can name the fields below
    _actions: str
    cards: str
    goal: str  # until the Dealer gives one
    main: int  # in Travel, the most that a crew can have
    movements: int
    usual_rounds: int | None = None
    brief: bool = False  # a round is short enough for a grid, and for a skill to take two actions

    @property
    def round(self) -> str:
        return self._round.format_map(vars(self))

    @property
    def actions(self) -> str:
        return self._actions.format_map(vars(self))


SCALES = {
    Scale.COMBAT: ScaleRules(
        f"A round is {_FEWEST_SECONDS} to {_MOST_SECONDS} seconds, and most fights take {{usual_rounds}} at most.",
        "A turn has {main} main actions and {movements} movements.",
        f"You play from a secret hand of {HAND_SIZE}, and discard what is left as your turn ends.",
        "Win the fight",
        main=2,
        movements=2,
        usual_rounds=6,
        brief=True,
    ),
    Scale.STANDARD: ScaleRules(
        "A round is a minute, and there are seldom more than {usual_rounds}.",
        "A turn has {main} main actions and {movements} movements.",
        "Each check draws a card. A 2-action skill draws two and keeps the better.",
        "Get what you came for",
        main=2,
        movements=2,
        usual_rounds=10,
        brief=True,
    ),
    Scale.SEARCHING: ScaleRules(
        "A round is an hour, for as long as the search takes.",
        "A turn has {main} main action and {movements} movement. The main action can be a second movement.",
        "Each check draws one card, and every skill takes one action.",
        "Find what you are looking for",
        main=1,
        movements=1,
    ),
    Scale.TRAVEL: ScaleRules(
        f"A round is {listed(TRAVEL_ROUNDS.values(), 'or')}.",
        "The crew shares {movements} movement, and up to {main} players make a check each, or all agree to push on.",
        "Each check draws one card, and every skill takes one action.",
        "Reach the journey's end",
        main=3,
        movements=1,
    ),
}


def time_gone(scale: Scale, rounds: int, travel_hours: int) -> str:
    if rounds and scale is Scale.COMBAT:
        return f"{_FEWEST_SECONDS * rounds}–{_MOST_SECONDS * rounds} s"
    if scale in (Scale.COMBAT, Scale.STANDARD):
        return f"{rounds} {'min' if scale is Scale.STANDARD else 's'}"
    days, hours = divmod(rounds * (travel_hours if scale is Scale.TRAVEL else 1), 24)
    parts = [f"{days} day{'s' * (days > 1)}"] * (days > 0) + [f"{hours} h"] * (hours > 0 or not days)
    return " ".join(parts)
