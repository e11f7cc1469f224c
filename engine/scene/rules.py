"""A kind of scene: a state that everyone may see, secrets by seat, and the moves between states."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeVar

from engine.records import dump, dump_tagged, load, load_tagged, record
from engine.scene.game import Game
from engine.scene.table import Actor, Change, Elsewhere, Play, Table
from engine.scene.view import Decision, View

P = TypeVar("P")

SNAPSHOT_FORMAT = 1

Handlers = Mapping[type, Callable[[P, Any, Play], P]]


@record
class Snapshot(Generic[P]):
    state: P
    secrets: Mapping[int, object] = field(default_factory=dict, repr=False)
    step: int = 0


@record
class Outcome(Generic[P]):
    snapshot: Snapshot[P]
    table: Table
    events: tuple[object, ...]
    changes: tuple[Change, ...]


class Rules(ABC, Generic[P]):
    kind: str
    game: Game[Any]
    state_type: type[P]
    record_types: tuple[type, ...]  # every event and secret
    reads_elsewhere = False  # whether its moves need `Play.elsewhere`, which costs a query

    @abstractmethod
    def handlers(self) -> Handlers[P]:
        """For each type of move, a function from a state to the next one."""

    @abstractmethod
    def decisions(self, state: P, table: Table) -> list[Decision]:
        """All that may be done now: nothing once the scene is over. It is not given the secrets."""

    def after_move(self, before: P, after: P, events: Sequence[object]) -> P:
        """Bookkeeping that follows every move. It is given only what is public."""
        return after

    @cached_property
    def _handlers(self) -> Handlers[P]:
        return self.handlers()

    @cached_property
    def moves(self) -> Mapping[str, type]:
        return {move.__name__: move for move in self._handlers}

    @cached_property
    def records(self) -> Mapping[str, type]:
        return {cls.__name__: cls for cls in self.record_types}

    def view(self, snapshot: Snapshot[P], table: Table, user_id: int | None = None) -> View[P]:
        """What a user may know or, with no user, what everyone may."""
        seats = () if user_id is None else table.seats_of(user_id)
        secrets = {seat: snapshot.secrets[seat] for seat in seats if seat in snapshot.secrets}
        return View(snapshot.state, table, tuple(self.decisions(snapshot.state, table)), secrets)

    def seat_view(self, snapshot: Snapshot[P], table: Table, seat: int) -> View[P]:
        """What one seat may know."""
        secrets = {seat: snapshot.secrets[seat]} if seat in snapshot.secrets else {}
        return replace(self.view(snapshot, table), secrets=secrets)

    def apply(
        self,
        snapshot: Snapshot[P],
        table: Table,
        actor: Actor,
        move: object,
        rng: Random,
        step: int | None = None,
        elsewhere: Elsewhere | None = None,
    ) -> Outcome[P]:
        """Make a move, or raise a Refusal. The arguments are never changed."""
        seats = self.view(snapshot, table).permit(actor, type(move), step)
        play = Play(actor, seats, snapshot.step + 1, table, rng, dict(snapshot.secrets), elsewhere=elsewhere or {})
        state = self._handlers[type(move)](snapshot.state, move, play)
        state = self.after_move(snapshot.state, state, play.events)
        return Outcome(Snapshot(state, play.secrets, play.step), play.table, tuple(play.events), tuple(play.changes))

    def save(self, snapshot: Snapshot[P]) -> dict[str, Any]:
        secrets = {str(seat): dump_tagged(secret) for seat, secret in snapshot.secrets.items()}
        return {"format": SNAPSHOT_FORMAT, "state": dump(snapshot.state), "secrets": secrets}

    def restore(self, saved: Mapping[str, Any], step: int) -> Snapshot[P]:
        secrets = {int(seat): load_tagged(self.records, secret) for seat, secret in saved["secrets"].items()}
        return Snapshot(load(self.state_type, saved["state"]), secrets, step)
