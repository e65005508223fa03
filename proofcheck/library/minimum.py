"""The least of finitely many numbers. Give `minimum` to your `Notation` as a parent to write `least(f, count)`."""

from proofcheck.formula.notation import Notation

minimum = Notation(integers="count")
minimum.define(
    "first_least(f, c, count)",
    "all(f[c] < f[e] for e in range(c)) and all(f[c] <= f[e] for e in range(count))",
    integers="c",
    words="Among f[0], …, f[count − 1], the first one that is least has the index c.",
)
minimum.define(
    "least(f, count)",
    "sum(f[c] for c in range(count) if first_least(f, c, count))",
    words="The least of f[0], …, f[count − 1].",
)
