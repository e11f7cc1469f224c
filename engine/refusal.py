"""How the engine says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto


class Remedy(Enum):
    """What would get someone past a refusal. The engine knows no commands, so its user puts this into words."""

    ADD_GM = auto()
    ASK_FOR_A_SEAT = auto()
    AWARD_POINTS = auto()
    CREATE_CHARACTER = auto()
    DELETE_BATTLE_MAP = auto()
    DELETE_CHARACTER = auto()
    DELETE_ENCOUNTER_MAP = auto()
    DELETE_PREPARED = auto()
    EDIT_CHARACTER = auto()
    END_SCENE = auto()
    EXPORT_CAMPAIGN = auto()
    EXPORT_ROSTER = auto()
    FIND_A_GM = auto()
    GIVE_SEAT = auto()
    GM_TOOLS = auto()
    HEAL = auto()
    JOIN = auto()
    LEAVE_SCENE = auto()
    LIST_BATTLE_MAPS = auto()
    LIST_CAMPAIGNS = auto()
    LIST_CHARACTERS = auto()
    LIST_ENCOUNTER_MAPS = auto()
    LIST_PAST_SCENES = auto()
    LIST_PREPARED = auto()
    LIST_WAITING_SCENES = auto()
    MUTE_REMINDERS = auto()
    PLAY_ALONE = auto()
    PREPARE_SCENE = auto()
    REGAIN_WILLPOWER = auto()
    RESUME_SCENE = auto()
    SCENE_IN_THE_WAY = auto()
    SET_GM_ROLE = auto()
    SHOW_BOARD = auto()
    SHOW_HAND = auto()
    START_SCENE = auto()


class Refusal(Exception):
    """Says why nothing was changed. The message is plain text for whoever asked: the cause, and what to do."""

    def __init__(self, reason: str, remedy: Remedy | None = None) -> None:
        super().__init__(reason)
        self.remedy = remedy

    def at(self, place: str) -> "Refusal":
        """The same refusal, led by the line or the cell that it is about."""
        return Refusal(f"{place}: {self}", self.remedy)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Lead any refusal from the block with the line or the cell that it is about."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(place) from None


def within(value: int, lowest: int, highest: int, what: str) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{what} must be from {lowest} to {highest}, not {value}.")
    return value
