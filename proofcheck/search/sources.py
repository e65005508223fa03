"""The library facts that the automation adds unasked."""

from __future__ import annotations

from proofcheck.logic.context import Source
from proofcheck.search.sums.rearranging import normal_forms, ranges


def sources() -> list[Source]:
    return [normal_forms, ranges]
