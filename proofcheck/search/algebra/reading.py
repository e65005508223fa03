"""From a goal to polynomial systems: naming quotients and roots, and splitting on `or`, `abs`, `min`, `max`, `if`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from proofcheck import kernel
from proofcheck.formula.inspection import oriented
from proofcheck.formula.terms import (
    COMPARISONS,
    FALSE,
    INT,
    ONE,
    TRUE,
    Term,
    and_,
    apply,
    eq,
    implies,
    not_,
    num,
    or_,
    var,
)
from proofcheck.kernel import Theorem
from proofcheck.kernel.polynomial import MAX_EXPONENT, atoms, expansion_size
from proofcheck.library.powers import opposite_exponents
from proofcheck.logic.budget import Budget, OutOfTime
from proofcheck.logic.goal import Goal
from proofcheck.logic.rules import at, evident
from proofcheck.search.algebra.facts import Fact, Poly, Proof, Space, comparison
from proofcheck.search.algebra.points import sample
from proofcheck.search.algebra.strategy import Strategy
from proofcheck.search.algebra.system import Refuter, System, established

MAX_EXPANSION = 5000
_MAX_FACTS = 80
_MAX_ATOMS = 30
_MAX_CHOICES = 7
_NEGATED = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class _Known(NamedTuple):
    """A claim in negation normal form, and the way to its theorem."""

    claim: Term
    proof: Proof
    doubt: bool = False
    atom: Term | None = None  # the piecewise atom whose cases these are


@cache
def normal(claim: Term, positive: bool = True) -> Term:
    """`and` and `or` over comparisons. What algebra cannot read is weakened to True."""
    op, args = claim.op, claim.args
    if op == "not":
        return normal(args[0], not positive)
    if op == "implies":
        return normal(or_(not_(args[0]), args[1]), positive)
    if op == "iff":
        return normal(or_(and_(*args), and_(*map(not_, args))), positive)
    if op == "ite":
        return normal(or_(and_(args[0], args[1]), and_(not_(args[0]), args[2])), positive)
    if op in ("and", "or"):
        parts = [normal(arg, positive) for arg in args]
        if (op == "and") == positive:
            return and_(*(part for part in parts if part is not TRUE))
        return TRUE if TRUE in parts else or_(*parts)
    if op not in COMPARISONS or sum(map(expansion_size, args)) > MAX_EXPANSION:
        return TRUE
    literal = claim if positive else apply(_NEGATED[op], *args)
    relation, left, right = oriented(literal)
    return left + 1 <= right if relation == "lt" and left.sort == right.sort == INT else literal


def _root_index(atom: Term) -> int | None:
    """n, if the atom is a positive power of an n-th root."""
    if atom.op == "sqrt":
        return 2
    if atom.op == "pow" and atom.args[1].op == "num" and 0 < atom.args[1].data.numerator <= MAX_EXPONENT:
        return int(atom.args[1].data.denominator) if 1 < atom.args[1].data.denominator <= MAX_EXPONENT else None
    return None


def _reciprocal(atom: Term) -> Term | None:
    """The positive power of a root, if the atom is a negative one."""
    if atom.op != "pow" or atom.args[1].op != "num":
        return None
    opposite = atom.args[0] ** -atom.args[1]
    return opposite if _root_index(opposite) else None


def _is_defined(atom: Term) -> bool:
    is_power = _root_index(atom) is not None or _reciprocal(atom) is not None
    is_named = is_power or atom.op in ("div", "abs", "min", "max", "ite", "floor", "ceil")
    return is_named and sum(map(expansion_size, atom.args)) <= MAX_EXPANSION


@cache
def atoms_of(term: Term) -> tuple[Term, ...]:
    """The unknowns of a claim or a number, each after those that its definition speaks of."""
    if term.op in ("and", "or", "true", "false") or term.op in COMPARISONS:
        return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms_of(arg)))
    found: list[Term] = []
    for atom in atoms(term):
        parts = atom.args if _is_defined(atom) else ()
        if atom.op == "ite" and parts:
            parts = (normal(parts[0]), *parts[1:])
        if (opposite := _reciprocal(atom)) is not None:
            parts = (opposite,)
        found += [*(inner for part in parts for inner in atoms_of(part)), atom]
    return tuple(dict.fromkeys(found))


def _nearest(doubt: Term, facts: Sequence[Theorem]) -> list[Theorem]:
    """The facts that algebra can read, from those about the claim's own unknowns outwards, within limits."""
    reached, chosen = set(atoms_of(doubt)), list[Theorem]()
    waiting = {fact: set(atoms_of(normal(fact.claim))) for fact in facts if normal(fact.claim) is not TRUE}
    while len(chosen) < _MAX_FACTS:
        near = [fact for fact, unknowns in waiting.items() if not reached or unknowns & reached]
        fact = min(near, key=lambda fact: len(waiting[fact] - reached), default=None)
        if fact is None or len(reached | waiting[fact]) > _MAX_ATOMS:
            break
        chosen.append(fact)
        reached |= waiting.pop(fact)
    return [fact for fact in facts if fact in chosen]


