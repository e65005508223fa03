"""Proving definedness. Most obligations are the same few conditions, under guards that they do not need."""

from __future__ import annotations

from functools import cache, partial

from proofcheck import kernel
from proofcheck.formula.inspection import definitions, subterms
from proofcheck.formula.terms import BOOL, FOLDS, QUANTIFIERS, Term
from proofcheck.kernel import Theorem
from proofcheck.logic import ground, prover
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal
from proofcheck.logic.rules import cut
from proofcheck.search.auto import quickly

_SECONDS_EACH = 0.6

# Conditions, with the facts that they were tried from, in any statement so far.
_TRIED: dict[tuple[Term, tuple[Term, ...]], Theorem | None] = {}


@cache
def _is_simple(claim: Term) -> bool:
    return not any(
        term.op in QUANTIFIERS or term.op in FOLDS or (term.op == "call" and term.sort == BOOL)
        for term in subterms(claim)
    )


def _from(facts: tuple[Theorem, ...], condition: Term, budget: Budget) -> Theorem | None:
    claims = tuple(dict.fromkeys(fact.claim for fact in facts))
    if (condition, claims) not in _TRIED:
        theorem = quickly(Goal(tuple(map(kernel.assume, claims)), condition), budget.at_most(_SECONDS_EACH))
        budget.check()
        _TRIED[condition, claims] = theorem
    found = _TRIED[condition, claims]
    return found and cut(found, *facts)


def _selections(goal: Goal, unguarded: tuple[Theorem, ...]) -> list[tuple[Theorem, ...]]:
    """Ever more facts. The fewer they are, the likelier that another statement has asked the same."""
    own = tuple(fact for fact in unguarded if fact.claim.free <= goal.claim.free)
    bare = tuple(fact for fact in own if not definitions(fact.claim))
    guarded = tuple(fact for fact in goal.facts if _is_simple(fact.claim))
    return list(dict.fromkeys([bare, own, unguarded, guarded]))


def _part(goal: Goal, budget: Budget, unguarded: tuple[Theorem, ...]) -> Theorem | None:
    if not _is_simple(goal.claim):
        return quickly(goal, budget)
    selections = _selections(goal, unguarded)
    if theorem := ground.linear(Goal(selections[-1], goal.claim), budget):
        return theorem
    return next(filter(None, (_from(facts, goal.claim, budget) for facts in selections)), None) or quickly(goal, budget)


def prove(goal: Goal, budget: Budget) -> Theorem | None:
    unguarded = tuple(fact for fact in goal.facts if _is_simple(fact.claim))
    return prover.attempt(partial(prover.introduced, tactic=partial(_part, unguarded=unguarded)), goal, budget)
