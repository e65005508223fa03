"""Dropping the facts that would only distract a tactic for plain arithmetic."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import prod

from proofcheck.formula.inspection import oriented, subterms
from proofcheck.formula.terms import COMPARISONS, FOLDS, Term
from proofcheck.kernel import Theorem
from proofcheck.logic import ground
from proofcheck.logic.matching import expanded

_MANY = 40
_PRIME = 2**61 - 1
_RANDOM = random.Random(0)


@cache
def _residue(term: Term) -> int:
    """The value modulo a prime at a random point, by which to tell rational functions apart."""
    if term.op == "num":
        value: Fraction = term.data
        return value.numerator * pow(value.denominator, _PRIME - 2, _PRIME) % _PRIME
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].data.denominator == 1:
        return pow(_residue(term.args[0]), int(term.args[1].data) % (_PRIME - 1), _PRIME)
    match term.op, [_residue(arg) for arg in term.args] if term.op in ("add", "mul", "neg", "div") else []:
        case "add", parts:
            return sum(parts) % _PRIME
        case "mul", parts:
            return prod(parts) % _PRIME
        case "neg", [part]:
            return -part % _PRIME
        case "div", [top, bottom]:
            return top * pow(bottom, _PRIME - 2, _PRIME) % _PRIME
    return _RANDOM.randrange(_PRIME)


def _is_trivial(claim: Term) -> bool:
    if claim.op == "implies":
        return _is_trivial(claim.args[1])
    if claim.op not in COMPARISONS:
        return False
    relation, left, right = oriented(claim)
    if relation == "eq":
        return _residue(left) == _residue(right)
    gap = expanded(right - left)
    return gap.op == "num" and {"ne": gap.data != 0, "le": gap.data >= 0, "lt": gap.data > 0}[relation]


@cache
def _entries(claim: Term) -> frozenset[Term]:
    return frozenset(term for term in subterms(claim, enter=lambda term: term.op not in FOLDS) if term.op == "index")


def _says_something_else(fact: Term, entry: Term) -> bool:
    """Whether no choice of the entry need make the fact true, as with `u[0]**2 <= s` or `a <= u[0] <= b`."""
    claim = fact.args[1] if fact.op == "implies" else fact
    return not (claim.op in COMPARISONS and entry in claim.args and sum(entry in _entries(a) for a in claim.args) == 1)


def useful(claim: Term, facts: Iterable[Theorem]) -> tuple[Theorem, ...]:
    kept = list({fact.claim: fact for fact in facts if not _is_trivial(fact.claim)}.values())
    while True:
        counts = Counter(entry for term in (claim, *(fact.claim for fact in kept)) for entry in _entries(term))
        needed = [
            fact
            for fact in kept
            if all(counts[entry] > 1 or _says_something_else(fact.claim, entry) for entry in _entries(fact.claim))
        ]
        if len(needed) == len(kept):
            return ground.relevant(claim, kept, 3) if len(kept) > _MANY else tuple(kept)
        kept = needed
