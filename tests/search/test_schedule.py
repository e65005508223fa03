"""The order in which the means are tried."""

from proofcheck import prove


def test_a_high_power_is_not_expanded_for_a_solver_that_would_hang_on_it():
    result = prove("(2*x + y)**19 < (3*y + 1)**23", given=["0 < x < y"], timeout=60)
    assert (result.verdict, result.incidents) == ("proved", ())
