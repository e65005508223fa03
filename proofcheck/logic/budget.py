"""Time allowances."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(Exception):
    """Raised by `Budget.check`, and caught where the budget was handed out."""


_uncharged = 0.0


def _clock() -> float:
    return time.process_time() - _uncharged


@contextmanager
def uncharged() -> Iterator[None]:
    """For work done once in a process: a goal must not fare worse for being the first to need it."""
    global _uncharged
    start = _clock()
    try:
        yield
    finally:
        _uncharged += _clock() - start


class Budget:
    """Seconds of processor time, so that a busy machine gives the same answers, within an optional wall-clock limit."""

    def __init__(self, seconds: float, wall_seconds: float = math.inf) -> None:
        self._end = _clock() + seconds
        self._wall_end = time.monotonic() + wall_seconds

    @property
    def left(self) -> float:
        return max(0.0, min(self._end - _clock(), self._wall_end - time.monotonic()))

    def at_most(self, seconds: float) -> Budget:
        return Budget(min(seconds, self.left), self._wall_end - time.monotonic())

    def share(self, fraction: float) -> Budget:
        return self.at_most(fraction * self.left)

    def check(self) -> None:
        if not self.left:
            raise OutOfTime
