"""What Theorem 13 gets wrong."""

from lemmas.kmeans.planar.padding.checks import ENOUGH_CENTRES
from lemmas.kmeans.planar.padding.theorem_13 import theorem_13
from proofcheck import Erratum, contradiction, have, obtain, witness

# The least that "k = Θ(N^ε)" asks of the sizes alone: for some c > 0, there are ever larger N with cN^ε ≤ k ≤ N.
_WITHOUT_END = (
    "all(any(N >= start and 1 <= K <= N and K >= c*N**{} for N in Integers for K in Integers) for start in Integers)"
)
_SIZES_EXIST = f"any(c > 0 and {_WITHOUT_END} for c in Reals)"

E15 = Erratum(
    "E15",
    title="There cannot be more clusters than points",
    where="Theorem 13",
    words="Hard instances with k = Θ(N^ε) are said to exist for any ε > 0. But with k ≥ N every point has its own"
    " centre, so a hard instance has k ≤ N. For ε = 2, whatever the constant c > 0, k ≥ cN^ε then fails for all"
    " large N.",
    given=["exponent > 0"],
    claim=_SIZES_EXIST.format("exponent"),
    witness={"exponent": 2},
    disproof=[
        have(
            f"not {_SIZES_EXIST.format(2)}",
            contradiction(),
            obtain("c", f"c > 0 and {_WITHOUT_END.format(2)}"),
            obtain("start", "start > 1/c", witness("floor(1/c) + 1"), integers="start"),
            obtain("N K", "N >= start and 1 <= K <= N and K >= c*N**2", integers="N K"),
            have("c*N > 1"),
        ),
    ],
    repaired_by=theorem_13,
    checks=[ENOUGH_CENTRES],
)
