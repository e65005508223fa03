"""Two shapes of proof for laws: from instances of other theorems, directly or by induction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from proofcheck.formula.terms import ZERO, Term
from proofcheck.kernel import Theorem
from proofcheck.logic import ground, prover
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.induct import Induction
from proofcheck.logic.rules import evident, specialize

Instances = Callable[[], Iterable[Theorem]]


def from_instances(instances: Instances) -> Tactic:
    return lambda goal, budget: ground.decide(goal.knowing(*instances()), budget)


def by_induction(variable: Term, step: Instances, base: Instances = tuple, other: Sequence[Term] = ()) -> Tactic:
    """Induction from 0. `other` is a second variable, then the values of it at which the hypothesis is needed."""

    def prove(goal: Goal, budget: Budget) -> Theorem | None:
        plan = Induction(goal, variable, ZERO, generalizing=other[:1])
        onwards = plan.plain_step(budget).knowing(*(specialize(plan.hypothesis, value) for value in other[1:]))
        first, following = prover.prove(plan.base.knowing(*base()), budget), from_instances(step)(onwards, budget)
        return first and following and plan.conclude(first, following, evident(goal.claim, *plan.below.facts))

    return prove
