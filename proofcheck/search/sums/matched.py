"""Library theorems that fit the sums of a goal, and givens summed over their range."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, islice
from typing import Any

from proofcheck import kernel
from proofcheck.formula.binding import as_range, bind, body_at, replace, summand
from proofcheck.formula.evaluate import Undecided, Undefined, evaluate
from proofcheck.formula.inspection import conjuncts, oriented, subterms
from proofcheck.formula.terms import INT, ONE, Term, add, and_, apply, eq, implies, mul, var, within
from proofcheck.kernel import Theorem
from proofcheck.kernel.polynomial import Monomial, atoms, from_monomials, monomials
from proofcheck.library import exponential, inequalities, series, sums
from proofcheck.logic.budget import Budget, OutOfTime
from proofcheck.logic.context import Context
from proofcheck.logic.goal import Goal
from proofcheck.logic.matching import expanded
from proofcheck.logic.rules import detach, evident, right_side, split
from proofcheck.search.sums.bounds import signs, with_givens_proved, young_folds
from proofcheck.search.sums.rearranging import normalizer
from proofcheck.search.sums.termwise import MONOTONICITY

_INDEX = var("#i", INT)
_MAX_INSTANCES = 4


def _term(fold: Term) -> Term:
    return body_at(fold, _INDEX)


def _sequence(term: Term) -> Term:
    return bind("lambda", _INDEX, term)


def _sums(context: Context) -> list[Term]:
    return [fold for fold in young_folds(context, 1) if fold.op == "sum"]


def _summed(context: Context, comparison: Term, lower: Term, upper: Term) -> Theorem | None:
    relation, small, large = oriented(comparison)
    return with_givens_proved(context, MONOTONICITY[relation](f=_sequence(small), g=_sequence(large), a=lower, b=upper))


def _pointwise_givens(context: Context) -> Iterator[tuple[Term, Term, Term]]:
    """Each comparison that is given for a whole range, with that range."""
    for fact in context.original.facts:
        span = fact.claim.op == "all" and fact.claim.data == (INT, 0) and as_range("all", _INDEX, _term(fact.claim))
        if span:
            for part in conjuncts(span.body):
                if part.op in ("lt", "le", "gt", "ge", "eq"):
                    yield part, span.lower, span.upper


def _summed_givens(context: Context) -> Iterator[Theorem | None]:
    return (_summed(context, *given) for given in _pointwise_givens(context))


def _multiplied_givens(context: Context) -> Iterator[Theorem | None]:
    """Products of two or three givens, such as p·(x - a)·(b - x) >= 0, that speak only of sums which the goal has."""
    known = {_varying(monomial) for fold in _sums(context) for monomial, _ in monomials(_term(fold))} | {()}
    gaps: dict[tuple[Term, Term], list[Term]] = {}
    for comparison, a, b in _pointwise_givens(context):
        relation, small, large = oriented(comparison)
        gaps.setdefault((a, b), []).extend([large - small] * (relation != "eq"))
    for (a, b), found in gaps.items():
        for factors in (*combinations(found[:6], 2), *combinations(found[:6], 3)):
            if all(_varying(monomial) in known for monomial, _ in monomials(mul(*factors))):
                yield _summed(context, mul(*factors) >= 0, a, b)


def _varying(monomial: Monomial) -> Monomial:
    return tuple(entry for entry in monomial if _INDEX in entry[0].free)


def _linear_relations(context: Context) -> Iterator[Theorem | None]:
    """Such as 2·min(p, q) == p + q - abs(p - q), where the normal form cannot see them."""
    import flint

    for (a, b), found in _terms_by_range(context).items():
        terms = [ONE, *found]
        if not any(atom.op in ("min", "max", "abs", "div") for term in terms for atom in atoms(term)):
            continue
        rows = [[_sample(term, point) for term in terms] for point in range(3 * len(terms) + 8)]
        exact = [flint.fmpq(x.numerator, x.denominator) for row in rows for x in row if isinstance(x, int | Fraction)]
        if len(exact) == len(rows) * len(terms):
            basis, count = flint.fmpq_mat(len(rows), len(terms), exact).numer_denom()[0].nullspace()
            for column in range(count):
                weights = [int(basis[row, column]) for row in range(len(terms))]
                parts = (weight // math.gcd(*weights) * term for weight, term in zip(weights, terms, strict=True))
                yield _summed(context, eq(expanded(add(*parts)), 0), a, b)


def _terms_by_range(context: Context) -> dict[tuple[Term, Term], list[Term]]:
    found: dict[tuple[Term, Term], dict[Term, None]] = {}
    for fold in _sums(context):
        found.setdefault((expanded(fold.args[0]), expanded(fold.args[1])), {})[expanded(_term(fold))] = None
    return {span: list(terms) for span, terms in found.items()}


def _reversals(context: Context) -> Iterator[Theorem | None]:
    for fold in _sums(context):
        entries = (part for part in subterms(_term(fold)) if part.op in ("index", "div") and not part.loose)
        places = [expanded(entry.args[-1] + _INDEX) for entry in entries if _INDEX in entry.args[-1].free]
        if mirror := [place for place in places if place.sort == INT and _INDEX not in place.free]:
            yield series.sum_reverse(f=summand(fold), a=fold.args[0], b=fold.args[1], c=mirror[0])


def _absolute_values(context: Context) -> Iterator[Theorem | None]:
    for term in list(context.ages):
        if term.op == "abs":
            for fold in atoms(term.args[0]):
                if fold.op == "sum":
                    yield inequalities.triangle_inequality(f=summand(fold), a=fold.args[0], b=fold.args[1])


@cache
def _sample(term: Term, point: int = 0) -> Any:
    """The value at an arbitrary point, by which to guess at identities. None if it has none."""

    def value(variable: Term, *indices: int) -> Fraction | int:
        generator = random.Random(f"{variable.name}{indices}{point}")
        return generator.randint(2, 4) if variable.sort == INT else Fraction(generator.randint(1000, 9000), 10007)

    values = {v: (lambda *at, v=v: value(v, *at)) if v.arity else value(v) for v in term.free}
    try:
        return evaluate(term, values)
    except (Undefined, Undecided):
        return None


def _cauchy_schwarz(context: Context) -> Iterator[Theorem | None]:
    for (a, b), found in _terms_by_range(context).items():
        terms = {}
        for term in (ONE, *found):
            with suppress(TypeError, OverflowError):
                terms[float(_sample(term))] = term
        triples = [
            (terms[x], terms[y], terms[z])
            for x, y in combinations(terms, 2)
            for z in terms
            if x > 0 and y > 0 and math.isclose(z * z, x * y, rel_tol=1e-9)
        ]
        for x, y, z in sorted(triples, key=lambda triple: sum(term.size for term in triple))[:_MAX_INSTANCES]:
            law = inequalities.cauchy_schwarz_weighted(x=_sequence(x), y=_sequence(y), z=_sequence(z), a=a, b=b)
            yield with_givens_proved(context, law)


def _has_quantified_fact(context: Context) -> bool:
    return any(fact.claim.op == "all" for fact in context.original.facts)


def _chebyshev(context: Context) -> Iterator[Theorem | None]:
    folds = _sums(context)
    products = {expanded(_term(fold)) for fold in folds if context.ages[fold] == 0}
    for first, second in combinations(folds, 2):
        u, v, (a, b, _) = _term(first), _term(second), first.args
        if expanded(u * v) in products and u.op == v.op == "index" and _has_quantified_fact(context):
            for sign in (1, -1):
                for up, down in ((u, v), (-u, -v)) if sign > 0 else ((u, -v), (-u, v)):
                    steps = [inequalities.chain_of_steps(f=_sequence(f), a=a, b=b) for f in (up, down)]
                    for fact in filter(None, (with_givens_proved(context, step) for step in steps)):
                        context.original = context.original.knowing(fact)
                law = inequalities.chebyshev(u=_sequence(u), v=_sequence(v if sign > 0 else -v), a=a, b=b)
                yield with_givens_proved(context, law)


def _mean(context: Context, weight: Term, a: Term, b: Term, of: Term) -> Term:
    """A weighted mean, with the values that the facts give to its sums."""
    normal, facts = normalizer(context.original, context.budget), context.original.facts
    totals = [fact.claim.args for fact in facts if fact.claim.op == "eq" and fact.claim.args[0].op == "sum"]
    values = {right_side(normal(total)): value for total, value in totals}
    top, bottom = (replace(right_side(normal(bind("sum", _INDEX, f, a, b))), values) for f in (weight * of, weight))
    return expanded(top / bottom)


def _tangents(context: Context) -> Iterator[Theorem | None]:
    """Jensen's inequality: a convex factor of a term lies above its tangent at the weighted mean of its argument."""
    for fold in _sums(context):
        (a, b, _), expansion = fold.args, monomials(_term(fold))
        for atom, power in expansion[0][0] if len(expansion) == 1 and _term(fold) is expanded(_term(fold)) else ():
            weight = from_monomials([(tuple(entry for entry in expansion[0][0] if entry[0] is not atom), Fraction(1))])
            mean = partial(_mean, context, weight, a, b)
            if atom.op == "exp" and power == 1:
                rules = [exponential.exp_tangent(x=atom.args[0], y=mean(atom.args[0]))]
            elif atom.op == "log" and power == 1:
                x = atom.args[0]
                rules = [exponential.log_tangent(x=x, y=mean(x)), exponential.log_tangent(x=1 / mean(1 / x), y=x)]
            elif power > 2 or (power == 2 and weight is not ONE):
                rules = [inequalities.tangent_of_power(power)(x=atom, y=mean(atom))]
            else:
                continue
            for rule in rules:
                yield from _weighted(context, rule, weight, a, b)


