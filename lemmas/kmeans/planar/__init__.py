"""Section 3: weighted k-means in the plane is as hard as Exact Cover by 3-Sets."""
