"""Bounds on exp and log by polynomials and their quotients."""

from __future__ import annotations

from proofcheck import kernel
from proofcheck.formula.binding import substitute
from proofcheck.formula.terms import ONE, TRUE, ZERO, Term, var
from proofcheck.kernel import Theorem, calculus
from proofcheck.library.exponential import (
    exp,
    exp_opposite,
    exp_parts,
    exp_positive,
    exp_zero,
    log,
    log_one,
    log_quotient,
)
from proofcheck.library.law import Law
from proofcheck.library.scripts import evidently
from proofcheck.library.slopes import algebraic_facts, on_closed, on_open, rise, under_equation
from proofcheck.logic.rules import evident

c, t, x, y = map(var, "ctxy")


def _least_at(f: Term, point: Term, domain: Term, *facts: Theorem) -> list[Theorem]:
    """That f(t) falls as t goes from x up to the point, and rises as t goes from the point up to x."""
    slope, condition = calculus.derivative(f, t)
    known = [kernel.assume(domain), *facts, *algebraic_facts(slope)]
    sides = [under_equation(substitute(f, {t: x}), x, point)]
    for a, b, sign in ((x, point, slope <= 0), (point, x, slope >= 0)):
        smooth = evident(condition, *known, kernel.assume(on_closed(t, a, b)))
        signed = evident(sign, *known, kernel.assume(on_open(t, a, b)), mode="real")
        sides.append(kernel.discharge(domain, kernel.discharge(a < b, rise(f, t, a, b, smooth, signed))))
    return sides


exp_above_cubic = Law(
    "exp-above-cubic",
    claim="exp(x) >= 1 + x + x**2/2 + x**3/6",
    words="exp lies above its Taylor polynomial of degree 3, on both sides of 0.",
    proof=evidently(lambda: _taylor(), "real"),
)


def _taylor() -> list[Theorem]:
    def gap(u: Term) -> Term:
        return -exp(-u) * (1 + u + u**2 / 2 + u**3 / 6)

    least = evident(gap(x) >= -1, *_least_at(gap(t), ZERO, TRUE, exp_positive(x=-t)), exp_zero())
    return [least, exp_opposite(), exp_positive()]


log_below_pade = Law(
    "log-below-pade",
    given=["x > 0"],
    claim="log(x) <= (x - 1)*(x + 5)/(4*x + 2)",
    words="log lies below its Padé approximant of degrees 2 and 1, on both sides of 1.",
    proof=evidently(lambda: [*_least_at((t - 1) * (t + 5) / (4 * t + 2) - log(t), ONE, x > 0), log_one()]),
)

# Bounds near a point c, from a bound k on the value there. They are accurate to the fourth order in x - c.

exp_near_below = Law(
    "exp-near-below",
    given=["0 <= k <= exp(c)"],
    claim="exp(x) >= k*(1 + (x - c) + (x - c)**2/2 + (x - c)**3/6)",
    words="A lower bound on exp everywhere, from one at c.",
    proof=evidently(lambda: [exp_parts(x, c, x - c), exp_above_cubic(x=x - c), exp_positive()], "real"),
)
exp_near_above = Law(
    "exp-near-above",
    given=["exp(c) <= k"],
    claim="exp(x)*(1 + (c - x) + (c - x)**2/2 + (c - x)**3/6) <= k",
    words="An upper bound on exp, from one at c.",
    proof=evidently(lambda: [exp_parts(c, x, c - x), exp_above_cubic(x=c - x), exp_positive()], "real"),
)
log_near = Law(
    "log-near",
    given=["x > 0", "y > 0", "k <= log(x) - log(y)"],
    claim="k*y*(4*x + 2*y) <= (x - y)*(x + 5*y)",
    words="A bound on the difference of two logs, without division.",
    proof=evidently(lambda: [log_below_pade(x=x / y), log_quotient()], "real"),
)
