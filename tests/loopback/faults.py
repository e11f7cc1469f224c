"""Ways for the stand-in to fail. Each is a status and one of Discord's error codes."""

import asyncio
import math
from dataclasses import dataclass, field

OUTAGE = (503, 0)
BAD_GATEWAY = (502, 0)
RATE_LIMIT = (429, 0)
EDIT_CAP = (429, 30046)
BAD_TOKEN = (401, 0)
INVALID_BODY = (400, 50035)
UNKNOWN_GUILD = (404, 10004)
UNKNOWN_CHANNEL = (404, 10003)
UNKNOWN_MESSAGE = (404, 10008)
UNKNOWN_INTERACTION = (404, 10062)
ALREADY_ANSWERED = (400, 40060)
EXPIRED_TOKEN = (401, 50027)
NO_ACCESS = (403, 50001)
CLOSED_DMS = (403, 50007)
NO_PERMISSION = (403, 50013)
NO_SHARED_SERVER = (403, 50278)
ARCHIVED = (400, 50083)
LOCKED = (403, 160005)


@dataclass(eq=False)
class Fault:
    """It meets the calls of some kinds in one channel."""

    kinds: tuple
    error: tuple | None = None
    times: float = math.inf
    applied: bool = False  # the call takes effect all the same
    held: bool = False  # the call waits until the fault is lifted
    retry_after: float = 0.05
    hits: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def meets(self, kind):
        return kind in self.kinds and self.hits < self.times and not self.lifted.is_set()

    def lift(self):
        self.lifted.set()
