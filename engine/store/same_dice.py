"""Work that is run again must throw the same dice, or the throws that clash with other work would be rarer."""

from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from sqlalchemy import Connection


class _Recorded(Random):
    """Every other method of `Random` is built on these."""

    def __init__(self, source: Random) -> None:
        super().__init__(0)
        self._source = source
        self._drawn: defaultdict[str, list[Any]] = defaultdict(list)
        self.used: Counter[str] = Counter()

    def random(self) -> Any:
        return self._draw("random")

    def getrandbits(self, bits: int, /) -> Any:
        return self._draw("getrandbits", bits)

    def randint(self, a: int, b: int) -> Any:
        return self._draw("randint", a, b)

    def choice(self, seq: Any) -> Any:
        return self._draw("choice", seq)

    def _draw(self, method: str, *args: object) -> Any:
        key = f"{method}{args}"
        drawn = self._drawn[key]
        if self.used[key] == len(drawn):
            drawn.append(getattr(self._source, method)(*args))
        self.used[key] += 1
        return drawn[self.used[key] - 1]


def repeatable(work: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Callable[[Connection], Any]:
    """Each call of the result gets the same draws from any `Random` among the arguments."""

    def recorded(value: object) -> object:
        return _Recorded(value) if isinstance(value, Random) else value

    args, kwargs = tuple(map(recorded, args)), {name: recorded(value) for name, value in kwargs.items()}

    def job(conn: Connection) -> Any:
        for each in (*args, *kwargs.values()):
            if isinstance(each, _Recorded):
                each.used.clear()
        return work(conn, *args, **kwargs)

    return job
