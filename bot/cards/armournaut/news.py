"""A board's news in ever briefer versions. The whole of it is under Details, and stays when the board moves on."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.cards.text import lines
from engine.records import record


class Weight(Enum):
    DEED = auto()  # something that was done, such as a call
    OUTCOME = auto()  # what a deed won or lost
    AFTERMATH = auto()


@record
class News:
    whole: str
    outcomes_and_latest: str  # the last deed in full, with all that followed
    latest: str  # the same, after just one earlier outcome
    headlines: str  # the same, without its dice and aftermath
    last_outcome: str


def digest(told: Sequence[tuple[Weight, str]]) -> News:
    deed = max((index for index, (weight, _) in enumerate(told) if weight is Weight.DEED), default=0)
    earlier = [text for weight, text in told[:deed] if weight is Weight.OUTCOME]
    latest, outcomes = [text for _, text in told[deed:]], [text for weight, text in told if weight is Weight.OUTCOME]
    unanswered = earlier[-1:] if len(earlier) == len(outcomes) else []
    headlines = (text.partition("\n")[0] for weight, text in told[deed:] if weight is not Weight.AFTERMATH)
    return News(
        lines(*(text for _, text in told)),
        lines(*earlier, *latest),
        lines(*unanswered, *latest),
        lines(*unanswered, *headlines),
        lines(*(outcomes or latest)[-1:]).partition("\n")[0],
    )
