"""Imports that have been shown to a user, and wait for their confirmation."""

import secrets
from typing import TypeVar

from engine.refusal import Refusal

T = TypeVar("T")

_KEPT = 100  # each can hold a file's worth of memory


class Previews:
    """Nothing is lost with one of these, as the user still has the file."""

    def __init__(self) -> None:
        self._waiting: dict[int, tuple[str, object]] = {}

    def keep(self, user_id: int, preview: object) -> str:
        """Replaces the user's last one. Returns a key for the id of the button that confirms it."""
        key = secrets.token_hex(4)
        self._waiting.pop(user_id, None)
        self._waiting[user_id] = (key, preview)
        if len(self._waiting) > _KEPT:
            del self._waiting[next(iter(self._waiting))]
        return key

    def take(self, user_id: int, key: str, kind: type[T]) -> T:
        kept, preview = self._waiting.get(user_id, (None, None))
        if kept != key or not isinstance(preview, kind):
            raise Refusal("This preview has been used or replaced, so that click did nothing. Run the import again.")
        del self._waiting[user_id]
        return preview
