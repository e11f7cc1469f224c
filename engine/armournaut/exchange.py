"""The bluff: secret dice, sealed claims, sealed answers."""

from dataclasses import field, replace

from engine.armournaut.dice import Dice, Roller, successes, throw
from engine.armournaut.sides import Pair, Side, higher
from engine.campaign.house_rules import Answering
from engine.records import record
from engine.refusal import Refusal, within
from engine.scene.secrets import SecretId
from engine.scene.table import Play
from engine.scene.view import Decision


@record
class Hand:
    """One roller's secret."""

    dice: Dice = field(repr=False)
    claim: int | None = field(default=None, repr=False)
    calls: bool = field(default=False, repr=False)

    @property
    def legal_claims(self) -> range:
        return range(2 * len(self.dice) + 1)

    @property
    def near_claims(self) -> range:
        """The true count and its neighbours: as many of them whatever the dice show."""
        size = min(5, len(self.legal_claims))
        first = min(max(0, successes(self.dice) - 2), len(self.legal_claims) - size)
        return range(first, first + size)


@record
class Exchange:
    """What everyone knows of it."""

    rollers: Pair[Roller]
    say_on_tie: Side
    answering: Answering
    claims: Pair[int] | None = None
    done: tuple[Side, ...] = ()  # who has claimed or, once the claims are shown, answered

    @property
    def first_say(self) -> Side:
        assert self.claims is not None
        ahead = higher(self.claims)
        return self.say_on_tie if ahead is None else ahead.other

    @property
    def waiting(self) -> list[Side]:
        only_one = self.claims is not None and self.answering is Answering.FIRST_SAY
        return [side for side in ([self.first_say] if only_one else Side) if side not in self.done]


@record
class Claim:
    """A count, or a place in `Hand.near_claims`, which lets a control's id say nothing of the dice."""

    count: int | None = None
    near: int | None = None


@record
class Answer:
    call: bool


@record
class ClaimsShown:
    rollers: Pair[Roller]
    claims: Pair[int]


@record
class Verdict:
    rollers: Pair[Roller]
    claims: Pair[int]
    winner: Side | None
    caller: Side | None = None
    dice: Pair[Dice] | None = None  # only after a call

    def lie(self, side: Side) -> int:
        """By how much a claim was shown to be out."""
        return abs(self.claims[side] - successes(self.dice[side])) if self.dice else 0


def open_exchange(rollers: Pair[Roller], say_on_tie: Side, answering: Answering, play: Play) -> Exchange:
    for roller in rollers:
        play.secrets[SecretId(roller.seat)] = Hand(throw(roller.pool, play.throw(roller.seat, secret=True)))
    return Exchange(rollers, say_on_tie, answering)


def decision(exchange: Exchange, step: int) -> Decision:
    seats = tuple(exchange.rollers[side].seat for side in exchange.waiting)
    done = tuple(exchange.rollers[side].seat for side in exchange.done)
    if exchange.claims is None:
        return Decision("claim", (Claim,), step, seats, awaited=True, private=True, done=done)
    return Decision("answer", (Answer,), step, seats, awaited=True, done=done)


def claim(exchange: Exchange, move: Claim, play: Play) -> Exchange:
    side = _acting_side(exchange, play)
    hand = _hands(exchange, play)[side]
    if move.near is not None and move.near in range(len(hand.near_claims)):
        count = hand.near_claims[move.near]
    elif move.count is not None:
        count = within(move.count, 0, hand.legal_claims[-1], "A claim")
    else:
        raise Refusal("Choose a number of successes to claim.")
    play.secrets[SecretId(exchange.rollers[side].seat)] = replace(hand, claim=count)
    left, right = _hands(exchange, play)
    if left.claim is None or right.claim is None:
        return replace(exchange, done=(side,))
    claims = (left.claim, right.claim)
    play.tell(ClaimsShown(exchange.rollers, claims))
    return replace(exchange, claims=claims, done=())


def answer(exchange: Exchange, move: Answer, play: Play) -> Exchange | Verdict:
    side = _acting_side(exchange, play)
    play.secrets[SecretId(exchange.rollers[side].seat)] = replace(_hands(exchange, play)[side], calls=move.call)
    exchange = replace(exchange, done=(*exchange.done, side))
    hands, first = _hands(exchange, play), exchange.first_say
    if exchange.waiting and not hands[first].calls:
        return exchange
    assert exchange.claims is not None
    caller = next((each for each in (first, first.other) if hands[each].calls), None)
    if caller is None:
        return Verdict(exchange.rollers, exchange.claims, higher(exchange.claims))
    accused = caller.other
    winner = caller if exchange.claims[accused] != successes(hands[accused].dice) else accused
    return Verdict(exchange.rollers, exchange.claims, winner, caller, (hands[0].dice, hands[1].dice))


def _acting_side(exchange: Exchange, play: Play) -> Side:
    return next(side for side in Side if exchange.rollers[side].seat in play.seats)


def _hands(exchange: Exchange, play: Play) -> Pair[Hand]:
    left, right = (play.secrets[SecretId(roller.seat)] for roller in exchange.rollers)
    assert isinstance(left, Hand) and isinstance(right, Hand)
    return left, right