def _weighted(context: Context, rule: Theorem, weight: Term, a: Term, b: Term) -> Iterator[Theorem | None]:
    condition = rule.claim.args[0] if rule.claim.op == "implies" else None
    wanted = weight >= 0 if condition is None else apply("and", condition, weight >= 0)
    guard = within(_INDEX, a, b)
    everywhere = bind("all", _INDEX, implies(guard, wanted))
    if known := with_givens_proved(context, kernel.discharge(everywhere, kernel.assume(everywhere))):
        here = detach(kernel.instance(everywhere, _INDEX), known, kernel.assume(guard))
        *conditions, sign = split(here)
        bound = rule if condition is None else detach(rule, evident(condition, *conditions))
        _, small, large = oriented(bound.claim)
        both = evident(and_(weight >= 0, small <= large), sign, bound)
        scaled = detach(inequalities.scaled(x=small, y=large, c=weight), both)
        law = sums.sum_monotone(f=_sequence(weight * small), g=_sequence(weight * large), a=a, b=b)
        yield detach(law, kernel.generalize(_INDEX, kernel.discharge(guard, scaled)))


def _products(context: Context) -> Iterator[Theorem | None]:
    for fold in young_folds(context, 1):
        if fold.op == "prod":
            (a, b, _), f = fold.args, summand(fold)
            if any(part.op == "index" for part in subterms(fold)):
                yield with_givens_proved(context, inequalities.prod_below_exp(f=f, a=a, b=b))
                law = inequalities.am_gm(f=f, a=a, b=b, m=bind("sum", _INDEX, _term(fold), a, b) / (b - a))
                yield with_givens_proved(context, law)


