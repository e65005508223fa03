"""A second reading of a formula's text, by Python itself in fractions. It shares no code with proofcheck."""

import ast
import math
from fractions import Fraction

from .grammar import DEFINITIONS


class Beyond(Exception):
    """The value is irrational or large, or there are infinitely many cases."""


def _small(number):
    if abs(number) > 60:
        raise Beyond
    return int(number)


def _power(base, exponent):
    if exponent.denominator > 1 and base:
        if base < 0:
            raise ArithmeticError
        if max(base.numerator, base.denominator) > 2**50:
            raise Beyond
        root = Fraction(*(round(part ** (1 / exponent.denominator)) for part in base.as_integer_ratio()))
        if root ** _small(exponent.denominator) != base:
            raise Beyond
        base = root
    return base ** _small(exponent.numerator)


def _exp(x):
    if x:
        raise Beyond
    return 1


def _log(x):
    if x != 1:
        raise Beyond if x > 0 else ArithmeticError
    return 0


def _natural(n):
    if n < 0:
        raise ArithmeticError
    return _small(n)


class _Infinite:
    def __iter__(self):
        raise Beyond


_BUILT_IN = {
    **dict.fromkeys(("Reals", "Integers", "RealSequences"), _Infinite()),
    "Fraction": Fraction,
    "power": _power,
    "sqrt": lambda x: _power(Fraction(x), Fraction(1, 2)),
    "exp": _exp,
    "log": _log,
    "floor": math.floor,
    "ceil": math.ceil,
    "prod": math.prod,
    "factorial": lambda n: math.factorial(_natural(n)),
    "binomial": lambda n, k: math.comb(_natural(n), int(k if k >= 0 else n + 1)),
    "range": lambda *ends: range(*map(_small, ends)),
}


def _call(name, *args):
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


class _Exactly(ast.NodeTransformer):
    """A definition is written out where it is used, so it sees the names that are bound there."""

    def visit_Constant(self, node):
        return _call("Fraction", ast.Constant(str(node.value))) if type(node.value) is float else node

    def visit_BinOp(self, node):
        left, right = (_call("Fraction", self.visit(side)) for side in (node.left, node.right))
        return _call("power", left, right) if isinstance(node.op, ast.Pow) else ast.BinOp(left, node.op, right)

    def visit_Subscript(self, node):
        return self.visit(ast.Call(node.value, getattr(node.slice, "elts", [node.slice]), []))

    def visit_GeneratorExp(self, node):
        return self.generic_visit(ast.ListComp(node.elt, node.generators))

    def visit_Call(self, node):
        if node.func.id == "implies":
            return self.visit(ast.BoolOp(ast.Or(), [ast.UnaryOp(ast.Not(), node.args[0]), node.args[1]]))
        if node.keywords:
            written = _tree(f"lambda {node.keywords[0].arg}: {DEFINITIONS[node.func.id]}")
            return ast.Call(written, [self.visit(node.keywords[0].value)], [])
        return self.generic_visit(node)

    def visit_Name(self, node):
        for head, body in DEFINITIONS.items():
            name, _, parameters = head.removesuffix(")").partition("(")
            if name == node.id:
                return _tree(f"lambda {parameters}: {body}" if parameters else body)
        return node


def _tree(text):
    return _Exactly().visit(ast.parse(text, mode="eval").body)


def python_value(text, values):
    """None where the formula has no value. `values` are by name."""
    code = compile(ast.fix_missing_locations(ast.Expression(_tree(text))), "formula", "eval")
    try:
        return eval(code, _BUILT_IN | values)
    except ArithmeticError:
        return None
