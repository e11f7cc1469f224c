"""Keeping tokens out of the log."""

import logging
import re

# An interaction's token is part of its URLs, and network errors quote those.
_IN_URL = r"(?P<path>/(?:interactions|webhooks)/\d+/)[\w.\-%]+"


class _Redacting(logging.Formatter):
    def __init__(self, inner: logging.Formatter, bot_token: str) -> None:
        super().__init__()
        self._inner = inner
        self._tokens = re.compile(f"{_IN_URL}|{re.escape(bot_token)}")

    def format(self, record: logging.LogRecord) -> str:
        return self._tokens.sub(r"\g<path>[token]", self._inner.format(record))


def hide_tokens(bot_token: str) -> None:
    """In every library's messages and tracebacks too."""
    for handler in logging.getLogger().handlers:
        handler.setFormatter(_Redacting(handler.formatter or logging.Formatter(), bot_token))
