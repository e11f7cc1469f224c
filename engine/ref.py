"""How a control names a scene or a character."""

import re
from typing import NamedTuple


class Ref(NamedTuple):
    """An id with a random key, since a database that is restored from a backup gives its ids out again."""

    id: int
    key: str

    def __str__(self) -> str:
        return f"{self.id}.{self.key}"

    @classmethod
    def parse(cls, text: str) -> "Ref | None":
        found = re.fullmatch(r"([0-9]{1,9})\.([\w-]+)", text)
        return cls(int(found[1]), found[2]) if found else None
