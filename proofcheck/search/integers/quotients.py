"""Floors, ceilings, and division with remainder by an unknown."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from flint import fmpq_mat

from proofcheck.formula.terms import INT, ONE, ZERO, Term
from proofcheck.kernel.polynomial import Ring, constant, expansion_size
from proofcheck.library import rounding
from proofcheck.logic.defining import defining_facts
from proofcheck.logic.matching import expanded
from proofcheck.search.algebra.instances import Instances
from proofcheck.search.integers.shapes import as_fraction, is_division, visible

_MAX_COLUMNS = 500
_MAX_MONOMIALS = 200


def describe_roundings(found: Instances) -> None:
    """Bound each floor, ceiling and quotient by polynomials."""
    for term in visible(*found.goal.terms):
        if term.op in ("floor", "ceil"):
            (x,) = term.args
            top, bottom = as_fraction(x)
            law = rounding.floor_of_quotient if term.op == "floor" else rounding.ceiling_of_quotient
            any(found.add(law(x=x, y=y, d=d)) for y, d in ((top, bottom), (-top, -bottom), (x, ONE)))
            if term.op == "floor" and x.op == "sqrt":
                found.add(rounding.floor_of_root(x=x.args[0]))
        elif is_division(term) and constant(term.args[1]) is None:
            if not found.add(rounding.quotient_bounds(x=term.args[0], y=term.args[1])):
                found.know(*defining_facts(term))


def _exact_quotient(x: Term, y: Term, zeros: Sequence[Term]) -> Term | None:
    """An integer polynomial q such that x - y*q is a combination of the zeros."""
    ring = Ring(x, y, *zeros)
    target, divisors = ring.polynomial(x), [ring.polynomial(term) for term in (*zeros, y)]
    top = max(int(poly.total_degree()) for poly in (target, *divisors))
    for degree in range(max(1, int(target.total_degree())), top + 3):
        factors = (
            (which, monomial)
            for which, divisor in enumerate(divisors)
            for size in range(degree - int(divisor.total_degree()) + 1)
            for chosen in itertools.combinations_with_replacement(ring.context.gens(), size)
            if divisor and (monomial := _product(ring, chosen))
        )
        columns = list(itertools.islice(factors, _MAX_COLUMNS + 1))
        if len(columns) > _MAX_COLUMNS:
            return None
        polys = [*(divisors[which] * monomial for which, monomial in columns), target]
        rows = {powers: None for poly in polys for powers in poly.monoms()}
        solved, rank = fmpq_mat([[poly[powers] for poly in polys] for powers in rows]).rref()
        quotient = 0 * target
        for row in solved.tolist()[:rank]:
            pivot = next(position for position, entry in enumerate(row) if entry)
            if pivot == len(columns):
                break
            if columns[pivot][0] == len(zeros):
                quotient += row[-1] * columns[pivot][1]
        else:
            term = ring.term(quotient)
            return term if term.sort == INT else None
    return None


def _product(ring: Ring, factors: Sequence[Any]) -> Any:
    return math.prod(factors, start=ring.context.constant(1))


def _guesses(x: Term, y: Term, zeros: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Quotients and remainders that may be right."""
    ring = Ring(x, y)
    quotient = ring.term(ring.polynomial(x) // ring.polynomial(y)) if ring.polynomial(y) else ZERO
    for guess in (quotient, quotient - 1) if quotient.sort == INT else ():
        yield guess, expanded(x - y * guess)
    if zeros and (exact := _exact_quotient(x, y, zeros)) is not None:
        yield exact, ZERO


def guess_quotients(found: Instances) -> None:
    """Find the claim's quotients by dividing polynomials, modulo the equations among the facts."""
    sides = [fact.claim.args for fact in found.goal.facts if fact.claim.op == "eq"]
    zeros = [a - b for a, b in sides if expansion_size(a - b) <= _MAX_MONOMIALS]
    for term in visible(found.goal.claim):
        if is_division(term) and expansion_size(term) <= _MAX_MONOMIALS:
            x, y = term.args
            any(found.add(rounding.division_is_unique(x=x, y=y, q=q, r=r)) for q, r in _guesses(x, y, zeros))
