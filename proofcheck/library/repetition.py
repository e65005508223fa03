"""A list with multiplicities, written out. Give `repeating` to your `Notation` as a parent to write `owner`."""

from proofcheck.formula.notation import Notation

repeating = Notation(integers="times count")
repeating.define(
    "copies(times, count)",
    "sum(times[i] for i in range(count))",
    words="The length of a list in which each i of range(count) is written times[i] times.",
)
repeating.define(
    "owner(times, count, t)",
    "sum(1 for i in range(count) if copies(times, i + 1) <= t)",
    integers="t",
    words="Entry t of the list in which each i of range(count), in turn, is written times[i] times.",
)
