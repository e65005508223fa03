"""Which term of an expansion wins, and from where on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction

from proofcheck import kernel
from proofcheck.formula import reals
from proofcheck.formula.evaluate import Undecided, Undefined, evaluate
from proofcheck.formula.terms import ONE, ZERO, Term, add, apply, eq, num
from proofcheck.kernel import Theorem
from proofcheck.library import exponential, growth
from proofcheck.library.exponential import exp, log
from proofcheck.library.slopes import infer
from proofcheck.logic.rules import evident, reflexive, right_side
from proofcheck.search.large.coefficients import Coefficients, content
from proofcheck.search.large.noise import Noise
from proofcheck.search.large.rules import (
    bound_product,
    bound_sum,
    combine,
    compared,
    derive,
    neat,
    once,
    restated,
)
from proofcheck.search.large.scale import (
    UNIT,
    Arithmetic,
    Expansion,
    as_order,
    exponents,
    multiplied,
    plain,
    quotient,
    total,
)
from proofcheck.search.large.signs import Sign, Signs, Split, Stuck

_MAX_WRITTEN_OUT = 10**15


def next_integer(bound: Term) -> Term | None:
    """The least positive integer above a number, if it is short enough to write out."""
    with suppress(Undecided, Undefined):
        if not bound.free and (value := evaluate(bound)) < _MAX_WRITTEN_OUT:
            return num(max(reals.floor(value) + 1, 1))
    return None


def as_level(order: Term) -> Term | None:
    """The level that an order is, if it is one."""
    match list(exponents(order).items()):
        case [(g, coefficient)] if g.op == "log" and coefficient is ONE:
            return g.args[0]
    return None


class Dominance:
    def __init__(self, w: Term, signs: Signs) -> None:
        self.w, self.signs = w, signs
        self.coefficients, self.noise = Coefficients(signs), Noise(signs)
        self.arithmetic = Arithmetic(self.coefficients)
        self.starts: dict[Term, None] = {}  # every point from which on something was shown
        self._trends: dict[Term, int] = {}
        self._exceeds: dict[tuple[Term, Term], Theorem] = {}

    def level_exceeds(self, level: Term, bound: Term) -> Theorem:
        if level is not self.w:
            return derive(growth.log_exceeds, self.level_exceeds(level.args[0], exp(bound)))
        start = next_integer(bound)
        start = bound + 1 if start is None else start
        self.starts[start] = None
        beyond = kernel.assume(self.w >= start)
        if start.op == "num":
            return derive("w >= a; a > b ⊢ w > b", beyond, self.signs.sure(start > bound))
        return derive("w >= b + 1 ⊢ w > b", beyond)

    def level(self, level: Term) -> Expansion:
        undone = derive(exponential.exp_log, self.level_exceeds(level, ZERO))
        order = as_order(level)
        same = kernel.congruence(exp(log(level)), [kernel.identity(log(level), order.args[0])])
        return plain({order: ONE}).written(level, (-ONE, undone), *once(same))

    def logarithm(self, order: Term) -> Expansion:
        """The expansion of the exponent of an order."""
        parts = [(c, self.level(g) if g.op == "log" else plain({g: ONE})) for g, c in exponents(order).items()]
        terms = [(next(iter(part.terms)), c) for c, part in parts]
        multiples = [(c, part.proof) for c, part in parts]
        return self.arithmetic.collected(order.args[0], terms, multiples)

    def compare(self, first: Term, second: Term) -> int:
        """1 if the first order outgrows the second, -1 if the second does, and 0 if they are equal."""
        if first is second:
            return 0
        a, b = as_level(first), as_level(second)
        if a is not None and b is not None:
            return 1 if a.size < b.size else -1
        ratio = quotient(first, second)
        if ratio not in self._trends:
            self._trends[ratio] = self.leading(self.logarithm(ratio))[2]
        return self._trends[ratio]

    def is_at_most(self, first: Term, second: Term) -> bool:
        with suppress(Split, Stuck):
            return self.compare(first, second) <= 0
        return False

    def largest(self, orders: Iterable[Term]) -> Term:
        """Only orders that no other is known to outgrow are worth a split into cases."""
        leaders: list[Term] = []
        for order in orders:
            if not any(self.is_at_most(order, leader) for leader in leaders):
                leaders = [order, *(leader for leader in leaders if not self.is_at_most(leader, order))]
        best, *others = leaders
        for other in others:
            best = other if self.compare(other, best) > 0 else best
        return best

    def _same(self, order: Term, other: Term) -> Theorem:
        """order == other, for two spellings of one order."""
        nothing = self.sign(self.logarithm(quotient(order, other))).theorem
        return evident(eq(order, other), nothing)

    def merged(self, expansion: Expansion, order: Term) -> Expansion:
        """With all orders that are equal to this one written like it."""
        twins = {m: c for m, c in expansion.terms.items() if m is not order and self.compare(m, order) == 0}
        if not twins:
            return expansion
        terms = [(order if m in twins else m, c) for m, c in expansion.terms.items()]
        multiples = [*once(expansion.proof), *((c, self._same(m, order)) for m, c in twins.items())]
        return self.arithmetic.collected(expansion.source, terms, multiples)

    def leading(self, expansion: Expansion) -> tuple[Expansion, Term, int]:
        """The expansion without leading terms that vanish, its largest order, and the sign of that coefficient."""
        while expansion.terms:
            top = self.largest(expansion.terms)
            expansion = self.merged(expansion, top)
            if (coefficient := expansion.terms.get(top)) is None:
                continue
            if not self.noise.is_steady(coefficient):
                for sign in (1, -1):
                    if self.noise.margin(coefficient, sign):
                        return expansion, top, sign
                raise Stuck
            sign, vanishing = self.signs.of(coefficient)
            if sign:
                return expansion, top, sign
            rest = {m: c for m, c in expansion.terms.items() if m is not top}
            expansion = plain(rest).written(expansion.source, *once(expansion.proof), (top, vanishing))
        return expansion, UNIT, 0

    def bound(self, terms: Mapping[Term, Term], top: Term) -> Theorem:
        """abs(the total) <= k*top, for a steady k, where no order outgrows `top`."""
        sizes = {order: self.noise.size(coefficient) for order, coefficient in terms.items()}
        parts = [bound_product([size, self._at_most(order, top)]) for order, size in sizes.items()]
        return restated(bound_sum(parts), total(terms), neat(add(*map(right_side, sizes.values()))) * top)

    def _at_most(self, order: Term, top: Term) -> Theorem:
        positive = exponential.exp_positive(x=order.args[0])
        if self.compare(order, top) == 0:
            return derive(
                "s > 0; s == m ⊢ abs(s) <= m", positive, reflexive(top) if order is top else self._same(order, top)
            )
        ratio = quotient(top, order)
        rule = "s > 0; q > 1; q*s == m ⊢ abs(s) <= m"
        return derive(rule, positive, self.exceeds(ratio, ONE), multiplied(ratio, order))

    def sign(self, expansion: Expansion) -> Sign:
        expansion, top, sign = self.leading(expansion)
        if not sign:
            return Sign(0, expansion.proof)
        signed = self.arithmetic.scaled(num(sign), expansion)
        positive = compared(signed.proof, self._dominates(signed.terms, top))
        return Sign(sign, derive(f"{sign}*x > 0 ⊢ x {'>' if sign > 0 else '<'} 0", positive))

    def margin(self, coefficient: Term) -> tuple[Theorem, Theorem]:
        """1*coefficient >= g and g > 0, for a steady g."""
        if self.noise.is_steady(coefficient):
            return infer("1*x >= x", x=coefficient), self.signs.sure(coefficient > 0)
        if margin := self.noise.margin(coefficient, 1):
            return margin
        raise Stuck

    def _dominates(self, terms: Mapping[Term, Term], top: Term) -> Theorem:
        """That the total is positive, as its leading coefficient is."""
        least, positive = self.margin(terms[top])
        helping = {m: sign for m, c in terms.items() if m is not top and (sign := self._is_helping(c))}
        against = {m: c for m, c in terms.items() if m is not top and m not in helping}
        if against:
            second = self.largest(against)
            bound, ratio = self.bound(against, second), quotient(top, second)
            needed = self._divided(right_side(bound).args[0], positive)
            theorem = derive(
                "1*c >= g; g > 0; abs(r) <= k*s; s > 0; b*g == k; q > b; q*s == m ⊢ c*m + r > 0",
                *(least, positive, bound, exponential.exp_positive(x=second.args[0]), needed),
                *(self.exceeds(ratio, needed.claim.args[0].args[0]), multiplied(ratio, second)),
            )
        else:
            theorem = derive(
                "1*c >= g; g > 0; m > 0 ⊢ c*m > 0", least, positive, exponential.exp_positive(x=top.args[0])
            )
        for order, sign in helping.items():
            rule = "x > 0; c >= 0; m > 0 ⊢ x + c*m > 0"
            theorem = derive(rule, theorem, sign, exponential.exp_positive(x=order.args[0]))
        return compared(kernel.identity(total(terms), theorem.claim.args[0]), theorem)

    def _is_helping(self, coefficient: Term) -> Theorem | None:
        return self.signs.holds(coefficient >= 0) if self.noise.is_steady(coefficient) else None

    def _divided(self, k: Term, positive: Theorem) -> Theorem:
        """From g > 0: b*g == k, with b as short as it plainly gets."""
        g = positive.claim.args[0]
        (above, top), (below, bottom) = content(k), content(g)
        factor = above / below
        if top is bottom or k is ZERO:
            return kernel.identity(num(factor if top is bottom else Fraction(0)) * g, k)
        top = top if factor == 1 else num(factor) if top is ONE else factor * top
        if bottom is ONE:
            return kernel.identity(top * g, k)
        cancelled = derive("x != 0 ⊢ x*(1/x) == 1", evident(apply("ne", bottom, 0), positive))
        return combine(top / bottom * g, k, [(k, cancelled)])

    def exceeds(self, order: Term, bound: Term) -> Theorem:
        """order > bound, for an order that tends to infinity and a steady bound that is not negative."""
        if (order, bound) not in self._exceeds:
            self.signs.budget.check()
            self._exceeds[order, bound] = self._exceeding(order, bound)
        return self._exceeds[order, bound]

    def _exceeding(self, order: Term, bound: Term) -> Theorem:
        if (level := as_level(order)) is not None:
            return evident(order > bound, self.level_exceeds(level, bound), self.level(level).proof)
        if bound is not ONE and (whole := next_integer(bound)) is not None:
            rounded = self._exceeding_positive(order, self.signs.sure(whole > 0))
            return derive("x > a; a > b ⊢ x > b", rounded, self.signs.sure(whole > bound))
        if (positive := self.signs.holds(bound > 0)) is None:
            return derive("x > b + 1 ⊢ x > b", self._exceeding_positive(order, self.signs.sure(bound + 1 > 0)))
        return self._exceeding_positive(order, positive)

    def _exceeding_positive(self, order: Term, positive: Theorem) -> Theorem:
        bound = positive.claim.args[0]
        match sorted(exponents(order).items(), key=lambda entry: entry[0].size):
            case [(g, power)] if g.op == "log" and self.noise.is_steady(power) and bound is not ONE:
                rising = self.signs.sure(power > 0)
                root = self._divided(ONE, rising)
                inverse = root.claim.args[0].args[0]
                beyond = self.level_exceeds(g.args[0], bound**inverse)
                return derive(growth.power_exceeds, rising, positive, combine(power * inverse, ONE, once(root)), beyond)
            case [(g, one), (lower, minus_one)] if g.op == lower.op == "log" and (one, minus_one) == (ONE, -ONE):
                beyond = self.level_exceeds(g.args[0], bound**2)
                passed = derive(growth.outgrows_log, positive, beyond, self._below_half(lower, g))
                return evident(order > bound, passed)
        limit = self.arithmetic.constant(self.coefficients.log(positive))
        margin = self.arithmetic.sum(self.logarithm(order), self.arithmetic.scaled(-ONE, limit))
        above = self.sign(margin.written(order.args[0] - log(bound)))
        return derive(growth.exp_exceeds, positive, above.theorem)

    def _below_half(self, lower: Term, level: Term) -> Theorem:
        """That a lower level is at most half of this one."""
        facts, step = [], lower
        while step is not level:
            step = step.args[0]
            facts += [growth.log_below_half(x=step), self.level_exceeds(step, ZERO)]
        return evident(lower <= level / 2, *facts)
