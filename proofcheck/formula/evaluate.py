"""Exact evaluation, strictly from left to right. Trusted: every refutation, and the kernel's `compute`, rests on it.

A term is compiled once into a function of a `Frame` (its free variables) and of `Bound` (the binders above it).
"""

from __future__ import annotations

import numbers
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, TypeAlias

from proofcheck.formula import reals
from proofcheck.formula.binding import as_range, body_at, bound_kind, fresh, open_binder
from proofcheck.formula.errors import InputError
from proofcheck.formula.reals import Number, Real, Undecided
from proofcheck.formula.terms import BOOL, INT, Term, fits

__all__ = ["Evaluator", "Undecided", "Undefined", "Value", "entry", "evaluate", "exact_number"]

# A number, a truth value or a closed Term; for a sequence also nested lists, a dict or a function of the indices.
Value: TypeAlias = Any
# The value of each bound variable followed by its binder, innermost first.
Bound: TypeAlias = tuple[Any, ...]
Code: TypeAlias = Callable[["Frame", Bound], Any]

MAX_STEPS = 20_000_000
_WORTH_REMEMBERING = 24  # the size from which a subterm is worked out only once


class Undefined(Exception):
    """Evaluation reached a subterm that has no value."""

    def __init__(self, term: Term, frame: Frame, bound: Bound) -> None:
        super().__init__()
        self._term, self._frame, self._bound = term, frame, bound

    @cached_property
    def _opened(self) -> tuple[Term, dict[Term, Value]]:
        term = self._term
        values = {p: v for p, v in self._frame.values.items() if self._frame.is_call and not p.arity}
        for value, binder in zip(self._bound[::2], self._bound[1::2], strict=True):
            variable = fresh(binder.hint, *bound_kind(binder), {v.name for v in term.free})
            term = body_at(Term("all", (Term("eq", (term, term)),), bound_kind(binder)), variable).args[0]
            values[variable] = value
        return term, {variable: value for variable, value in values.items() if variable in term.free}

    @property
    def subterm(self) -> Term:
        return self._opened[0]

    @property
    def values(self) -> dict[Term, Value]:
        """The bound variables of the subterm and, inside a definition, its parameters."""
        return self._opened[1]

    def __str__(self) -> str:
        from proofcheck.formula.numerals import brief

        where = ", ".join(f"{variable.name} = {brief(value)}" for variable, value in self.values.items())
        return f"{self.subterm} is undefined" + (f" at {where}" if where else "")


class Frame:
    __slots__ = ("evaluator", "is_call", "known", "values")

    def __init__(self, evaluator: Evaluator, values: dict[Term, Any], is_call: bool = False) -> None:
        self.evaluator, self.values, self.is_call = evaluator, values, is_call
        self.known: dict[Term, Any] = {}


class Evaluator:
    """Evaluates terms at fixed values, and remembers the calls of definitions from one term to the next.

    Past `steps` indices and calls in one term it raises Undecided. `check` is called now and then, and may raise.
    """

    def __init__(
        self, values: Mapping[Term, Value], *, steps: int = MAX_STEPS, check: Callable[[], None] = lambda: None
    ) -> None:
        self.calls: dict[tuple[object, ...], tuple[Any, list[Any]]] = {}
        self.check = check
        self.steps = self.steps_left = steps
        self._frame = Frame(self, {variable: self._admit(variable, value) for variable, value in values.items()})

    def __call__(self, term: Term) -> Any:
        if term.loose:
            raise ValueError("a term under a binder cannot be evaluated")
        self.steps_left = self.steps
        try:
            return _compiled(term)(self._frame, ())
        except RecursionError:
            raise Undecided("the formula is nested too deeply") from None

    def spend(self, steps: int) -> None:
        before, self.steps_left = self.steps_left, self.steps_left - steps
        if self.steps_left < 0:
            raise Undecided("there are too many terms to work out")
        if before >> 6 != self.steps_left >> 6:
            self.check()

    def _admit(self, variable: Term, value: Value) -> Any:
        """A value as compiled code takes it: a sequence is a function, and an integer is an int."""
        if isinstance(value, Term):
            if value.free or value.loose or not fits(value, variable.sort, variable.arity):
                raise InputError(f"{value} cannot be the value of {variable.name}")
            worked_out = _blameless(_compiled(value), Frame(self, {}), ())
            return (lambda *indices: _blameless(worked_out, *indices)) if variable.arity else worked_out
        if not variable.arity:
            return _scalar(variable, value)
        if callable(value):
            return cache(lambda *indices: _scalar(variable, value(*indices)))
        return lambda *indices: _scalar(variable, entry(variable, value, indices))


