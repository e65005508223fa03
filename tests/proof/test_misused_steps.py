"""A step that makes no sense is an error, which says where it is and what to write."""

import linecache
import re

import pytest

from proofcheck import (
    FormulaError,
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

RECIPROCAL = Lemma("reciprocal", given=["z > 0"], claim="z + 1/z >= 2")
SQUARE = Lemma("square", claim="x*x >= 0")
EVENTUALLY = Lemma("eventually", claim="x > 5", large="x")

PLAIN, EVERY, SOME = "x + n >= n + x", "all(i >= 0 for i in range(n))", "any(2*j >= n for j in Integers)"
SUMS = "total(u, n) <= total(u, n)"

# Each step is written on one line, which the error must name.
MISUSES = [
    (PLAIN, have("x + 1"), "a claim such as x > 0 is needed"),
    (PLAIN, have("y > 0"), "y is not known here"),
    (PLAIN, have("x >"), "ends too soon"),
    (PLAIN, have("i >= 0", over="i in range(q)"), "q is not known here"),
    (PLAIN, chain("x <= x + 1"), "this chain has no links"),
    (PLAIN, chain("x", "x + 1"), "a link of a chain starts with"),
    (PLAIN, chain("x", "!= x + 1"), "a link of a chain starts with"),
    (PLAIN, chain("x", "<= x + 1 <= x + 2"), "a string of its own"),
    (PLAIN, chain("x", "<= x + 1", ">= x"), "must all point the same way"),
    (PLAIN, chain("x <= x + 1", "<= x + 2"), "claims are chained by == alone"),
    (PLAIN, use(3), "takes a lemma, a citation, a law or the name of a fact"),
    (PLAIN, use("givn"), "no fact is named givn here; did you mean given?"),
    (PLAIN, use("given", i=0), "has no variable left for i"),
    (PLAIN, use(RECIPROCAL), "give z= for reciprocal"),
    (PLAIN, use(RECIPROCAL, y=1), "reciprocal has no variable y; it has z"),
    (PLAIN, use(RECIPROCAL, z=0.5), "a float is not exact"),
    (PLAIN, use(SQUARE, have("1 > 2")), "square has no givens for these steps to prove"),
    (PLAIN, use(EVENTUALLY), "holds only for large values"),
    (PLAIN, fix("i"), "the goal is no all(...)"),
    (EVERY, fix("i j"), "j has nothing to stand for"),
    (EVERY, fix(), "needs a name"),
    (EVERY, fix("i in range(n)"), "takes a bare name"),
    (EVERY, fix("i i"), "names i twice"),
    (EVERY, fix("sum"), "sum is built in"),
    (PLAIN, assume(), "there is nothing to assume"),
    (PLAIN, [contradiction(), witness(1)], "the goal is no any(...), but False"),
    (PLAIN, obtain("x", "x > 0"), "x already means something here"),
    (PLAIN, obtain("square", "square > 0"), "square already means something here"),
    (PLAIN, obtain("y", "x > 0"), "the formula says nothing of y"),
    (PLAIN, obtain("y y", "y > 0"), "names y twice"),
    (PLAIN, [have(PLAIN, obtain("y", "y > 0", witness(1))), have("y > 0")], "y is not known here"),
    (PLAIN, [have("i >= 0", over="i in range(n)"), have("i >= 0")], "i is not known here"),
    (PLAIN, witness(1), "nothing needs a witness"),
    (SOME, witness(), "needs a value"),
    (SOME, witness("n/2"), "must be an integer by its form"),
    (SOME, witness("lambda i: i"), "lambda"),
    (SOME, witness("abs(n)", 2), "nothing needs a witness"),
    (PLAIN, cases(), "needs at least one case"),
    (PLAIN, case("x > 0"), "belong inside cases(...)"),
    (PLAIN, cases(have("x > 0")), "takes case(...) steps"),
    (PLAIN, cases(otherwise(), "x > 0"), "at most one otherwise(...) after them"),
    (PLAIN, [cases("x > 0", otherwise()), have(PLAIN)], "no step may follow"),
    (PLAIN, cases(case("x > 0", name="up"), otherwise(use("up"))), "no fact is named up"),
    (PLAIN, induction("x"), "induction needs an integer"),
    (PLAIN, induction("k"), "k has nothing to stand for"),
    (PLAIN, induction("n m"), "takes a bare name"),
    (PLAIN, induction("n", start="n - 1"), "cannot mention n"),
    (PLAIN, induction("n", start="1/2"), "must be an integer by its form"),
    (PLAIN, induction("n", base=[use("hypothesis")]), "no fact is named hypothesis"),
    (PLAIN, induction("n", strong=True, base=[have("1 > 2")]), "a strong induction has no base"),
    (PLAIN, termwise("i"), "needs a comparison of sums"),
    (SUMS, termwise("i j"), "takes a bare name"),
    (PLAIN, let("x", "1"), "x is already a variable here"),
    (PLAIN, let("square(y)", "0"), "square is already defined here"),
    (PLAIN, [let("c", "1"), let("c", "2")], "c is already defined here"),
    (PLAIN, let("c", "c + 1"), "c is not known here"),
    (PLAIN, unfold("sqare"), "sqare is not a definition; did you mean square?"),
    (PLAIN, using("h"), "no fact is named h"),
]


@pytest.mark.parametrize(("claim", "steps", "message"), MISUSES, ids=[message for *_, message in MISUSES])
def test_a_misused_step_is_an_error_with_its_place(judged, claim, steps, message):
    with pytest.raises(FormulaError, match=re.escape(message)) as raised:
        judged(claim, steps)
    assert str(raised.value).startswith(f"{__file__}:{raised.value.line}: ")
    assert message in linecache.getline(__file__, raised.value.line)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('"x > 0"', "'x > 0' is not a proof step; to state a formula, write have(...)"),
        ("square", "<lemma square> is not a proof step; to apply it, write use(...)"),
        ("assume", "assume is not a proof step until it is called: write assume(...)"),
        ('chain("x", assume())', "in a chain, a step follows the link that it proves"),
        ("fix(3)", "a name must be in quotes, not 3"),
        ('have("y > 0")', "y is not known here"),
    ],
)
def test_the_command_reports_a_bad_step_as_bad_input(write, cli, step, message):
    write(
        "paper.py",
        f"""
        from proofcheck import Lemma, assume, chain, fix, have
        square = Lemma("square", claim="x*x >= 0")
        bad = Lemma("bad", claim="x*x >= 0", proof=[{step}])
        """,
    )
    done = cli("check", "paper.py", "--jobs", 1)
    assert done.returncode == 2
    assert "paper.py:3: " in done.stdout + done.stderr
    assert message in done.stdout + done.stderr
