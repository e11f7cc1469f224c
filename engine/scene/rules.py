"""A kind of scene: a state that everyone may see, secrets by seat, and the moves between states."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property, partial
from random import Random
from typing import Any, Generic, TypeVar

from engine.records import dump, dump_tagged, load, load_tagged, record
from engine.refusal import Refusal, Remedy
from engine.scene import autopilot, health, latecomers, practice, seating, skipping
from engine.scene.chance import Throw
from engine.scene.game import Game
from engine.scene.moves import AskToJoin, Begin, End, Join, Leave, SetAutopilot, Skip, TurnAway
from engine.scene.names import Name
from engine.scene.secrets import GMS, SecretId, Secrets
from engine.scene.table import Actor, Change, Elsewhere, Play, Table
from engine.scene.view import Decision, DecisionId, View, waiting_text

P = TypeVar("P")

SNAPSHOT_FORMAT = 2

Handlers = Mapping[type, Callable[[P, Any, Play], P]]


@record
class Snapshot(Generic[P]):
    state: P
    secrets: Secrets = field(default_factory=dict, repr=False)
    step: int = 0
    undos: int = 0

    def seen_from(self, seats: Collection[int], public: View[P]) -> View[P]:
        """What these seats may know. For a GM, `GMS` is one of them."""
        secrets = {whose: secret for whose, secret in self.secrets.items() if whose.seat in seats}
        return View(public.state, public.table, public.decisions, secrets, public.why_closed, tuple(seats))


@record
class Outcome(Generic[P]):
    snapshot: Snapshot[P]
    table: Table
    actor: Actor
    events: tuple[object, ...] = ()
    changes: tuple[Change, ...] = ()
    throws: tuple[Throw, ...] = ()
    shown: tuple[SecretId, ...] = ()  # the secrets that it gave away
    task: str = ""


class Rules(ABC, Generic[P]):
    kind: str
    game: Game[Any]
    state_type: type[P]
    record_types: tuple[type, ...]  # every event and secret
    reads_elsewhere = False  # whether its moves need `Play.elsewhere`, which costs a query

    def handlers(self) -> Handlers[P]:
        """For each type of move, a function from a state to the next one. A kind adds its own to these."""
        return {SetAutopilot: self._set_autopilot, AskToJoin: self._ask_to_join, TurnAway: self._turn_away}

    @abstractmethod
    def decisions(self, state: P, table: Table) -> list[Decision]:
        """All that may be done now: nothing once the scene is over. It is not given the secrets."""

    def after_move(self, before: P, after: P, events: Sequence[object]) -> P:
        """Bookkeeping that follows every move. It is given only what is public."""
        return after

    def shown(self, before: Snapshot[P], move: object, play: Play) -> tuple[SecretId, ...]:
        """The secrets that a move which has been played may have given away."""
        return tuple(whose for whose, secret in before.secrets.items() if play.secrets.get(whose) != secret)

    def without_shown(self, snapshot: Snapshot[P], shown: frozenset[SecretId]) -> Snapshot[P] | None:
        """An earlier snapshot for undo to return to, or None if it must go further back."""
        return None if shown & snapshot.secrets.keys() else snapshot

    def discarded(self, name: Name) -> seating.Discarded:
        """What the table is told of a secret that `without_shown` has left out."""
        return seating.Discarded(name, secret=True, hands=1)

    def check_return(self, snapshot: Snapshot[P], table: Table, elsewhere: Elsewhere) -> None:
        """Refuses an undo that would bring back something that another scene now holds."""
        return

    def veiled_sheet(self, sheet: Any) -> object:
        """An NPC's sheet for those who are told its health in words."""
        return sheet

    def sides(self, state: P, table: Table) -> autopilot.Sides:
        """The seats of each side: by default, the players' and the NPCs'."""
        return [[seat for seat, persona in table.cast.items() if persona.npc == npc] for npc in (False, True)]

    def opponents(self, state: P, table: Table, seat: int) -> Iterable[int]:
        return (other for side in self.sides(state, table) if seat not in side for other in side)

    def seats_given(self, state: P, seats: tuple[int, ...], play: Play) -> P:
        """Follows a change of user in these seats. It must replace their secrets, which the last user has seen."""
        return state

    def why_closed(self, view: View[P], move: type) -> Refusal | None:
        """Why no open decision has the move, if there is more to say than that its moment has passed."""
        if move not in self._handlers:
            return Refusal(f"This {self.kind} has no such move.")
        if view.table.practice and move in practice.CLOSED:
            return Refusal("A practice game keeps its two sides, and skips nobody.", Remedy.END_SCENE)
        if view.decision(Begin):
            return Refusal(f"This {self.kind} hasn't begun yet.")
        if move is TurnAway:
            return Refusal("That request to join has been answered already.")
        if move in (Join, Begin):
            return Refusal(f"This {self.kind} has already begun.", Remedy.ASK_FOR_A_SEAT if move is Join else None)
        if move is Skip and not skipping.awaited(view.decisions, view.table):
            return Refusal(f"There is nobody to skip. {waiting_text(view.decisions, view.table)}")
        return None

    @cached_property
    def _handlers(self) -> Handlers[P]:
        handlers = self.handlers()
        return {**handlers, Leave: partial(self._leave_own, handlers[Leave])}

    def _set_autopilot(self, state: P, move: SetAutopilot, play: Play) -> P:
        autopilot.hand_over(move, self.sides(state, play.table), play)
        return state

    def _ask_to_join(self, state: P, move: AskToJoin, play: Play) -> P:
        latecomers.ask(move, play)
        return state

    def _turn_away(self, state: P, _: TurnAway, play: Play) -> P:
        latecomers.turn_away(play)
        return state

    def _leave_own(self, leave: Callable[[P, Leave, Play], P], state: P, move: Leave, play: Play) -> P:
        """Take out the actor's own characters. One that they were lent stays, and goes back to its owner."""
        table, lent = play.table, {}
        if table.practice:
            return self._handlers[End](state, End(), play)
        for seat in play.seats:
            opponents = {table.cast[other].user_id for other in self.opponents(state, table, seat)}
            if (owner := seating.lender(table.cast[seat])) and owner not in opponents:
                lent[seat] = owner
        play.seats = tuple(seat for seat in play.seats if seat not in lent)
        if play.seats:
            state = leave(state, move, play)
        for seat, owner in lent.items():
            play.seat(replace(play.table.cast[seat], user_id=owner, autopilot=False), seat)
            play.tell(seating.SeatReturned(table.name(seat)))
        return self.seats_given(state, tuple(lent), play) if lent else state

    @cached_property
    def moves(self) -> Mapping[str, type]:
        return {move.__name__: move for move in self._handlers}

    @cached_property
    def records(self) -> Mapping[str, type]:
        return {cls.__name__: cls for cls in self.record_types}

    def view(self, snapshot: Snapshot[P], table: Table) -> View[P]:
        """What everyone may know."""
        table = health.veiled(table, self.veiled_sheet)
        decisions = self.decisions(snapshot.state, table)
        if decisions and not any(Begin in each.moves for each in decisions):
            decisions = practice.restricted(decisions) if table.practice else decisions + latecomers.decisions(table)
        if decisions:
            decisions = [*decisions, Decision("use the autopilot", (SetAutopilot,), seats=tuple(table.cast), gm=True)]
        if snapshot.undos:
            decisions = [replace(each, undos=snapshot.undos) if each.step else each for each in decisions]
        return View(snapshot.state, table, tuple(decisions), {}, self.why_closed)

    def apply(
        self,
        snapshot: Snapshot[P],
        table: Table,
        actor: Actor,
        move: object,
        rng: Random,
        asked: DecisionId | None = None,
        elsewhere: Elsewhere | None = None,
        view: View[P] | None = None,
    ) -> Outcome[P]:
        """Make a move, or raise a Refusal. The arguments are never changed. `view` saves working it out."""
        view = view or self.view(snapshot, table)
        decision, seats = view.decision_for(actor, type(move), asked), view.permit(actor, type(move), asked)
        play = Play(
            actor,
            seats,
            snapshot.step + 1,
            table,
            rng,
            dict(snapshot.secrets),
            elsewhere=elsewhere or {},
            subject=decision.subject,
        )
        state = self._handlers[type(move)](snapshot.state, move, play)
        if play.table.cast.keys() - table.cast.keys():
            autopilot.enlist(table, self.sides(state, play.table), play)
        gm_tool = decision.gm and not decision.seats and not decision.awaited
        return self._outcome(snapshot, state, move, play, "a GM's change" if gm_tool else decision.task)

    def give_seats(
        self, snapshot: Snapshot[P], table: Table, gm: Actor, seats: tuple[int, ...], to: int, name: Name, rng: Random
    ) -> Outcome[P]:
        play = Play(gm, (), snapshot.step + 1, table, rng, dict(snapshot.secrets))
        opponents = [other for seat in seats for other in self.opponents(snapshot.state, table, seat)]
        seating.give(seats, opponents, to, name, play)
        return self._outcome(snapshot, self.seats_given(snapshot.state, seats, play), None, play, "give a seat")

    def _outcome(self, before: Snapshot[P], state: P, move: object, play: Play, task: str) -> Outcome[P]:
        after = Snapshot(self.after_move(before.state, state, play.events), play.secrets, play.step, before.undos)
        if _is_behind_the_screen(before, after, play):
            after = replace(after, step=before.step)
        told, shown = tuple(play.events), self.shown(before, move, play)
        table = latecomers.without_seated(play.table) if play.table.requests else play.table
        return Outcome(after, table, play.actor, told, tuple(play.changes), tuple(play.throws), shown, task)

    def save(self, snapshot: Snapshot[P]) -> dict[str, Any]:
        secrets = [[*whose, dump_tagged(secret)] for whose, secret in snapshot.secrets.items()]
        return {"format": SNAPSHOT_FORMAT, "state": dump(snapshot.state), "secrets": secrets, "undos": snapshot.undos}

    def restore(self, saved: Mapping[str, Any], step: int) -> Snapshot[P]:
        if saved["format"] != SNAPSHOT_FORMAT or saved.keys() != {"format", "state", "secrets", "undos"}:
            raise ValueError(f"A snapshot of format {saved['format']} isn't one that this release stores")
        secrets = {SecretId(seat, subject): load_tagged(self.records, each) for seat, subject, each in saved["secrets"]}
        return Snapshot(load(self.state_type, saved["state"]), secrets, step, saved["undos"])


def _is_behind_the_screen(before: Snapshot[Any], after: Snapshot[Any], play: Play) -> bool:
    """Whether a move changed only the GMs' own secrets. That is no step, since everyone can count those."""
    if play.events or play.changes or play.throws:
        return False
    changed = (
        whose for whose in {*before.secrets, *after.secrets} if before.secrets.get(whose) != after.secrets.get(whose)
    )
    return {whose.seat for whose in changed} == {GMS} and after.state == before.state
