"""Every kind of step, doing what it is for."""

import re

import pytest

from proofcheck import (
    Lemma,
    assume,
    case,
    cases,
    chain,
    contradiction,
    fix,
    have,
    induction,
    let,
    obtain,
    otherwise,
    termwise,
    unfold,
    use,
    using,
    witness,
)
from proofcheck.library.inequalities import cauchy_schwarz

RECIPROCAL = Lemma("reciprocal", given=["x > 0"], claim="x + 1/x >= 2")
RECURRENCE = ["u[0] == 0", "all(u[i + 1] == u[i] + 2 for i in range(n))"]

# A claim, its givens, its steps, and a line that the record of its proof must have.
PROOFS = {
    "have": ("x**2 + 1 >= 2*x", [], [have("(x - 1)**2 >= 0")], "have (x - 1)**2 >= 0"),
    "have, over a range and a filter": (
        "sum(u[i] for i in range(n) if u[i] > 1) >= 0",
        [],
        [have("u[i] >= 0", over="i in range(n) if u[i] > 1")],
        "have all(u[i] >= 0 for i in range(n) if u[i] > 1)",
    ),
    "chain upwards": ("x < x + 2", [], [chain("x", "<= x + 1", "== 1 + x", "< x + 2")], "chain x < x + 2"),
    "chain downwards": ("x + 1 >= x", [], [chain("x + 1", "≥ x", "= 1*x")], "chain x + 1 >= 1*x"),
    "chain of claims": ("(x > 1) == (2*x > 2)", [], [chain("x > 1", "== 2*x > 2")], "chain (x > 1) == (2*x > 2)"),
    "use of a lemma": ("y + 1/y >= 2", ["y > 1"], [use(RECIPROCAL, x="y")], "by reciprocal: y + 1/y >= 2"),
    "use by the same names": ("x + 1/x > 1", ["x > 1"], [use(RECIPROCAL)], "by reciprocal: x + 1/x >= 2"),
    "use over a range": (
        "sum(u[i] + 1/u[i] for i in range(n)) >= 2*n",
        ["n >= 0", "positive(u, n)"],
        [use(RECIPROCAL, x="u[i]", over="i in range(n)")],
        "by reciprocal: all(u[i] + 1/u[i] >= 2 for i in range(n))",
    ),
    "use of a named fact": (
        "u[2] > 0",
        ["positive(u, 3)"],
        [have("positive(u, 3)", name="each"), use("each", i=2)],
        "by each: u[2] > 0",
    ),
    "fix": ("all(i*j >= 0 for i in range(n) for j in range(n))", [], [fix("p", "q")], "hence p*q >= 0"),
    "fix inside a definition": ("positive(lambda i: i + 1, n)", [], [fix("p")], "hence p + 1 > 0"),
    "assume": ("implies(x > 1, x*x > x)", [], [assume()], "hence x*x > x"),
    "contradiction": ("x != 0", ["x*y == 1"], [contradiction(), have("x*y == 0")], "hence False"),
    "obtain": (
        "n % 2 == 0",
        ["any(n == 4*j for j in Integers)"],
        [obtain("q", "n == 4*q", integers="q")],
        "obtain q with n == 4*q",
    ),
    "obtain of a sequence": (
        "any(all(w[i] > u[i] for i in range(n)) for w in RealSequences)",
        ["all(any(y > u[i] for y in Reals) for i in range(n))"],
        [obtain("v", "all(v[i] > u[i] for i in range(n))"), witness("v")],
        "hence all(v[i] > u[i] for i in range(n))",
    ),
    "witness": ("any(y > x for y in Reals)", [], [witness("x + 1")], "hence x + 1 > x"),
    "two witnesses": ("any(i*j == 6 for i in range(3) for j in range(4))", [], [witness(2, 3)], "witness 2; 3"),
    "cases": ("abs(x) >= x", [], [cases("x >= 0", "x < 0")], "some case holds: x >= 0 or x < 0"),
    "cases from a list": (
        "0 <= n*n <= 1",
        ["0 <= n <= 1"],
        [cases([case(f"n == {n}") for n in (0, 1)])],
        "case n == 1",
    ),
    "otherwise": ("abs(x) >= x", [], [cases(case("x >= 0"), otherwise(have("x < 0")))], "have x < 0"),
    "induction on an integer": ("u[n] == 2*n", ["n >= 0", *RECURRENCE], [induction("n")], "base: u[0] == 2*0"),
    "induction on a bound variable": (
        "all(u[p] == 2*p for p in range(n))",
        RECURRENCE,
        [induction("p")],
        "step: u[p + 1] == 2*(p + 1)",
    ),
    "induction from a later start": ("u[n] >= 6", ["n >= 3", *RECURRENCE], [induction("n")], "induction on n from 3"),
    "strong induction": (
        "u[n] == 1",
        ["n >= 0", "u[0] == 1", "all(u[i] == u[i // 2] for i in range(n + 1))"],
        [induction("n", strong=True, step=[cases("n == 0", otherwise(have("u[n // 2] == 1")))])],
        "strong induction on n from 0",
    ),
    "termwise": (
        "total(u, n) <= sum(abs(u[i]) for i in range(n))",
        [],
        [termwise("p")],
        "hence u[p] <= abs(u[p])",
    ),
    "let": ("(x + y)**2 >= 0", [], [let("s", "x + y"), have("s*s >= 0")], "have s*s >= 0"),
    "unfold": ("square(x) >= 0", [], [unfold("square")], "unfold square"),
    "using": ("x*y > -1", ["x > 0", "y > 0"], [have("x*y > 0", name="sign"), using(["sign"])], "using sign"),
}


