"""Sources that instantiate the kernel's own facts, about quotients, roots, sums and products."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from proofcheck import kernel
from proofcheck.formula.binding import summand
from proofcheck.formula.scope import Scope
from proofcheck.formula.terms import FOLDS, ONE, Term, num
from proofcheck.kernel import Theorem
from proofcheck.kernel.polynomial import MAX_EXPONENT, constant
from proofcheck.logic.context import Context
from proofcheck.logic.matching import expanded
from proofcheck.logic.rules import at, evident

MAX_UNROLLED = 130
MAX_PEELED = 6


def quotients_and_roots(context: Context, terms: Sequence[Term]) -> Iterator[Theorem]:
    for term in terms:
        yield from defining_facts(term)


@cache
def defining_facts(term: Term) -> tuple[Theorem, ...]:
    """What the kernel says of a quotient, a remainder or a root."""
    if term.op == "sqrt":
        return (at(kernel.fact("sqrt"), x=term.args[0]),)
    if term.op not in ("div", "floordiv", "mod", "pow"):
        return ()
    left, right = term.args
    if term.op != "pow":
        name = "quotient" if term.op == "div" else "floor-division"
        return () if constant(right) is not None else (at(kernel.fact(name), x=left, y=right),)
    if right.op != "num":
        return ()
    exponent: Fraction = right.data
    if exponent.denominator == 1:
        return (at(kernel.fact("quotient"), x=ONE, y=left),) if exponent < 0 else ()
    if exponent < 0 or max(exponent.numerator, exponent.denominator) > MAX_EXPONENT:
        return ()
    m, n = num(exponent.numerator), num(exponent.denominator)
    root = at(kernel.fact("root"), x=left, n=n)
    return (root,) if m is ONE else (root, at(kernel.fact("rational-power"), x=left, m=m, n=n))


@cache
def _last_term(op: str) -> Theorem:
    """The kernel's recursion, stated so that its left side can be any sum or product."""
    sign = "+" if op == "sum" else "*"
    whole, rest = (f"{op}(f[i] for i in range(a, {end}))" for end in "cb")
    claim = f"implies(c == b + 1 and a <= b, {whole} == {rest} {sign} f[b])"
    return evident(Scope(integers=["a", "b", "c"]).claim(claim), kernel.fact(f"{op}-step"))


def empty(fold: Term) -> Theorem:
    return at(kernel.fact(f"{fold.op}-empty"), f=summand(fold), a=fold.args[0], b=fold.args[1])


def peel(fold: Term) -> tuple[Theorem, Term]:
    """That a fold is the rest and its last term, if it has one; and that rest."""
    lower, upper, body = fold.args
    last = expanded(upper - 1)
    return at(_last_term(fold.op), f=summand(fold), a=lower, b=last, c=upper), fold.with_args([lower, last, body])


def gap(larger: Term, smaller: Term) -> int | None:
    """The difference of two integer terms, if it is a constant."""
    difference = constant(expanded(larger - smaller))
    return None if difference is None else int(difference)


def folds(context: Context, terms: Sequence[Term]) -> Iterator[Theorem]:
    """Empty ranges, ranges of a fixed length, and the terms by which one range is longer than another."""
    known = [term for term in context.ages if term.op in FOLDS]
    for fold in terms:
        if fold.op not in FOLDS:
            continue
        yield empty(fold)
        length = gap(fold.args[1], fold.args[0])
        if length is not None and 0 < length <= MAX_UNROLLED:
            if length == 1 or peel(fold)[1] not in context.ages:
                yield from _peeled(fold, length)
            else:
                yield peel(fold)[0]
            continue
        for other in known:
            if other.op == fold.op and other.args[2] is fold.args[2]:
                extra = gap(fold.args[1], other.args[1])
                if extra and abs(extra) <= MAX_PEELED:
                    yield from _peeled(fold if extra > 0 else other, abs(extra))


def _peeled(fold: Term, count: int) -> Iterator[Theorem]:
    for _ in range(count):
        theorem, fold = peel(fold)
        yield theorem