def _binomial_sums(context: Context) -> Iterator[Theorem | None]:
    for fold in _sums(context):
        parts = atoms(_term(fold))
        for n in (atom.args[0] for atom in parts if atom.op == "binomial" and atom.args[1] is _INDEX):
            bases = {expanded(atom.args[1]): atom.args[0] for atom in parts if atom.op == "pow"}
            values = {"n": n, "x": bases.get(_INDEX, ONE), "y": bases.get(expanded(n - _INDEX), ONE)}
            if all(_INDEX not in value.free for value in values.values()):
                yield series.binomial_theorem(**values)
                if _INDEX in parts:
                    yield series.binomial_mean(**values)


def add_theorems(context: Context, budget: Budget, likely: bool) -> Iterator[Goal]:
    """The goal after each kind of theorem that had something to add: the `likely` kinds, or the others."""
    kinds = (
        [(_absolute_values, _binomial_sums, _cauchy_schwarz, _reversals, _linear_relations)]
        if likely
        else [(_summed_givens, _multiplied_givens, _products), (_tangents, _chebyshev)]
    )
    whole = context.budget
    for finders in kinds:
        context.budget, found, known = budget, [], set(context.ages)
        try:
            found = [fact for finder in finders for fact in islice(finder(context), 12) if fact]
            for fact in found:
                context.add(fact, 1)
            context.consult_sources()
            for fact in list(signs(context, known)):
                context.add(fact, 1)
        except OutOfTime:
            return
        finally:
            context.budget = whole
        if found:
            yield context.goal