def evaluate(
    term: Term,
    values: Mapping[Term, Value] | None = None,
    *,
    steps: int = MAX_STEPS,
    check: Callable[[], None] = lambda: None,
) -> Any:
    """A bool, int, Fraction or Real; for a sequence, a function of the indices. Raises Undefined or Undecided."""
    return Evaluator(values or {}, steps=steps, check=check)(term)


def _blameless(function: Callable[..., Any], *args: Any) -> Any:
    """A fault in a value must not pass for a fault in the formula."""
    try:
        return function(*args)
    except Undefined as error:
        raise Undecided(f"in a value, {error}") from None


def exact_number(value: object) -> Number:
    """A Python or NumPy number, exactly. A float stands for the decimal that it prints as."""
    if type(value) is int or isinstance(value, Real):
        return value
    if type(value) is Fraction:
        return reals.rational(value)
    if isinstance(value, numbers.Rational):
        return reals.rational(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, numbers.Real) and abs(value) < float("inf"):
        return reals.rational(Fraction(str(value)))
    if getattr(value, "shape", None) == () and isinstance(item := value.item(), int):  # type: ignore[attr-defined]
        return int(item)
    raise InputError(f"{value!r} is not a number")


def _scalar(variable: Term, value: Value) -> Any:
    if variable.sort == BOOL:
        if not isinstance(value, bool):
            raise InputError(f"{variable.name} must be True or False, not {value!r}")
        return value
    number = exact_number(value)
    if variable.sort != INT or type(number) is int:
        return number
    if number != reals.floor(number):
        raise InputError(f"{variable.name} must be an integer, not {value}")
    return reals.floor(number)


def entry(variable: Term, table: Any, indices: tuple[int, ...]) -> Value:
    """Lists start at index 0, and an entry that is not there is 0."""
    if isinstance(table, dict):
        return table.get(indices if indices[1:] else indices[0], 0)
    for index in indices:
        if isinstance(table, str) or not hasattr(table, "__len__"):
            raise InputError(f"{variable.name} takes {variable.arity} indices, so it needs lists nested that deep")
        if not 0 <= index < len(table):
            return 0
        table = table[index]
    return table


@cache
def _compiled(term: Term) -> Code:
    code = _COMPILERS.get(term.op, _strict)(term)
    if term.loose or not (term.size >= _WORTH_REMEMBERING or term.op in ("sum", "prod", "call", "lambda")):
        return code

    def remembered(frame: Frame, bound: Bound) -> Any:
        if term not in frame.known:
            frame.known[term] = code(frame, ())
        return frame.known[term]

    return remembered


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge", "eq", "ne", "neg", "abs")},
    **{name: getattr(reals, name) for name in ("sqrt", "exp", "log", "floor", "factorial", "binomial")},
    "not": operator.not_,
    "iff": operator.eq,
    "min": min,
    "max": max,
    "div": reals.divide,
    "floordiv": reals.floor_divide,
    "mod": reals.remainder,
    "pow": reals.power,
    "ceil": lambda x: -reals.floor(-x),
}


def _strict(term: Term) -> Code:
    function, first, last = _FUNCTIONS[term.op], _compiled(term.args[0]), _compiled(term.args[-1])
    binary = len(term.args) == 2

    def run(frame: Frame, bound: Bound) -> Any:
        args = (first(frame, bound), last(frame, bound)) if binary else (first(frame, bound),)
        try:
            return function(*args)
        except reals.OutsideDomain:
            raise Undefined(term, frame, bound) from None

    return run


def _constant(term: Term) -> Code:
    value = reals.rational(term.data) if term.op == "num" else term.op == "true"
    return lambda frame, bound: value


def _variable(term: Term) -> Code:
    def run(frame: Frame, bound: Bound) -> Any:
        value = frame.values.get(term)
        if value is None:
            raise Undecided(f"{term.name} has no value")
        return value

    return run


