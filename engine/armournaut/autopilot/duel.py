"""An exchange as a zero-sum game, and a way to play one side of it."""

from collections.abc import Sequence

from engine.armournaut.pursuit.state import CALL_WORTH
from engine.armournaut.sides import Pair
from engine.campaign.house_rules import Answering
from engine.records import record


@record
class Duel:
    """Each pair starts with the side that has first say on equal claims. An accepted claim always wins 1."""

    pools: Pair[int]
    answering: Answering = Answering.BOTH
    call_stakes: Pair[int] = (CALL_WORTH, CALL_WORTH)  # what each side gains by winning a call


@record
class Strategy:
    claims: Sequence[Sequence[float]]  # [real count][claim]: the chance of making that claim
    calls: Sequence[Sequence[Sequence[float]]]  # [own claim is a lie][own claim][their claim]: the chance of calling
