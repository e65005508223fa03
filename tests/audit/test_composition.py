"""The trusted step from conditional outcomes to final verdicts."""

import pytest

from proofcheck import Citation, Erratum, InputError, Lemma, Verdict, check, use
from proofcheck.audit.collection import Collection
from proofcheck.audit.composition import settle
from proofcheck.audit.result import CheckResult, Result, Status, worst
from proofcheck.proof.outcome import Outcome, StepRecord


def lemma(id, *used, **options):
    return Lemma(id, claim="x == x", proof=[use(other) for other in used], **options)


def settled(last, verdicts=None, **outcome):
    """Settle `last` and all it needs, as if the judge had found `verdicts`; for the rest, proved."""
    results = {}
    for item in Collection.of([last]).items.values():
        verdict = Verdict((verdicts or {}).get(item.id, "proved"))
        found = {"uses": [step.lemma.id for step in item.steps()]} | (outcome if item is last else {})
        results[item] = settle(item, Result(item, verdict, "", Outcome(verdict, **found)), results)
    return results[last]


@pytest.mark.parametrize("verdict", ["refuted", "vacuous", "ill-defined", "tested", "unknown"])
def test_whatever_is_unproved_blocks_all_that_rests_on_it(verdict):
    middle = lemma("middle", lemma("base"), lemma("fine"))
    assert settled(middle, {"base": verdict}).blocked_by == ("base",)
    top = settled(lemma("top", middle), {"base": verdict})
    assert (top.verdict, top.blocked_by, top.status) == ("unknown", ("middle",), Status.UNDECIDED)


def test_citations_are_listed_however_far_down():
    first, second = (Citation(id, claim="x == x", source="a book") for id in ("first", "second"))
    top = settled(lemma("top", lemma("middle", first), second), {"first": "unknown", "second": "tested"})
    assert (top.verdict, top.assumes, top.ok) == ("proved", ("first", "second"), True)


@pytest.mark.parametrize("verdict", ["refuted", "vacuous", "ill-defined"])
def test_a_faulty_citation_is_not_assumed(verdict):
    top = settled(lemma("top", Citation("cited", claim="x == x", source="a book")), {"cited": verdict})
    assert (top.verdict, top.blocked_by, top.assumes) == ("unknown", ("cited",), ())


def test_a_use_that_is_not_among_the_steps_blocks():
    assert settled(lemma("top"), uses=["stranger"]).verdict == "unknown"


def test_a_disproof_is_blocked_like_a_proof_but_a_counterexample_is_not():
    base, repair = lemma("base"), lemma("repair")
    erratum = Erratum("E", claim="x > x", disproof=[use(base)], repaired_by=repair)
    assert settled(erratum, {"E": "refuted"}).ok
    assert settled(erratum, {"E": "refuted", "base": "unknown"}).verdict == "unknown"
    assert settled(lemma("top", base), {"top": "refuted", "base": "unknown"}).verdict == "refuted"


def test_an_erratum_cannot_be_used_as_a_lemma():
    erratum = Erratum("E", claim="x > x", repaired_by=lemma("repair"))
    assert settled(lemma("top", erratum), {"E": "refuted"}).blocked_by == ("E",)


@pytest.mark.parametrize(
    ("verdict", "status"), [("refuted", 0), ("proved", 1), ("vacuous", 1), ("ill-defined", 1), ("unknown", 3)]
)
def test_an_erratum_must_be_refuted(verdict, status):
    assert settled(Erratum("E", claim="x > x", repaired_by=lemma("repair")), {"E": verdict}).status == status


def test_only_the_author_can_accept_tested():
    assert settled(lemma("a"), {"a": "tested"}).status == Status.UNDECIDED
    accepted = lemma("a", tested=True)
    assert settled(accepted, {"a": "tested"}).ok
    assert settled(accepted, {"a": "unknown"}).status == Status.UNDECIDED
    assert settled(accepted, {"a": "refuted"}).status == Status.FAILED
    assert settled(lemma("b", accepted), {"a": "tested"}).verdict == "unknown"
    assert settled(lemma("b", accepted, tested=True), {"a": "tested"}).verdict == "tested"
    assert settled(lemma("b", accepted, tested=True), {"a": "refuted"}).verdict == "unknown"


def test_a_false_step_or_a_contradiction_fails_a_true_lemma():
    result = settled(lemma("a"), steps=[StepRecord("have 1 > 2", None, 0, "false")])
    assert (result.verdict, result.status) == ("proved", Status.FAILED)
    assert "the statement is true, but a step of its proof is false" in repr(result)
    contradicted = CheckResult("numbers", "contradicts", "3 > 2")
    result = Result(lemma("a"), Verdict.PROVED, "", Outcome(Verdict.PROVED), checks=(contradicted,))
    assert result.status == Status.FAILED
    assert "CONTRADICTS" in repr(result)


def test_the_first_exit_status_that_applies():
    assert [worst(map(Status, found)) for found in ([0, 3, 1, 2], [3, 1, 0], [0, 3], [0])] == [2, 1, 3, 0]


def test_an_id_names_one_object():
    with pytest.raises(InputError, match=r"test_composition.py:\d+: the id 'twin' is taken"):
        check([lemma("twin"), lemma("top", lemma("twin"))], only=["twin"])


def test_a_lemma_cannot_be_changed_to_use_itself():
    with pytest.raises(AttributeError):
        lemma("a").problem = None


def test_a_chain_longer_than_the_stack():
    last = lemma("0")
    for number in range(1, 3000):
        last = lemma(str(number), last)
    assert settled(last, {"0": "unknown"}).blocked_by == ("2998",)


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(settled(lemma("a")))
