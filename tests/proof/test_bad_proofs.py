"""No steps prove a false lemma.

The judge would refute these lemmas whatever their steps did. So the steps are run alone here: what they give must
rest on more than the givens and the lemmas used.
"""

import pytest

from proofcheck import (
    FormulaError,
    Lemma,
    Notation,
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
    use,
    witness,
)
from proofcheck.logic.goal import Goal
from proofcheck.proof.judge import Judge, assumed
from proofcheck.proof.session import Session

NOTATION = Notation(integers="n m")
NOTATION.define("shifted(y)", "y + x")

POSITIVE = Lemma("positive", given=["x > 0"], claim="2*x > 0")
LARGER = Lemma("larger", claim="any(y > x for y in Reals)")
WHOLE = Lemma("whole", integers="n", given=["n > 0"], claim="n >= 1")
SOME_EACH = "all(any(y == i for y in Reals) for i in range(2))"

# A false claim, its givens, and steps that try to get it through.
ATTEMPTS = {
    "have of the claim": ("x > 0", [], [have("x > 0")]),
    "have over an empty range": ("x > 0", [], [have("x > 0", over="i in range(0)")]),
    "have over a name of the givens": ("all(y > 0 for y in Reals)", ["x > 0"], [have("x > 0", over="x in Reals")]),
    "chain made strict": ("x < x", [], [chain("x", "<= x", "== x")]),
    "fix of a name of the givens": ("all(y > 0 for y in Reals)", ["x > 0"], [fix("x"), have("x > 0")]),
    "fix of a name of the claim": ("all(y == x for y in Reals)", [], [fix("x"), have("x == x")]),
    "fix of one name twice": ("all(y == z for y in Reals for z in Reals)", [], [fix("y"), fix("y")]),
    "fix of an integer's name for a real": ("all(y == floor(y) for y in Reals)", ["n > 0"], [fix("n")]),
    "fix of an implicit parameter": ("all(shifted(0) == y for y in Reals)", [], [fix("x"), have("shifted(0) == x")]),
    "fix of an obtained name": (
        "all(y > 0 for y in Reals)",
        [],
        [obtain("c", "c > 0", witness(1)), fix("c"), have("c > 0")],
    ),
    "fix under a let": ("all(y == x for y in Reals)", [], [let("c", "x"), fix("x"), have("c == x")]),
    "fix of a let's name": ("all(y == 1 for y in Reals)", [], [let("c", "1"), fix("c"), have("c == 1")]),
    "assume kept past its have": ("x > 1", [], [have("implies(x > 1, x > 0)", assume())]),
    "contradiction kept past its have": ("x > 1", [], [have("x*x >= 0", contradiction())]),
    "obtain of what does not exist": ("x > 0", [], [obtain("y", "y < y")]),
    "obtain of one value for all indices": (
        "any(all(y == i for i in range(2)) for y in Reals)",
        [SOME_EACH],
        [obtain("c", "all(c == i for i in range(2))"), witness("c")],
    ),
    "obtain of an integer for a real": (
        "x == floor(x)",
        ["any(y == x for y in Reals)"],
        [obtain("c", "c == x", integers="c")],
    ),
    "obtain of one name in two haves": (
        "x > 0",
        [],
        [have("x == x", obtain("c", "c > x", witness("x + 1"))), obtain("c", "c == 0", witness(0)), have("c > x")],
    ),
    "witness out of range": ("any(i == 3 for i in range(3))", [], [witness(3)]),
    "outer witness out of range": ("any(i + j == 9 for i in range(3) for j in range(3))", [], [witness(7, 2)]),
    "witness that divides by zero": ("any(x*y == 1 for y in Reals)", [], [witness("1/x")]),
    "cases with a gap": ("x*x > 0", [], [cases("x > 0", "x < 0")]),
    "cases of integers for a real": ("x <= 0 or x >= 1", [], [cases("x <= 0", "x >= 1")]),
    "otherwise with the earlier case": ("x > 0", [], [cases(case("x > 0"), otherwise())]),
    "induction with no lower bound": ("n >= 0", [], [induction("n")]),
    "induction from too late": ("n >= 5", ["n >= 0"], [induction("n", start=5)]),
    "induction with a false base": ("n > n", ["n >= 0"], [induction("n")]),
    "induction on a variable of the givens": ("m == 0", ["n >= 0", "m == n"], [induction("n")]),
    "induction with a given at n alone": ("u[0] == 1", ["n >= 0", "u[n] == 1"], [induction("n")]),
    "induction with an earlier fact about n": (
        "u[0] == 1",
        ["n >= 0", "u[n] == 1"],
        [have("u[n] >= 1", name="old"), induction("n", step=[use("old")])],
    ),
    "induction with an obtained value": (
        "n == 0",
        ["n >= 0"],
        [obtain("c", "c == n", witness("n")), induction("n", step=[have("c == n + 1")])],
    ),
    "induction inside a case": ("n == 0", ["n >= 0"], [cases("n == 0", otherwise(induction("n")))]),
    "strong induction from the claim itself": ("u[n] == 1", ["n >= 0"], [induction("n", strong=True)]),
    "termwise over no terms": ("sum(0 for i in range(n)) < sum(1 for i in range(n))", [], [termwise("i")]),
    "termwise over a reversed range": ("sum(1 for i in range(n)) == n", [], [termwise("i")]),
    "termwise by a name of the givens": ("sum(u[i] for i in range(n)) >= 0", ["u[m] >= 0"], [termwise("m")]),
    "use with an unmet given": ("2*x > 0", [], [use(POSITIVE)]),
    "use with a given met elsewhere": ("2*y > 0", ["x > 0"], [use(POSITIVE, x="y")]),
    "use at a bound variable's name": ("any(z > z for z in Reals) or y > y", [], [use(LARGER, x="y")]),
    "use of a fact out of range": ("u[n] > 0", ["all(u[i] > 0 for i in range(n))"], [use("given", i="n")]),
}

