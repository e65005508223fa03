import pytest

from proofcheck import Citation
from proofcheck.audit import runner
from proofcheck.audit.collection import Collection
from proofcheck.audit.pool import Pool


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as pool:
        yield pool


def verdict(pool, given, claim):
    cited = Citation("cited", integers="a b c n", given=given, claim=claim, source="a book")
    return runner.Runner(pool).run(Collection.of([cited]))["cited"].verdict


def test_a_citation_beyond_the_prover_is_assumed(pool):
    assert verdict(pool, ["a > 0", "b > 0", "c > 0", "n > 2"], "a**n + b**n != c**n") == "assumed"


@pytest.mark.parametrize(
    ("given", "claim", "fault"),
    [
        (["a > 0", "b > 0", "c > 0", "n >= 2"], "a**n + b**n != c**n", "refuted"),
        (["x >= 0"], "log(x) < x", "ill-defined"),
        (["n > 2", "n < 3"], "a**n + b**n != c**n", "vacuous"),
    ],
)
def test_a_miscopied_citation_is_caught(pool, monkeypatch, given, claim, fault):
    monkeypatch.setattr(runner, "CITATION_SECONDS", 10)  # for a slow machine
    assert verdict(pool, given, claim) == fault
