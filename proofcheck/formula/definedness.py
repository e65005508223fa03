"""What must hold for a formula to have a value, read left to right. This is trusted, like the kernel."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from proofcheck.formula.binding import as_range, bind, index, open_binder, substitute, unfolded
from proofcheck.formula.statement import Statement
from proofcheck.formula.terms import FOLDS, INT, QUANTIFIERS, Term, and_, apply, eq, implies, not_, or_, within

_SIGN_TESTS = {"ne": operator.ne, "ge": operator.ge, "gt": operator.gt}


class Obligation(NamedTuple):
    """`subterm` is defined wherever it is reached if `condition` holds, which may be proved from `givens`.

    The condition includes the guards and binders above the subterm. The subterm is for display: in it, bound
    variables appear as free ones.
    """

    subterm: Term
    condition: Term
    givens: tuple[Term, ...] = ()


def obligations(term: Term) -> list[Obligation]:
    """The term has a value wherever all of these hold. A sequence is needed at every index."""
    return [Obligation(subterm, condition) for condition, subterm in _needs(term).items()]


def statement_obligations(statement: Statement) -> list[Obligation]:
    """Those of each given, from the givens before it; then those of the claim, from all the givens."""
    found: dict[Term, Obligation] = {}
    for position, formula in enumerate((*statement.givens, statement.claim)):
        for condition, subterm in _needs(formula).items():
            found.setdefault(condition, Obligation(subterm, condition, statement.givens[:position]))
    return list(found.values())


@cache
def _needs(term: Term) -> dict[Term, Term]:
    """Each condition, with the first subterm that needs it."""
    found: dict[Term, Term] = {}
    for condition, subterm in _each_need(term):
        found.setdefault(condition, subterm)
    return found


def _each_need(term: Term) -> Iterator[tuple[Term, Term]]:
    op, args = term.op, term.args
    if op in FOLDS or op in QUANTIFIERS or op == "lambda":
        yield from _binder_needs(term)
    elif op == "call":
        yield from _call_needs(term)
    elif op == "index":
        for arg in args[1:]:
            yield from _needs(arg).items()
        if args[0].op == "lambda":
            yield from _needs(index(*args)).items()
    elif op != "choice":
        for position, arg in enumerate(args):
            for condition, subterm in _needs(arg).items():
                guards = _guards(term, position)
                yield (implies(and_(*guards), condition) if guards else condition), subterm
        own = _domain(term)
        if own is not None:
            yield own, term


def _guards(term: Term, position: int) -> list[Term]:
    """What is known when an argument is reached."""
    if term.op in ("and", "implies"):
        return list(term.args[:position])
    if term.op == "or":
        return [not_(earlier) for earlier in term.args[:position]]
    if term.op == "ite" and position:
        return [term.args[0] if position == 1 else not_(term.args[0])]
    return []


def _binder_needs(binder: Term) -> Iterator[tuple[Term, Term]]:
    variable, body = open_binder(binder)
    bounds = binder.args[:-1]
    if binder.op in QUANTIFIERS and (span := as_range(binder.op, variable, body)):
        bounds, body = (span.lower, span.upper), span.body
    for bound in bounds:
        yield from _needs(bound).items()
    for condition, subterm in _needs(body).items():
        if bounds:
            condition = implies(within(variable, *bounds), condition)
        yield (bind("all", variable, condition) if variable in condition.free else condition), subterm


def _call_needs(call: Term) -> Iterator[tuple[Term, Term]]:
    for arg in call.args:
        if not arg.arity:
            yield from _needs(arg).items()
    # A partial sequence need only be defined where the body reads it.
    if any(arg.arity and _needs(arg) for arg in call.args):
        yield from _needs(unfolded(call)).items()
    # Unfolding alone would miss the index in u[1 // n], if the sequence given for u ignores its index.
    values = dict(zip(call.data.parameters, call.args, strict=True))
    for condition, subterm in _needs(call.data.body).items():
        yield substitute(condition, values), substitute(subterm, values)


def _domain(term: Term) -> Term | None:
    """What the operator asks of the values of its arguments; None if that is nothing, or plain from a literal."""
    match term.op:
        case "div" | "floordiv" | "mod":
            return _against_zero("ne", term.args[1])
        case "sqrt" | "factorial" | "binomial":
            return _against_zero("ge", term.args[0])
        case "log":
            return _against_zero("gt", term.args[0])
        case "pow":
            return _power_domain(*term.args)
    return None


def _power_domain(base: Term, exponent: Term) -> Term | None:
    if exponent.op == "num" and exponent.sort == INT:
        return None if exponent.data >= 0 else _against_zero("ne", base)
    if exponent.op == "num":
        return _against_zero("ge" if exponent.data > 0 else "gt", base)
    if exponent.sort == INT:
        nonzero = _against_zero("ne", base)
        return None if nonzero is None else or_(nonzero, exponent >= 0)
    positive = _against_zero("gt", base)
    whole = eq(apply("floor", exponent), exponent)
    return None if positive is None else or_(positive, and_(eq(base, 0), exponent >= 0), and_(base < 0, whole))


def _against_zero(relation: str, value: Term) -> Term | None:
    return None if value.op == "num" and _SIGN_TESTS[relation](value.data, 0) else apply(relation, value, 0)
