"""Searching for values that make claims true. Untrusted: whatever it returns, the exact evaluator has replayed."""

from proofcheck.search.counterexample.search import Effort, Search, satisfy

__all__ = ["Effort", "Search", "satisfy"]
