"""Laws of exp, log and real powers."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from proofcheck import kernel
from proofcheck.formula.binding import substitute
from proofcheck.formula.terms import ONE, TRUE, ZERO, Term, apply, num, var
from proofcheck.kernel import Theorem, calculus
from proofcheck.library.law import Law
from proofcheck.library.slopes import algebraic_facts, infer, on_closed, on_open, rise, under_equation
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.rules import detach, evident, rewrite

c, k, t, x, y, z = map(var, "cktxyz")


def exp(term: Term) -> Term:
    return apply("exp", term)


def log(term: Term) -> Term:
    return apply("log", term)


def _from(facts: Callable[[], Iterable[Theorem]], mode: str = "linear") -> Tactic:
    """A proof by Z3 from some instances. Only the linear mode knows that equal arguments give equal values."""

    def proof(goal: Goal, _: Budget) -> Theorem:
        known = [*goal.facts, *facts()]
        return evident(goal.claim, *known, *algebraic_facts(goal.claim, *(fact.claim for fact in known)), mode=mode)

    return proof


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


# exp

exp_above_line = Law(
    "exp_above_line",
    claim="exp(x) >= 1 + x",
    words="exp lies above its tangent at 0.",
    proof=_from(lambda: [kernel.fact("exp-tangent")]),
)
exp_sum = Law(
    "exp_sum",
    claim="exp(x + y) == exp(x)*exp(y)",
    words="exp turns a sum into a product.",
    proof=_from(lambda: [kernel.fact("exp-add")]),
)


def _exp_parts(whole: Term, part: Term, rest: Term) -> Theorem:
    return evident(apply("eq", exp(whole), exp(part) * exp(rest)), exp_sum(x=part, y=rest))


exp_zero = Law(
    "exp_zero",
    claim="exp(0) == 1",
    words="exp(0) is 1.",
    proof=_from(lambda: [_exp_parts(ZERO, ZERO, ZERO), exp_above_line(x=ZERO)], "real"),
)
exp_opposite = Law(
    "exp_opposite",
    claim="exp(x)*exp(-x) == 1",
    words="exp(-x) is the reciprocal of exp(x).",
    proof=_from(lambda: [exp_sum(y=-x), exp_zero()]),
)
exp_positive = Law(
    "exp_positive",
    claim="exp(x) > 0",
    words="exp is positive.",
    proof=_from(lambda: [exp_opposite(), exp_above_line(), exp_above_line(x=-x)], "real"),
)
exp_tangent = Law(
    "exp_tangent",
    claim="exp(x) >= exp(y)*(1 + x - y)",
    words="exp lies above its tangent at any point y.",
    proof=_from(lambda: [_exp_parts(x, y, x - y), exp_above_line(x=x - y), exp_positive(x=y)], "real"),
)
exp_monotone = Law(
    "exp_monotone",
    claim="(x < y) == (exp(x) < exp(y)) and (x > y) == (exp(x) > exp(y))",
    words="exp is strictly increasing.",
    proof=_from(lambda: [exp_tangent(), exp_tangent(x=y, y=x), exp_positive(), exp_positive(x=y)], "real"),
)
exp_strict_tangent = Law(
    "exp_strict_tangent",
    given=["x != y"],
    claim="exp(x) > exp(y)*(1 + x - y)",
    words="exp meets a tangent only where it touches.",
    proof=_from(lambda: _through(num(1) / 2 * (x + y)), "real"),
)


def _through(middle: Term) -> list[Theorem]:
    return [exp_tangent(y=middle), exp_tangent(x=middle), exp_monotone(x=middle)]


exp_convex = Law(
    "exp_convex",
    given=["0 <= t <= 1"],
    claim="exp(t*x + (1 - t)*y) <= t*exp(x) + (1 - t)*exp(y)",
    words="exp is convex.",
    proof=_from(lambda: [_weighted(exp_tangent(x=end, y=t * x + (1 - t) * y), w) for end, w in ((x, t), (y, 1 - t))]),
)


def _weighted(inequality: Theorem, weight: Term) -> Theorem:
    a, b = inequality.claim.args
    return infer("a >= b ⊢ implies(w >= 0, w*a >= w*b)", inequality, a=a, b=b, w=weight)


exp_above_cubic = Law(
    "exp_above_cubic",
    claim="exp(x) >= 1 + x + x**2/2 + x**3/6",
    words="exp lies above its Taylor polynomial of degree 3, on both sides of 0.",
    proof=_from(lambda: _taylor(), "real"),
)


def _taylor() -> list[Theorem]:
    def gap(u: Term) -> Term:
        return -exp(-u) * (1 + u + u**2 / 2 + u**3 / 6)

    least = evident(gap(x) >= -1, *_least_at(gap(t), ZERO, TRUE, exp_positive(x=-t)), exp_zero())
    return [least, exp_opposite(), exp_positive()]


# log

exp_log = Law(
    "exp_log",
    given=["x > 0"],
    claim="exp(log(x)) == x",
    words="exp undoes log.",
    proof=_from(lambda: [kernel.fact("log")]),
)
log_exp = Law(
    "log_exp",
    claim="log(exp(x)) == x",
    words="log undoes exp.",
    proof=_from(lambda: [exp_log(x=exp(x)), exp_positive(), exp_monotone(y=log(exp(x)))]),
)
log_one = Law("log_one", claim="log(1) == 0", words="log(1) is 0.", proof=_from(lambda: [log_exp(x=ZERO), exp_zero()]))
log_monotone = Law(
    "log_monotone",
    given=["x > 0", "y > 0"],
    claim="(x < y) == (log(x) < log(y)) and (x > y) == (log(x) > log(y))",
    words="log is strictly increasing.",
    proof=_from(lambda: [exp_monotone(x=log(x), y=log(y)), exp_log(), exp_log(x=y)]),
)
log_product = Law(
    "log_product",
    given=["x > 0", "y > 0"],
    claim="log(x*y) == log(x) + log(y)",
    words="log turns a product into a sum.",
    proof=_from(lambda: [exp_sum(x=log(x), y=log(y)), log_exp(x=log(x) + log(y)), exp_log(), exp_log(x=y)]),
)
log_quotient = Law(
    "log_quotient",
    given=["x > 0", "y > 0"],
    claim="log(x/y) == log(x) - log(y)",
    words="log turns a quotient into a difference.",
    proof=_from(lambda: [log_product(x=x / y), infer("implies(x > 0 and y > 0, x/y > 0)")]),
)
log_sqrt = Law(
    "log_sqrt",
    given=["x > 0"],
    claim="log(sqrt(x)) == log(x)/2",
    words="log halves a square root.",
    proof=_from(
        lambda: [log_product(x=apply("sqrt", x), y=apply("sqrt", x)), infer("implies(x > 0, sqrt(x) > 0)")],
    ),
)
log_below_line = Law(
    "log_below_line",
    given=["x > 0"],
    claim="log(x) <= x - 1",
    words="log lies below its tangent at 1.",
    proof=_from(lambda: [exp_above_line(x=log(x)), exp_log()]),
)
log_tangent = Law(
    "log_tangent",
    given=["x > 0", "y > 0"],
    claim="log(x) <= log(y) + x/y - 1",
    words="log lies below its tangent at any point y.",
    proof=_from(lambda: [log_below_line(x=x / y), log_quotient(), infer("implies(x > 0 and y > 0, x/y > 0)")]),
)
log_above_hyperbola = Law(
    "log_above_hyperbola",
    given=["x > 0"],
    claim="log(x) >= 1 - 1/x",
    words="log(x) is at least 1 - 1/x.",
    proof=_from(lambda: [log_tangent(x=ONE, y=x), log_one()]),
)
log_concave = Law(
    "log_concave",
    given=["x > 0", "y > 0", "0 <= t <= 1"],
    claim="t*log(x) + (1 - t)*log(y) <= log(t*x + (1 - t)*y)",
    words="log is concave.",
    proof=_from(lambda: _concavity(t * log(x) + (1 - t) * log(y), t * x + (1 - t) * y)),
)


def _concavity(mean_log: Term, mean: Term) -> list[Theorem]:
    convex = rewrite(exp_convex(x=log(x), y=log(y)), [detach(exp_log(x=u), kernel.assume(u > 0)) for u in (x, y)])
    guarded = kernel.discharge(x > 0, kernel.discharge(y > 0, convex))
    return [guarded, log_monotone(x=exp(mean_log), y=mean), log_exp(x=mean_log), exp_positive(x=mean_log)]


log_below_pade = Law(
    "log_below_pade",
    given=["x > 0"],
    claim="log(x) <= (x - 1)*(x + 5)/(4*x + 2)",
    words="log lies below its Padé approximant of degrees 2 and 1, on both sides of 1.",
    proof=_from(lambda: [*_least_at((t - 1) * (t + 5) / (4 * t + 2) - log(t), ONE, x > 0), log_one()]),
)

# Real powers

power_exp = Law(
    "power_exp",
    given=["x > 0"],
    claim="x**y == exp(y*log(x))",
    words="A power of a positive number, by exp and log.",
    proof=_from(lambda: [kernel.fact("real-power")]),
)
power_of_zero = Law(
    "power_of_zero",
    given=["x == 0"],
    claim="implies(y > 0, x**y == 0) and implies(y == 0, x**y == 1)",
    words="A positive power of 0 is 0, and 0**0 is 1.",
    proof=_from(lambda: [kernel.fact("power-of-zero"), under_equation(x**y, y, ZERO)]),
)


power_positive = Law(
    "power_positive",
    given=["x > 0"],
    claim="x**y > 0",
    words="A power of a positive number is positive.",
    proof=_from(lambda: [power_exp(), exp_positive(x=y * log(x))]),
)
log_power = Law(
    "log_power",
    given=["x > 0"],
    claim="log(x**y) == y*log(x)",
    words="log brings an exponent down.",
    proof=_from(lambda: [power_exp(), log_exp(x=y * log(x))]),
)
exp_power = Law(
    "exp_power",
    claim="exp(y*x) == exp(x)**y",
    words="A factor in the argument of exp is an exponent.",
    proof=_from(lambda: [power_exp(x=exp(x)), exp_positive(), log_exp()]),
)
power_sum = Law(
    "power_sum",
    given=["x > 0"],
    claim="x**(y + z) == x**y*x**z",
    words="Powers of one base multiply by adding their exponents.",
    proof=_from(lambda: [power_exp(), power_exp(y=z), power_exp(y=y + z), exp_sum(x=y * log(x), y=z * log(x))]),
)
power_of_power = Law(
    "power_of_power",
    given=["x > 0"],
    claim="(x**y)**z == x**(y*z)",
    words="A power of a power multiplies the exponents.",
    proof=_from(lambda: [power_exp(), power_exp(y=y * z), exp_power(x=y * log(x), y=z)]),
)
power_of_product = Law(
    "power_of_product",
    given=["x > 0", "y > 0"],
    claim="(x*y)**z == x**z*y**z",
    words="A power of a product is the product of the powers.",
    proof=_from(
        lambda: [
            *(power_exp(x=base, y=z) for base in (x, y, x * y)),
            exp_sum(x=z * log(x), y=z * log(y)),
            log_product(),
            infer("implies(x > 0 and y > 0, x*y > 0)"),
            infer("implies(a == b + c, z*a == z*b + z*c)", a=log(x * y), b=log(x), c=log(y)),
        ]
    ),
)
power_monotone_in_base = Law(
    "power_monotone_in_base",
    given=["0 < x <= y", "z >= 0"],
    claim="x**z <= y**z",
    words="A power with a non-negative exponent grows with its base.",
    proof=_from(
        lambda: [power_exp(y=z), power_exp(x=y, y=z), log_monotone(), exp_monotone(x=z * log(x), y=z * log(y))], "real"
    ),
)
power_monotone_in_exponent = Law(
    "power_monotone_in_exponent",
    given=["x >= 1", "y <= z"],
    claim="x**y <= x**z",
    words="A power of a base of at least 1 grows with its exponent.",
    proof=_from(
        lambda: [power_exp(), power_exp(y=z), log_above_hyperbola(), exp_monotone(x=y * log(x), y=z * log(x))], "real"
    ),
)

# Bounds near a point c, from a bound k on the value there. They are accurate to the fourth order in x - c.

exp_near_below = Law(
    "exp_near_below",
    given=["0 <= k <= exp(c)"],
    claim="exp(x) >= k*(1 + (x - c) + (x - c)**2/2 + (x - c)**3/6)",
    words="A lower bound on exp everywhere, from one at c.",
    proof=_from(lambda: [_exp_parts(x, c, x - c), exp_above_cubic(x=x - c), exp_positive()], "real"),
)
exp_near_above = Law(
    "exp_near_above",
    given=["exp(c) <= k"],
    claim="exp(x)*(1 + (c - x) + (c - x)**2/2 + (c - x)**3/6) <= k",
    words="An upper bound on exp, from one at c.",
    proof=_from(lambda: [_exp_parts(c, x, c - x), exp_above_cubic(x=c - x), exp_positive()], "real"),
)
log_near = Law(
    "log_near",
    given=["x > 0", "y > 0", "k <= log(x) - log(y)"],
    claim="k*y*(4*x + 2*y) <= (x - y)*(x + 5*y)",
    words="A bound on the difference of two logs, without division.",
    proof=_from(lambda: [log_below_pade(x=x / y), log_quotient()], "real"),
)
