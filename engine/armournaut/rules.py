"""The course of any contest: set-up, exchanges, hazards and the GM's last word."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_args

from engine.armournaut import exchange, open_exchanges, recap, teams
from engine.armournaut.contest import (
    Allow,
    Award,
    Awarded,
    Contest,
    ContestEvent,
    Decline,
    Hazard,
    HazardDeclined,
    HazardProposed,
    HazardTested,
    OptionsChanged,
    Phase,
    Replay,
    Replayed,
    SetOptions,
    SetPool,
    Spend,
    Void,
    Withdraw,
)
from engine.armournaut.dice import Roller, roll_openly
from engine.armournaut.exchange import Answer, Claim, ClaimsShown, Exchange, Hand, SealAnswer, Verdict, subject_of
from engine.armournaut.sheet import ARMOURNAUT
from engine.armournaut.sides import Pair, Side
from engine.campaign.house_rules import MAX_TIER
from engine.campaign.points import GM_PURSE, require_points, spending
from engine.refusal import Refusal, within
from engine.scene import skipping
from engine.scene.moves import AddSeats, Begin, End, Join, Leave, Remove, Skip, TakeOver
from engine.scene.names import Name
from engine.scene.rules import Handlers, Rules, Snapshot
from engine.scene.seating import Began, Discarded, SeatGiven, SeatingEvent, lender
from engine.scene.secrets import SecretId
from engine.scene.table import Actor, Persona, Play, Table
from engine.scene.view import Decision, View, waiting_text
from engine.text import DESCRIPTION_LIMIT, clean

C = TypeVar("C", bound=Contest)

CONTEST_RECORDS = (*get_args(SeatingEvent), *get_args(ContestEvent), Hand)


def enter(state: C, phase: Phase, play: Play) -> C:
    """Put a new question, so that the last one's controls go stale."""
    return replace(state, phase=phase, asked=play.step)


def next_period(state: C, play: Play) -> C:
    state = replace(state, period=state.period + 1, period_began=play.step, hazard_played=False, departed=())
    return enter(state, Phase.READY, play)


def forgo(state: C, play: Play) -> C:
    """Leave a round or initiative that nobody is left to roll for the GM to decide."""
    return enter(replace(state, voids=(Void(None, play.step),)), Phase.EXCHANGE, play)


def without_user(state: C, seat: int, table: Table) -> C:
    """Leave all the seats of this one's user out of the exchanges that are open."""
    return replace(state, skipped=tuple(sorted({*state.skipped, *table.seats_of(table.cast[seat].user_id)})))


def close(state: C, play: Play) -> C:
    for each in state.exchanges:
        state = open_exchanges.close(state, each.segment, play)
    play.secrets.clear()
    return enter(replace(state, voids=(), proposal=None), Phase.OVER, play)


