"""The schedule of all tactics, cheapest first. Those for hard goals are imported only when one comes."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from functools import partial

from proofcheck import kernel
from proofcheck.formula.inspection import subterms
from proofcheck.formula.terms import FOLDS, INT, QUANTIFIERS, Term, and_, implies
from proofcheck.kernel import Theorem
from proofcheck.logic import ground, prover
from proofcheck.logic.budget import Budget, OutOfTime
from proofcheck.logic.context import Context, Source
from proofcheck.logic.goal import Goal, Tactic
from proofcheck.logic.prover import attempt, introduced
from proofcheck.logic.rules import backwards, evident
from proofcheck.search.existence import choose_sequences

Interlude = Callable[[], None]

_GLANCE_SECONDS = 0.04


def auto(goal: Goal, budget: Budget, interlude: Interlude | None = None) -> Theorem | None:
    """Prove a goal with no hints. `interlude` is called when the cheap means have failed, and may raise to stop."""
    return attempt(partial(introduced, tactic=lambda part, time: _Attempt(part, time).run(interlude)), goal, budget)


def quickly(goal: Goal, budget: Budget) -> Theorem | None:
    """The cheap means of `auto` alone."""
    return attempt(partial(introduced, tactic=lambda part, time: _Attempt(part, time).cheap()), goal, budget)


def _package(name: str) -> Tactic:
    def prove(goal: Goal, budget: Budget) -> Theorem | None:
        tactic: Tactic = getattr(importlib.import_module(f"proofcheck.search.{name}"), "prove", lambda *_: None)
        return tactic(goal, budget)

    return prove


def _operators(goal: Goal) -> set[str]:
    def kind(term: Term) -> str:
        if term.op == "pow" and term.args[1].op != "num":
            return "integer power" if term.args[1].sort == INT else "real power"
        return "integer" if term.op == "var" and term.sort == INT else term.op

    return set(map(kind, subterms(*goal.terms)))


class _Attempt:
    """One goal that is no `all`, `implies` or `and`, with what the means tried so far have left behind."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.goal, self.budget = goal, budget
        self.operators = _operators(goal)
        self.stages: list[tuple[Goal, ground.Portfolio]] = []

    def _may_open(self, term: Term) -> bool:
        return term.op == "call" and (self.goal.opened is None or term.name in self.goal.opened)

    def _sources(self) -> list[Source]:
        if self.operators <= _PLAIN_ARITHMETIC:
            return list(prover.SOURCES)
        from proofcheck.search.sources import sources

        return [*prover.SOURCES, *sources()]

    def _glance(self, stage: Goal) -> Theorem | None:
        portfolio = ground.Portfolio(stage)
        self.stages.append((stage, portfolio))
        is_linear = all(map(ground.is_linear, stage.terms))
        if (is_linear or not portfolio.is_real) and (theorem := attempt(ground.linear, stage, self.budget.share(0.5))):
            return theorem
        if is_linear:
            self.stages[-1][1].give_up()
            return None
        return attempt(lambda _, time: portfolio.attempt(_GLANCE_SECONDS, time), stage, self.budget.at_most(0.12))

    def _restated(self, tactic: Tactic) -> Theorem | None:
        """The claim in another form, which `tactic` can take apart."""
        goal, claim = self.goal, self.goal.claim
        if self._may_open(claim):
            definition = kernel.unfold(claim)
            body = attempt(tactic, goal.to(definition.claim.args[1]), self.budget.share(0.8))
            return body and backwards(definition, body)
        if claim.op == "iff" and not self.operators.isdisjoint(QUANTIFIERS | {"call"}):
            both = and_(implies(*claim.args), implies(*reversed(claim.args)))
            proof = attempt(tactic, goal.to(both), self.budget.share(0.8))
            return proof and evident(claim, proof)
        if claim.op == "any":
            return choose_sequences(goal, self.budget.share(0.8), tactic)
        if not self.operators.isdisjoint(FOLDS | {"call"}):
            from proofcheck.search.sums.termwise import compare

            return attempt(partial(compare, tactic=tactic), goal, self.budget.share(0.5))
        return None

    def cheap(self) -> Theorem | None:
        claim = self.goal.claim
        if not claim.free and (theorem := kernel.compute(claim)):
            return theorem
        context = Context(self.goal, self.budget, self._sources())
        for theorem in self._cheap_means(context):
            if theorem:
                return theorem
        return None

    def _cheap_means(self, context: Context) -> Iterator[Theorem | None]:
        stages = context.stages()
        for stage in stages:
            yield self._glance(stage)
            if context.round >= 2:
                break
        whole, self.budget = self.budget, self.budget.at_most(3)
        yield self._restated(quickly)
        self.budget = whole
        for stage in stages:
            yield self._glance(stage)
        if any(term.op in FOLDS for term in context.ages):
            from proofcheck.search.sums.bounds import add_bounds

            for stage in add_bounds(context):
                yield self._glance(stage)

    def _solver(self, seconds: float, share: float) -> Theorem | None:
        """Another round of Z3's nonlinear modes, on the first and the last stages that might still give way."""
        live = [portfolio for _, portfolio in self.stages if not portfolio.exhausted]
        budget = self.budget.share(share)
        chosen = list(dict.fromkeys([*live[:1], *live[-1:]]))
        for position, portfolio in enumerate(chosen):
            try:
                if theorem := portfolio.attempt(seconds, budget.share(1 / (len(chosen) - position))):
                    return theorem
            except OutOfTime:
                continue
        return None

    def _hard_means(self) -> Iterator[Theorem | None]:
        operators, goal = self.operators, self.goal
        has_structure = not operators.isdisjoint(FOLDS | QUANTIFIERS | {"call"})
        flat = goal
        if has_structure and self.stages:
            last = self.stages[-1][0]
            flat = Goal(ground.relevant(last.claim, last.facts, 2), last.claim, frozenset())
        has_analysis = not _operators(flat).isdisjoint({"exp", "log", "real power"})
        if not has_analysis:
            yield self._solver(0.15, 0.2)
        if not operators.isdisjoint(FOLDS | QUANTIFIERS):
            yield attempt(_package("sums"), goal, self.budget.share(0.8))
        if has_structure:
            yield self._restated(auto)
        if has_analysis:
            yield attempt(_package("analysis"), flat, self.budget.share(0.8))
        if not operators.isdisjoint({"integer", "floor", "ceil", "floordiv", "mod"}):
            yield attempt(_package("integers"), flat, self.budget.share(0.6))
        yield attempt(_package("algebra"), flat, self.budget.share(0.7))
        seconds = 0.5
        while self.budget.left and not all(portfolio.exhausted for _, portfolio in self.stages):
            yield self._solver(seconds, 1)
            seconds *= 3

    def run(self, interlude: Interlude | None) -> Theorem | None:
        whole, self.budget = self.budget, self.budget.share(0.6)
        if theorem := attempt(lambda *_: self.cheap(), self.goal, self.budget):
            return theorem
        self.budget = whole
        if interlude:
            interlude()
        return next(filter(None, self._hard_means()), None)


_PLAIN_ARITHMETIC = {
    *("var", "integer", "num", "add", "mul", "neg", "div", "pow", "abs", "min", "max", "ite", "true", "false"),
    *("lt", "le", "gt", "ge", "eq", "ne", "and", "or", "not", "implies", "iff"),
}
