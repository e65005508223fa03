"""Certified enclosures of real numbers. A comparison of balls can be trusted only when it says True."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from flint import arb, ctx, fmpq

from proofcheck.formula.reals import Number, Real, pending


def _ball(x: Number) -> Any:
    return x.enclosure if isinstance(x, Real) else arb(fmpq(x.numerator, x.denominator))


def _power(base: Number, n: int) -> Any:
    """By squaring, which stays finite on a ball that contains zero."""
    result, square = arb(1), _ball(base)
    if n.bit_length() > ctx.prec:
        return arb("nan")
    for bit in reversed(f"{n:b}"):
        if bit == "1":
            result *= square
        square *= square
    return result


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda *terms: sum(map(_ball, terms)),
    "mul": lambda *factors: math.prod(map(_ball, factors)),
    "inverse": lambda x: 1 / _ball(x),
    "pow": _power,
    "root": lambda x, n: _ball(x).root(n),
    "exp": lambda x: _ball(x).exp(),
    "log": lambda x: _ball(x).log(),
}


def enclose(x: Real, bits: int) -> Any:
    if x.precision < bits:
        with ctx.workprec(bits):
            for part in pending(x, lambda part: part.precision >= bits):
                part.enclosure, part.precision = _OPERATIONS[part.op](*part.args), bits
    return x.enclosure
