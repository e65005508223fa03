"""The order in which the means are tried."""

from proofcheck import Notation, kernel, prove
from proofcheck.formula.scope import Scope
from proofcheck.logic.budget import Budget
from proofcheck.logic.goal import Goal
from proofcheck.search import side_conditions


def test_a_high_power_is_not_expanded_for_a_solver_that_would_hang_on_it():
    result = prove("(2*x + y)**19 < (3*y + 1)**23", given=["0 < x < y"], timeout=60)
    assert (result.verdict, result.incidents) == ("proved", ())


def test_definedness_does_not_hang_on_what_the_cheap_means_find(monkeypatch):
    monkeypatch.setattr(side_conditions, "quickly", lambda goal, budget: None)
    notation = Notation()
    notation.define("spare", "v**2 - v")
    read = Scope(notation).claim
    facts = (kernel.assume(read("v >= 3")),)
    assert side_conditions.prove(Goal(facts, read("spare > 0")), Budget(60))
    assert not side_conditions.prove(Goal(facts, read("spare > 6")), Budget(2))
