"""Lemmas 8 and 9 on concrete grids, by means that use neither prices nor the formulas for a tile's cost."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Sequence
from fractions import Fraction

from lemmas.kmeans.planar.grid.definitions import grid
from lemmas.kmeans.planar.grid.points import Values, clustering_cost, clusterings_below, grid_points, number
from proofcheck import Contradiction, CrossCheck, evaluate


def instance(n: int, rows: int, w: int, offset: Fraction = Fraction(0), eps_power: int = 2) -> Values:
    return {"n": n, "l": rows, "w": w, "eps": Fraction(1, w**eps_power), "V": 4, "offset": offset}


def nice_labels(n: int, choice: Sequence[int]) -> list[int]:
    """Definition 3, written out afresh, in the order of `grid_points`."""
    pairs = [2] * (3 * n + 1)
    sizes = [size for is_a_row in choice for size in ([1, *pairs] if is_a_row else [*pairs, 1])]
    sizes += [1] * (3 * n * (len(choice) - 1))
    return [label for label, size in enumerate(sizes) for _ in range(size)]


def is_nice(values: Values, labels: Sequence[int]) -> bool:
    r_size, m_size, rows = 6 * values["n"] + 3, 3 * values["n"], values["l"]
    zr = [list(labels[i * r_size :][:r_size]) for i in range(rows)]
    zm = [list(labels[rows * r_size + i * m_size :][:m_size]) for i in range(rows - 1)]
    return bool(evaluate("nice", grid, n=values["n"], l=rows, zr=zr, zm=zm))


def _agree(found: float, claimed: float) -> bool:
    return math.isclose(found, claimed, rel_tol=1e-11)


def _nice_costs() -> str:
    count = 0
    for values in (instance(1, 2, 8), instance(2, 3, 27, Fraction(1, 2), 3), instance(3, 4, 1000, Fraction(-7))):
        points, all_b_rows, saving = grid_points(values), number("L1", values), number("alpha", values)
        for choice in itertools.product((0, 1), repeat=values["l"]):
            cost = clustering_cost(points, nice_labels(values["n"], choice))
            if not _agree(cost, all_b_rows - sum(choice) * saving):
                raise Contradiction(f"at {values}, the rows {choice} cost {cost}, which is not L₁ − tα")
            count += 1
    return f"All {count} nice clusterings of three grids, up to n = 3 and l = 4, cost L₁ − tα about their means."


def _smallest_grid() -> str:
    values = instance(1, 2, 8)
    points, bound = grid_points(values), number("L1 + 2*w - l*alpha", values)
    order = sorted(range(len(points)), key=lambda index: -points[index].weight)  # heavy points prune the search early
    found = sorted(clusterings_below([points[index] for index in order], int(number("k", values)), bound + 1))
    nice = [is_nice(values, [labels[order.index(index)] for index in range(len(points))]) for _, labels in found]
    if nice[:5] != [True] * 4 + [False] or any(nice[4:]):
        raise Contradiction("the four nice clusterings are not the four cheapest")
    if not _agree(found[0][0], number("L1 - l*alpha", values)) or not _agree(found[4][0], bound):
        raise Contradiction(f"the optimum is {found[0][0]}, and the best that is not nice costs {found[4][0]}")
    return (
        f"At n = 1, l = 2, w = 8 the optimum is {found[0][0]:.4f} = L₁ − 2α. The four nice clusterings are the"
        f" cheapest, and the next costs {found[4][0]:.4f} = L₁ + 2w − 2α, so the bound is tight."
    )


def _disturbed_clusterings() -> str:
    values = instance(2, 3, 27, Fraction(1, 2), 3)
    points, bound = grid_points(values), number("L1 + 2*w - l*alpha", values)
    chance, trials = random.Random(9), 400
    for _ in range(trials):
        start = nice_labels(values["n"], [chance.randrange(2) for _ in range(values["l"])])
        labels = list(start)
        while labels == start or chance.random() < 0.3:
            index = chance.randrange(1, len(points) - 1)
            labels[index] = labels[index + chance.choice((-1, 1))]
        cost = clustering_cost(points, labels)
        if cost < bound and not _agree(cost, bound) and not is_nice(values, labels):
            raise Contradiction(f"the labels {labels} are not nice, and cost only {cost}")
    return f"At n = 2, l = 3, w = 27, each of {trials} such clusterings is still nice or costs at least L₁ + 2w − lα."


NICE_COSTS = CrossCheck("Compute the cost of nice clusterings from the coordinates.", _nice_costs)
SMALLEST_GRID = CrossCheck(
    "Search all partitions of the smallest grid with a row M, 21 points into 13 clusters, by branch and bound.",
    _smallest_grid,
)
DISTURBED_CLUSTERINGS = CrossCheck(
    "Move a few points of a random nice clustering into a neighbour's cluster.", _disturbed_clusterings
)