REFUSED = {
    "obtain of a variable": ("x > 0", [], [obtain("x", "x > 0", witness(1))]),
    "obtain of a renamed variable": ("all(y > x for y in Reals)", [], [fix("x"), obtain("x_1", "x_1 > 0")]),
    "let of a variable": ("x == 1", [], [let("x", "1")]),
    "let of a definition": ("shifted(0) == 0", [], [let("shifted(y)", "0")]),
    "a real witness for an integer": ("any(2*j == 1 for j in Integers)", [], [witness("1/2")]),
    "a number as witness for a sequence": ("any(w[0] < w[0] for w in RealSequences)", [], [witness(1)]),
    "use of a real for an integer": ("x >= 1", ["x > 0"], [use(WHOLE, n="x")]),
    "induction on a real": ("x == floor(x)", ["x >= 0"], [induction("x")]),
}


def steps_alone_prove(claim, given, steps):
    court = Judge(Lemma("lemma", claim=claim, given=given, notation=NOTATION, proof=steps).problem, Session(0.3))
    theorem = court.follow(steps, Goal(assumed(court.givens), court.claim))
    accepted = court.accepts(theorem, court.claim, court.givens)
    assert accepted or any(record.goal for record in court.session.records), "no step was blamed"
    return accepted


def test_good_steps_do_get_through():
    assert steps_alone_prove("2*y > 0", ["y > 0"], [use(POSITIVE, x="y")])


@pytest.mark.parametrize(("claim", "given", "steps"), ATTEMPTS.values(), ids=ATTEMPTS)
def test_bad_steps_leave_a_goal_open(claim, given, steps):
    assert not steps_alone_prove(claim, given, steps)


@pytest.mark.parametrize(("claim", "given", "steps"), REFUSED.values(), ids=REFUSED)
def test_steps_of_the_wrong_sort_or_name_are_refused(claim, given, steps):
    with pytest.raises(FormulaError):
        steps_alone_prove(claim, given, steps)
