"""The audit's title page: its headline results, and what it leaves as prose."""

from proofcheck import Paper

paper = Paper(
    "Hardness of k-means clustering",
    source="I. P. Singh and S. Goel, notes for COL870: Clustering Algorithms, 2015; after Dasgupta and Vattani",
    summary="The paper reduces 3SAT to 2-means, and exact cover by 3-sets (X3C) to k-means in the plane. Both"
    " reductions are false as printed. Both can be repaired, and the repaired results are proved for every size.",
    results=[
        *("mean-is-best", "pairwise-form"),
        *("lemma-1", "delta-constraints", "lemma-2", "lemma-3", "lemma-4", "theorem-5", "lemma-6", "lemma-7"),
        *("two-means-reduction", "3sat-to-two-means"),
        *("lemma-8", "lemma-9", "lemma-10", "lemma-11", "lemma-12", "planar-gap", "theorem-13", "planar-hardness"),
    ],
    remarks=[
        "That the reductions run in polynomial time, and that 3SAT and X3C are NP-hard. The logic has no machines.",
        "The faults are attributed to this text only. Its source papers have not been seen.",
        "Our copy has lost its figures. The planar layout is a reconstruction from Lemmas 8 to 10 and Definition 5.",
        "Where the paper takes w to be a large enough polynomial, any w ≥ (6nl)⁶ will do.",
        "The paper never rounds its irrational coordinates. Yes-instances cost exactly the threshold, so it must first"
        " move into a gap: see planar-gap and rounding-keeps-answer.",
        "Lemma 12 needs the clusters of Lemma 10 to be the only good ones, so lemma-10 is stated both ways.",
        "Lemma 11's proof compares h² with lα, where only the excess over a good cluster's cost matters.",
        "In section 3, “Lemma 1”, “3” and “4” mean Lemmas 8 and 9, 10 and 11.",
    ],
)
