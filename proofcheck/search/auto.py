"""The schedule of all tactics, cheapest first. Those for hard goals are imported only when one comes."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from proofcheck import kernel
from proofcheck.formula.inspection import subterms
from proofcheck.formula.terms import COMPARISONS, CONNECTIVES, FOLDS, INT, QUANTIFIERS, Term, and_, implies
from proofcheck.kernel import Theorem
from proofcheck.logic import ground, prover
from proofcheck.logic.budget import Budget
from proofcheck.logic.context import Context, Source
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.prover import attempt, introduced
from proofcheck.logic.rules import backwards, evident
from proofcheck.search.existence import choose_sequences

if TYPE_CHECKING:
    from proofcheck.search.simplified import Simplified

Interlude = Callable[[], None]
Means = Iterator[Theorem | None]

_GLANCE_SECONDS = 0.04
_ARITHMETIC = {"var", "integer", "num", "add", "mul", "neg", "div", "pow", "abs", "min", "max", "ite", "true", "false"}
_PLAIN = _ARITHMETIC | COMPARISONS | CONNECTIVES
_STRUCTURE = FOLDS | QUANTIFIERS | {"call"}
_ANALYTIC = {"exp", "log", "real power"}
_COUNTING = {"integer power", "factorial", "binomial"}
_WHOLE = {"integer", "floor", "ceil", "floordiv", "mod"}


def auto(goal: Goal, budget: Budget, interlude: Interlude | None = None, may_induct: bool = True) -> Theorem | None:
    """Prove a goal with no hints. `interlude` is called when the cheap means have failed, and may raise to stop."""
    return _in_parts(goal, budget, lambda part: part.all_means(interlude, may_induct))


def quickly(goal: Goal, budget: Budget) -> Theorem | None:
    """The cheap means of `auto` alone."""
    return _in_parts(goal, budget, _Attempt.cheap_means)


def _in_parts(goal: Goal, budget: Budget, means: Callable[[_Attempt], Means]) -> Theorem | None:
    return attempt(partial(introduced, tactic=lambda part, time: _first(means(_Attempt(part, time)))), goal, budget)


def _first(means: Means) -> Theorem | None:
    return next(filter(None, means), None)


def _lazily(module: str, name: str = "prove") -> Tactic:
    def prove(goal: Goal, budget: Budget) -> Theorem | None:
        tactic: Tactic = getattr(importlib.import_module(f"proofcheck.search.{module}"), name)
        return tactic(goal, budget)

    return partial(attempt, prove)


def _operators(goal: Goal) -> set[str]:
    def kind(term: Term) -> str:
        if term.op == "pow" and term.args[1].op != "num":
            return "integer power" if term.args[1].sort == INT else "real power"
        return "integer" if term.op == "var" and term.sort == INT else term.op

    return set(map(kind, subterms(*goal.terms)))


class _Attempt:
    """One goal that is no `all`, `implies` or `and`, with what the means tried so far have left behind."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        self._goal, self._budget = goal, budget
        self._operators = _operators(goal)
        self._context: Context | None = None
        self._portfolios: list[tuple[ground.Portfolio, Callable[[Theorem], Theorem]]] = []
        self._simplified: tuple[Goal, Simplified] | None = None

    def _has(self, operators: set[str] | frozenset[str]) -> bool:
        return not self._operators.isdisjoint(operators)

    def _sources(self) -> Sequence[Source]:
        if self._operators <= _PLAIN:
            return prover.SOURCES
        from proofcheck.search.sources import SOURCES

        return SOURCES

    def _glance(self, stage: Goal, finish: Callable[[Theorem], Theorem] = lambda theorem: theorem) -> Theorem | None:
        """Linear arithmetic, and a moment of the nonlinear modes."""
        if all(map(ground.is_linear, stage.terms)):
            theorem = attempt(ground.linear, stage, self._budget.share(0.7))
            return theorem and finish(theorem)
        portfolio = ground.Portfolio(stage)
        self._portfolios.append((portfolio, finish))
        theorem = None if portfolio.is_real else attempt(ground.linear, stage, self._budget.share(0.5))
        theorem = theorem or portfolio.attempt(_GLANCE_SECONDS, self._budget.at_most(0.1))
        return theorem and finish(theorem)

    def _simple(self) -> Simplified:
        from proofcheck.search.simplified import simplified

        stage = self._context.goal if self._context else self._goal
        if self._simplified is None or self._simplified[0] != stage:
            self._simplified = stage, simplified(stage, self._budget)
        return self._simplified[1]

    def _glance_at_simple(self) -> Theorem | None:
        known, simple = self._simplified, self._simple()
        if known and known[1].goal == simple.goal:
            return None
        rounded_out = Context(simple.goal, self._budget, prover.SOURCES).goal
        return self._glance(rounded_out, partial(backwards, simple.equivalence))

    def _restated(self, tactic: Tactic, budget: Budget) -> Theorem | None:
        """The claim in another form, which `tactic` can take apart."""
        goal, claim = self._goal, self._goal.claim
        if claim.op == "call" and (goal.opened is None or claim.name in goal.opened):
            definition = kernel.unfold(claim)
            body = attempt(tactic, goal.to(definition.claim.args[1]), budget)
            return body and backwards(definition, body)
        if claim.op == "iff" and self._has(_STRUCTURE):
            both = attempt(tactic, goal.to(and_(implies(*claim.args), implies(*reversed(claim.args)))), budget)
            return both and evident(claim, both)
        if claim.op == "any":
            return attempt(partial(choose_sequences, tactic=tactic), goal, budget)
        if self._has(FOLDS | {"call"}):
            from proofcheck.search.sums.termwise import compare

            return attempt(partial(compare, tactic=tactic), goal, budget.share(0.7))
        return None

    def cheap_means(self, in_induction: bool = False) -> Means:
        if not self._goal.claim.free:
            yield kernel.compute(self._goal.claim)
        self._context = context = Context(self._goal, self._budget, self._sources())
        # Within an induction, deep rounds that open no definition would only unroll its recurrence.
        stages = context.stages(3 if in_induction and not self._has({"call"}) else 9)
        for stage in stages:
            yield self._glance(stage)
            if context.round >= 2:
                break
        has_structure = self._has(_STRUCTURE | {"index"})
        if has_structure and self._portfolios:
            yield self._glance_at_simple()
        yield self._restated(quickly, self._budget.share(0.8).at_most(3))
        yield from map(self._glance, stages)
        if any(term.op in FOLDS for term in context.ages):
            from proofcheck.search.sums.bounds import add_bounds

            yield from map(self._glance, add_bounds(context))
        if has_structure and self._portfolios:
            yield self._glance_at_simple()

    def _solver(self, seconds: float, budget: Budget) -> Theorem | None:
        """Another round of Z3's nonlinear modes, on the first and the last goals that might still give way."""
        live = [entry for entry in self._portfolios if not entry[0].exhausted]
        chosen = list(dict.fromkeys([*live[-1:], *live[:1]]))
        for position, (portfolio, finish) in enumerate(chosen):
            if theorem := portfolio.attempt(seconds, budget.share(1 / (len(chosen) - position))):
                return finish(theorem)
        return None

    def _by(self, tactic: Tactic, share: float) -> Theorem | None:
        """A tactic for plain formulas."""
        if not self._has(_STRUCTURE):
            return tactic(self._goal, self._budget.share(share))
        return self._simple().by(tactic, self._budget.share(share))

    def _plain_operators(self) -> set[str]:
        return _operators(self._simple().goal) if self._has(_STRUCTURE) else self._operators

    def _by_theorems(self, context: Context, likely: bool) -> Means:
        from proofcheck.search.sums.matched import add_theorems

        for stage in add_theorems(context, self._budget.share(0.4), likely):
            yield self._glance(stage) or self._glance_at_simple()
            yield self._by(_lazily("algebra", "quickly"), 0.08)
            if not likely and not self._plain_operators().isdisjoint(_ANALYTIC):
                yield self._by(_lazily("analysis"), 0.1)

    def _means_for_sums(self, context: Context) -> Means:
        yield from self._by_theorems(context, likely=True)
        # What is given of a whole sum says nothing of a shorter one, so it is of little use to an induction.
        totals = (term for fact in self._goal.facts for term in subterms(fact.claim) if term.op in FOLDS)
        induction_first = all(total.loose for total in totals)
        if not induction_first:
            yield from self._by_theorems(context, likely=False)
        yield _lazily("sums.unaided")(self._goal, self._budget.share(0.8 if induction_first else 0.6))
        if induction_first:
            yield from self._by_theorems(context, likely=False)

    def all_means(self, interlude: Interlude | None, may_induct: bool) -> Means:
        whole, self._budget = self._budget, self._budget.share(0.6)
        yield attempt(lambda *_: _first(self.cheap_means(in_induction=not may_induct)), self._goal, self._budget)
        self._budget = whole
        context = self._context or Context(self._goal, whole, prover.SOURCES)
        context.budget = whole
        if self._plain_operators().isdisjoint(_ANALYTIC | _COUNTING):
            yield self._by(_lazily("algebra", "quickly"), min(0.25, 0.5 / max(whole.left, 0.5)))
        if interlude:
            interlude()
        if may_induct and (self._has(FOLDS | QUANTIFIERS) or any(term.op in FOLDS for term in context.ages)):
            yield from self._means_for_sums(context)
        yield self._restated(partial(auto, may_induct=may_induct), whole.share(0.7))
        operators = self._plain_operators()
        if self._has(_STRUCTURE) and not self._has({"call"}):
            from proofcheck.search.hopeless import needs_more_facts

            if needs_more_facts(self._simple().goal, whole):
                return
        if operators.isdisjoint(_ANALYTIC | _COUNTING):
            yield self._solver(0.15, whole.share(0.2))
        if not operators.isdisjoint(_ANALYTIC):
            yield self._by(_lazily("analysis"), 0.85)
        if not operators.isdisjoint(_WHOLE):
            yield self._by(_lazily("integers"), 0.5 if operators.isdisjoint(_COUNTING) else 0.85)
        if operators.isdisjoint(_ANALYTIC) and not operators.isdisjoint(_COUNTING):
            yield self._by(_lazily("analysis"), 0.7)
        yield self._by(_lazily("algebra"), 0.75)
        seconds = 0.5
        while whole.left and not all(portfolio.exhausted for portfolio, _ in self._portfolios):
            yield self._solver(seconds, whole)
            seconds *= 3