@pytest.mark.parametrize(("claim", "given", "steps", "line"), PROOFS.values(), ids=PROOFS)
def test_a_step_proves_its_goal(judged, claim, given, steps, line):
    outcome = judged(claim, *steps, given=given)
    assert (outcome.verdict, outcome.reason) == ("proved", "proved by its steps")
    assert {step.status for step in outcome.steps} == {"holds"}
    assert _unnamed(line) in [_unnamed(step.text) for step in outcome.steps]


def _unnamed(text):
    """Formulas that differ only in their bound variables are one term, which prints as it was first written."""
    for name in re.findall(r"for (\w+) in", text):
        text = re.sub(rf"\b{name}\b", "_", text)
    return text


def test_unfold_keeps_other_definitions_closed(judged):
    last = judged("square(x) >= 0", unfold("inverse"), seconds=0.3).steps[-1]
    assert (last.status, last.goal) == ("undecided", "square(x) >= 0")


def test_using_hides_the_facts_that_it_does_not_name(judged):
    steps = have("x*x >= 0", name="kept"), have("x**4 >= 0"), using("kept"), have("x > 5")
    (failed,) = (step for step in judged("x >= 1", *steps, given=["x >= 1"]).steps if step.goal)
    assert failed.hypotheses == ["x >= 1", "x*x >= 0"]


def test_the_lemmas_used_are_read_off_the_proof(judged):
    assert judged("x + 1/x >= 2", use(RECIPROCAL), given=["x > 0"]).uses == ["reciprocal"]
    assert judged("x > 0", use(RECIPROCAL), given=["x > 0"]).uses == []


def test_a_law_is_used_at_sequences(judged):
    step = use(cauchy_schwarz, v="lambda i: 1", a=0, b="n")
    outcome = judged("total(u, n)**2 <= n*sum(u[i]**2 for i in range(n))", step, given=["n >= 0"])
    assert outcome.reason == "proved by its steps"
    assert "cauchy-schwarz" in outcome.laws


def test_cauchy_schwarz_takes_a_user_five_lines_without_the_law(judged):
    outcome = judged(
        "sum(u[i]*v[i] for i in range(n))**2 <= sum(u[i]**2 for i in range(n))*sum(v[i]**2 for i in range(n))",
        have("sum((u[i]*v[j] - u[j]*v[i])**2 for i in range(n) for j in range(n)) >= 0"),
    )
    assert (outcome.verdict, outcome.reason) == ("proved", "proved by its steps")
    assert not [law for law in outcome.laws if "cauchy" in law]
