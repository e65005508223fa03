"""Claims taken apart into the comparisons that would make them true."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from proofcheck.formula.binding import as_range, body_at, bound_kind, fresh, open_binder, unfolded
from proofcheck.formula.inspection import definitions, oriented, subterms, variables
from proofcheck.formula.terms import BOOL, COMPARISONS, FOLDS, INT, QUANTIFIERS, Term, and_, apply, not_, var

MAX_CONDITIONS = 60
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class Loop(NamedTuple):
    variable: Term
    lower: Term
    upper: Term
    every: bool  # or else one index is enough


class Condition(NamedTuple):
    """A comparison (lt, le or eq), wanted at the indices of its loops wherever its guards hold."""

    comparison: Term
    loops: tuple[Loop, ...] = ()
    guards: tuple[Term, ...] = ()

    @property
    def unconditional(self) -> bool:
        return not self.guards and all(loop.every for loop in self.loops)


@cache
def conditions(claim: Term) -> list[Condition]:
    return list(islice(_conditions(claim, True, (), ()), MAX_CONDITIONS))


def _conditions(claim: Term, wanted: bool, loops: tuple[Loop, ...], guards: tuple[Term, ...]) -> Iterator[Condition]:
    op = claim.op
    if op in COMPARISONS:
        relation, left, right = oriented(claim if wanted else apply(_OPPOSITE[op], *claim.args))
        if relation != "ne":
            yield Condition(apply(relation, left, right), loops, guards)
    elif op in ("not", "call"):
        inner = claim.args[0] if op == "not" else unfolded(claim)
        yield from _conditions(inner, wanted == (op == "call"), loops, guards)
    elif op == "implies" and wanted:
        yield from _conditions(claim.args[1], True, loops, (*guards, claim.args[0]))
    elif op in ("and", "or", "implies"):
        parts = (not_(claim.args[0]), claim.args[1]) if op == "implies" else claim.args
        still_wrong = () if wanted == (op == "and") else (not_(claim) if wanted else claim,)
        for part in parts:
            yield from _conditions(part, wanted, loops, (*guards, *still_wrong))
    elif op in ("ite", "iff"):
        test, then = claim.args[:2]
        yield from _conditions(then, wanted, loops, (*guards, test))
        yield from _conditions(claim.args[2] if op == "ite" else not_(then), wanted, loops, (*guards, not_(test)))
    elif op in QUANTIFIERS and bound_kind(claim) == (INT, 0):
        index = var(f"#{len(loops)}", INT)
        if limits := as_range(op, index, body_at(claim, index)):
            loop = Loop(index, limits.lower, limits.upper, wanted == (op == "all"))
            yield from _conditions(limits.body, wanted, (*loops, loop), guards)


def with_existentials_opened(claims: Sequence[Term]) -> list[Term]:
    """The claims with a new variable for each unbounded "there is" at the top. Each implies the one it came from."""
    taken = {variable.name for variable in variables(*claims)}

    def opened(claim: Term, wanted: bool) -> Term:
        if not _has_unbounded(claim):
            return claim
        if claim.op == "call":
            return opened(unfolded(claim), wanted)
        if claim.op in ("and", "or"):
            return claim.with_args([opened(part, wanted) for part in claim.args])
        if claim.op in ("not", "implies"):
            return claim.with_args([opened(claim.args[0], not wanted), *(opened(c, wanted) for c in claim.args[1:])])
        if claim.op == ("any" if wanted else "all"):
            variable = fresh(claim.hint, *bound_kind(claim), taken)
            taken.add(variable.name)
            body = body_at(claim, variable)
            # A range must be defined at every index, which one index does not show.
            return claim if as_range(claim.op, variable, body) else opened(body, wanted)
        return claim

    return [opened(claim, True) for claim in claims]


@cache
def _has_unbounded(claim: Term) -> bool:
    if claim.op == "call":
        return _has_unbounded(claim.data.body)
    if claim.op in QUANTIFIERS and as_range(claim.op, *open_binder(claim)) is None:
        return True
    return any(_has_unbounded(part) for part in claim.args if part.sort == BOOL)


def size_variables(*claims: Term, exponents: bool = False) -> list[Term]:
    """The integers that ranges depend on; with `exponents`, also those in exponents, factorials and binomials."""
    sizes: dict[object, frozenset[Term]] = {}

    def of(body: Term) -> frozenset[Term]:
        parts: list[Term] = []
        for term in subterms(body):
            if term.op in FOLDS:
                parts += term.args[:2]
            elif term.op in QUANTIFIERS and (limits := as_range(term.op, *open_binder(term))):
                parts += limits[:2]
            elif term.op == "call":
                parts += [a for a, p in zip(term.args, term.data.parameters, strict=True) if p in sizes[term.data]]
            elif exponents and term.op in ("pow", "factorial", "binomial"):
                parts += term.args[term.op == "pow" :]
        return frozenset(v for part in parts for v in part.free if v.sort == INT and not v.arity)

    for definition in definitions(*claims):
        sizes[definition] = of(definition.body)
    return variables(*of(and_(*claims)))
