"""Time allowances."""

from __future__ import annotations

import math
import time


class OutOfTime(Exception):
    """Raised by `Budget.check`, and caught where the budget was handed out."""


class Budget:
    """Seconds of processor time, so that a busy machine gives the same answers, within an optional wall-clock limit."""

    def __init__(self, seconds: float, wall_seconds: float = math.inf) -> None:
        self._end = time.process_time() + seconds
        self._wall_end = time.monotonic() + wall_seconds

    @property
    def left(self) -> float:
        return max(0.0, min(self._end - time.process_time(), self._wall_end - time.monotonic()))

    def at_most(self, seconds: float) -> Budget:
        return Budget(min(seconds, self.left), self._wall_end - time.monotonic())

    def share(self, fraction: float) -> Budget:
        return self.at_most(fraction * self.left)

    def check(self) -> None:
        if not self.left:
            raise OutOfTime
