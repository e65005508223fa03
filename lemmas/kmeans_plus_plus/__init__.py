"""Lemmas behind k-means++ (Arthur and Vassilvitskii, 2007), in any dimension and for any number of points."""

from proofcheck import Paper

paper = Paper(
    "k-means++: the advantages of careful seeding",
    source='D. Arthur and S. Vassilvitskii, "k-means++: The Advantages of Careful Seeding", SODA 2007',
    summary="What one cluster is expected to cost once a centre is drawn from it: twice its optimum if the draw is"
    " uniform, and at most eight times if it is by D² weights. Lloyd's steps then never raise the cost.",
    results=["centroid", "uniform-seeding", "d2-seeding", "lloyd-step"],
    remarks=[
        "An expectation is written out as a finite sum of probabilities times costs.",
        "The seeding lemmas hold for any points, so also for a cluster of an optimal clustering.",
        "The paper's main theorem, an expected cost within 8(ln k + 2) of the optimum, is not stated or checked here.",
    ],
)
