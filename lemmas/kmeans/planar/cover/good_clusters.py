"""Lemma 10: which tiles are good for the four places of a column, and how far away all the others are."""

from lemmas.kmeans.planar.cover.checks import GOOD_CLUSTERS
from lemmas.kmeans.planar.cover.definitions import EXAMPLE, HEAVY, cover
from lemmas.kmeans.planar.cover.figures import PLACES
from lemmas.kmeans.planar.cover.layout import h_bounds, lam_bounds, layout, q_bounds
from lemmas.kmeans.planar.grid.definitions import SIZES, grid
from lemmas.kmeans.planar.grid.parameters import d_bounds
from proofcheck import Lemma, case, cases, have, otherwise, unfold, use

TILE = [*SIZES, *HEAVY, "choice", "is_tile(v, j2)"]
TILE_AND_PLACE = [*TILE, "0 <= j < 3*n", "0 <= prime <= 1"]
GEOMETRY = {"x1": "level_x(v, j2)", "y1": "level_y(v)", "x2": "place_x(j, prime)", "y2": "place_y(s, prime)"}

cluster_cost_is_least = Lemma(
    "cluster-cost-is-least",
    words="The cost in Definition 5 is the least that the cluster can pay: any centre adds its squared distance from"
    " the mean, times the total weight.",
    notation=cover,
    given=["A + B + C > 0"],
    claim="A*dist2(x1, y1, x, y) + B*dist2(x2, y2, x, y) + C*dist2(x3, y3, x, y)"
    " == cluster_cost(A, x1, y1, B, x2, y2, C, x3, y3)"
    " + (A + B + C)*dist2((A*x1 + B*x2 + C*x3)/(A + B + C), (A*y1 + B*y2 + C*y3)/(A + B + C), x, y)",
    proof=[unfold("cluster_cost", "dist2")],
)

joining = Lemma(
    "joining",
    words="A point that joins a cluster of weight W raises its cost by W/(W + 1) times its squared distance"
    " from the mean.",
    notation=cover,
    given=["A > 0", "B >= 0", "W == A + B", "W*mean == A*x1 + B*x2"],
    claim="(W + 1)*increase(A, x1, B, x2, top, x, y) == W*dist2(mean, top, x, y)",
    proof=[
        have(
            "(A + B + 1)*increase(A, x1, B, x2, top, x, y) == (A + B)*dist2((A*x1 + B*x2)/(A + B), top, x, y)",
            unfold("increase", "cluster_cost", "dist2"),
        ),
        unfold(),
        have("mean == (A*x1 + B*x2)/(A + B)"),
    ],
)

tile_members = Lemma(
    "tile-members",
    words="A tile of a row R has the weight and the mean of its one or two points.",
    notation=grid,
    integers="i u p p2",
    given=[
        *SIZES,
        "w >= 1",
        "0 <= b[i] <= 1",
        "0 <= u < 3*n + 2",
        "p == max(2*u - b[i], 0)",
        "p2 == min(2*u + 1 - b[i], 6*n + 2)",
    ],
    claim="weight(p) > 0 and weight(p2) > 0 and tile_weight(i, u) == weight(p) + (weight(p2) if p < p2 else 0)"
    " and tile_weight(i, u)*tile_x(i, u) == weight(p)*row_x(p) + (weight(p2) if p < p2 else 0)*row_x(p2)",
    proof=[
        unfold("weight", "row_x", "tile_weight", "tile_x"),
        cases("u == 0 and b[i] == 0", "u == 0", "u == 3*n + 1 and b[i] == 0", "u == 3*n + 1", "b[i] == 0", otherwise()),
    ],
)

_FIRST, _LAST = "max(2*j2 + 2 - b[v//2], 0)", "min(2*j2 + 3 - b[v//2], 6*n + 2)"
tile_joining = Lemma(
    "tile-joining",
    words="What a point adds to the cost of a tile depends only on the tile's weight and mean.",
    notation=cover,
    integers="v j2",
    given=TILE,
    claim="(mass(v, j2) + 1)*tile_increase(v, j2, x, y) == mass(v, j2)*dist2(level_x(v, j2), level_y(v), x, y)",
    example=EXAMPLE,
    proof=[
        have("0 <= v//2 < l and 0 <= b[v//2] <= 1 and -1 <= j2 <= 3*n", unfold("is_tile", "choice")),
        have("level_y(v) == (row_y(v//2) if v % 2 == 0 else m_y(v//2))", unfold("level_y", "row_y", "m_y")),
        unfold("mass", "level_x", "tile_increase", "run_increase"),
        cases(
            case(
                "v % 2 == 0",
                use(tile_members, i="v//2", u="j2 + 1", p=_FIRST, p2=_LAST),
                use(
                    joining,
                    A=f"weight({_FIRST})",
                    x1=f"row_x({_FIRST})",
                    B=f"weight({_LAST}) if {_FIRST} < {_LAST} else 0",
                    x2=f"row_x({_LAST})",
                    W="tile_weight(v//2, j2 + 1)",
                    mean="tile_x(v//2, j2 + 1)",
                    top="level_y(v)",
                ),
            ),
            otherwise(
                use(joining, A="w**2", x1="m_x(j2)", B=0, x2="m_x(j2)", W="w**2", mean="m_x(j2)", top="level_y(v)")
            ),
        ),
    ],
)

