"""The goals that Z3 decided in an audit, each once."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field

from proofcheck.audit.result import Audit


@dataclass(eq=False)
class SharedGoal:
    """An unsatisfiable SMT-LIB script, and the ids of the items whose verdicts rest on it."""

    script: str
    used_by: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"goal-{hashlib.sha256(self.script.encode()).hexdigest()[:16]}"


def solver_goals(audit: Audit) -> list[SharedGoal]:
    """The audit must have kept its goals. Those of the library laws that it used are among them."""
    goals: dict[str, SharedGoal] = {}
    for result in audit:
        for goal in result.outcome.solver_goals:
            goals.setdefault(goal.script, SharedGoal(goal.script)).used_by.append(result.id)
    return list(goals.values())


def certificates(audit: Audit) -> int:
    return sum(result.outcome.certificates for result in audit)
