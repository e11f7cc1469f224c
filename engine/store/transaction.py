"""One database transaction, which several pieces of work can share. Each piece is kept or undone by itself."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, CursorResult, Executable, NestedTransaction, Row, ScalarResult
from sqlalchemy.exc import OperationalError

from engine.records import record

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]
Values = Mapping[str, Any]
_Writes = dict[Executable, list[Values]]


@record
class Done(Generic[T]):
    """What a piece of work returned, and what must follow from it."""

    result: T
    changed: Mapping[int, Any]  # scenes by id, each as it now is, or None if it must be read again
    notices: tuple[object, ...]
    wrote: bool


class Transaction:
    """Every statement costs a trip to the driver, so a move only `defer`s its writes, and they go out together.

    A piece that runs a statement at once gets a savepoint. One that only defers needs none.
    """

    def __init__(self, connection: Connection, expected: Iterable[int] = ()) -> None:
        self.dialect = connection.dialect.name
        self.expected = set(expected)  # scenes that will be asked for, and can be read together
        self.scenes: dict[int, Any] = {}  # those that have been read, until a write may have outdated them
        self.changed: set[int] = set()  # scenes whose cards the present piece has outdated
        self.notices: list[object] = []  # what it has done that the channel must be told
        self._connection = connection
        self._earlier_writes: _Writes = {}
        self._own_writes: _Writes = {}
        self._savepoint: NestedTransaction | None = None
        self._broken = False
        self._wrote = False

    def attempt(self, work: Callable[["Transaction"], T]) -> Done[T] | Exception:
        """Run one piece, and return its outcome or what it raised. A failure of the whole transaction is raised."""
        self.changed, self.notices, self._wrote = set(), [], False
        try:
            result = work(self)
            if self._savepoint:
                self._send(self._own_writes)
        except Exception as error:
            # A full or failing disk can undo more than the savepoint.
            if self._broken or isinstance(error, OperationalError):
                raise
            self._undo()
            return error
        if self._savepoint:
            self._savepoint.commit()
            self._savepoint = None
        for statement, rows in self._own_writes.items():
            self._earlier_writes.setdefault(statement, []).extend(rows)
        self._own_writes = {}
        return Done(result, {each: self.scenes.get(each) for each in self.changed}, tuple(self.notices), self._wrote)

    def finish(self) -> None:
        """Send the writes that are still waiting. The caller then commits."""
        self._send(self._earlier_writes)

    def defer(self, statement: Executable, **values: Any) -> None:
        """Write later. The caller must bring `scenes` up to date, or take out of it those that the write outdates."""
        self._own_writes.setdefault(statement, []).append(values)
        self._wrote = True

    def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        self._open_savepoint()
        if statement.is_dml:
            self.scenes.clear()
            self._wrote = True
        return self._connection.execute(statement, values)

    def scalars(self, statement: Executable, values: Values | None = None) -> ScalarResult[Any]:
        return self.execute(statement, values).scalars()

    def scalar(self, statement: Executable, values: Values | None = None) -> Any:
        return self.execute(statement, values).scalar()

    def execute_safely(
        self, statement: Executable, values: Values | Sequence[Values]
    ) -> CursorResult[*tuple[Any, ...]]:
        """Run a statement that no user's input can make fail and that needs no undoing, without a savepoint."""
        if self._own_writes:
            self._open_savepoint()
        with self._for_everyone():
            self._send(self._earlier_writes)
            return self._connection.execute(statement, values)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Undo all that the block does, which shows whether it would be refused."""
        self._open_savepoint()
        changed, notices, savepoint = set(self.changed), list(self.notices), self._connection.begin_nested()
        wrote = self._wrote
        try:
            yield
        finally:
            savepoint.rollback()
            self.changed, self.notices, self.scenes, self._own_writes = changed, notices, {}, {}
            self._wrote = wrote

    def _open_savepoint(self) -> None:
        if self._savepoint is None:
            with self._for_everyone():
                self._send(self._earlier_writes)
                self._savepoint = self._connection.begin_nested()
        self._send(self._own_writes)

    def _send(self, writes: _Writes) -> None:
        for statement in list(writes):
            self._connection.execute(statement, writes.pop(statement))

    def _undo(self) -> None:
        if self._savepoint or self._own_writes:
            self.scenes.clear()
        if self._savepoint:
            self._savepoint.rollback()
        self._savepoint, self._own_writes = None, {}

    @contextmanager
    def _for_everyone(self) -> Iterator[None]:
        """Mark statements whose failure no savepoint can take back."""
        self._broken = True
        yield
        self._broken = False
