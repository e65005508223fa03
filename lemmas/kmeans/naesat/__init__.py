"""Section 2.1: from 3SAT to NAESAT*."""
