"""One rule that can be looked up."""

from engine.records import record


@record
class Topic:
    name: str
    text: str
    also: tuple[str, ...] = ()  # other words that find it
