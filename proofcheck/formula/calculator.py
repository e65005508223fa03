"""Evaluating a formula string at named values, for cross-checks, figures and exporters."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from proofcheck.formula.errors import InputError
from proofcheck.formula.evaluate import Value, entry, evaluate
from proofcheck.formula.inspection import definitions, variables
from proofcheck.formula.notation import Notation
from proofcheck.formula.scope import Scope
from proofcheck.formula.source import name_set
from proofcheck.formula.terms import Term, var


def evaluate_formula(
    formula: str, /, notation: Notation | None = None, integers: Iterable[str] | str = (), **values: Value
) -> Any:
    """The exact value of a formula: a bool, an int, a Fraction, or a `Real` where roots, exp or log remain.

    A value is a number, or a formula in the other values. A sequence may also be nested lists, which start at index 0
    and are 0 elsewhere, or a function of the indices. A name whose value is an int counts as an integer.
    """
    names = name_set(integers)
    whole = frozenset(name for name, value in values.items() if type(value) is int)
    # A notation only ever grows, so its size tells whether an earlier reading still stands.
    size = len(notation.definitions) if notation else 0
    known: dict[Term, Value] = {}

    def worked_out(source: str, like: Term | None, waiting: frozenset[Term]) -> Any:
        term, free, defined = _read(source, like, notation, size, names, whole)
        if clash := defined.intersection(values):
            raise InputError(f"{min(clash)} is a definition, so it cannot be given a value")
        return evaluate(term, {variable: value_of(variable, waiting) for variable in free})

    def value_of(variable: Term, waiting: frozenset[Term]) -> Value:
        if variable in waiting:
            raise InputError(f"the value of {variable.name} depends on itself")
        if variable.name not in values:
            raise InputError(f"{variable.name} needs a value to evaluate {formula}")
        if variable not in known:
            known[variable] = _prepared(
                variable, values[variable.name], lambda source, like: worked_out(source, like, waiting | {variable})
            )
        return known[variable]

    return worked_out(formula, None, frozenset())


def _prepared(variable: Term, value: Value, worked_out: Callable[[str, Term], Any]) -> Value:
    """A value with its formula strings evaluated; in a sequence, each when it is looked up."""
    scalar = var(variable.name)
    if isinstance(value, str):
        return worked_out(value, variable if variable.arity else scalar)
    if not variable.arity or isinstance(value, Term):
        return value

    def look_up(*indices: int) -> Value:
        found = value(*indices) if callable(value) else entry(variable, value, indices)
        return worked_out(found, scalar) if isinstance(found, str) else found

    return look_up


@lru_cache(maxsize=4096)
def _read(
    source: str, like: Term | None, notation: Notation | None, size: int, names: frozenset[str], whole: frozenset[str]
) -> tuple[Term, list[Term], frozenset[str]]:
    """The term, its variables, and the names of the definitions that it uses."""
    integers = sorted(names | whole.difference(notation.definitions if notation else ()))
    scope = Scope(notation, integers)
    term = scope.term(source) if like is None else scope.value(source, like)
    free = variables(term)
    return term, free, frozenset(d.name for d in definitions(term)).difference(v.name for v in free)
