"""What no change of cast may do, in any kind of scene.

Nobody acts twice in a round, or loses a turn because of someone else. A result stays once it is shown. A secret that
one person has been able to see is never in play as another's.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

from engine.armournaut.battle import ground
from engine.armournaut.battle.events import AttackShown, Passed
from engine.armournaut.battle.state import Orders
from engine.armournaut.contest import Phase
from engine.armournaut.exchange import Verdict
from engine.c22.encounter import deck
from engine.c22.encounter import events as encounter_events
from engine.c22.encounter.goals import MAIN
from engine.c22.encounter.moves import Check, EndTurn, Move
from engine.cofd.chase import events as chase_events
from engine.cofd.chase.state import Role
from engine.cofd.chase.targets import target
from engine.scene.moves import AddSeats, Leave, Remove, SetAutopilot, Skip, TakeOver
from engine.scene.seating import Skipped
from tests.support.transitions import GiveSeats

CAST_CHANGES = (AddSeats, Leave, Remove, Skip, TakeOver, SetAutopilot, GiveSeats)


class Broken(AssertionError):
    pass


def require(holds, otherwise):
    if not holds:
        raise Broken(otherwise)


class Pursuits:
    def period(self, state):
        return state.period

    def turns_taken(self, step):
        return []  # a round has one roller a side

    def yet_to_act(self, state, table):
        return set()

    def keeps_results(self, step):
        return step.before.state.score == step.outcome.snapshot.state.score


class Battles:
    def period(self, state):
        return state.period

    def turns_taken(self, step):
        passed = [name for each in step.told(Passed) if not each.bonus for name in each.names]
        names = [*passed, *(each.assault.name for each in step.told(AttackShown) if not each.assault.chain)]
        return [(name, object()) for name in names]

    def yet_to_act(self, state, table):
        # A side with nothing to attack passes.
        sides = (side for side in state.order if ground.targets(replace(state, assaults=()), side))
        return {seat for side in sides for seat in state.ready(side)}

    def keeps_results(self, step):
        before, after = step.before.state, step.outcome.snapshot.state
        return (before.holders, before.keys_taken) == (after.holders, after.keys_taken)


class Chases:
    def period(self, state):
        return state.round.number

    def turns_taken(self, step):
        return [(each.name, object()) for each in step.told(chase_events.Checked)]

    def yet_to_act(self, state, table):
        return set(state.running()) - set(state.round.acted)

    def keeps_results(self, step):
        """Nor does anyone's target come nearer, once there is a race to win by it."""
        before, after = step.before.state, step.outcome.snapshot.state
        racing = set(before.running()) & set(after.running()) if any(each.total for each in before.runners) else ()
        nearer = (
            target(after, step.outcome.table, seat).number < target(before, step.table, seat).number for seat in racing
        )
        lost = (Counter(filter(None, before.fates(role))) - Counter(after.fates(role)) for role in Role)
        return not any(nearer) and not any(lost)


class Encounters:
    def period(self, state):
        return state.round_began

    def turns_taken(self, step):
        turn = step.before.state.turn
        if turn and turn.seat is None:
            return [
                (each.name, object()) for each in step.told(encounter_events.Checked) if isinstance(step.move, Check)
            ]
        return [(step.table.name(turn.seat), turn.began)] if isinstance(step.move, Check | Move | EndTurn) else []

    def yet_to_act(self, state, table):
        turn = state.turn
        if turn is None or turn.seat is not None:
            return set(state.able(table)) - {*state.done, turn and turn.ending and turn.seat}
        given_up = (*turn.checkers, *turn.finished, *(turn.push.agreed if turn.push else ()))
        return set(state.able(table)) - set(given_up) if state.main_left(table) and not turn.ending else set()

    def keeps_results(self, step):
        before, after = step.before.state, step.outcome.snapshot.state
        stayed = all(after.spots[seat] == spot for seat, spot in before.spots.items() if seat in after.spots)
        return stayed and before.progress == after.progress


KINDS = {"pursuit": Pursuits(), "battle": Battles(), "chase": Chases(), "encounter": Encounters()}


@dataclass(frozen=True)
class Memory:
    """What the checks carry from step to step. An undo returns to an earlier one."""

    turns: dict = field(default_factory=dict)  # by name, the turn that they have taken in this round
    seers: dict = field(default_factory=dict)  # for each secret, its set of users, which every moment of it shares
    rollers: frozenset = frozenset()  # in a pursuit, those who were first in line when the round was last open
    crew_at: object = None


