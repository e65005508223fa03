"""Sums and products: their normal form, comparing them term by term, and proofs about them with no hints."""

from proofcheck.search.sums.unaided import prove

__all__ = ["prove"]
