import pytest

from proofcheck import Erratum, Lemma, Notation, check, have, unfold, witness
from proofcheck.audit.collection import Collection
from proofcheck.report.draft import Draft
from proofcheck.report.refutations import step_formula

notation = Notation(integers="n")
notation.define("positive(u, n)", "all(u[i] > 0 for i in range(n))")
notation.define("bounded(u, n)", "any(all(u[i] <= c for i in range(n)) for c in Reals)")
notation.define("printed_limit", "n + 1")
notation.define("limit", "n + 2")
notation.define("shared", "2*n")
fixed = Notation(notation)
fixed.define("eps", "1/2")

repair = Lemma("repair", notation=notation, given=["0 < eps < 1/4"], claim="shared + limit > 3*n + 1 + eps")
BOUNDED = [have("bounded(u, n)", unfold("bounded"), witness("5")), have("not positive(u, n)")]


def erratum(id, claim, disproof=BOUNDED):
    values = {"u": [3, -1, 5], "n": 3}
    return Erratum(id, notation=notation, claim=claim, witness=values, disproof=disproof, repaired_by=repair)


ERRATA = [
    erratum("left", "bounded(u, n) == positive(u, n)", BOUNDED[:1]),
    erratum("right", "positive(u, n) == bounded(u, n)", BOUNDED[:1]),
    erratum("either", "implies(bounded(u, n), positive(u, n)) or positive(u, n) == bounded(u, n)"),
    erratum("both", "implies(bounded(u, n), positive(u, n)) and implies(positive(u, n), bounded(u, n))"),
    Erratum(
        "constant", notation=fixed, claim="shared + printed_limit > 3*n + 1 + eps", witness={"n": 1}, repaired_by=repair
    ),
]


@pytest.fixture(scope="module")
def audit():
    audit = check(ERRATA, jobs=1, cache=False)
    assert audit.ok
    return audit


@pytest.fixture(scope="module")
def report(audit, tmp_path_factory):
    return Draft(Collection.of(ERRATA, "errata"), tmp_path_factory.mktemp("paper")).report(audit, {})


@pytest.mark.parametrize(
    ("id", "sides"),
    [
        ("left", [("true", "false")]),
        ("right", [("false", "true")]),
        ("either", [("true", "false"), ("false", "true")]),
        ("both", []),  # the verdict does not say which half fails
    ],
)
def test_a_claim_refuted_by_a_proof_has_its_sides_where_they_follow(report, id, sides):
    assert [(row.left.decimal, row.right.decimal) for row in report.by_id[id].counterexample.worked] == sides


def test_a_disproof_calls_the_witness_by_its_name(audit):
    step = audit["left"].outcome.steps[0]
    assert "lambda" in step.text
    assert step_formula(step, audit["left"]).text == "bounded(u, 3)"


def test_an_erratum_and_its_repair_show_only_the_definitions_that_set_them_apart(report):
    printed, repaired = report.by_id["constant"], report.by_id["repair"]
    assert [defined.name.text for defined in report.redefined(printed, repaired)] == ["eps", "printed_limit"]
    assert [defined.name.text for defined in report.redefined(repaired, printed)] == ["limit"]
