"""The limit on how fast one user can use the bot."""

import math
import time
from collections import OrderedDict

from engine.refusal import Refusal

USES_A_MINUTE = 300


class FloodLimit:
    """A user's minute starts with their first use. A limit of 0 is none."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._minutes: OrderedDict[int, tuple[float, int]] = OrderedDict()  # when each ends, and the uses in it

    def admit(self, user_id: int) -> None:
        if not self._limit:
            return
        now = time.monotonic()
        while self._minutes and next(iter(self._minutes.values()))[0] <= now:
            self._minutes.popitem(last=False)
        ends, uses = self._minutes.get(user_id, (now + 60, 0))
        if uses >= self._limit:
            raise Refusal(
                f"The limit is {self._limit} commands and clicks a minute for each person, so nothing changed. "
                f"Try again in {math.ceil(ends - now)} s."
            )
        self._minutes[user_id] = (ends, uses + 1)
