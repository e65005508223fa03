"""Finding from where on a claim holds."""

from __future__ import annotations

from typing import NamedTuple

from proofcheck import kernel
from proofcheck.formula.terms import Term, apply, num
from proofcheck.kernel import Theorem
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal
from proofcheck.search.auto import quickly


class Eventual(NamedTuple):
    """A theorem that may assume `w >= threshold`."""

    threshold: Term
    theorem: Theorem


def latest(*thresholds: Term) -> Term:
    first, *others = dict.fromkeys(thresholds)
    return apply("max", first, latest(*others)) if others else first


def eventually(goal: Goal, w: Term, budget: Budget) -> Eventual | None:
    for threshold in map(num, (1, 1000, 10**9)):
        if theorem := quickly(goal.knowing(kernel.assume(w >= threshold)), budget.share(0.3)):
            return Eventual(threshold, theorem)
    return None
