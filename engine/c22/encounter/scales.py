"""The four scales at which an encounter is played."""

from enum import StrEnum

from engine.records import record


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


@record
class ScaleRules:
    round: str
    actions: str
    cards: str
    goal: str  # until the Dealer gives one
    main: int  # in Travel, the most that a crew can have
    movements: int
    usual_rounds: int | None = None
    brief: bool = False  # a round is short enough for a grid, and for a skill to take two actions


SCALES = {
    Scale.COMBAT: ScaleRules(
        "A round is 6 to 10 seconds, and most fights take 2 to 6.",
        "A turn has 2 main actions and 2 movements.",
        "You play from a secret hand of two, and discard what is left as your turn ends.",
        "Win the fight",
        main=2,
        movements=2,
        usual_rounds=6,
        brief=True,
    ),
    Scale.STANDARD: ScaleRules(
        "A round is a minute, and there are seldom more than 10.",
        "A turn has 2 main actions and 2 movements.",
        "Each check draws a card. A 2-action skill draws two and keeps the better.",
        "Get what you came for",
        main=2,
        movements=2,
        usual_rounds=10,
        brief=True,
    ),
    Scale.SEARCHING: ScaleRules(
        "A round is an hour, for as long as the search takes.",
        "A turn has 1 main action and 1 movement. The main action can be a second movement.",
        "Each check draws one card, and every skill takes one action.",
        "Find what you are looking for",
        main=1,
        movements=1,
    ),
    Scale.TRAVEL: ScaleRules(
        "A round is 3 hours, 6 hours or a day.",
        "The crew shares 1 movement, and up to three players make a check each, or all give that up to push on.",
        "Each check draws one card, and every skill takes one action.",
        "Reach the journey's end",
        main=3,
        movements=1,
    ),
}


def time_gone(scale: Scale, rounds: int, travel_hours: int) -> str:
    if rounds and scale is Scale.COMBAT:
        return f"{6 * rounds}–{10 * rounds} s"
    if scale in (Scale.COMBAT, Scale.STANDARD):
        return f"{rounds} {'min' if scale is Scale.STANDARD else 's'}"
    days, hours = divmod(rounds * (travel_hours if scale is Scale.TRAVEL else 1), 24)
    parts = [f"{days} day{'s' * (days > 1)}"] * (days > 0) + [f"{hours} h"] * (hours > 0 or not days)
    return " ".join(parts)
