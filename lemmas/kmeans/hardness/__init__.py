"""The paper's reductions on your own input: hard k-means instances whose answers are known."""

from lemmas.kmeans.hardness.dimacs import Cnf, read_dimacs
from lemmas.kmeans.hardness.folder import load, save
from lemmas.kmeans.hardness.from_formula import two_means
from lemmas.kmeans.hardness.from_sets import planar
from lemmas.kmeans.hardness.instance import Instance, Solution, Verification
from lemmas.kmeans.hardness.labels import read_labels
from lemmas.kmeans.hardness.sets import SetFamily, read_sets

__all__ = [
    "Cnf", "Instance", "SetFamily", "Solution", "Verification", "load", "planar", "read_dimacs", "read_labels",
    "read_sets", "save", "two_means",
]  # fmt: skip
