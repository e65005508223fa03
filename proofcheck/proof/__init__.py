"""Proof steps, and the judge that turns a statement and its proof into a verdict."""
