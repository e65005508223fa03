"""Sections 2.2 and 2.3: NAESAT* reduces to 2-means."""
