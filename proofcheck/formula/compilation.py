"""What each operator means. A term becomes a function of a `Frame` (its free variables) and of the binders above it."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from proofcheck.formula import reals
from proofcheck.formula.binding import as_range, body_at, bound_kind, fresh, open_binder
from proofcheck.formula.reals import Undecided
from proofcheck.formula.terms import Term

if TYPE_CHECKING:
    from proofcheck.formula.evaluate import Evaluator, Value

# The value of each bound variable followed by its binder, innermost first.
Bound: TypeAlias = tuple[Any, ...]
Code: TypeAlias = Callable[["Frame", Bound], Any]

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


@cache
def compiled(term: Term) -> Code:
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
    function, first, last = _FUNCTIONS[term.op], compiled(term.args[0]), compiled(term.args[-1])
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
    combine, parts = reals.add if term.op == "add" else reals.multiply, list(map(compiled, term.args))
    return lambda frame, bound: combine([part(frame, bound) for part in parts])


def _connective(term: Term) -> Code:
    decisive, parts = term.op == "or", list(map(compiled, term.args))

    def run(frame: Frame, bound: Bound) -> bool:
        for part in parts:
            if part(frame, bound) == decisive:
                return decisive
        return not decisive

    return run


def _implies(term: Term) -> Code:
    premise, conclusion = map(compiled, term.args)
    return lambda frame, bound: not premise(frame, bound) or conclusion(frame, bound)


def _ite(term: Term) -> Code:
    condition, then, otherwise = map(compiled, term.args)
    return lambda frame, bound: (then if condition(frame, bound) else otherwise)(frame, bound)


def _index(term: Term) -> Code:
    sequence, *indices = map(compiled, term.args)
    return lambda frame, bound: sequence(frame, bound)(*[reals.whole(index(frame, bound)) for index in indices])


def _lambda(term: Term) -> Code:
    body = compiled(term.args[0])
    if term.arity == 1:
        return lambda frame, bound: cache(lambda index: body(frame, (index, term, *bound)))
    return lambda frame, bound: cache(lambda index, *rest: body(frame, (index, term, *bound))(*rest))


def _call(term: Term) -> Code:
    definition, parts = term.data, list(map(compiled, term.args))
    body = compiled(definition.body)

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
    lower, upper, body = map(compiled, parts)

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
    body = compiled(term.args[0])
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
