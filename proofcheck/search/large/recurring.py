"""Finding values of the other variables at which claims hold again and again as w grows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofcheck.formula.binding import substitute
from proofcheck.formula.terms import Term, and_
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal
from proofcheck.search.large.threshold import Eventual, eventually


class Path(NamedTuple):
    """The other variables stay at `values`, and w is at `position`, which depends on `index` alone."""

    w: Term
    values: Mapping[Term, Term]
    index: Term
    position: Term

    def along(self, claims: Sequence[Term]) -> Term:
        """That the claims hold on the path, and that w grows without bound on it."""
        growth = () if self.position is self.index else (self.position >= self.index,)
        return and_(*(substitute(claim, {**self.values, self.w: self.position}) for claim in claims), *growth)


def recurring(
    claims: Sequence[Term], w: Term, fixed: Mapping[Term, Term], budget: Budget
) -> tuple[Path, Eventual] | None:
    path = Path(w, fixed, w, w)
    found = eventually(Goal((), path.along(claims)), w, budget)
    return found and (path, found)
