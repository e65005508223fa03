"""The type of what has been proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, final

from proofcheck.formula.terms import BOOL, Frozen, Term, fits


class Refused(Exception):
    """A rule was applied where it does not hold."""


@final
class Theorem(Frozen):
    """For all values of the free variables, the hypotheses imply the claim.

    `rule`, `premises` and `evidence` record how it came about.
    """

    __slots__ = ("claim", "evidence", "hypotheses", "premises", "rule")
    hypotheses: frozenset[Term]
    claim: Term
    rule: str
    premises: tuple[Theorem, ...]
    evidence: Any

    def __new__(cls, *args: object, **kwargs: object) -> Theorem:
        raise Refused("only a kernel rule makes a theorem")

    def __init_subclass__(cls) -> NoReturn:
        raise Refused("Theorem cannot be subclassed")

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise Refused("a theorem cannot be copied or pickled")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(str, self.hypotheses)))} ⊢ {self.claim}".lstrip()


def derivation(*theorems: Theorem) -> Iterator[Theorem]:
    """The theorems and all that they were derived from, each once."""
    seen, stack = set(), list(theorems)
    while stack:
        theorem = stack.pop()
        if theorem not in seen:
            seen.add(theorem)
            yield theorem
            stack.extend(theorem.premises)


def require(condition: bool, complaint: str, *subjects: object) -> None:
    if not condition:
        raise Refused(complaint.format(*subjects))


def _certify(
    rule: str,
    claim: Term,
    premises: Iterable[Theorem] = (),
    hypotheses: frozenset[Term] | None = None,
    evidence: object = None,
) -> Theorem:
    """For the rules alone. The hypotheses are those of the premises unless given."""
    premises = tuple(premises)
    require(all(type(premise) is Theorem for premise in premises), "{} takes theorems", rule)
    require(type(claim) is Term and fits(claim, BOOL) and not claim.loose, "{} is not a claim", claim)
    if hypotheses is None:
        hypotheses = frozenset().union(*(premise.hypotheses for premise in premises))
    theorem = object.__new__(Theorem)
    for slot, value in zip(Theorem.__slots__, (claim, evidence, hypotheses, premises, rule), strict=True):
        object.__setattr__(theorem, slot, value)
    return theorem
