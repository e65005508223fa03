"""Guessing the least threshold of a claim about w alone, by evaluating it."""

from __future__ import annotations

from collections.abc import Iterator

from proofcheck.formula.evaluate import Undecided, Undefined, evaluate
from proofcheck.formula.inspection import subterms
from proofcheck.formula.terms import FOLDS, QUANTIFIERS, Term
from proofcheck.logic.budget import Budget

_EVERY_ONE = 24
_STEPS = 20_000
_FAR, _FAR_FOR_LONG_NUMBERS = 10**15, 5000


def _points(limit: int) -> Iterator[int]:
    point = 1
    while point < limit:
        yield point
        point = point + 1 if point < _EVERY_ONE else point * 7 // 5 + 1
    yield limit


def _makes_long_numbers(claim: Term, w: Term) -> bool:
    return any(
        w in term.args[-1].free if term.op == "pow" else w in term.free
        for term in subterms(claim)
        if term.op in FOLDS | QUANTIFIERS | {"pow", "factorial", "binomial"} and not _is_slow_exponent(term)
    )


def _is_slow_exponent(term: Term) -> bool:
    return term.op == "pow" and any(part.op == "log" for part in subterms(term.args[1]))


def least_threshold(claim: Term, w: Term, budget: Budget, limit: int = _FAR) -> int | None:
    """The first integer after the last failure that was seen. None if it still fails at the end."""

    def holds(point: int) -> bool:
        budget.check()
        try:
            return bool(evaluate(claim, {w: point}, steps=_STEPS))
        except Undefined:
            return False

    limit = min(limit, _FAR_FOR_LONG_NUMBERS if _makes_long_numbers(claim, w) else _FAR)
    above = None
    for point in reversed(list(_points(limit))):
        try:
            if not holds(point):
                while above is not None and above - point > 1:
                    middle = (point + above) // 2
                    point, above = (point, middle) if holds(middle) else (middle, above)
                return above
        except Undecided:
            continue
        above = point
    return above
