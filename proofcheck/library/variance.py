"""Weighted sums of squared differences. The mean is given without division, so the weights may add up to zero."""

from proofcheck.library.law import Law

_WEIGHT = "sum(w[i] for i in range(n))"
_IS_MEAN = f"mean*{_WEIGHT} == sum(w[i]*x[i] for i in range(n))"
_SPREAD = "sum(w[i]*(x[i] - mean)**2 for i in range(n))"

parallel_axis = Law(
    "parallel-axis",
    words="The squared differences from any y exceed those from the mean by the weight times (y - mean)².",
    integers="n",
    given=[_IS_MEAN],
    claim=f"sum(w[i]*(x[i] - y)**2 for i in range(n)) == {_SPREAD} + {_WEIGHT}*(y - mean)**2",
    proof=[],
)

pairwise_spread = Law(
    "pairwise-spread",
    words="The squared differences of all ordered pairs are twice the weight times those from the mean.",
    integers="n",
    given=[_IS_MEAN],
    claim=f"sum((x[i] - x[j])**2*w[i]*w[j] for i in range(n) for j in range(n)) == 2*{_WEIGHT}*{_SPREAD}",
    proof=[],
)
