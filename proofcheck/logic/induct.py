"""Setting up an induction on an integer variable of a goal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from proofcheck import kernel
from proofcheck.formula.binding import bind, bind_all, index, substitute
from proofcheck.formula.inspection import oriented
from proofcheck.formula.terms import BOOL, INT, ZERO, Term, and_, implies, not_, var, within
from proofcheck.kernel import Refused, Theorem
from proofcheck.logic import prover
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.matching import expanded, solve
from proofcheck.logic.rules import at, by_cases, conjoin, cut, detach, evident, generalize_all, specialize, split


def lower_bounds(goal: Goal, variable: Term) -> list[Term]:
    """The integer terms that a fact puts directly below the variable; of constants, only the largest."""
    bounds: dict[Term, None] = {}
    for claim in (part.claim for fact in goal.facts for part in split(fact)):
        if claim.op in ("lt", "le", "gt", "ge"):
            op, small, large = oriented(claim)
            if variable not in small.free and expanded(large - variable).free.isdisjoint([variable]):
                for value, _ in solve(large, variable, small):
                    bounds[expanded(value + 1) if op == "lt" else value] = None
    constants = sorted((bound for bound in bounds if bound.op == "num"), key=lambda bound: bound.data)
    return [*(bound for bound in bounds if bound.op != "num"), *constants[-1:]]


@cache
def _strong_principle() -> Theorem:
    holds, a, n, j = var("P", BOOL, 1), var("a", INT), var("n", INT), var("j", INT)
    so_far = bind("all", j, implies(within(j, a, n), index(holds, j)))
    step = bind("all", n, implies(and_(a <= n, so_far), index(holds, n)))
    claim = implies(step, bind("all", n, implies(a <= n, index(holds, n))))
    weak, facts = kernel.induction(n, so_far, a), (kernel.assume(step),)
    premises = prover.prove(Goal(facts, weak.claim.args[0]), Budget(30))
    everywhere = premises and specialize(detach(weak, premises), n + 1)
    theorem = everywhere and prover.prove(Goal((everywhere,), implies(a <= n, index(holds, n))), Budget(30))
    if theorem is None:
        raise Refused(f"the proof of {claim} failed")
    return kernel.discharge(step, kernel.generalize(n, theorem))


class Induction:
    """The goals `base`, `step` and `below` (the variable lies under the start), and what follows from them.

    The facts that mention the variable become conditions of the induction hypothesis, which holds for all values
    of the variables in `generalizing`. In a strong induction `base` is trivial and `step` is at the variable itself.
    """

    def __init__(
        self, goal: Goal, variable: Term, start: Term, strong: bool = False, generalizing: Sequence[Term] = ()
    ) -> None:
        facts = [part for fact in goal.facts for part in split(fact)]
        varying = {variable, *generalizing}
        self._goal, self._variable, self._start, self._strong = goal, variable, start, strong
        self._others = generalizing
        self._conditions = [fact for fact in facts if not varying.isdisjoint(fact.claim.free)]
        self._kept = [fact for fact in facts if varying.isdisjoint(fact.claim.free)]
        self._condition = and_(*(fact.claim for fact in self._conditions))
        self._property = bind_all("all", generalizing, implies(self._condition, goal.claim))
        self._fixed = replace(goal, facts=tuple(kernel.assume(fact.claim) for fact in self._kept))

        hypothesis = self._property
        if strong:
            smaller = prover.new_variable(bind("all", variable, hypothesis), goal)
            earlier = substitute(hypothesis, {variable: smaller})
            hypothesis = bind("all", smaller, implies(within(smaller, start, variable), earlier))
        self._assumption = and_(start <= variable, hypothesis)
        self._step_point = variable if strong else variable + 1
        bound, self.hypothesis = kernel.assume(start <= variable), kernel.assume(hypothesis)
        self.base = Goal((), and_()) if strong else self._at(start)
        self.step = self._at(self._step_point).knowing(bound, self.hypothesis)
        self.below = goal.knowing(kernel.assume(not_(start <= variable)))

    def _at(self, value: Term) -> Goal:
        condition, claim = (substitute(term, {self._variable: value}) for term in (self._condition, self._goal.claim))
        return self._fixed.knowing(*split(kernel.assume(condition))).to(claim)

    def _closed(self, value: Term, theorem: Theorem) -> Theorem:
        condition = substitute(self._condition, {self._variable: value})
        return generalize_all(self._others, kernel.discharge(condition, theorem))

    def plain_step(self, budget: Budget) -> Goal:
        """`step`, with the hypothesis freed of its conditions if they follow quickly."""
        if self._strong or self._others:
            return self.step
        rest = replace(self.step, facts=self.step.facts[:-1])
        met = prover.introduced(rest.to(self._condition), budget, prover.linearly)
        return rest.knowing(*split(met), detach(self.hypothesis, met)) if met else self.step

    def conclude(self, base: Theorem, step: Theorem, below: Theorem) -> Theorem:
        variable, start = self._variable, self._start
        both = kernel.assume(self._assumption)
        step = cut(self._closed(self._step_point, step), *(evident(part, both) for part in self._assumption.args))
        step = kernel.generalize(variable, kernel.discharge(self._assumption, step))
        if self._strong:
            everywhere = detach(at(_strong_principle(), P=bind("lambda", variable, self._property), a=start), step)
        else:
            principle = kernel.induction(variable, self._property, start)
            everywhere = detach(principle, conjoin(self._closed(start, base), step))
        here = detach(specialize(cut(everywhere, *self._kept), variable), kernel.assume(start <= variable))
        return by_cases(start <= variable, detach(specialize(here, *self._others), conjoin(*self._conditions)), below)


def induct(
    goal: Goal,
    budget: Budget,
    variable: Term,
    start: Term | None = None,
    tactic: Tactic = prover.prove,
    step_tactic: Tactic | None = None,
    generalizing: Sequence[Term] = (),
) -> Theorem | None:
    """A whole induction, by default from the variable's lower bound, with one tactic for its goals."""
    start = [*lower_bounds(goal, variable), ZERO][0] if start is None else start
    plan = Induction(goal, variable, start, generalizing=generalizing)
    below = prover.attempt(tactic, plan.below, budget.share(0.3))
    base = below and prover.attempt(tactic, plan.base, budget.share(0.4))
    step = base and prover.attempt(step_tactic or tactic, plan.plain_step(budget.share(0.2)), budget)
    return plan.conclude(base, step, below) if below and base and step else None
