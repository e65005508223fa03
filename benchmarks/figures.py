"""What the benchmarks share."""

from __future__ import annotations

import compileall
from dataclasses import dataclass

from proofcheck.audit.places import ENGINE


def compile_proofcheck() -> None:
    """As pip does on installing it. Under PYTHONDONTWRITEBYTECODE, an editable copy is compiled anew in every run."""
    compileall.compile_dir(ENGINE, quiet=1)


@dataclass(frozen=True)
class Figure:
    """A measurement beside its target."""

    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        """A figure that could not be measured is NaN, and meets no target."""
        below = self.at_most is None or self.value <= self.at_most
        return not (below and (self.at_least is None or self.value >= self.at_least))

    @property
    def number(self) -> str:
        return str(self.value) if isinstance(self.value, int) else f"{self.value:.2f}"

    @property
    def target(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        wanted = ", ".join(f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None)
        return wanted and f"{wanted}: {'MISSED' if self.missed else 'met'}"

    def __str__(self) -> str:
        return f"{self.name:<64}{self.number:>9} {self.unit:<4}{self.target}".rstrip()
