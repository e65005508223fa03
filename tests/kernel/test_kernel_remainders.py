"""`compute` on remainders of numbers that the evaluator does not write out."""

from fractions import Fraction

import pytest

from proofcheck import kernel
from proofcheck.formula.evaluate import Undecided, Undefined, evaluate
from proofcheck.formula.scope import Scope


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
