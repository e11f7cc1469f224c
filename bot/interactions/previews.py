"""Changes that have been shown to a user, and wait for their confirmation."""

import secrets
from typing import TypeVar

from engine.refusal import Refusal

T = TypeVar("T")

# Each holds about a file's worth of memory.
_KEPT = 100
_KEPT_BYTES = 100_000_000


class Previews:
    """Nothing is lost with one of these, as the user can ask again."""

    def __init__(self) -> None:
        self._waiting: dict[int, tuple[str, object, int]] = {}

    def keep(self, user_id: int, preview: object, file_size: int = 0) -> str:
        """Replaces the user's last one. Returns a key for the id of the button that confirms it."""
        key = secrets.token_hex(4)
        self.drop(user_id)
        self._waiting[user_id] = (key, preview, file_size)
        while len(self._waiting) > _KEPT or sum(size for *_, size in self._waiting.values()) > _KEPT_BYTES:
            del self._waiting[next(iter(self._waiting))]
        return key

    def look(self, user_id: int, key: str, kind: type[T]) -> T:
        kept, preview, _ = self._waiting.get(user_id, (None, None, 0))
        if kept != key or not isinstance(preview, kind):
            raise Refusal("This preview has been used or replaced, so that click did nothing. Use the command again.")
        return preview

    def drop(self, user_id: int) -> None:
        self._waiting.pop(user_id, None)

    def take(self, user_id: int, key: str, kind: type[T]) -> T:
        preview = self.look(user_id, key, kind)
        self.drop(user_id)
        return preview
