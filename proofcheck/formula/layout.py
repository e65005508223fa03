"""What the text and LaTeX printers share: names for bound variables, generators and chains of comparisons."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from proofcheck.formula.binding import as_range, body_at, bound_kind, fresh
from proofcheck.formula.inspection import subterms
from proofcheck.formula.names import DOMAINS, RESERVED
from proofcheck.formula.source import is_name
from proofcheck.formula.terms import COMPARISONS, FOLDS, ONE, ZERO, Sort, Term


class Clause(NamedTuple):
    """One `for` of a generator. With no bounds, the variable runs over all values of its kind."""

    variable: Term
    bounds: tuple[Term, ...]
    filters: list[Term]


def opened(binder: Term, *outer: Term) -> tuple[Term, Term]:
    """A variable whose name hides nothing that the binder mentions, nor any of `outer`; and the body at it."""
    taken = {part.name for part in subterms(binder, *outer) if part.op == "call"}
    taken.update(RESERVED, (variable.name for term in (binder, *outer) for variable in term.free))
    variable = fresh(binder.hint if is_name(binder.hint) else "i", *bound_kind(binder), taken)
    return variable, body_at(binder, variable)


def domain_name(sort: Sort, is_sequence: bool) -> str:
    """Only a proof can bind a truth value, so "Booleans" is no part of the language."""
    return next((name for name, kind in DOMAINS.items() if kind == (sort, is_sequence)), "Booleans")


def generator(term: Term) -> tuple[Term, list[Clause]]:
    """A sum, product or quantifier, with those of its kind directly inside it, as a body and its clauses."""
    op = term.op
    clauses: list[Clause] = []
    while term.op == op:
        variable, body = opened(term, *(clause.variable for clause in clauses))
        bounds = term.args[:-1]
        if not bounds and (span := as_range(op, variable, body)):
            bounds, body = (span.lower, span.upper), span.body
        filters = []
        while _is_filtered(op, body):
            filters.append(body.args[0])
            body = body.args[1]
        clauses.append(Clause(variable, bounds, filters))
        term = body
    return term, clauses


def _is_filtered(op: str, body: Term) -> bool:
    if op in FOLDS:
        return body.op == "ite" and body.args[2] is (ZERO if op == "sum" else ONE)
    if op == "all":
        return body.op == "implies"
    # Under `any` a filter is a conjunction, which reads better as one unless another `for` follows.
    return body.op == "and" and len(body.args) == 2 and (body.args[1].op == op or _is_filtered(op, body.args[1]))


def extremum_operands(term: Term) -> tuple[Term, ...]:
    """The operands of a `min` or `max`, which nests to the left."""
    operands = term.args
    while operands[0].op == term.op:
        operands = operands[0].args + operands[1:]
    return operands


def lambda_parts(term: Term) -> tuple[list[Term], Term]:
    """The indices of a lambda, and its body at them."""
    indices: list[Term] = []
    while term.op == "lambda":
        index, term = opened(term, *indices)
        indices.append(index)
    return indices, term


def is_chain(term: Term) -> bool:
    """Whether the term is a conjunction that can be written as `a < b <= c`, all in one direction."""
    if term.op != "and" or not all(link.op in COMPARISONS for link in term.args):
        return False
    ops = {link.op for link in term.args}
    one_way = ops <= {"lt", "le", "eq"} or ops <= {"gt", "ge", "eq"}
    return one_way and all(left.args[1] is right.args[0] for left, right in pairwise(term.args))


def subtracted(term: Term) -> Term | None:
    """`b`, if adding the term is written `- b`."""
    if term.op == "num" and term.data < 0:
        return -term
    return term.args[0] if term.op == "neg" else None


def written_arguments(call: Term) -> tuple[tuple[Term, ...], dict[str, Term]]:
    """The explicit arguments of a call, and those implicit ones that their own name would not give."""
    count = call.data.explicit
    implicit = zip(call.data.parameters[count:], call.args[count:], strict=True)
    return call.args[:count], {p.name: arg for p, arg in implicit if bare_name(arg) != p.name}


def bare_name(term: Term) -> str | None:
    """The name of the variable or definition that stands for the whole term, if there is one."""
    if term.op == "var":
        return term.name
    indices, body = lambda_parts(term)
    if body.op != "call" or body.args[: body.data.explicit] != tuple(indices):
        return None
    if any(not arg.free.isdisjoint(indices) for arg in body.args[len(indices) :]):
        return None
    return None if written_arguments(body)[1] else body.name


def digits(number: int) -> str:
    """Unlike `str`, this has no limit on the length."""
    return format(Decimal(number), "f")


def decimal_text(value: Fraction) -> str | None:
    """A number such as 2.718 as a decimal, where its fraction would be longer and hard to recognise."""
    length = len(digits(value.numerator)) + len(digits(value.denominator))
    if value.denominator <= 100 or 10**length % value.denominator:
        return None
    whole, rest = divmod(abs(value.numerator) * 10**length // value.denominator, 10**length)
    text = f"{'-' * (value < 0)}{digits(whole)}.{digits(rest).zfill(length).rstrip('0')}"
    return text if len(text) <= length else None
