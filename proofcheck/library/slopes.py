"""From the sign of a derivative to the order of two values."""

from __future__ import annotations

from functools import cache

from proofcheck import kernel
from proofcheck.formula.binding import substitute
from proofcheck.formula.inspection import subterms
from proofcheck.formula.scope import Scope
from proofcheck.formula.terms import Term, and_, eq, var
from proofcheck.kernel import Theorem, calculus
from proofcheck.logic.defining import defining_facts
from proofcheck.logic.rules import detach, evident, split

SYMBOLS = {"ge": ">=", "gt": ">", "le": "<=", "lt": "<"}


def algebraic_facts(*claims: Term) -> list[Theorem]:
    return [fact for term in subterms(*claims) for fact in defining_facts(term)]


@cache
def _rule(text: str) -> Theorem:
    scope = Scope()
    *premises, conclusion = (scope.claim(part.strip()) for part in text.replace("⊢", ";").split(";"))
    facts = [*map(kernel.assume, premises), *algebraic_facts(*premises, conclusion)]
    theorem = evident(conclusion, *facts, mode="real")
    for premise in reversed(premises):
        theorem = kernel.discharge(premise, theorem)
    return theorem


def infer(rule: str, *premises: Theorem, **values: Term) -> Theorem:
    """Apply a rule of algebra, "p; q ⊢ r". Z3 proves it once, and never sees the values, which may be large."""
    return detach(kernel.instantiate(_rule(rule), {var(name): value for name, value in values.items()}), *premises)


def under_equation(term: Term, x: Term, value: Term) -> Theorem:
    """implies(x == value, the term == the term at that value)."""
    return kernel.discharge(eq(x, value), kernel.congruence(term, [kernel.assume(eq(x, value))]))


def on_closed(x: Term, a: Term, b: Term) -> Term:
    return and_(a <= x, x <= b)


def on_open(x: Term, a: Term, b: Term) -> Term:
    return and_(a < x, x < b)


def rise(f: Term, x: Term, a: Term, b: Term, smooth: Theorem, slope: Theorem) -> Theorem:
    """That f(b) - f(a) compares with 0 as f′ does, under the hypothesis a < b.

    `smooth` proves the condition of `calculus.derivative` and may assume `on_closed`; `slope` compares f′ with 0
    and may assume `on_open`. No other hypothesis of theirs may mention x.
    """
    everywhere = kernel.generalize(x, kernel.discharge(on_closed(x, a, b), smooth))
    somewhere = detach(calculus.mean_value(f, x, a, b), kernel.assume(a < b), everywhere)
    point, chosen = kernel.choose(somewhere.claim)
    above, below, equation = split(detach(chosen, somewhere))
    there = kernel.instantiate(kernel.discharge(on_open(x, a, b), slope), {x: point})
    sign = SYMBOLS[slope.claim.op]
    return infer(
        f"a < c; c < b; r == (b - a)*s; implies(a < c < b, s {sign} 0) ⊢ r {sign} 0",
        *(above, below, equation, there),
        a=a,
        b=b,
        c=point,
        r=equation.claim.args[0],
        s=substitute(slope.claim.args[0], {x: point}),
    )