class ContestRules(Rules[C]):
    game = ARMOURNAUT
    period_name: str
    hazard_name: str

    @abstractmethod
    def own_decisions(self, state: C, table: Table) -> list[Decision]:
        """What the READY and CHOOSING phases ask."""

    @abstractmethod
    def gm_moves(self, state: C) -> tuple[type, ...]: ...

    @abstractmethod
    def begin(self, state: C, play: Play) -> C: ...

    @abstractmethod
    def settle(self, state: C, segment: int | None, winner: Side | None, verdict: Verdict | None, play: Play) -> C:
        """Carry on from an exchange. There is no verdict when the GM awarded it."""

    @abstractmethod
    def replay(self, state: C, segment: int | None, play: Play) -> C: ...

    @abstractmethod
    def skip_choices(self, state: C, seats: tuple[int, ...], play: Play) -> C:
        """Move on from a READY or CHOOSING phase without these seats, which are one user's."""

    @abstractmethod
    def tester(self, state: C, table: Table, hazard: Hazard) -> Roller | None:
        """Who faces the hazard, or None if it is passed without a roll. Refuses one that can't be played."""

    @abstractmethod
    def suffer(self, state: C, hazard: Hazard, play: Play) -> C: ...

    @abstractmethod
    def end(self, state: C, move: End, play: Play) -> C: ...

    def pools(self, state: C, table: Table, opened: Exchange) -> Pair[int]:
        """An exchange's pools. One that is yet to be chosen is the largest that it can be."""
        return opened.rollers[0].pool, opened.rollers[1].pool

    def require_hazard(self, state: C, hazard: Hazard) -> None:
        """Refuses one that can't be named now, though it could stand if it had been named earlier."""
        return

    def carry_on(self, state: C, play: Play) -> C:
        """Play whatever needs no decision, after a hazard or a change of seats."""
        return state

    def lose_seats(self, state: C, seats: tuple[int, ...], play: Play) -> C:
        """Drop the kind's own secrets for seats that have emptied or changed hands."""
        return state

    def handlers(self) -> Handlers[C]:
        return {
            **super().handlers(),
            Join: lambda state, move, play: self._add(state, AddSeats(move.side, (move.persona,)), play),
            AddSeats: self._add,
            Leave: lambda state, _, play: self._unseat(state, play.seats, play, removed=False),
            Remove: lambda state, move, play: self._unseat(state, (move.seat,), play, removed=True),
            TakeOver: lambda state, _, play: self._lose(state, teams.take_over(state, play), play),
            SetPool: teams.set_pool,
            SetOptions: self._set_options,
            Begin: self._begin,
            Claim: partial(self._bluff, exchange.claim),
            SealAnswer: partial(self._bluff, exchange.seal_answer),
            Answer: partial(self._bluff, exchange.answer),
            Skip: self._skip,
            Award: self._award,
            Replay: self._replay,
            Spend: self._spend,
            Allow: self._allow,
            Decline: lambda state, move, play: self._after_hazard(_declined(state, move, play), play),
            Withdraw: lambda state, move, play: self._after_hazard(_declined(state, move, play), play),
            End: self.end,
        }

    def decisions(self, state: C, table: Table) -> list[Decision]:
        if state.phase is Phase.OVER:
            return []
        gm_moves = (SetOptions, End, *self.gm_moves(state), AddSeats, Remove, TakeOver)
        standing = [
            Decision("do that", gm_moves, gm=True),
            Decision("change a pool", (SetPool,), seats=state.seats, gm=True),
            Decision("leave", (Leave,), seats=state.seats),
        ]
        if state.phase is Phase.SETUP:
            begin = Decision("begin", (Begin,), gm=True, awaited=True)
            return [begin, Decision("join", (Join,), anyone=True), *standing]
        if state.short_handed:
            return [Decision("fill the empty side", (), state.asked, gm=True, awaited=True), *standing]
        standing.append(Decision("spend a point", (Spend,), state.period_began, state.seats, gm=not table.practice))
        asked = [] if state.phase is Phase.EXCHANGE else self.own_decisions(state, table)
        asked += (decision for each in state.exchanges for decision in exchange.decisions(each, table))
        asked += (_award_decision(each) for each in state.voids if not state.awaits_ruling(each.segment))
        if any(each.awaited and each.seats for each in asked):
            standing.append(Decision("skip someone", (Skip,), state.asked, gm=True))
        if hazard := state.proposal:
            asked.append(
                Decision(f"rule on the {self.hazard_name}", (Allow, Decline), hazard.step, gm=True, awaited=True)
            )
            standing.append(
                Decision("withdraw it", (Withdraw,), hazard.step, () if hazard.seat is None else (hazard.seat,))
            )
        return [*asked, *standing]

    def after_move(self, before: C, after: C, events: Sequence[object]) -> C:
        for given in (each for each in events if isinstance(each, SeatGiven)):
            others = (name for name in after.substitutes if name.owner != given.to.owner)
            after = replace(after, substitutes=(*others, given.to))
        return recap.updated(before, after, events)

    def why_closed(self, view: View[C], move: type) -> Refusal | None:
        state, waiting = view.state, waiting_text(view.decisions, view.table)
        if cause := super().why_closed(view, move):
            return cause
        if state.short_handed:
            return Refusal(f"A side has nobody on it. {waiting}")
        return None

    def shown(self, before: Snapshot[C], move: object, play: Play) -> tuple[SecretId, ...]:
        """A first claim is sealed, as is an answer until it is given, and dice that are voided stay unseen."""
        told = {subject_of(each.segment) for each in play.events if isinstance(each, ClaimsShown | Verdict)}
        told |= {play.subject} if isinstance(move, Answer) else set()
        return tuple(whose for whose in before.secrets if whose.subject in told)

    def discarded(self, name: Name) -> Discarded:
        return Discarded(name, secret=True, rolls=1)

    def sides(self, state: C, table: Table) -> Pair[tuple[int, ...]]:
        return state.teams

    def seats_given(self, state: C, seats: tuple[int, ...], play: Play) -> C:
        state = replace(state, skipped=tuple(seat for seat in state.skipped if seat not in seats))
        after = self._lose(state, seats, play)
        for void in () if after.short_handed else after.voids[len(state.voids) :]:
            after = self.replay(_unvoided(after, void), void.segment, play)
        return after

    def side_for(self, persona: Persona, asked: int | None) -> Side:
        if asked is None:
            raise Refusal("Choose a side.")
        return Side(within(asked, 0, 1, "A side"))

    def _add(self, state: C, move: AddSeats, play: Play) -> C:
        for side in Side:
            if personas := [each for each in move.personas if self.side_for(each, move.side) is side]:
                state = teams.seat(state, side, personas, play)
        return self.carry_on(state, play)

    def spender(self, state: C, table: Table, actor: Actor) -> tuple[int | None, Side | None]:
        """The seat that would pay for a hazard (None for the GM) and the side it would hit, if that is known."""
        if state.hazard_played:
            raise Refusal(
                f"This {self.period_name} has had its {self.hazard_name}, and there is only one "
                f"for both sides together. Try again next {self.period_name}."
            )
        if state.proposal:
            raise Refusal(f"{state.proposal.by}'s {self.hazard_name} is waiting for a GM to rule on it first.")
        seats = sorted(table.seats_for(actor), key=lambda each: lender(table.cast[each]) is not None)
        seat = None if not seats or any(table.cast[each].npc for each in seats) else seats[0]
        if seat is None and not (actor.is_gm or actor.autopilot):
            raise Refusal("Only a GM can spend the GMs' points.")
        self._purse(state, table, seat)
        return seat, state.side_of(seats[0]).other if seats else None

    def _unseat(self, state: C, seats: tuple[int, ...], play: Play, *, removed: bool) -> C:
        return self._lose(teams.unseat(state, seats, play, removed=removed), seats, play)

    def _lose(self, state: C, seats: tuple[int, ...], play: Play) -> C:
        """Dice never pass from one person to another, and nor does the price of a hazard."""
        if state.proposal and state.proposal.seat in seats:
            state = _declined(state, Withdraw(), play)
        for each in state.exchanges:
            if not {*seats}.isdisjoint(each.seats.values()):
                state = open_exchanges.void(state, each.segment, play)
        state = self.lose_seats(state, seats, play)
        if state.short_handed and state.phase is not Phase.SETUP:
            return replace(state, asked=play.step)
        return self._after_hazard(state, play)

    def _set_options(self, state: C, move: SetOptions, play: Play) -> C:
        tier, before = within(move.tier, 1, MAX_TIER, "The Tier"), SetOptions(state.tier, state.answering)
        if move == before:
            raise Refusal("That changes nothing. Choose another Tier, or change who answers.")
        play.tell(OptionsChanged(tier, move.answering, before, mid_exchange=bool(state.exchanges)))
        return replace(state, tier=move.tier, answering=move.answering)

    def _begin(self, state: C, _: Begin, play: Play) -> C:
        play.tell(Began())
        return next_period(self.begin(state, play), play)

    def _bluff(self, make: Callable[[Exchange, Any, Play], Exchange], state: C, move: object, play: Play) -> C:
        changed = make(state.exchange_about(play.subject), move, play)
        return self._conclude(open_exchanges.put(state, changed), changed.segment, play)

    def _conclude(self, state: C, segment: int | None, play: Play) -> C:
        """Settle an exchange if its answers do. Under a hazard even a call waits, and nothing shows that it was one."""
        opened = None if state.awaits_ruling(segment) else state.exchange_for(segment)
        if opened is None or (verdict := exchange.verdict(opened, play)) is None:
            return state
        play.tell(verdict)
        state = open_exchanges.close(state, segment, play, verdict.winner, verdict)
        return self.settle(state, segment, verdict.winner, verdict, play)

    def _after_hazard(self, state: C, play: Play) -> C:
        """Go on with whatever waited for a ruling."""
        for each in state.exchanges:
            state = self._conclude(state, each.segment, play)
        return self.carry_on(state, play)

    def _skip(self, state: C, move: Skip, play: Play) -> C:
        seats = skipping.skip(self.decisions(state, play.table), move, play)
        for each in state.exchanges:
            if any(each.seats[side] in seats for side in each.waiting):
                state = open_exchanges.void(without_user(state, seats[0], play.table), each.segment, play)
        return state if state.phase is Phase.EXCHANGE else self.skip_choices(state, seats, play)

    def _award(self, state: C, move: Award, play: Play) -> C:
        void = _void_about(state, play.subject)
        play.tell(Awarded(move.side, void.segment))
        return self.settle(_unvoided(state, void), void.segment, move.side, None, play)

    def _replay(self, state: C, _: Replay, play: Play) -> C:
        void = _void_about(state, play.subject)
        play.tell(Replayed(void.segment))
        # A side that was skipped to the last is asked afresh.
        skipped = tuple(seat for side in Side for seat in state.teams[side] if seat not in state.present(side))
        return self.replay(replace(_unvoided(state, void), skipped=skipped), void.segment, play)

    def _spend(self, state: C, move: Spend, play: Play) -> C:
        seat, against = self.spender(state, play.table, play.actor)
        against = move.against if against is None else against
        if against is None:
            raise Refusal(f"Choose the side that faces the {self.hazard_name}.")
        description = clean(move.description, "The description", DESCRIPTION_LIMIT)
        unseated = "The autopilot" if play.actor.autopilot else "The GM"
        by = Name(unseated) if seat is None else state.payer(play.table, seat)
        hazard = Hazard(description, move.skill, against, move.segment, seat, by, play.step)
        self.require_hazard(state, hazard)
        facing = (play.table.cast[each] for each in state.teams[against])
        if seat is None or play.table.practice or all(each.npc and each.autopilot for each in facing):
            return self._test(state, hazard, play)
        roller = self.tester(state, play.table, hazard)
        play.tell(HazardProposed(hazard))
        return replace(state, proposal=replace(hazard, put_to=roller.seat if roller else None))

    def _allow(self, state: C, move: Allow, play: Play) -> C:
        assert state.proposal
        return self._test(state, replace(state.proposal, skill=move.skill or state.proposal.skill), play)

    def _test(self, state: C, hazard: Hazard, play: Play) -> C:
        roller = self.tester(state, play.table, hazard)
        reason = f"{self.hazard_name.capitalize()}: {hazard.description}"
        for change in spending(self._purse(state, play.table, hazard.seat), 1, reason, play.table.house):
            play.pay(change)
        roll = roll_openly(roller, play) if roller else None
        passed = roll is None or roll.successes >= state.difficulty
        named = state.proposal.skill if state.proposal else hazard.skill
        play.tell(HazardTested(hazard, state.difficulty, roll, passed, None if named is hazard.skill else named))
        state = replace(state, proposal=None, hazard_played=True)
        return self._after_hazard(state if passed else self.suffer(state, hazard, play), play)

    @staticmethod
    def _purse(state: Contest, table: Table, seat: int | None) -> int:
        """The seat's purse, which must have a point in it."""
        purse = GM_PURSE if seat is None else table.cast[seat].purse
        require_points(table.points[purse], 1, "the GM" if seat is None else state.payer(table, seat))
        return purse


def _declined(state: C, move: Decline | Withdraw, play: Play) -> C:
    assert state.proposal
    play.tell(HazardDeclined(state.proposal, withdrawn=isinstance(move, Withdraw)))
    return replace(state, proposal=None)


def _award_decision(void: Void) -> Decision:
    moves, subject = (Award, Replay), subject_of(void.segment)
    return Decision("say who wins it", moves, void.step, gm=True, awaited=True, subject=subject)


def _void_about(state: Contest, subject: int) -> Void:
    return next(each for each in state.voids if subject_of(each.segment) == subject)


def _unvoided(state: C, void: Void) -> C:
    return replace(state, voids=tuple(each for each in state.voids if each != void))
