"""Section 1: the k-means cost, with centres and without."""