def _bound(term: Term) -> Code:
    position = 2 * term.data[0]

    def run(frame: Frame, bound: Bound) -> Any:
        if bound[position] is None:
            raise Undecided(f"{bound[position + 1].hint} has infinitely many values to try")
        return bound[position]

    return run


def _chain(term: Term) -> Code:
    combine, parts = reals.add if term.op == "add" else reals.multiply, list(map(_compiled, term.args))
    return lambda frame, bound: combine([part(frame, bound) for part in parts])


def _connective(term: Term) -> Code:
    decisive, parts = term.op == "or", list(map(_compiled, term.args))

    def run(frame: Frame, bound: Bound) -> bool:
        for part in parts:
            if part(frame, bound) == decisive:
                return decisive
        return not decisive

    return run


def _implies(term: Term) -> Code:
    premise, conclusion = map(_compiled, term.args)
    return lambda frame, bound: not premise(frame, bound) or conclusion(frame, bound)


def _ite(term: Term) -> Code:
    condition, then, otherwise = map(_compiled, term.args)
    return lambda frame, bound: (then if condition(frame, bound) else otherwise)(frame, bound)


def _index(term: Term) -> Code:
    sequence, *indices = map(_compiled, term.args)
    return lambda frame, bound: sequence(frame, bound)(*[reals.whole(index(frame, bound)) for index in indices])


def _lambda(term: Term) -> Code:
    body = _compiled(term.args[0])
    if term.arity == 1:
        return lambda frame, bound: cache(lambda index: body(frame, (index, term, *bound)))
    return lambda frame, bound: cache(lambda index, *rest: body(frame, (index, term, *bound))(*rest))


def _call(term: Term) -> Code:
    definition, parts = term.data, list(map(_compiled, term.args))
    body = _compiled(definition.body)

    def run(frame: Frame, bound: Bound) -> Any:
        args = [part(frame, bound) for part in parts]
        key, evaluator = (definition, *map(reals.identity, args)), frame.evaluator
        known = evaluator.calls.get(key)
        if known is None:
            evaluator.spend(1)
            inner = Frame(evaluator, dict(zip(definition.parameters, args, strict=True)), is_call=True)
            # The arguments are kept alive, so that making them again gives the same key.
            known = evaluator.calls[key] = body(inner, ()), args
        return known[0]

    return run


def _over_range(binder: Term, combine: Callable[[list[Any]], Any], *parts: Term) -> Code:
    """The body is worked out at every index, since it must be defined at each."""
    lower, upper, body = map(_compiled, parts)

    def run(frame: Frame, bound: Bound) -> Any:
        start, stop = reals.whole(lower(frame, bound)), reals.whole(upper(frame, bound))
        if stop - start > frame.evaluator.steps_left:
            raise Undecided("a range is too long to work out")
        results = []
        for index in range(start, stop):
            frame.evaluator.spend(1)
            results.append(body(frame, (index, binder, *bound)))
        return combine(results)

    return run


def _fold(term: Term) -> Code:
    return _over_range(term, reals.add if term.op == "sum" else reals.multiply, *term.args)


def _quantifier(term: Term) -> Code:
    limits = as_range(term.op, *open_binder(term))
    if limits is not None and term.args[0].op != "index":
        return _over_range(term, all if term.op == "all" else any, limits.lower, limits.upper, term.args[0].args[1])
    # If the body never looks at the variable, it has the same value for all of them.
    body = _compiled(term.args[0])
    return lambda frame, bound: body(frame, (None, term, *bound))


def _choice(term: Term) -> Code:
    def run(frame: Frame, bound: Bound) -> Any:
        raise Undecided("a chosen value cannot be worked out")

    return run


_COMPILERS: dict[str, Callable[[Term], Code]] = {
    **dict.fromkeys(("num", "true", "false"), _constant),
    **dict.fromkeys(("add", "mul"), _chain),
    **dict.fromkeys(("and", "or"), _connective),
    **dict.fromkeys(("sum", "prod"), _fold),
    **dict.fromkeys(("all", "any"), _quantifier),
    "var": _variable,
    "bound": _bound,
    "implies": _implies,
    "ite": _ite,
    "index": _index,
    "lambda": _lambda,
    "call": _call,
    "choice": _choice,
}