class Invariants:
    def __init__(self, kind):
        self._kind, self._memory, self._before = KINDS[kind], Memory(), {}

    def check_step(self, step, *, finished):
        self._before[step.outcome.snapshot.step] = self._memory
        # Someone who leaves withdraws their hazard, and whatever it held up is then settled.
        if isinstance(step.move, CAST_CHANGES) and self._kind.period(step.before.state) and not step.told(Verdict):
            require(self._kind.keeps_results(step), f"{step.move} changed a result")
            if not finished:
                self._check_turns_kept(step)
        self._memory = Memory(self._turns(step), self._seers(step), self._rollers(step), self._crew_at(step))

    def undone(self, first_step):
        self._memory = self._before[first_step]

    def check_secrets(self, views):
        """Note who can see each secret now, given each user's view."""
        for user_id, view in views.items():
            for whose, secret in view.secrets.items():
                if secret != deck.Hand(()) and not isinstance(secret, Orders):  # which a whole side knows
                    self._memory.seers[whose].add(user_id)
                    require(len(self._memory.seers[whose]) == 1, f"{user_id} holds a secret that another has seen")

    def _seers(self, step):
        thrown = {each.seat for each in step.outcome.throws if each.secret}
        kept = {whose: self._memory.seers[whose] for whose in step.before.secrets if whose.seat not in thrown}
        return {whose: kept.get(whose, set()) for whose in step.outcome.snapshot.secrets}

    def _turns(self, step):
        turns = dict(self._memory.turns)
        for name, turn in self._kind.turns_taken(step):
            require(turns.setdefault(name, turn) == turn, f"{name} acts twice in a round")
        new_round = self._kind.period(step.before.state) != self._kind.period(step.outcome.snapshot.state)
        given_more = any(each.what == MAIN for each in step.told(encounter_events.Corrected))
        return {} if new_round or given_more else turns

    def _check_turns_kept(self, step):
        kind, before, after, table = self._kind, step.before.state, step.outcome.snapshot.state, step.outcome.table
        names = {name for each in step.told(Skipped) for name in each.names}
        skipped = {seat for seat, each in step.table.cast.items() if each.name in names}
        users = {step.table.cast[seat].user_id for seat in skipped}
        require(len(users) <= 1 and (not users or step.move.player in (None, *users)), f"{step.move} skips {names}")
        # An action that was sealed has been taken, and skipping a catch makes it.
        sealed = {seat for each in step.before.secrets.values() if isinstance(each, Orders) for seat in each.seats}
        caught = {each.quarry for each in step.told(chase_events.Caught)}
        waiting = {seat for seat in kind.yet_to_act(before, step.table) - skipped - sealed if seat in table.cast}
        waiting = {seat for seat in waiting if table.name(seat) not in caught}
        still = kind.yet_to_act(after, table) if kind.period(before) == kind.period(after) else set()
        require(waiting <= still, f"{step.move} costs {[table.name(seat) for seat in waiting - still]} their turn")

    def _rollers(self, step):
        """In a pursuit only those whose round it was go to the back of the line."""
        if self._kind is not KINDS["pursuit"]:
            return frozenset()
        before, after, rollers = step.before.state, step.outcome.snapshot.state, self._memory.rollers
        if before.phase is Phase.READY:
            rollers = frozenset(team[0] for team in before.teams if team)
        if before.period and after.period > before.period:
            passed_over = {was[0] for was, now in zip(before.teams, after.teams, strict=True) if was[0] != now[0]}
            require(passed_over <= rollers, "someone loses a round that wasn't theirs")
        return rollers

    def _crew_at(self, step):
        """A crew stays where it is, even through having nobody in it."""
        if self._kind is not KINDS["encounter"]:
            return None
        state, was = step.outcome.snapshot.state, self._memory.crew_at
        crew = state.crew(step.outcome.table)
        if not crew or not state.map:
            return was if isinstance(step.move, CAST_CHANGES) or state.map == step.before.state.map else None
        require(not isinstance(step.move, CAST_CHANGES) or was in (None, state.spots[crew[0]]), "the crew was moved")
        return state.spots[crew[0]]
