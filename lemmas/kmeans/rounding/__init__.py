"""Rounding the coordinates of a k-means instance, in any dimension."""