tile_mass = Lemma(
    "tile-mass",
    words="Every tile weighs at least 2w, and one in a column proper at most w².",
    notation=cover,
    integers="v j",
    given=["w >= 2"],
    claim="mass(v, j) >= 2*w"
    " and implies(0 <= j < 3*n, mass(v, j) == (2*w if v % 2 == 0 else w**2) and mass(v, j) <= w**2)",
    proof=[have("w**2 >= 2*w"), unfold("mass", "tile_weight")],
)

tile_position = Lemma(
    "tile-position",
    words="Where the mean of a tile lies along its level.",
    notation=cover,
    integers="v j2",
    given=TILE,
    claim="(level_x(v, j2) <= 2 if j2 == -1 else level_x(v, j2) >= 12*n + 3 if j2 == 3*n"
    " else level_x(v, j2) == 4*j2 + 5 - 2*b[v//2]) and 0 <= b[v//2] <= 1"
    " if v % 2 == 0 else level_x(v, j2) == 4*j2 + 4 + offset",
    example=EXAMPLE,
    proof=[
        have("2 + eps <= d", use(d_bounds)),
        have("d*w/(w + 1) >= 0 and (d - eps)*w/(w + 1) >= 1", unfold()),
        unfold("is_tile", "choice", "level_x", "tile_x", "m_x"),
    ],
)

level_distance = Lemma(
    "level-distance",
    words="How far a place is above or below a level: the two levels next to it apart, more than h + 1.",
    notation=cover,
    integers="v s prime",
    given=["w >= 1000"],
    claim="abs(level_y(v) - place_y(s, prime)) == (lift(prime) if v % 2 == 0 else V - lift(prime))"
    " if s <= v <= s + 1 else abs(level_y(v) - place_y(s, prime)) >= h + 1",
    proof=[
        have("h >= 10 and 0 <= q <= 1/10 and V >= 2*h - 2", use(layout)),
        unfold("level_y", "place_y", "lift"),
        cases(
            case("v < s", have("v*V <= (s - 1)*V")),
            case("v == s"),
            case("v == s + 1", have("v*V == (s + 1)*V")),
            otherwise(have("v*V >= (s + 2)*V")),
        ),
    ],
)

by_sides = Lemma(
    "distance-by-sides",
    words="The squared distance from its horizontal and vertical parts.",
    notation=grid,
    given=["abs(x1 - x2) == abs(across)", "abs(y1 - y2) == along"],
    claim="dist2(x1, y1, x2, y2) == across**2 + along**2",
)

at_least_sides = Lemma(
    "distance-at-least-sides",
    words="A lower bound on a squared distance from bounds on its horizontal and vertical parts.",
    notation=grid,
    given=["abs(x1 - x2) >= across >= 0", "abs(y1 - y2) >= along >= 0"],
    claim="dist2(x1, y1, x2, y2) >= across**2 + along**2",
    proof=[have("(x1 - x2)**2 >= across**2"), have("(y1 - y2)**2 >= along**2"), unfold("dist2")],
)

at_most_sides = Lemma(
    "distance-at-most-sides",
    words="An upper bound on a squared distance from bounds on its horizontal and vertical parts.",
    notation=grid,
    given=["abs(x1 - x2) <= across", "abs(y1 - y2) <= along"],
    claim="0 <= dist2(x1, y1, x2, y2) <= across**2 + along**2",
    proof=[have("0 <= (x1 - x2)**2 <= across**2"), have("0 <= (y1 - y2)**2 <= along**2"), unfold("dist2")],
)

listed_are_near = Lemma(
    "listed-tiles-are-near",
    words="A tile that Lemma 10 lists for a place is at just the distance that makes it good: h for a pair, λ for m.",
    notation=cover,
    integers="v j2 s j prime",
    given=[*TILE_AND_PLACE, "listed(v, j2, s, j, prime)"],
    claim="mass(v, j2)*reach(v, j2, s, j, prime) == g*(mass(v, j2) + 1)",
    example=EXAMPLE,
    proof=[
        use(layout),
        use(level_distance),
        use(tile_position),
        use(tile_mass, j="j2"),
        unfold("listed", "accepts", "reach", "place_x", "lift"),
        cases(
            case(
                "v % 2 == 0",
                have(
                    "reach(v, j2, s, j, prime) == h**2",
                    cases(
                        case("prime == 1", use(by_sides, across=0, along="h", **GEOMETRY)),
                        otherwise(use(by_sides, across=1, along="h - q", **GEOMETRY), use(q_bounds)),
                    ),
                ),
                have("mass(v, j2) == 2*w"),
                use(h_bounds),
            ),
            otherwise(
                have(
                    "reach(v, j2, s, j, prime) == lam**2",
                    cases(
                        case("prime == 1", use(by_sides, across="1 - offset", along="V - h", **GEOMETRY)),
                        otherwise(use(by_sides, across="offset", along="V - h + q", **GEOMETRY)),
                    ),
                ),
                have("mass(v, j2) == w**2"),
                use(lam_bounds),
            ),
        ),
    ],
)

