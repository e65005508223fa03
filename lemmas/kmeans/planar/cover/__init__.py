"""Section 3.2: the reduction from Exact Cover by 3-Sets to k-means in the plane."""
