import pytest

LEMMAS = """
from proofcheck import Erratum, Lemma
square = Lemma("square", claim="x**2 >= 0")
wrong = Lemma("wrong", integers="n", claim="n != 3")
errata = [Erratum("E1", claim="x**2 > 0", repaired_by=square)]
_fixture = Lemma("fixture", claim="1 > 2")
"""


@pytest.fixture
def project(pytester):
    pytester.makepyfile(test_lemmas=LEMMAS + "def test_ordinary(): pass")
    return pytester


def test_lemmas_are_items_and_a_failure_shows_the_counterexample(project, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    run = project.runpytest_subprocess()
    run.assert_outcomes(passed=3, failed=1)
    run.stdout.fnmatch_lines(["*counterexample: n = 3", "::error file=test_lemmas.py,line=3,*", "FAILED *::wrong*"])
    run.stdout.no_fnmatch_line("*pytest_plugin.py*")
    project.runpytest_subprocess("--lf").assert_outcomes(failed=1)


def test_a_target_with_k_and_last_failed(pytester):
    pytester.makepyfile(paper=LEMMAS)
    pytester.runpytest_subprocess("--proofcheck=paper.py", "-k", "square or wrong").assert_outcomes(passed=1, failed=1)
    pytester.runpytest_subprocess("--proofcheck=paper.py", "--lf").assert_outcomes(failed=1)


def test_configured_targets_under_xdist_and_not_when_tests_are_named(pytester):
    pytester.makepyfile(paper=LEMMAS, test_other="def test_other(): pass")
    pytester.makeini("[pytest]\nproofcheck_targets = paper.py")
    pytester.runpytest_subprocess("-n", "2").assert_outcomes(passed=3, failed=2)
    pytester.runpytest_subprocess("test_other.py").assert_outcomes(passed=1)


def test_a_target_that_cannot_be_loaded_is_an_error(pytester):
    run = pytester.runpytest_subprocess("--proofcheck=missing")
    run.assert_outcomes(errors=1)
    assert run.ret == pytest.ExitCode.INTERRUPTED


def test_an_unrelated_suite_imports_nothing_of_the_checker(pytester):
    pytester.makepyfile(
        """
        import sys
        def test_light():
            loaded = {name for name in sys.modules if name.startswith(("proofcheck", "z3", "sympy", "flint"))}
            assert loaded == {"proofcheck", "proofcheck.pytest_plugin"}
        """
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
