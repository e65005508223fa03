"""Making a solution small and readable, one number at a time."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from proofcheck.formula.reals import Real, approximate
from proofcheck.formula.terms import INT
from proofcheck.search.counterexample.arithmetic import NO_VALUE
from proofcheck.search.counterexample.points import Point, cell, cells, copied, mapped, numbers, simplest
from proofcheck.search.counterexample.terrain import TOLERANCES, Terrain

MAX_ENTRIES = 24  # a longer sequence reads best with the shape that it was found in
_SIMPLEST = (0, 1, -1, 2, -2, Fraction(1, 2), Fraction(-1, 2), 3, 4)


def _ugliness(x: Any) -> int:
    if isinstance(x, Real):
        return 10**12 + sum(map(_ugliness, x.args))
    return int(2 * abs(x.numerator) + 4 * (x.denominator - 1) + (x < 0))


def _weight(terrain: Terrain, point: Point) -> tuple[int, int]:
    return sum(_ugliness(point[size]) for size in terrain.sampler.sizes), sum(map(_ugliness, numbers(point)))


def _simpler(x: Any, whole: bool) -> list[Any]:
    near = approximate(x, 60)
    candidates: list[Any] = [*_SIMPLEST, -x]
    if abs(near) >= 2:
        n, digits = int(near), max(0, int(near).bit_length() * 3 // 10)
        unit = 1 if n > 0 else -1
        candidates += [unit * 10**power for power in {*range(min(digits, 8) + 1), digits // 2, digits}]
        candidates += [n - n // 2**halvings for halvings in range(1, 8)] + [n, n - unit, n - 2 * unit]
    elif near:
        candidates += [Fraction(1 if near > 0 else -1, 10**power) for power in range(1, 8)]
    candidates += [simplest(near, tolerance) for tolerance in TOLERANCES]
    better = [c for c in candidates if _ugliness(c) < _ugliness(x) and not isinstance(c, Real)]
    return sorted({c for c in better if not whole or c.denominator == 1}, key=lambda c: (_ugliness(c), c))


def _solution(terrain: Terrain, point: Point) -> Point | None:
    """The point, repaired if need be and with only the entries that are read, if it is a solution."""
    for repair in (None, terrain.meet_all):
        if repair is not None:
            repair(point, terrain.exact, Random(0), 1)
        pruned = mapped(point, lambda x: x)
        if terrain.replay(pruned):
            return pruned
    return None


def shrink(terrain: Terrain, point: Point) -> Iterator[Point]:
    """The best solution so far, after each try."""
    point, improved = _solution(terrain, point) or point, True
    yield point
    while improved:
        improved = False
        for variable, indices in sorted(cells(point), key=lambda place: place[0] not in terrain.sampler.sizes):
            holder, key = cell(point, variable, indices)
            if variable.arity and (key not in holder or len(holder) > MAX_ENTRIES):
                continue
            try:
                candidates = _simpler(holder[key], variable.sort == INT)
            except NO_VALUE:
                continue
            for candidate in candidates:
                trial = copied(point)
                holder, key = cell(trial, variable, indices)
                holder[key] = candidate
                found = _solution(terrain, trial)
                if found is not None and _weight(terrain, found) < _weight(terrain, point):
                    point, improved = found, True
                    yield point
                    break
                yield point
