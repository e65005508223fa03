"""A way for one variable to grow while the others stay. This is trusted: it says what a refutation must prove."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofcheck.formula.binding import substitute
from proofcheck.formula.definedness import obligations
from proofcheck.formula.terms import Term, and_


class Path(NamedTuple):
    """The other variables stay at `values`, and w is at `position`, which depends on `counter` alone."""

    w: Term
    values: Mapping[Term, Term]
    counter: Term
    position: Term

    def fits(self, w: Term, variables: Sequence[Term]) -> bool:
        """Whether, of these variables, w moves and each other one has a fixed value."""
        others = set(variables) - {w}
        stays = self.values.keys() == others and not any(value.free for value in self.values.values())
        has_counter = self.counter.op == "var" and not self.counter.arity and self.counter not in others
        return (
            self.w is w
            and stays
            and has_counter
            and self.position.free == {self.counter}
            and not obligations(self.position)
        )

    def at(self, term: Term) -> Term:
        return substitute(term, {**self.values, self.w: self.position})

    def along(self, claims: Sequence[Term]) -> Term:
        """That the claims hold on the path, and that w grows without bound on it."""
        growth = () if self.position is self.counter else (self.position >= self.counter,)
        return and_(*map(self.at, claims), *growth)
