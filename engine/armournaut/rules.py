"""The course of any contest: set-up, exchanges, hazards and the GM's last word."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar, get_args

from engine.armournaut import exchange, recap, teams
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
    Voided,
    Withdraw,
)
from engine.armournaut.dice import Roller, roll_openly
from engine.armournaut.exchange import Answer, Claim, Exchange, Hand, Verdict
from engine.armournaut.sheet import ARMOURNAUT
from engine.armournaut.sides import Pair, Side
from engine.campaign.house_rules import MAX_TIER
from engine.campaign.points import GM_PURSE, require_points, spending
from engine.refusal import Refusal, within
from engine.scene import skipping
from engine.scene.moves import AddSeats, Begin, End, Join, Leave, Remove, Skip, TakeOver
from engine.scene.names import Name
from engine.scene.rules import Handlers, Rules, Snapshot
from engine.scene.seating import Began, SeatGiven, SeatingEvent, lender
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


def throw_dice(state: C, rollers: Pair[Roller], say_on_tie: Side, play: Play) -> C:
    opened = exchange.open_exchange(rollers, say_on_tie, state.answering, play)
    return enter(replace(state, exchange=opened), Phase.EXCHANGE, play)


def drop_secrets(state: C, play: Play) -> C:
    play.secrets.clear()
    return replace(state, exchange=None)


def void(state: C, play: Play) -> C:
    play.tell(Voided())
    return enter(drop_secrets(state, play), Phase.VOIDED, play)


def without_user(state: C, seat: int, table: Table) -> C:
    """Leave all the seats of this one's user out of the present exchange."""
    return replace(state, skipped=tuple(sorted({*state.skipped, *table.seats_of(table.cast[seat].user_id)})))


