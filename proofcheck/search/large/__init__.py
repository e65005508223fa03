"""Claims about all large enough values of one variable: finding thresholds, and values at which a claim keeps failing."""
