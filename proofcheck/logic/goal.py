"""What a tactic is asked, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from proofcheck.formula.terms import Term
from proofcheck.kernel import Theorem
from proofcheck.logic.budget import Budget


@dataclass(frozen=True)
class Goal:
    """A claim to prove from facts. With `opened`, exactly the definitions of those names are unfolded."""

    facts: tuple[Theorem, ...]
    claim: Term
    opened: frozenset[str] | None = None

    def to(self, claim: Term) -> Goal:
        return replace(self, claim=claim)

    def knowing(self, *facts: Theorem) -> Goal:
        return replace(self, facts=(*self.facts, *facts))

    @property
    def terms(self) -> list[Term]:
        """The claim, then what the facts say."""
        return [self.claim, *(fact.claim for fact in self.facts)]


# A tactic gives a theorem of the goal's claim that rests only on the hypotheses of the goal's facts, or None.
# It may raise OutOfTime.
Tactic = Callable[[Goal, Budget], Theorem | None]