def close(state: C, play: Play) -> C:
    return enter(replace(drop_secrets(state, play), proposal=None), Phase.OVER, play)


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
    def settle(self, state: C, winner: Side | None, verdict: Verdict | None, play: Play) -> C:
        """Carry on from an exchange. There is no verdict when the GM awarded it."""

    @abstractmethod
    def replay(self, state: C, play: Play) -> C: ...

    @abstractmethod
    def skip_choice(self, state: C, seats: tuple[int, ...], play: Play) -> C:
        """Move on from a READY or CHOOSING phase without these seats, which are one user's."""

    @abstractmethod
    def tester(self, state: C, table: Table, hazard: Hazard) -> Roller | None:
        """Who faces the hazard, or None if it is passed without a roll. Refuses one that can't be played."""

    @abstractmethod
    def suffer(self, state: C, hazard: Hazard, play: Play) -> C: ...

    @abstractmethod
    def end(self, state: C, move: End, play: Play) -> C: ...

    def seats_changed(self, state: C, play: Play, *, lost: bool) -> C:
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
            Claim: self._claim,
            Answer: self._answer,
            Skip: self._skip,
            Award: self._award,
            Replay: self._replay,
            Spend: self._spend,
            Allow: self._allow,
            Decline: self._decline,
            Withdraw: self._decline,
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
        if state.phase is Phase.VOIDED:
            asked = [Decision("say who wins it", (Award, Replay), state.asked, gm=True, awaited=True)]
        elif state.exchange:
            asked = [exchange.decision(state.exchange, state.asked)]
        else:
            asked = self.own_decisions(state, table)
        if hazard := state.proposal:
            # Only claims go on, so that a hazard can't be outrun or land on someone else.
            ruling = Decision(f"rule on the {self.hazard_name}", (Allow, Decline), hazard.step, gm=True, awaited=True)
            proposer = () if hazard.seat is None else (hazard.seat,)
            withdrawal = Decision("withdraw it", (Withdraw,), hazard.step, proposer)
            return [*(each for each in asked if each.private), ruling, withdrawal, *standing]
        can_skip = state.phase is not Phase.VOIDED
        return [*asked, *standing, *[Decision("skip someone", (Skip,), state.asked, gm=True)] * can_skip]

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
        if state.proposal:
            return Refusal(f"{state.proposal.by}'s {self.hazard_name} comes first. {waiting}")
        return None

    def shown(self, before: Snapshot[C], move: object, play: Play) -> tuple[SecretId, ...]:
        if (open_exchange := before.state.exchange) is None:
            return super().shown(before, move, play)
        # A first claim is sealed, and dice that are voided stay unseen.
        telling = isinstance(move, Answer) or (isinstance(move, Claim) and open_exchange.done)
        return tuple(before.secrets) if telling else ()

    def sides(self, state: C, table: Table) -> Pair[tuple[int, ...]]:
        return state.teams

    def seats_given(self, state: C, seats: tuple[int, ...], play: Play) -> C:
        state = replace(state, skipped=tuple(seat for seat in state.skipped if seat not in seats))
        after = self._lose(state, seats, play)
        return self.replay(after, play) if state.exchange and not after.exchange else after

    def side_for(self, persona: Persona, asked: int | None) -> Side:
        if asked is None:
            raise Refusal("Choose a side.")
        return Side(within(asked, 0, 1, "A side"))

    def _add(self, state: C, move: AddSeats, play: Play) -> C:
        for side in Side:
            if personas := [each for each in move.personas if self.side_for(each, move.side) is side]:
                state = teams.seat(state, side, personas, play)
        return self.seats_changed(state, play, lost=False)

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
            state = self._decline(state, Withdraw(), play)
        if state.exchange and any(roller.seat in seats for roller in state.exchange.rollers):
            state = void(state, play)
        elif state.short_handed and state.phase is not Phase.SETUP:
            state = replace(state, asked=play.step)
        return self.seats_changed(state, play, lost=True)

    def _set_options(self, state: C, move: SetOptions, play: Play) -> C:
        tier, before = within(move.tier, 1, MAX_TIER, "The Tier"), SetOptions(state.tier, state.answering)
        if move == before:
            raise Refusal("That changes nothing. Choose another Tier, or change who answers.")
        play.tell(OptionsChanged(tier, move.answering, before, mid_exchange=state.exchange is not None))
        return replace(state, tier=move.tier, answering=move.answering)

    def _begin(self, state: C, _: Begin, play: Play) -> C:
        play.tell(Began())
        return next_period(self.begin(state, play), play)

    def _claim(self, state: C, move: Claim, play: Play) -> C:
        assert state.exchange
        return replace(state, exchange=exchange.claim(state.exchange, move, play))

    def _answer(self, state: C, move: Answer, play: Play) -> C:
        assert state.exchange
        result = exchange.answer(state.exchange, move, play)
        if isinstance(result, Exchange):
            return replace(state, exchange=result)
        play.tell(result)
        return self.settle(replace(drop_secrets(state, play), skipped=()), result.winner, result, play)

    def _skip(self, state: C, move: Skip, play: Play) -> C:
        seats = skipping.skip(self.decisions(state, play.table), move, play)
        if state.exchange:
            return void(without_user(state, seats[0], play.table), play)
        return self.skip_choice(state, seats, play)

    def _award(self, state: C, move: Award, play: Play) -> C:
        play.tell(Awarded(move.side))
        return self.settle(replace(state, skipped=()), move.side, None, play)

    def _replay(self, state: C, _: Replay, play: Play) -> C:
        play.tell(Replayed())
        # A side that was skipped to the last is asked afresh.
        skipped = tuple(seat for side in Side for seat in state.teams[side] if seat not in state.present(side))
        return self.replay(replace(state, skipped=skipped), play)

    def _spend(self, state: C, move: Spend, play: Play) -> C:
        seat, against = self.spender(state, play.table, play.actor)
        against = move.against if against is None else against
        if against is None:
            raise Refusal(f"Choose the side that faces the {self.hazard_name}.")
        description = clean(move.description, "The description", DESCRIPTION_LIMIT)
        unseated = "The autopilot" if play.actor.autopilot else "The GM"
        by = Name(unseated) if seat is None else state.payer(play.table, seat)
        hazard = Hazard(description, move.skill, against, move.segment, seat, by, play.step)
        if seat is None or play.table.practice:
            return self._test(state, hazard, play)
        self.tester(state, play.table, hazard)
        play.tell(HazardProposed(hazard))
        return replace(state, proposal=hazard)

    def _allow(self, state: C, move: Allow, play: Play) -> C:
        assert state.proposal
        return self._test(state, replace(state.proposal, skill=move.skill or state.proposal.skill), play)

    def _decline(self, state: C, move: Decline | Withdraw, play: Play) -> C:
        assert state.proposal
        play.tell(HazardDeclined(state.proposal, withdrawn=isinstance(move, Withdraw)))
        return replace(state, proposal=None)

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
        return state if passed else self.suffer(state, hazard, play)

    @staticmethod
    def _purse(state: Contest, table: Table, seat: int | None) -> int:
        """The seat's purse, which must have a point in it."""
        purse = GM_PURSE if seat is None else table.cast[seat].purse
        require_points(table.points[purse], 1, "the GM" if seat is None else state.payer(table, seat))
        return purse
