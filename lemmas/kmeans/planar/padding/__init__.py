"""From the weighted grid to a rational multiset with k = Θ(N^ε): the end of section 3."""
