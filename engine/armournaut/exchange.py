"""The bluff: secret dice, sealed claims, sealed answers."""

from dataclasses import field, replace
from functools import partial

from engine.armournaut.dice import MAX_POOL, Dice, Roller, successes, throw
from engine.armournaut.sides import Pair, Side, higher, with_side
from engine.campaign.house_rules import Answering
from engine.records import record
from engine.refusal import Refusal, within
from engine.scene.secrets import SecretId
from engine.scene.table import Play, Table
from engine.scene.view import Decision

NEVER = 2 * MAX_POOL + 1  # no claim reaches it, so to call at this is to accept anything


@record
class Hand:
    """One roller's secret."""

    dice: Dice = field(repr=False)
    claim: int | None = field(default=None, repr=False)
    calls: bool = field(default=False, repr=False)
    call_at: int | None = field(default=None, repr=False)  # a sealed answer: the lowest claim that it calls

    @property
    def legal_claims(self) -> range:
        return range(2 * len(self.dice) + 1)

    @property
    def near_claims(self) -> range:
        """The true count and its neighbours: as many of them whatever the dice show."""
        size = min(5, len(self.legal_claims))
        first = min(max(0, successes(self.dice) - 2), len(self.legal_claims) - size)
        return range(first, first + size)


def subject_of(segment: int | None) -> int:
    """The subject of an exchange's decisions and secrets. No two that are open decide the same segment."""
    return 0 if segment is None else segment + 1


@record
class Exchange:
    """What everyone knows of it."""

    segment: int | None  # that it decides; None for a round or initiative
    opened: int  # the step
    say_on_tie: Side
    answering: Answering
    rolled: Pair[Roller | None] = (None, None)  # an attacker rolls before the defence is chosen
    claims: Pair[int] | None = None
    claims_shown: int = 0  # the step
    done: tuple[Side, ...] = ()  # who has claimed or, once the claims are shown, answered

    @property
    def subject(self) -> int:
        return subject_of(self.segment)

    @property
    def rollers(self) -> Pair[Roller]:
        left, right = self.rolled
        assert left and right
        return left, right

    @property
    def seats(self) -> dict[Side, int]:
        return {side: roller.seat for side, roller in zip(Side, self.rolled, strict=True) if roller}

    @property
    def hands(self) -> dict[Side, SecretId]:
        return {side: SecretId(seat, self.subject) for side, seat in self.seats.items()}

    @property
    def first_say(self) -> Side:
        assert self.claims is not None
        ahead = higher(self.claims)
        return self.say_on_tie if ahead is None else ahead.other

    @property
    def waiting(self) -> list[Side]:
        only_one = self.claims is not None and self.answering is Answering.FIRST_SAY
        return [side for side in ([self.first_say] if only_one else self.seats) if side not in self.done]


@record
class Claim:
    """A count, or a place in `Hand.near_claims`, which lets a control's id say nothing of the dice."""

    count: int | None = None
    near: int | None = None


@record
class Answer:
    call: bool


@record
class SealAnswer:
    call_at: int | None = None  # None takes a sealed answer back


@record
class ClaimsShown:
    rollers: Pair[Roller]
    claims: Pair[int]
    segment: int | None = None


@record
class Verdict:
    rollers: Pair[Roller]
    claims: Pair[int]
    winner: Side | None
    caller: Side | None = None
    dice: Pair[Dice] | None = None  # only after a call
    segment: int | None = None

    def lie(self, side: Side) -> int:
        """By how much a claim was shown to be out."""
        return abs(self.claims[side] - successes(self.dice[side])) if self.dice else 0


def roll(exchange: Exchange, side: Side, roller: Roller, play: Play) -> Exchange:
    exchange = replace(exchange, rolled=with_side(exchange.rolled, side, roller))
    play.secrets[exchange.hands[side]] = Hand(throw(roller.pool, play.throw(roller.seat, secret=True)))
    return exchange


