"""A theorem of the standard library."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from proofcheck import kernel
from proofcheck.formula.notation import Notation
from proofcheck.formula.scope import Scope
from proofcheck.formula.statement import Statement
from proofcheck.formula.terms import Operand, Term, and_, as_term
from proofcheck.kernel import Refused, Theorem
from proofcheck.logic import prover
from proofcheck.logic.budget import Budget, OutOfTime, uncharged
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.induct import induct
from proofcheck.logic.rules import at, split
from proofcheck.proof.steps import Steps, flatten

_SECONDS = 30

# The laws proved so far in this process, by which a derivation shows the laws that it used.
PROVED: dict[Theorem, Law] = {}


class Law:
    """A statement with a proof: a tactic, or a list of steps. Calling it gives `implies(givens, claim)` at values."""

    def __init__(
        self,
        name: str,
        *,
        claim: str,
        given: Sequence[str] = (),
        integers: str | Sequence[str] = (),
        notation: Notation | None = None,
        words: str = "",
        proof: Tactic | Steps = prover.prove,
    ) -> None:
        self.name, self.words, self.proof = name, words, proof
        self._claim, self._given, self._integers, self._notation = claim, given, integers, notation
        self._being_proved = False

    @cached_property
    def scope(self) -> Scope:
        return Scope(self._notation, self._integers)

    @cached_property
    def statement(self) -> Statement:
        return self.scope.statement(self._claim, self._given)

    @cached_property
    def theorem(self) -> Theorem:
        if self._being_proved:
            raise OutOfTime  # a tactic that needs this law is no way to prove it
        givens, claim = self.statement.givens, self.statement.claim
        goal = Goal(tuple(split(kernel.assume(and_(*givens)))) if givens else (), claim)
        self._being_proved = True
        try:
            with uncharged():
                theorem = self._prove(goal)
        finally:
            self._being_proved = False
        if theorem and givens:
            theorem = kernel.discharge(and_(*givens), theorem)
        if theorem is None or theorem.hypotheses or theorem.claim is not self.statement.implication:
            raise Refused(f"the proof of the law {self.name} failed")
        PROVED[theorem] = self
        return theorem

    def _prove(self, goal: Goal) -> Theorem | None:
        if callable(self.proof):
            return prover.attempt(self.proof, goal, Budget(_SECONDS))
        from proofcheck.proof.interpreter import follow_law

        return follow_law(self.name, flatten(self.proof), goal, self.scope, _SECONDS)

    def __call__(self, **values: Operand) -> Theorem:
        return at(self.theorem, **{name: as_term(value) for name, value in values.items()})

    def __repr__(self) -> str:
        return f"<law {self.name}: {self.statement.implication}>"


def variable_named(goal: Goal, name: str) -> Term:
    return next(variable for term in goal.terms for variable in term.free if variable.name == name)


def by_induction(name: str, start: str | None = None, tactic: Tactic = prover.prove) -> Tactic:
    """Induct on the variable of that name, from its lower bound or from the variable called `start`."""

    def prove(goal: Goal, budget: Budget) -> Theorem | None:
        first = None if start is None else variable_named(goal, start)
        return induct(goal, budget, variable_named(goal, name), first, tactic)

    return prove
