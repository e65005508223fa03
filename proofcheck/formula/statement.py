"""What a lemma says."""

from __future__ import annotations

from dataclasses import dataclass

from proofcheck.formula.binding import bind_all
from proofcheck.formula.inspection import variables
from proofcheck.formula.terms import Term, and_, implies


@dataclass(frozen=True)
class Statement:
    """For all values of the variables, the givens imply the claim; with `large`, once that variable is large enough."""

    givens: tuple[Term, ...]
    claim: Term
    large: Term | None = None

    @property
    def variables(self) -> list[Term]:
        return variables(*self.givens, self.claim)

    @property
    def implication(self) -> Term:
        """The givens imply the claim. This says nothing of `large`."""
        return implies(and_(*self.givens), self.claim) if self.givens else self.claim

    @property
    def closure(self) -> Term:
        """The implication, for all values of the variables."""
        return bind_all("all", self.variables, self.implication)