def _follows(claim: Term, *proofs: Proof, doubt: bool = False) -> _Known:
    return _Known(claim, cache(lambda: evident(claim, *(proof() for proof in proofs))), doubt)


def _parts(known: _Known) -> Iterator[_Known]:
    if known.claim.op == "and":
        for part in known.claim.args:
            yield from _parts(_follows(part, known.proof, doubt=known.doubt))
    elif known.claim is not TRUE:
        yield known


def _read(theorem: Theorem, doubt: bool = False) -> _Known:
    claim = normal(theorem.claim)
    return (
        _Known(claim, lambda: theorem, doubt)
        if claim is theorem.claim
        else _follows(claim, lambda: theorem, doubt=doubt)
    )


def _alternatives(atom: Term) -> Term:
    """The cases of a piecewise atom."""
    first, last = atom.args[0], atom.args[-1]
    if atom.op == "ite":
        condition, then = first, atom.args[1]
    elif atom.op == "abs":
        condition, then, last = first >= 0, first, -first
    else:
        condition, then = (first <= last if atom.op == "min" else first >= last), first
    return or_(and_(normal(condition), eq(atom, then)), and_(normal(condition, False), eq(atom, last)))


def _enough(system: System, atom: Term) -> Term | None:
    """The bounds that need no cases, if the facts only ever press an abs or a max down, or a min up."""
    if atom.op == "ite":
        return None
    position, direction = system.space.terms.index(atom), 1 if atom.op == "min" else -1
    for fact in system.facts:
        if position in fact.unknowns and (atom.op != "abs" or fact.poly != system.space.generators[position]):
            if not (fact.is_inequality and system.signs.termwise(direction * fact.poly.derivative(position))):
                return None
    values = (atom.args[0], -atom.args[0]) if atom.op == "abs" else atom.args
    return and_(*(atom <= value if atom.op == "min" else atom >= value for value in values))


