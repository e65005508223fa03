"""Random sequences of kernel steps, right and wrong. Whatever the kernel lets through must be true."""

import contextlib

from proofcheck import kernel
from proofcheck.formula.binding import bind, bound_kind, substitute
from proofcheck.formula.errors import FormulaError
from proofcheck.formula.inspection import order, subterms, variables
from proofcheck.formula.terms import INT, QUANTIFIERS, SortError, eq, num, var
from proofcheck.kernel.smt import LOGICS
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal
from proofcheck.logic.prover import introduced

from .grammar import formula, mutated, scope, term_for
from .near_truths import near_equation, near_truth

LARGEST = 120
SOLVER_SECONDS = 0.02
MOVES = {
    **dict.fromkeys(("discharge", "modus_ponens", "instance", "choose", "induction", "unfold"), 1),
    **dict.fromkeys(("identity", "compute", "decide_from_others"), 1),
    **dict.fromkeys(("assume", "detach", "generalize", "congruence", "fact", "decide"), 2),
    "instantiate": 4,
}


def decided(rng, claim, facts):
    return kernel.decide(claim, facts, SOLVER_SECONDS, rng.choice(list(LOGICS)))


class Derivation:
    """Each method in MOVES tries a rule on what has been derived so far, and gives a theorem or None."""

    def __init__(self, rng):
        self.rng, self.theorems = rng, [kernel.assume(scope().claim(formula(rng, "B", 0)))]

    def step(self):
        with contextlib.suppress(kernel.Refused, SortError, FormulaError):
            theorem = getattr(self, *self.rng.choices(list(MOVES), MOVES.values()))()
            if theorem and theorem.claim.size <= LARGEST:
                self.theorems.append(theorem)
                return theorem
        return None

    def _theorem(self):
        return self.rng.choice(self.theorems[-2:] if self.rng.random() < 0.6 else self.theorems)

    def _claim(self):
        return scope().claim(formula(self.rng, "B", self.rng.randint(0, 2)))

    def _variable(self, *terms):
        return self.rng.choice(variables(*terms) or [var("x")])

    def _part(self, wanted, otherwise):
        found = [part for part in subterms(self._theorem().claim) if not part.loose and wanted(part)]
        return self.rng.choice(found) if found else otherwise()

    def _quantified(self):
        body = self._claim()
        made = bind(self.rng.choice(["all", "any"]), self._variable(body), body)
        return self._part(lambda part: part.op in QUANTIFIERS, lambda: made)

    def _value(self, variable):
        """Now and then of the wrong sort."""
        like = var("x", arity=variable.arity) if self.rng.random() < 0.3 else variable
        return term_for(self.rng, like, self.rng.randint(0, 1))

    def _detached(self, implication):
        """Each part of the premise is proved if it can be, and assumed if not."""

        def settle(goal, _):
            return decided(self.rng, goal.claim, goal.facts) or kernel.assume(goal.claim)

        return kernel.modus_ponens(implication, introduced(Goal((), implication.claim.args[0]), Budget(1), settle))

    def assume(self):
        if self.rng.random() < 0.6:
            return kernel.assume(self._claim())
        part = self._part(lambda part: not part.arity, self._claim)
        return kernel.assume(eq(part, self._value(part)))

    def discharge(self):
        theorem = self._theorem()
        return kernel.discharge(self.rng.choice([*sorted(theorem.hypotheses, key=order), self._claim()]), theorem)

    def modus_ponens(self):
        return kernel.modus_ponens(self._theorem(), self._theorem())

    def detach(self):
        theorem = self._theorem()
        return self._detached(theorem) if theorem.claim.op in ("implies", "iff") else None

    def instantiate(self):
        theorem = self._theorem()
        chosen = [self._variable(theorem.claim) for _ in range(self.rng.randint(1, 3))]
        return kernel.instantiate(theorem, {variable: self._value(variable) for variable in chosen})

    def generalize(self):
        theorem = self._theorem()
        return kernel.generalize(self._variable(theorem.claim), theorem)

    def instance(self):
        quantified = self._quantified()
        return kernel.instance(quantified, self._value(var("x", *bound_kind(quantified))))

    def choose(self):
        return kernel.choose(self._quantified())[1]

    def induction(self):
        bound = mutated(self.rng, f" >= {formula(self.rng, 'R', 0)}")
        claim = scope().claim(self.rng.choice("nnx") + bound)
        return self._detached(kernel.induction(self._variable(claim), claim, self._value(var("n", INT))))

    def unfold(self):
        term = scope().term(formula(self.rng, "R", 2))
        return kernel.unfold(self._part(lambda part: part.op == "call", lambda: term))

    def congruence(self):
        equations = [theorem for theorem in self.theorems if theorem.claim.op in ("eq", "iff", "le")][-2:]
        return kernel.congruence(self._part(lambda part: not part.arity, self._claim), equations)

    def identity(self):
        claim = scope().claim(near_equation(self.rng))
        return kernel.identity(claim.args[0], claim.args[-1]) if claim.args else None

    def compute(self):
        claim = scope().claim(near_truth(self.rng)[-1])
        numbers = {variable: num(self.rng.randint(-1, 2)) for variable in variables(claim) if not variable.arity}
        return kernel.compute(substitute(claim, numbers))

    def decide(self):
        *givens, claim = map(scope().claim, near_truth(self.rng))
        return decided(self.rng, claim, map(kernel.assume, givens))

    def decide_from_others(self):
        facts = [self._theorem() for _ in range(self.rng.randint(1, 3))]
        return decided(self.rng, scope().claim(mutated(self.rng, str(facts[0].claim))), facts)

    def fact(self):
        return kernel.fact(self.rng.choice(list(kernel.FACTS)))
