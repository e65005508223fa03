"""Lemmas, errata and papers; the workers that judge them; and the verdicts of a whole paper."""
