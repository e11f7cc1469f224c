"""An exchange as a zero-sum game, and a way to play one side of it."""

from collections.abc import Sequence

from engine.armournaut.sides import Pair
from engine.campaign.house_rules import Answering
from engine.records import record

CALL_STAKE = 2


@record
class Duel:
    """Each pair starts with the side that has first say on equal claims. An accepted claim always wins 1."""

    pools: Pair[int]
    answering: Answering = Answering.BOTH
    call_stakes: Pair[int] = (CALL_STAKE, CALL_STAKE)  # what each side gains by winning a call


@record
class Strategy:
    claims: Sequence[Sequence[float]]  # [real count][claim]: the chance of making that claim
    calls: Sequence[Sequence[Sequence[float]]]  # [own claim is a lie][own claim][their claim]: the chance of calling
