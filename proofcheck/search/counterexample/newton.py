"""Solving coupled equations together, in floats, where meeting each in turn would spoil the others."""

from __future__ import annotations

import math
from collections.abc import Sequence

from proofcheck.formula.inspection import variables
from proofcheck.formula.terms import REAL, Term
from proofcheck.search.counterexample.arithmetic import Arithmetic
from proofcheck.search.counterexample.points import Point

MAX_STEPS = 25
_NUDGE = 1e-7


def _shortest_step(rows: list[list[float]], residuals: list[float]) -> list[float]:
    """The least s with rows*s == residuals, by Gram-Schmidt. A row that depends on the earlier ones is left out."""
    step, basis = [0.0] * len(rows[0]), list[list[float]]()
    for row, residual in zip(rows, residuals, strict=True):
        rest = row
        for unit in basis:
            overlap = _dot(rest, unit)
            rest = [x - overlap * u for x, u in zip(rest, unit, strict=True)]
        if (length := math.hypot(*rest)) > 1e-6 * math.hypot(*row):
            basis.append([x / length for x in rest])
            distance = (residual - _dot(row, step)) / length
            step = [s + distance * u for s, u in zip(step, basis[-1], strict=True)]
    return step


def _dot(first: list[float], second: list[float]) -> float:
    return sum(x * y for x, y in zip(first, second, strict=True))


def solve_together(differences: Sequence[Term], point: Point, floats: Arithmetic) -> None:
    """Move the real variables towards a common zero, by Newton's method."""
    unknowns = [x for x in variables(*differences) if x.sort == REAL and not x.arity]

    def slope(difference: Term, x: Term, value: float) -> float:
        nudge = _NUDGE * (1 + abs(point[x]))
        return float((floats.value(difference, {**point, x: point[x] + nudge}) - value) / nudge)

    for _ in range(MAX_STEPS):
        values = [floats.value(difference, point) for difference in differences]
        rows = [[slope(d, x, value) for x in unknowns] for d, value in zip(differences, values, strict=True)]
        step = _shortest_step(rows, values)
        stride, size = math.hypot(*step), 1 + math.hypot(*(point[x] for x in unknowns))
        if not 1e-15 * size < stride < math.inf:
            return
        for x, change in zip(unknowns, step, strict=True):
            point[x] -= change * min(1, size / stride)
