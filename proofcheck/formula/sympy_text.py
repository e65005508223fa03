"""A sympy expression as the text of a formula, so that it passes the same parser and limits as any other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean, BooleanAtom

from proofcheck.formula import limits
from proofcheck.formula.binding import fresh
from proofcheck.formula.errors import FormulaError
from proofcheck.formula.layout import digits, domain_name
from proofcheck.formula.names import RESERVED
from proofcheck.formula.source import canonical, is_name
from proofcheck.formula.terms import INT, REAL


class Quantifier(Boolean):  # type: ignore[misc]
    """sympy has no quantifiers. These hold a variable and a claim, and sympy knows nothing about them."""

    @property
    def bound_symbols(self) -> list[Any]:
        return [self.args[0]]

    @property
    def free_symbols(self) -> set[Any]:
        variable, claim = self.args
        return {symbol for symbol in claim.free_symbols if not symbol.has(*variable.free_symbols)}


class ForAll(Quantifier):
    pass


class Exists(Quantifier):
    pass


# The functions that mean the same on both sides.
FUNCTIONS = {
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "exp": sympy.exp,
    "log": sympy.log,
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "implies": sympy.Implies,
}
_FUNCTION_NAMES = {function: name for name, function in FUNCTIONS.items()}
_INFIX = {sympy.Mod: " % ", sympy.Equivalent: " == ", sympy.And: " and ", sympy.Or: " or "}
# What a symbol may declare besides being real or an integer, the stronger of two first.
_PROPERTIES = {
    "positive": "> 0",
    "negative": "< 0",
    "nonnegative": ">= 0",
    "nonpositive": "<= 0",
    "nonzero": "!= 0",
    "even": "% 2 == 0",
    "odd": "% 2 == 1",
}


def declarations(expressions: Sequence[Any]) -> tuple[frozenset[str], list[str]]:
    """The names of the symbols that are integers, and formulas for what else the symbols declare."""
    symbols: dict[str, Any] = {}
    for expression in expressions:
        for symbol in _free_symbols(expression):
            if symbols.setdefault(canonical(_name(symbol)), symbol) != symbol:
                raise FormulaError(f"two different sympy symbols are called {symbol.name}")
    sequences = {entry.base.label for expression in expressions for entry in expression.atoms(sympy.Indexed)}
    givens = []
    for name, symbol in sorted(symbols.items()):
        known = {kind: True for kind in ("real", "integer") if symbol.assumptions0.get(kind)}
        for quality, condition in _PROPERTIES.items() if symbol not in sequences else ():
            if symbol.assumptions0.get(quality) and not sympy.Symbol(name, **known).assumptions0.get(quality):
                known[quality] = True
                givens.append(f"{symbol.name} {condition}")
        if not symbol.assumptions0.items() <= sympy.Symbol(name, **known | {"real": True}).assumptions0.items():
            raise FormulaError(f"cannot use all that the sympy symbol {name} assumes; state it as a given")
    return frozenset(name for name, symbol in symbols.items() if symbol.is_integer), givens


def formula_text(expression: Any) -> str:
    return _Writer({symbol: _name(symbol) for symbol in _free_symbols(expression)}).text(expression, 0)


def _free_symbols(expression: Any) -> frozenset[Any]:
    """sympy's own `free_symbols` rebuilds the body of a sum, which evaluates it."""

    @cache
    def free(part: Any) -> frozenset[Any]:
        match part:
            case sympy.Symbol():
                return frozenset([part])
            case sympy.Idx() | sympy.IndexedBase():
                return free(part.label)
            case sympy.Lambda() | Quantifier():
                return free(part.args[1]) - free(part.args[0])
            case sympy.Sum() | sympy.Product():
                found = free(part.function)
                for index, *ends in part.limits:
                    found = (found - free(index)).union(*map(free, ends))
                return found
        return frozenset().union(*map(free, part.args))

    if not isinstance(expression, sympy.Basic):
        raise FormulaError(f"expected a formula, but got sympy's {type(expression).__name__}")
    try:
        return free(expression)
    except RecursionError:
        raise FormulaError(limits.TOO_DEEP) from None


def _name(symbol: Any) -> str:
    if not is_name(symbol.name):
        raise FormulaError(f"the sympy name {symbol.name!r} cannot be the name of a variable or definition")
    return str(symbol.name)


