"""What every strategy shares: the claims, the ways to evaluate and repair points, and the record of what was tried."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random

from proofcheck.formula.inspection import variables
from proofcheck.formula.reals import identity
from proofcheck.formula.terms import Term, and_
from proofcheck.search.counterexample.arithmetic import NO_VALUE, Exact, Floats, Meter
from proofcheck.search.counterexample.conditions import conditions, size_variables
from proofcheck.search.counterexample.points import Point, copied, mapped, numbers, rounded
from proofcheck.search.counterexample.repair import Repair
from proofcheck.search.counterexample.sampling import Sampler, intervals

TOLERANCES = (0.2, 0.03, 3e-3, 1e-4, 1e-6, 1e-9, 1e-14)
INFEASIBLE = -3.0  # below every margin


class Terrain:
    def __init__(self, givens: Sequence[Term], target: Term) -> None:
        self.givens, self.target = and_(*givens), target
        self.variables = variables(*givens, target)
        self.meter = Meter()
        self.exact, self.floats = Exact(self.meter), Floats(self.meter)
        self.conditions = [condition for given in givens for condition in conditions(given)]
        self.example: Point | None = None
        self.tested: set[object] = set()
        self.screened = 0
        self.largest_size = 0

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(intervals(self.variables, self.conditions), size_variables(self.givens, self.target))

    @cached_property
    def meet_givens(self) -> Repair:
        return Repair(self.conditions)

    @cached_property
    def meet_all(self) -> Repair:
        return Repair([*self.conditions, *conditions(self.target)])

    def replay(self, point: Point) -> bool:
        """Whether the givens and the target hold at an exact point."""
        try:
            if not self.exact.holds(self.givens, point):
                return False
            self.example = copied(point) if self.example is None else self.example
            found = self.exact.holds(self.target, point)
        except NO_VALUE:
            return False
        self.tested.add(tuple(map(identity, numbers(point))))
        self.largest_size = max([self.largest_size, *(point[size] for size in self.sampler.sizes)])
        return found

    def score(self, point: Point) -> float:
        """The target's margin at a float point: lower still if a given fails, and NaN if the numbers overflow."""
        try:
            slack = self.floats.value(self.givens, point)
            if not slack > 0:
                return float(INFEASIBLE + slack)
            margin = float(self.floats.value(self.target, point))
        except OverflowError:
            return math.nan
        except NO_VALUE:
            return -math.inf
        self.screened += 1
        return margin

    def confirm(self, point: Point, tolerances: Sequence[float] = TOLERANCES) -> Point | None:
        """An exact solution near a float point, as coarsely rounded as can be."""
        for tolerance in tolerances:
            try:
                for candidate in (_without_dust(point, tolerance), point):
                    if candidate is not None and (found := self._confirm(rounded(candidate, tolerance))) is not None:
                        return found
            except NO_VALUE:
                continue
        return None

    def _confirm(self, point: Point) -> Point | None:
        if self.replay(point):
            return point
        for repair in (self.meet_givens, self.meet_all):
            repair(point, self.exact, Random(0), 2)
            if (repair.rules or repair.derived) and self.replay(point):
                return point
        return None


def _without_dust(point: Point, tolerance: float) -> Point | None:
    """With zero for the numbers that are tiny beside the others, if there are any."""
    sizes = [abs(x) for x in numbers(point)]
    cutoff = tolerance * max([1, *sizes]) / 10
    if not any(0 < size < cutoff for size in sizes):
        return None
    return mapped(point, lambda x: 0 if abs(x) < cutoff else x)
