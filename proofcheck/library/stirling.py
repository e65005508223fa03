"""Estimates of the logs of factorials and binomial coefficients."""

from __future__ import annotations

from proofcheck import kernel
from proofcheck.formula.terms import INT, ONE, ZERO, apply, var
from proofcheck.kernel import Theorem
from proofcheck.library.approximants import log_below_pade
from proofcheck.library.exponential import log_above_hyperbola, log_monotone, log_one, log_product, log_quotient
from proofcheck.library.factorials import binomial_below_power, binomial_positive, factorial_positive, factorial_step
from proofcheck.library.law import Law, by_induction
from proofcheck.library.real_powers import log_power
from proofcheck.library.scripts import evidently, from_instances
from proofcheck.library.slopes import infer
from proofcheck.logic.goal import Tactic

_k, _n = var("k", INT), var("n", INT)
_x = var("x")
_CHOICES, _ORDERS = apply("binomial", _n, _k), apply("factorial", _k)

log_step = Law(
    "log-step",
    words="How much log rises from x to x + 1, to the third order.",
    given=["x >= 1"],
    claim="1 <= (x + 1/2)*(log(x + 1) - log(x)) <= 1 + 1/(12*x - 4) - 1/(12*(x + 1) - 4)",
    proof=evidently(
        lambda: [
            law for a, b in ((_x, _x + 1), (_x + 1, _x)) for law in (log_below_pade(x=a / b), log_quotient(x=a, y=b))
        ],
        "real",
    ),
)


def _factor_by_factor() -> Tactic:
    def instances() -> list[Theorem]:
        first = [kernel.fact("factorial-zero"), factorial_step(m=ZERO, n=ONE), log_one()]
        product = log_product(x=_n + 1, y=apply("factorial", _n))
        return [*first, factorial_step(m=_n, n=_n + 1), factorial_positive(n=_n), product, log_step(x=_n)]

    return by_induction("n", tactic=from_instances(instances))


def _ordered_choices() -> list[Theorem]:
    signs = [binomial_positive(n=_n, k=_k), factorial_positive(n=_k)]
    return [
        *signs,
        infer("implies(a > 0 and b > 0, a*b > 0)", a=_CHOICES, b=_ORDERS),
        log_product(x=_CHOICES, y=_ORDERS),
    ]


stirling_below = Law(
    "stirling-below",
    words="Stirling's formula from below, with 7/8 for log(2π)/2. It is exact at 1.",
    integers="n",
    given=["n >= 1"],
    claim="log(factorial(n)) >= (n + 1/2)*log(n) - n + 7/8 + 1/(12*n - 4)",
    proof=_factor_by_factor(),
)
stirling_above = Law(
    "stirling-above",
    words="Stirling's formula from above, with 1 for log(2π)/2. It is exact at 1.",
    integers="n",
    given=["n >= 1"],
    claim="log(factorial(n)) <= (n + 1/2)*log(n) - n + 1",
    proof=_factor_by_factor(),
)
log_factorial_below = Law(
    "log-factorial-below",
    words="n! is at least e*(n/e)**n.",
    integers="n",
    given=["n >= 1"],
    claim="log(factorial(n)) >= n*log(n) - n + 1",
    proof=evidently(lambda: [stirling_below(n=_n), log_above_hyperbola(x=_n)], "real"),
)
log_binomial = Law(
    "log-binomial",
    words="The log of a binomial coefficient, by factorials.",
    integers="n k",
    given=["0 <= k <= n"],
    claim="log(binomial(n, k)) == log(factorial(n)) - log(factorial(k)) - log(factorial(n - k))",
    proof=evidently(
        lambda: [
            kernel.fact("binomial"),
            *_ordered_choices(),
            factorial_positive(n=_n - _k),
            log_product(x=_CHOICES * _ORDERS, y=apply("factorial", _n - _k)),
        ]
    ),
)
log_binomial_above = Law(
    "log-binomial-above",
    words="A binomial coefficient is at most n**k/k!.",
    integers="n k",
    given=["1 <= k <= n"],
    claim="log(binomial(n, k)) <= k*log(n) - log(factorial(k))",
    proof=evidently(
        lambda: [
            binomial_below_power(n=_n, k=_k),
            *_ordered_choices(),
            log_monotone(x=_CHOICES * _ORDERS, y=_n**_k),
            log_power(x=_n, y=_k),
        ]
    ),
)