class _Writer:
    def __init__(self, names: Mapping[Any, str]) -> None:
        self._names = names

    def text(self, expression: Any, depth: int) -> str:
        """The expression as an operand: in brackets, unless it is a name or a call."""
        if depth > limits.MAX_DEPTH:
            raise FormulaError(limits.TOO_DEEP)
        text = self._written(expression, depth + 1)
        if len(text) > limits.MAX_CHARACTERS:
            raise FormulaError(f"the formula is longer than {limits.MAX_CHARACTERS:,} characters")
        return text

    def _joined(self, separator: str, parts: Iterable[Any], depth: int) -> str:
        return f"({separator.join(self.text(part, depth) for part in parts)})"

    def _written(self, expression: Any, depth: int) -> str:
        kind, args = expression.func, expression.args
        if kind in _FUNCTION_NAMES:
            return _FUNCTION_NAMES[kind] + self._joined(", ", args, depth)
        if kind in (sympy.And, sympy.Or):
            # sympy forgets the order, so what could guard a partial operation goes before it.
            args = sorted(args, key=lambda claim: len(claim.atoms(sympy.Pow, sympy.Mod, sympy.Function)))
        if kind in _INFIX:
            return self._joined(_INFIX[kind], args, depth)
        match expression:
            case sympy.Symbol():
                return self._names[expression]
            case sympy.Idx():
                return self.text(expression.label, depth)
            case sympy.IndexedBase():
                return self._names[expression.label]
            case sympy.Integer() if expression >= 0:
                return digits(expression.p)
            case sympy.Rational():
                return f"({digits(expression.p)}/{digits(expression.q)})"
            case sympy.Float():
                raise FormulaError(f"the sympy Float {expression} is not exact; use sympy.Rational")
            case BooleanAtom():
                return str(bool(expression))
            case sympy.Add():
                return self._joined(" + ", args, depth)
            case sympy.Mul() | sympy.Pow():
                return self._quotient(sympy.Mul.make_args(expression), depth)
            case sympy.Rel():
                return self._joined(f" {expression.rel_op} ", args, depth)
            case sympy.Not():
                return f"(not {self.text(args[0], depth)})"
            case sympy.Xor() if len(args) == 2:
                return self._joined(" != ", args, depth)
            case sympy.KroneckerDelta():
                return f"(1 if {self._joined(' == ', args[:2], depth)} else 0)"
            case sympy.ITE():
                return self._piecewise([(args[1], args[0]), (args[2], sympy.true)], depth)
            case sympy.Piecewise():
                return self._piecewise(args, depth)
            case sympy.Indexed():
                return f"{self.text(args[0], depth)}[{self._joined(', ', args[1:], depth)[1:-1]}]"
            case AppliedUndef():
                return _name(expression) + self._joined(", ", args, depth)
            case sympy.Sum() | sympy.Product():
                return self._fold("sum" if kind is sympy.Sum else "prod", args[0], args[:0:-1], depth)
            case Quantifier():
                is_sequence = isinstance(args[0], sympy.IndexedBase)
                symbol = args[0].label if is_sequence else args[0]
                if declarations([symbol])[1]:
                    raise FormulaError(f"{symbol} is quantified, so it may only be declared real or an integer")
                domain = domain_name(INT if symbol.is_integer else REAL, is_sequence)
                inner, name = self._binding(symbol)
                return f"{'all' if kind is ForAll else 'any'}({inner.text(args[1], depth)} for {name} in {domain})"
            case sympy.Lambda():
                inner, names = self, []
                for symbol in expression.variables:
                    inner, name = inner._binding(symbol)
                    names.append(name)
                return f"(lambda {', '.join(names)}: {inner.text(expression.expr, depth)})"
        if expression is sympy.E:
            return "exp(1)"
        raise FormulaError(f"sympy's {kind.__name__} is not part of the formula language")

    def _binding(self, symbol: Any) -> tuple[_Writer, str]:
        symbol = symbol.label if isinstance(symbol, sympy.Idx) else symbol
        name = fresh(_name(symbol), INT, 0, RESERVED | {*self._names.values()}).name
        return _Writer({**self._names, symbol: name}), name

    def _quotient(self, factors: Iterable[Any], depth: int) -> str:
        above: list[str] = []
        below: list[str] = []
        for factor in factors:
            base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
            text, side = self.text(base, depth), above
            if exponent.is_Rational and exponent < 0:
                exponent, side = -exponent, below
            if exponent is sympy.S.Half:
                text = f"sqrt({text})"
            side.append(text if exponent in (sympy.S.One, sympy.S.Half) else f"{text}**{self.text(exponent, depth)}")
        numerator = "*".join(above) or "1"
        return f"({numerator}/({'*'.join(below)}))" if below else f"({numerator})"

    def _piecewise(self, pieces: Iterable[Any], depth: int) -> str:
        text = ""
        for value, condition in pieces:
            if condition is sympy.true:
                return f"({text}{self.text(value, depth)})"
            text += f"{self.text(value, depth)} if {self.text(condition, depth)} else "
        return f"({text}1/0)"  # with no piece that applies, there is no value

    def _fold(self, op: str, body: Any, ranges: tuple[Any, ...], depth: int) -> str:
        """`ranges` has the outermost first."""
        if not ranges:
            return self.text(body, depth)
        symbol, first, last = ranges[0]
        if first.is_Integer and last.is_Integer and last + 1 < first:
            raise FormulaError(f"a reversed range is empty here, but not in sympy: {symbol} from {first} to {last}")
        inner, name = self._binding(symbol)
        constant, rest = last.as_coeff_add()
        stop = [*rest, constant + 1] if constant != -1 or not rest else rest
        bounds = f"{self.text(first, depth)}, {self._joined(' + ', stop, depth)}"
        return f"{op}({inner._fold(op, body, ranges[1:], depth)} for {name} in range({bounds}))"
