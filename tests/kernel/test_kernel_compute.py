"""`compute` on numbers that the evaluator does not write out."""

from fractions import Fraction

import pytest

from proofcheck import kernel
from proofcheck.formula import zeros
from proofcheck.formula.evaluate import Undecided, Undefined, evaluate
from proofcheck.formula.scope import Scope
from proofcheck.formula.terms import INT, var


@pytest.mark.parametrize("base", [3, -7])
@pytest.mark.parametrize("modulus", [1, 10, -9, 10**20 + 39])
def test_a_huge_power_leaves_the_remainder_that_python_finds(base, modulus):
    power = base**200_001
    expected = (5 - 2 * power * (power + 1) ** 2) % modulus
    text = f"(5 - 2*({base})**200001*(({base})**200001 + 1)**2) % {modulus}"
    assert kernel.compute(Scope().claim(f"{text} == {expected}"))
    assert kernel.compute(Scope().claim(f"{text} == {expected + 1}")) is None


def test_a_tower():
    assert kernel.compute(Scope().claim("7**(7**7) % 10 == 3"))


def test_only_integers_are_reduced():
    assert evaluate(Scope().number("(3/2)**3 % 2")) == Fraction(11, 8)
    assert evaluate(Scope().claim("(1 + sqrt(2))**2 % 2 == 2*sqrt(2) - 1"))
    with pytest.raises(Undecided):
        evaluate(Scope().number("(3**200001/2) % 2"))
    with pytest.raises(Undefined):
        evaluate(Scope().number("3**200001 % 0"))


def test_a_remainder_that_would_take_minutes_is_undecided():
    with pytest.raises(Undecided):
        evaluate(Scope(integers="n").number("(3**(2**n) - 1) % 2**(n + 2)"), {var("n", INT): 100_000})


def test_a_logarithm_splits_over_negative_factors():
    assert kernel.compute(Scope().claim("log(-2*log(1/3)) == log(2) + log(-log(1/3))"))
    assert kernel.compute(Scope().claim("log(-2*log(1/3)) == log(3) + log(-log(1/3))")) is None


def test_a_large_number_gets_more_digits_before_any_algebra(monkeypatch):
    assert kernel.compute(Scope().claim("sqrt(2)*sqrt(3)*10**900 == sqrt(6)*10**900"))
    monkeypatch.delattr(zeros, "is_zero")
    assert kernel.compute(Scope().claim("floor(sqrt(factorial(400) + 2))**2 < factorial(400) + 2"))
