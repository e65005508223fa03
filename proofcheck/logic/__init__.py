"""Untrusted reasoning on top of the kernel: derived rules, quantifier instances and induction."""
