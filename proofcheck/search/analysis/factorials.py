"""Factorials and binomial coefficients beside exp and log: their recurrences, and induction along them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from proofcheck import kernel
from proofcheck.formula.inspection import subterms, variables
from proofcheck.formula.terms import INT, Term, fits, num
from proofcheck.kernel import Theorem
from proofcheck.library import factorials as laws
from proofcheck.logic import ground
from proofcheck.logic.budget import Budget
from proofcheck.logic.defining import gap
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.induct import Induction, lower_bounds
from proofcheck.logic.prover import attempt
from proofcheck.logic.rules import rewrite

MAX_UNROLLED = 3


def _applications(*terms: Term) -> list[Term]:
    return [term for term in subterms(*terms) if term.op in ("factorial", "binomial") and not term.loose]


def _step(term: Term, earlier: Term, later: Term) -> Theorem:
    """The recurrence in the last argument."""
    if term.op == "factorial":
        return laws.factorial_step(m=earlier, n=later)
    return rewrite(laws.binomial_step(n=term.args[0], k=earlier), [kernel.identity(earlier + 1, later)])


def recurrences(goal: Goal) -> Iterator[Theorem]:
    """Signs, first values, and each application from the one before it."""
    found = _applications(*goal.terms)
    for term in found:
        n, k = term.args[0], term.args[-1]
        yield laws.factorial_at_least(n=n) if term.op == "factorial" else laws.binomial_positive(n=n, k=k)
        if k.op == "num" and 0 <= k.data <= MAX_UNROLLED:
            yield kernel.fact("factorial-zero") if term.op == "factorial" else laws.binomial_ends(n=n, k=0)
            yield from (_step(term, num(earlier), num(earlier + 1)) for earlier in range(int(k.data)))
    for later, earlier in permutations(found, 2):
        if later.args[:-1] == earlier.args[:-1] and gap(later.args[-1], earlier.args[-1]) == 1:
            yield _step(later, earlier.args[-1], later.args[-1])


def by_induction(goal: Goal, budget: Budget, directly: Tactic) -> Theorem | None:
    counters = variables(*(term.args[-1] for term in _applications(goal.claim)))
    for counter in (variable for variable in counters if fits(variable, INT)):
        for start in lower_bounds(goal, counter)[-1:]:
            plan = Induction(goal, counter, start)
            below = ground.linear(plan.below, budget)
            base = below and attempt(directly, plan.base, budget.share(0.4))
            step = base and attempt(directly, plan.plain_step(budget), budget.share(0.8))
            if below and base and step:
                return plan.conclude(base, step, below)
    return None