def decisions(exchange: Exchange, table: Table) -> list[Decision]:
    seats = exchange.seats
    rollers = tuple(seats.values())
    private = partial(Decision, private=True, subject=exchange.subject, watching=rollers)
    waiting, done = (tuple(seats[side] for side in sides) for sides in (exchange.waiting, exchange.done))
    if exchange.claims is None:
        # The autopilot replies at once, so it holds nobody up by waiting to see the defence.
        awaited = any(all(exchange.rolled) or not table.cast[seat].autopilot for seat in waiting)
        return [
            private("claim", (Claim,), exchange.opened, waiting, awaited=awaited, done=done),
            private("seal an answer", (SealAnswer,), exchange.opened, rollers),
        ]
    moves = (Answer,) if waiting else ()
    return [private("answer", moves, exchange.claims_shown, waiting, awaited=bool(waiting), done=done)]


def claim(exchange: Exchange, move: Claim, play: Play) -> Exchange:
    side = _acting_side(exchange, play)
    hand = _hand(exchange, side, play)
    if move.near is not None and move.near in range(len(hand.near_claims)):
        count = hand.near_claims[move.near]
    elif move.count is not None:
        count = within(move.count, 0, hand.legal_claims[-1], "A claim")
    else:
        raise Refusal("Choose a number of successes to claim.")
    play.secrets[exchange.hands[side]] = replace(hand, claim=count)
    return _show_claims(exchange, play) if exchange.done else replace(exchange, done=(side,))


def seal_answer(exchange: Exchange, move: SealAnswer, play: Play) -> Exchange:
    side = _acting_side(exchange, play)
    call_at = move.call_at and within(move.call_at, 0, NEVER, "The claim to call at")
    play.secrets[exchange.hands[side]] = replace(_hand(exchange, side, play), call_at=call_at)
    return exchange


def answer(exchange: Exchange, move: Answer, play: Play) -> Exchange:
    return _answered(exchange, _acting_side(exchange, play), play, calls=move.call)


def verdict(exchange: Exchange, play: Play) -> Verdict | None:
    """How it comes out, once the answers that are in settle it."""
    if (claims := exchange.claims) is None:
        return None
    hands, first = [_hand(exchange, side, play) for side in Side], exchange.first_say
    if exchange.waiting and not hands[first].calls:
        return None
    caller = next((each for each in (first, first.other) if hands[each].calls), None)
    if caller is None:
        return Verdict(exchange.rollers, claims, higher(claims), segment=exchange.segment)
    accused = caller.other
    winner = caller if claims[accused] != successes(hands[accused].dice) else accused
    return Verdict(exchange.rollers, claims, winner, caller, (hands[0].dice, hands[1].dice), exchange.segment)


def _show_claims(exchange: Exchange, play: Play) -> Exchange:
    left, right = hands = [_hand(exchange, side, play) for side in Side]
    assert left.claim is not None and right.claim is not None
    claims = (left.claim, right.claim)
    play.tell(ClaimsShown(exchange.rollers, claims, exchange.segment))
    exchange = replace(exchange, claims=claims, claims_shown=play.step, done=())
    for side in exchange.waiting:
        if (call_at := hands[side].call_at) is not None:
            exchange = _answered(exchange, side, play, calls=claims[side.other] >= call_at)
    return exchange


def _answered(exchange: Exchange, side: Side, play: Play, *, calls: bool) -> Exchange:
    play.secrets[exchange.hands[side]] = replace(_hand(exchange, side, play), calls=calls)
    return replace(exchange, done=(*exchange.done, side))


def _acting_side(exchange: Exchange, play: Play) -> Side:
    return next(side for side, seat in exchange.seats.items() if seat in play.seats)


def _hand(exchange: Exchange, side: Side, play: Play) -> Hand:
    hand = play.secrets[exchange.hands[side]]
    assert isinstance(hand, Hand)
    return hand
