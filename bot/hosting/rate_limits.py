"""discord.py looks through all its rate-limit buckets whenever it adds one, and keeps several for each channel.

With 2,000 scenes in play that takes milliseconds of the event loop, many times a second.
"""

import time

from discord.http import HTTPClient

_SWEEP_SECONDS = 30


def sweep_rarely(http: HTTPClient) -> None:
    due = 0.0

    def sweep() -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _SWEEP_SECONDS
            HTTPClient._try_clear_expired_ratelimits(http)

    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]
