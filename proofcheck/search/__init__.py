"""Untrusted search: tactics that hand the kernel something to check, and counterexamples."""
