"""An audit of "Hardness of k-means clustering" (Singh and Goel, 2015): its results, their proofs and its errata."""
