"""For any list of points, Definition 1 asks the same as the question with labels, and as that of section 1."""

from lemmas.kmeans.centroid.definitions import KMEANS
from lemmas.kmeans.planar.padding.definitions import EXAMPLE, plane
from proofcheck import Lemma, Notation, assume, chain, have, obtain, termwise, unfold, use, witness
from proofcheck.library.distinct import distinct_points
from proofcheck.library.minimum import least_is_attained

CLOSEST_COST = "sum(closest(px[i], py[i], K) for i in range(N))"

closest_centre = Lemma(
    "closest-centre",
    words="Among K centres some one is the nearest, and none is nearer.",
    notation=plane,
    given=["K >= 1"],
    claim="any(closest(x, y, K) == dist2(x, y, cx[c], cy[c]) for c in range(K))"
    " and all(closest(x, y, K) <= dist2(x, y, cx[c], cy[c]) for c in range(K))",
    proof=[unfold("closest"), use(least_is_attained, f="lambda c: dist2(x, y, cx[c], cy[c])", count="K")],
)

served_is_clustered = Lemma(
    "served-is-clustered",
    words="K centres meet a limit in the sense of Definition 1 exactly if some K-clustering does.",
    notation=plane,
    given=["K >= 1"],
    claim="served(px, py, N, K, limit) == clustered(px, py, N, K, limit)",
    example=EXAMPLE,
    proof=[
        unfold(),
        have(
            "implies(served(px, py, N, K, limit), clustered(px, py, N, K, limit))",
            assume(),
            obtain("cx cy", f"{CLOSEST_COST} <= limit", unfold("served")),
            obtain(
                "z",
                "all(0 <= z[i] < K and closest(px[i], py[i], K) == dist2(px[i], py[i], cx[z[i]], cy[z[i]])"
                " for i in range(N))",
                use(closest_centre, x="px[i]", y="py[i]", over="i in range(N)"),
            ),
            witness("z", "cx", "cy"),
            unfold("has_labels", "list_cost"),
            have(f"list_cost(px, py, N) == {CLOSEST_COST}", termwise("i")),
        ),
        have(
            "implies(clustered(px, py, N, K, limit), served(px, py, N, K, limit))",
            assume(),
            obtain("z cx cy", "has_labels(N, K) and list_cost(px, py, N) <= limit", unfold("clustered")),
            obtain(
                "moved",
                "all_distinct(K, cx=moved)"
                " and all(any(moved[e] == cx[c] and cy[e] == cy[c] for e in range(K)) for c in range(K))",
                use(distinct_points, x="cx", y="cy", n="K"),
                unfold("all_distinct"),
            ),
            have(
                "sum(closest(px[i], py[i], K, cx=moved) for i in range(N)) <= list_cost(px, py, N)",
                unfold("has_labels", "list_cost"),
                termwise("i"),
                obtain("e", "0 <= e < K and moved[e] == cx[z[i]] and cy[e] == cy[z[i]]", integers="e"),
                use(closest_centre, x="px[i]", y="py[i]", cx="moved"),
            ),
            witness("moved", "cy"),
        ),
    ],
)

# Section 1 has its own meanings for d, k and member, and they come last.
both_forms = Notation(plane, KMEANS)
both_forms.define(
    "in_rows(px, py, a, t)",
    "px[a] if t == 0 else py[a]",
    integers="a t",
    words="A list of points of the plane as a table with one row for each point.",
)
ROWS = "lambda a, t: in_rows(px, py, a, t)"

planar_cost = Lemma(
    "cost-in-the-plane",
    words="In two dimensions, the cost of section 1 is the sum of each point's squared distance from its centre.",
    notation=both_forms,
    given=["has_labels(N, K)", "all(mu[j, 0] == cx[j] and mu[j, 1] == cy[j] for j in range(K))"],
    claim=f"centre_cost({ROWS}, z, mu, N, 2, K) == list_cost(px, py, N)",
    example=EXAMPLE | {"mu": "lambda j, t: 2*j*(1 - t)"},
    proof=[
        chain(
            f"centre_cost({ROWS}, z, mu, N, 2, K)",
            "== sum(member(a, j)*dist2(px[a], py[a], cx[j], cy[j]) for j in range(K) for a in range(N))",
            [unfold("centre_cost"), termwise("j"), unfold("in_rows", "dist2")],
            "== sum(member(a, j)*dist2(px[a], py[a], cx[j], cy[j]) for a in range(N) for j in range(K))",
            unfold(),
            "== list_cost(px, py, N)",
            [unfold("list_cost"), termwise("a"), unfold("member", "has_labels")],
        )
    ],
)

served_is_optimum = Lemma(
    "served-is-optimum",
    words="Definition 1 in the plane is the k-means problem of section 1 in two dimensions.",
    notation=both_forms,
    given=["K >= 1"],
    claim=f"served(px, py, N, K, limit) == optimum_at_most(limit, {ROWS}, N, 2, K)",
    example=EXAMPLE,
    proof=[
        unfold(),
        use(served_is_clustered),
        have(
            f"implies(clustered(px, py, N, K, limit), optimum_at_most(limit, {ROWS}, N, 2, K))",
            assume(),
            obtain("z cx cy", "has_labels(N, K) and list_cost(px, py, N) <= limit", unfold("clustered")),
            use(planar_cost, unfold("in_rows"), mu="lambda j, t: in_rows(cx, cy, j, t)"),
            witness("z", "lambda j, t: in_rows(cx, cy, j, t)"),
            unfold("has_labels", "is_clustering"),
        ),
        have(
            f"implies(optimum_at_most(limit, {ROWS}, N, 2, K), clustered(px, py, N, K, limit))",
            assume(),
            obtain(
                "z mu",
                f"is_clustering(z, N, K) and centre_cost({ROWS}, z, mu, N, 2, K) <= limit",
                unfold("optimum_at_most"),
            ),
            have("has_labels(N, K)", unfold("has_labels", "is_clustering")),
            use(planar_cost, cx="lambda j: mu[j, 0]", cy="lambda j: mu[j, 1]"),
            witness("z", "lambda j: mu[j, 0]", "lambda j: mu[j, 1]"),
        ),
    ],
)
