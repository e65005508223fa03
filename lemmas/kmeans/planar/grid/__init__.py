"""Section 3.1: the grid, on which every cheap clustering pairs up each row in one of two ways."""
