from fractions import Fraction

import numpy as np
import pytest

from proofcheck.formula.errors import InputError
from proofcheck.formula.evaluate import evaluate
from proofcheck.formula.notation import Notation
from proofcheck.formula.scope import Scope
from proofcheck.formula.tables import table_term
from proofcheck.formula.terms import num
from proofcheck.formula.values import read_values, show_values
from proofcheck.formula.worked import worked


@pytest.fixture
def scope():
    notation = Notation(integers="n z")
    notation.define("h", "w**(1/3)")
    notation.define("ascending(u, n)", "all(u[i] <= u[i + 1] for i in range(n - 1))")
    scope = Scope(notation)
    scope.claim("x + n + u[0] + D[0, 0] + z[0] > 0")
    return scope


def read(scope, **raw):
    return read_values(raw, scope, list(scope.variables.values()))


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ({"x": 0.5, "n": np.int64(3), "unused": object()}, {"n": "3", "x": "1/2"}),
        ({"x": "h + n", "n": "k/2", "k": 4, "w": 27}, {"n": "2", "x": "5"}),
        ({"x": "sqrt(n)", "n": 2.0}, {"n": "2", "x": "sqrt(2)"}),
        ({"u": [1, Fraction(1, 3), "sqrt(2)", 0]}, {"u": ["1", "1/3", "sqrt(2)", "0"]}),
        ({"D": np.array([[1, 0], [0, 0]]), "z": []}, {"D": [["1", "0"], ["0", "0"]], "z": []}),
        ({"u": "lambda i: i + n", "n": 2}, {"n": "2", "u": "lambda i: i + 2"}),
    ],
)
def test_values_are_read_shown_and_read_back(scope, raw, shown):
    values = read(scope, **raw)
    assert show_values(values) == shown
    assert read(scope, **shown) == values


@pytest.mark.parametrize("position", [-2, 10**9])
def test_entries_that_no_list_holds_are_shown_as_a_formula(scope, position):
    shown = show_values({scope.variables["u"]: table_term({(position,): num(7), (0,): num(1)}, 1)})
    assert shown["u"].startswith("lambda")
    assert evaluate(scope.claim(f"u[{position}] == 7 and u[0] == 1 and u[1] == 0"), read(scope, **shown))


def test_a_long_list_is_looked_up_everywhere(scope):
    values = read(scope, u=list(range(2000)))
    assert evaluate(scope.claim("all(u[i] == (i if 0 <= i < 2000 else 0) for i in range(-3, 2003))"), values)


@pytest.mark.parametrize(
    "raw",
    [
        {"n": 0.5},
        {"n": "sqrt(2)"},
        {"z": [0.5]},
        {"z": "lambda i: i/2"},
        {"x": "1/0"},
        {"x": "n"},
        {"x": "y"},
        {"x": "x + 1"},
        {"x": [1]},
        {"x": float("inf")},
        {"u": 3},
        {"u": len},
        {"D": [1, 2]},
    ],
)
def test_bad_values(scope, raw):
    with pytest.raises(InputError):
        read(scope, **raw)


def test_worked_descends_to_the_failing_index(scope):
    values = read(scope, u=[1, 2, "3/2", 0], n=4)
    [row] = worked(scope.claim("n > 0 and implies(n > 1, ascending(u, n))"), values)
    assert row == ("u[1] <= u[2]", "<=", "2", "3/2", "2", "1.5")


def test_worked_shows_every_failed_alternative(scope):
    rows = worked(scope.claim("x > 1 or not x < 1"), read(scope, x=0))
    assert [row[0] for row in rows] == ["x > 1", "x < 1"]
    assert worked(scope.claim("x < 1"), read(scope, x=0)) == []


def test_decimals_tell_the_sides_apart(scope):
    [row] = worked(scope.claim("(3987**12 + 4365**12)**(1/12) == 4472"), {})
    assert row[4].startswith("4472.00000000") and row[4] != row[5] == "4472"


def test_a_short_whole_number_gets_no_approximation(scope):
    assert worked(scope.claim("2750004 > 10**20"), {})[0][4:] == ("2750004", "1e+20")