class _Reader:
    def __init__(self, refute: Refuter, claims: Sequence[Term]) -> None:
        self._refute = refute
        self._finest: dict[Term, int] = {}
        found = atoms_of(and_(*claims))
        # All roots of one base are powers of the finest.
        for atom in found:
            if atom.op == "pow" and (index := _root_index(atom)):
                self._finest[atom.args[0]] = math.lcm(index, self._finest.get(atom.args[0], 1))
        for atom in found:
            if atom.op == "sqrt" and atom.args[0] in self._finest:
                self._finest[atom.args[0]] = math.lcm(2, self._finest[atom.args[0]])
        self.atoms = list(dict.fromkeys(each for atom in found for each in (self._finest_root(atom), atom)))

    def _finest_root(self, atom: Term) -> Term:
        if _root_index(atom) and atom.args[0] in self._finest:
            return atom.args[0] ** Fraction(1, self._finest[atom.args[0]])
        return atom

    def refute(
        self, system: System, new: Sequence[_Known], pending: Sequence[Term], budget: Budget, is_case: bool = False
    ) -> Proof | None:
        """Take in new claims, define the pending atoms that can be, and split on the first choice that is left."""
        budget.check()
        choices: list[_Known] = []

        def learn(knowns: Sequence[_Known], record: Callable[..., System]) -> System:
            parts = [part for known in knowns for part in _parts(known)]
            choices.extend(part for part in parts if part.claim.op == "or")
            return record(system, *(comparison(system.space, *part[:3]) for part in parts if part.claim.op != "or"))

        system, waiting = learn(new, System.in_case), []
        if proof := system.signs.clash():
            return proof
        for atom in pending:
            definition = self._definition(system, atom, budget)
            if definition is None:
                waiting.append(atom)
            else:
                system = learn(definition[0], System.knowing).knowing(*definition[1])
        if not choices:
            return self._refute(system, budget)
        # Alternatives among the facts are often beside the point.
        if not is_case and all(choice.atom is None and not choice.doubt for choice in choices):
            with suppress(OutOfTime):
                if proof := self._refute(system, budget.share(0.4)):
                    return proof
        choices.sort(key=lambda choice: (not choice.doubt, -choice.atom.size if choice.atom is not None else 0))
        (choice, *others), branches = choices[:_MAX_CHOICES], {}
        if choice.atom is not None and choice.atom not in atoms_of(and_(*(other.claim for other in others))):
            if not waiting and (bounds := _enough(system, choice.atom)) is not None:
                return self.refute(system, [_follows(bounds), *others], waiting, budget)
        for case in choice.claim.args:
            assumed = _Known(case, cache(lambda case=case: kernel.assume(case)), choice.doubt)
            branch = self.refute(system, [assumed, *others], waiting, budget, choice.atom is None and not choice.doubt)
            if branch is None:
                return None
            branches[case] = branch
        return lambda: evident(FALSE, choice.proof(), *(kernel.discharge(c, proof()) for c, proof in branches.items()))

    def _definition(self, system: System, atom: Term, budget: Budget) -> tuple[list[_Known], list[Fact]] | None:
        """What an atom's operator says of it, with the signs found on the way; None while its guard is unproved."""
        if atom.op in ("floor", "ceil"):
            below, above = (atom, atom.args[0]) if atom.op == "floor" else (atom.args[0], atom)
            return [_follows(and_(below <= above, above < below + 1))], []
        if atom.op in ("abs", "min", "max", "ite"):
            return [_follows(_alternatives(atom))._replace(atom=atom), *[_follows(atom >= 0)] * (atom.op == "abs")], []
        inner = atom.args[atom.op == "div"]
        poly = system.space.polynomial(inner)
        if atom.op == "div":
            signs = [_sign(system, base, budget) for base, _ in poly.factor()[1]]
            found = [sign for sign in signs if sign]
            nonzero = system.knowing(*found).signs.invertible(poly) if poly and len(found) == len(signs) else None
            if nonzero is None:
                return None
            written = inner if nonzero.poly == poly else -inner
            instance = at(kernel.fact("quotient"), x=ONE, y=inner)
            return [_follows(eq(inner * atom, 1), lambda: instance, lambda: nonzero.about(written))], found
        if (opposite := _reciprocal(atom)) is not None:
            positive = _proved(system, poly, "lt", budget)
            law = partial(opposite_exponents, x=inner, y=atom.args[1], z=opposite.args[1])
            return positive and ([_follows(eq(atom * opposite, 1), law, lambda: positive.about(inner))], [])
        guard = system.signs.nonnegative(poly) or _proved(system, poly, "le", budget)
        return guard and ([self._root(system, atom, guard)], [])

    def _root(self, system: System, atom: Term, guard: Fact) -> _Known:
        base, finest = atom.args[0], self._finest_root(atom)
        proofs: list[Proof] = [lambda: guard.about(base)]
        if atom.op == "sqrt":
            proofs.append(lambda: at(kernel.fact("sqrt"), x=base))
        index = self._finest.get(base, 2)
        if base in self._finest:
            proofs.append(lambda: at(kernel.fact("root"), x=base, n=num(index)))
        if atom is not finest:
            steps = index // 2 if atom.op == "sqrt" else int(atom.args[1].data * index)
            if atom.op == "pow":
                proofs.append(lambda: at(kernel.fact("rational-power"), x=base, m=num(steps), n=num(index)))
            claim = eq(atom, finest**steps)
            return _Known(claim, cache(lambda: evident(claim, *(proof() for proof in proofs), mode="real")))
        for twin in self.atoms[: self.atoms.index(atom)]:
            if twin.op == atom.op and twin.args[1:] == atom.args[1:] and _is_defined(twin):
                if system.space.polynomial(twin.args[0]) == system.space.polynomial(base):
                    return _follows(eq(atom, twin), lambda t=twin: kernel.identity(t.args[0], base))
        whole = _follows(and_(atom >= 0, eq(atom**index, base)), *proofs)
        if not guard.strict:
            return whole
        claim = and_(atom > 0, eq(atom**index, base))
        return _Known(claim, cache(lambda: evident(claim, whole.proof(), _positive_root(atom, index), proofs[0]())))


def _positive_root(root: Term, index: int) -> Theorem:
    x = var("x")
    return at(evident(implies(eq(x, 0), eq(x**index, 0)), mode="real"), x=root)


def _proved(system: System, poly: Poly, relation: str, budget: Budget) -> Fact | None:
    return established(system, poly, relation, Strategy(thorough=False).refute, budget.share(0.3))


def _sign(system: System, poly: Poly, budget: Budget) -> Fact | None:
    """That a polynomial is positive, or negative, or at least not zero."""
    plain = system.signs.nonzero(poly)
    if plain and plain.strict:
        return plain
    seen = system.signs_seen(poly)
    for sign in (1, -1):
        if -sign not in seen and (found := _proved(system, sign * poly, "lt", budget)):
            return found
    return plain or _proved(system, poly, "ne", budget)


def prove_with(goal: Goal, refute: Refuter, budget: Budget) -> Theorem | None:
    """Prove a claim by refuting each polynomial system that its negation leads to."""
    denial = not_(goal.claim)
    if normal(denial) is TRUE and goal.claim is not FALSE:
        return None
    facts = _nearest(normal(denial), goal.facts)
    knowns = [*map(_read, facts), _read(kernel.assume(denial), doubt=True)]
    reader = _Reader(refute, [known.claim for known in knowns])
    if not 0 < len(reader.atoms) <= 2 * _MAX_ATOMS:
        return None
    system = System(Space(reader.atoms), (), sample([known.claim for known in knowns[:-1]], knowns[-1].claim))
    proof = reader.refute(system, knowns, [atom for atom in reader.atoms if _is_defined(atom)], budget)
    return evident(goal.claim, kernel.discharge(denial, proof())) if proof else None
