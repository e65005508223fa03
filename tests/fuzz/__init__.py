"""Seeded random cases that set the prover and the kernel against the evaluator. `python -m tests.fuzz` runs them."""
