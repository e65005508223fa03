"""Goals about sums and sequences that rearranging does not settle."""

from __future__ import annotations

from proofcheck.formula.inspection import subterms, variables
from proofcheck.formula.terms import FOLDS, INT
from proofcheck.kernel import Theorem
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal
from proofcheck.logic.induct import induct
from proofcheck.search.auto import quickly


def prove(goal: Goal, budget: Budget) -> Theorem | None:
    """Induction on an upper bound or an index."""
    places = [term.args[1] for term in subterms(goal.claim) if term.op in FOLDS or term.op == "index"]
    for variable in variables(*places):
        if variable.sort == INT and not variable.arity:
            if theorem := induct(goal, budget.share(0.7), variable, tactic=quickly):
                return theorem
    return None
