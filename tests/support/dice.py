from collections import deque
from random import Random


class ScriptedDice(Random):
    """Throws the faces it has been given, and after those seeded ones."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.faces = deque()

    def randint(self, lowest, highest):
        return self.faces.popleft() if self.faces else super().randint(lowest, highest)

    def will_throw(self, *counts, pools=None):
        """Script a d6 pool for each number of successes, in the order that they are thrown."""
        for count, pool in zip(counts, pools or [6] * len(counts), strict=True):
            faces = [6] * (count // 2) + [4] * (count % 2)
            assert len(faces) <= pool
            self.faces += faces + [1] * (pool - len(faces))
