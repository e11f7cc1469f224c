"""What is worth remembering for a few minutes about the bot's answers. Losing it costs only calls."""

from collections import OrderedDict, deque
from copy import copy
from datetime import timedelta
from typing import Any

import discord

_MOST_EDITORS, _MOST_PRIVATE = 3000, 500
_MARGIN = timedelta(minutes=1)  # Discord counts a call with a dead token against the bot

Interaction = discord.Interaction[Any]


def slim(interaction: Interaction) -> Interaction:
    """A copy that is small enough to keep. Take it before the interaction is answered."""
    kept = copy(interaction)
    kept.message = kept.data = None
    return kept


class RecentAnswers:
    def __init__(self) -> None:
        self.private_ids: deque[int] = deque(maxlen=_MOST_PRIVATE)
        self._editors: OrderedDict[int, Interaction] = OrderedDict()

    def note(self, message_id: int, editor: Interaction) -> None:
        """Note the interaction whose token edits a message. Discord doesn't ration such edits."""
        self._editors[message_id] = editor
        self._editors.move_to_end(message_id)
        if len(self._editors) > _MOST_EDITORS:
            self._editors.popitem(last=False)

    def editor_of(self, message_id: int) -> Interaction | None:
        editor = self._editors.get(message_id)
        return editor if editor and discord.utils.utcnow() < editor.expires_at - _MARGIN else None

    def drop(self, message_id: int) -> None:
        self._editors.pop(message_id, None)
