"""Why a claim is false at some values: the comparisons to blame, with both sides worked out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TypeAlias

from proofcheck.formula.binding import as_range, body_at, open_binder, replace, unfolded
from proofcheck.formula.evaluate import Evaluator, Undecided, Undefined, Value
from proofcheck.formula.inspection import subterms
from proofcheck.formula.numerals import decimals_apart, short_formula
from proofcheck.formula.reals import whole
from proofcheck.formula.terms import COMPARISONS, QUANTIFIERS, Term, num

# The comparison, the relation that it asks for, its sides exactly (or as decimals if that is long), and as decimals.
Row: TypeAlias = tuple[str, str, str, str, str, str]

MAX_ROWS = 4
_SYMBOLS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}


def worked(claim: Term, values: Mapping[Term, Value]) -> list[Row]:
    """Rows for a false claim, as far as it can be evaluated."""
    evaluator = Evaluator(values)
    rows: list[Row] = []
    try:
        for comparison in islice(_responsible(claim, evaluator) if not evaluator(claim) else (), MAX_ROWS):
            if sides := _equated(comparison):
                first, second = (str(evaluator(side)).lower() for side in sides)
                rows.append((str(comparison), "!=" if comparison.op == "not" else "==", first, second, first, second))
                continue
            left, right = map(evaluator, comparison.args)
            decimals = decimals_apart(left, right)
            exact = short_formula(left) or decimals[0], short_formula(right) or decimals[1]
            rows.append((str(_with_plain_indices(comparison, evaluator)), _SYMBOLS[comparison.op], *exact, *decimals))
    except (Undecided, Undefined):
        pass
    return rows


def _with_plain_indices(comparison: Term, evaluator: Evaluator) -> Term:
    """`u[2]` for `u[1 + 1]`."""
    sums = [
        index for term in subterms(comparison) if term.op == "index" for index in term.args[1:] if index.op == "add"
    ]
    literal = [index for index in sums if all(part.op == "num" for part in index.args)]
    return replace(comparison, {index: num(evaluator(index)) for index in literal})


def _equated(claim: Term) -> tuple[Term, ...]:
    """The sides of `==` or `!=` between named claims. Each may be as it should, so neither is to blame by itself."""
    core = claim.args[0] if claim.op == "not" else claim
    return core.args if core.op == "iff" and all(side.op == "call" for side in core.args) else ()


def _responsible(claim: Term, evaluator: Evaluator) -> Iterator[Term]:
    """The comparisons that give a claim the truth value that it has."""
    if claim.op in COMPARISONS or _equated(claim):
        yield claim
    else:
        for part in _deciding_parts(claim, evaluator):
            yield from _responsible(part, evaluator)


def _deciding_parts(claim: Term, evaluator: Evaluator) -> Iterator[Term]:
    truth = evaluator(claim)
    if claim.op == "call":
        yield unfolded(claim)
    elif claim.op == "ite":
        yield claim.args[1 if evaluator(claim.args[0]) else 2]
    elif claim.op == "implies":
        yield claim.args[1 if evaluator(claim.args[0]) else 0]
    elif claim.op in ("not", "iff"):
        yield from claim.args
    elif claim.op in ("and", "or", *QUANTIFIERS):
        parts = (part for part in _parts(claim, evaluator) if evaluator(part) == truth)
        one_is_enough = truth == (claim.op in ("or", "any"))
        yield from islice(parts, 1 if one_is_enough else None)


def _parts(claim: Term, evaluator: Evaluator) -> Iterator[Term]:
    if claim.op not in QUANTIFIERS:
        yield from claim.args
    elif limits := as_range(claim.op, *open_binder(claim)):
        for index in range(whole(evaluator(limits.lower)), whole(evaluator(limits.upper))):
            yield body_at(claim, num(index)).args[1]
