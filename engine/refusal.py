"""How the engine says no."""


class Refusal(Exception):
    """Nothing was changed. The message is plain text for whoever asked: the cause, and what to do."""


def within(value: int, lowest: int, highest: int, what: str) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{what} must be from {lowest} to {highest}, not {value}.")
    return value
