import pytest

from proofcheck.formula.definedness import obligations, statement_obligations
from proofcheck.formula.notation import Notation
from proofcheck.formula.scope import Scope

NOTATION = Notation(integers="n k")
NOTATION.define("ignore(x)", "1")
NOTATION.define("at(v, k)", "v[1 // k]")
NOTATION.define("tail(v)", "sum(v[i] for i in range(1, n))")


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("x/2 + x**3 + x**0 + 2**x + sqrt(2) + log(3) + n % 2 + (-1)**n", []),
        ("1/x + 2/x + 0*(1/0)", ["x != 0", "0 != 0"]),
        ("sqrt(x) + log(y) + factorial(n) + binomial(k, -1)", ["x >= 0", "y > 0", "n >= 0", "k >= 0"]),
        ("x**-2 + x**(1/3) + x**(-1/3) + x**n", ["x != 0", "x >= 0", "x > 0", "x != 0 or n >= 0"]),
        ("x**y", ["x > 0 or (x == 0 and y >= 0) or (x < 0 and floor(y) == y)"]),
        ("x > 0 and 1/x > 0", ["implies(x > 0, x != 0)"]),
        ("1/x > 0 and x > 0", ["x != 0"]),
        ("x == 0 or 1/x > 0", ["implies(not x == 0, x != 0)"]),
        ("1/x if y > 0 else 1/z", ["implies(y > 0, x != 0)", "implies(not y > 0, z != 0)"]),
        ("sum(1/i for i in range(n // k) if i != 3)", ["k != 0", "all(i != 0 for i in range(n // k) if i != 3)"]),
        ("any(1/i > 0 for i in range(n))", ["all(i != 0 for i in range(n))"]),
        ("any(1/t > 0 for t in Reals)", ["all(t != 0 for t in Reals)"]),
        ("ignore(1/x)", ["x != 0"]),
        ("at(lambda i: 0, n)", ["n != 0"]),
        ("tail(lambda j: 1/j)", ["all(i != 0 for i in range(1, n))"]),
    ],
)
def test_conditions(text, conditions):
    scope = Scope(NOTATION)
    assert [found.condition for found in obligations(scope.term(text))] == list(map(scope.claim, conditions))


def test_a_given_may_rely_only_on_those_before_it():
    statement = Scope().statement("1/x > sqrt(y)", ["y > 0", "1/x > 0", "x > 0"])
    found = [(repr(found.subterm), found.givens) for found in statement_obligations(statement)]
    assert found == [("1/x", statement.givens[:1]), ("sqrt(y)", statement.givens)]


def test_a_tower_of_definitions_is_not_unfolded():
    notation = Notation()
    notation.define("f0(x)", "x/c")
    for level in range(60):
        notation.define(f"f{level + 1}(x)", f"f{level}(x + 1) + f{level}(2*x)")
    assert [repr(found.condition) for found in obligations(Scope(notation).number("f60(y)"))] == ["c != 0"]