others_are_far = Lemma(
    "other-tiles-are-far",
    words="The squared distance from a place to the mean of any tile that Lemma 10 does not list is at least h² + 3.",
    notation=cover,
    integers="v j2 s j prime",
    given=[*TILE_AND_PLACE, "not listed(v, j2, s, j, prime)"],
    claim="reach(v, j2, s, j, prime) >= h**2 + 3",
    example=EXAMPLE | {"j2": 1},
    proof=[
        use(layout),
        use(level_distance),
        use(tile_position),
        unfold("is_tile", "listed", "accepts", "reach", "place_x", "lift"),
        cases(
            case("v < s or v > s + 1", use(at_least_sides, across=0, along="h + 1", **GEOMETRY)),
            case("v % 2 == 0", use(at_least_sides, across=2, along="h - q", **GEOMETRY), use(q_bounds)),
            otherwise(
                use(at_least_sides, across="5/2", along="V - h", **GEOMETRY),
                have("(1 - offset)**2 <= 9/4"),
                use(lam_bounds),
            ),
        ),
    ],
)

exact_increase = Lemma(
    "exact-increase",
    words="A cluster is good for a point at one distance, and for none whose squared distance is h² + 3 or more.",
    given=["W >= 2*h**3", "h >= 10", "g <= h**2", "(W + 1)*added == W*square"],
    claim="implies(W*square == g*(W + 1), added == g) and implies(square >= h**2 + 3, added > g)",
)

good_iff_listed = Lemma(
    "good-iff-listed",
    words="A tile is good for a place exactly if it is next to it in its column, and is not of an A-row if the place"
    " is primed.",
    notation=cover,
    integers="v j2 s j prime",
    given=TILE_AND_PLACE,
    claim="good(v, j2, place_x(j, prime), place_y(s, prime)) == listed(v, j2, s, j, prime)",
    example=EXAMPLE,
    proof=[
        use(h_bounds),
        have("mass(v, j2) >= 2*w", use(tile_mass, j="j2")),
        use(tile_joining, x="place_x(j, prime)", y="place_y(s, prime)"),
        unfold("good", "reach"),
        use(
            exact_increase,
            W="mass(v, j2)",
            added="tile_increase(v, j2, place_x(j, prime), place_y(s, prime))",
            square="reach(v, j2, s, j, prime)",
        ),
        cases(case("listed(v, j2, s, j, prime)", use(listed_are_near)), otherwise(use(others_are_far))),
    ],
)

lemma_10 = Lemma(
    "lemma-10",
    title="Lemma 10: the good clusters",
    words="For w ≥ 1000, among all the clusters that a nice clustering may have, those that the paper lists are good"
    " for x, y, x′ and y′ of column j between R_i and R_(i+1), and no others are. For x they are m and the j-th pair of"
    " R_i, whether R_i is an A-row or a B-row; for x′, m and the j-th pair of a B-row R_i; for y and y′, the same with"
    " R_(i+1). Level 2i is R_i, and level 2i + 1 is M_i.",
    notation=cover,
    integers="v j2 i j",
    given=[*TILE, "0 <= i < l - 1", "0 <= j < 3*n"],
    claim="good(v, j2, place_x(j, 0), place_y(2*i, 0)) == (j2 == j and (v == 2*i + 1 or v == 2*i))"
    " and good(v, j2, place_x(j, 0), place_y(2*i + 1, 0)) == (j2 == j and (v == 2*i + 1 or v == 2*i + 2))"
    " and good(v, j2, place_x(j, 1), place_y(2*i, 1)) == (j2 == j and (v == 2*i + 1 or v == 2*i and b[i] == 0))"
    " and good(v, j2, place_x(j, 1), place_y(2*i + 1, 1))"
    " == (j2 == j and (v == 2*i + 1 or v == 2*i + 2 and b[i + 1] == 0))",
    example=EXAMPLE,
    proof=[
        [use(good_iff_listed, s=s, prime=prime) for s in ("2*i", "2*i + 1") for prime in (0, 1)],
        unfold("listed", "accepts", "choice"),
    ],
    checks=[GOOD_CLUSTERS],
    figures=[PLACES],
)
