"""Solver goals for a reader: as SMT-LIB files, and with a second solver's opinion."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from proofcheck.audit.explanation import Line
from proofcheck.audit.result import Audit
from proofcheck.audit.second_solver import Opinion
from proofcheck.audit.solver_goals import SharedGoal, certificates
from proofcheck.formula.errors import InputError

FORMAT = 1
INDEX = "goals.json"
MOST_USERS = 5

# A file that begins in one of these ways is from an earlier export, and may be replaced.
_GOAL_MARK, _INDEX_MARK = "; Written by proofcheck export.", '{\n "generator": "proofcheck export"'


def goal_files(audit: Audit, goals: list[SharedGoal]) -> dict[str, str]:
    """By file name, the index last. No text of the author's goes into a script."""
    files = {f"{goal.name}.smt2": _standard(goal.script) for goal in goals}
    index = {
        "generator": "proofcheck export",
        "format": FORMAT,
        "ok": audit.ok,
        "certificates": certificates(audit),
        "goals": [{"file": f"{goal.name}.smt2", "expect": "unsat", "used_by": goal.used_by} for goal in goals],
    }
    return files | {INDEX: json.dumps(index, indent=1, ensure_ascii=False) + "\n"}


def _standard(script: str) -> str:
    if "(div " in script:  # the standard's linear logics lack it, even by a numeral
        script = script.replace("(set-logic QF_UFLIRA)", "(set-logic QF_UFNIRA)")
    heading = f"{_GOAL_MARK} Z3 found it unsatisfiable; {INDEX} says what rests on that."
    return f"{heading}\n(set-info :smt-lib-version 2.6)\n{script}(exit)\n"


def refuse_others_files(folder: Path, names: Iterable[str]) -> None:
    for path in (folder / name for name in names):
        if os.path.lexists(path) and not _is_ours(path):
            raise InputError(f"{path} was not written by `proofcheck export`; move it, or choose another folder")


def _is_ours(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    return path.read_text("utf-8-sig", "replace").startswith((_GOAL_MARK, _INDEX_MARK))


def opinion_lines(opinion: Opinion) -> Iterator[Line]:
    for goal in opinion.unconfirmed:
        yield Line(f"? only Z3 decided {goal.name}, in {_users(goal)}: cvc5 {opinion.answers[goal]}", 0, "open")
    for goal in opinion.disputed:
        yield Line(f"✗ THE SOLVERS DISAGREE on {goal.name}, in {_users(goal)}: cvc5 can satisfy this", 0, "bad")
        yield Line(goal.script.strip(), 2, "faint")
    total = len(opinion.answers)
    share = f" ({1000 * opinion.confirmed // total / 10:g}%)" if total else ""
    counts = f"{opinion.confirmed} of Z3's {total} goals confirmed{share}, {len(opinion.unconfirmed)} by Z3 alone"
    text = f"{opinion.solver}: {counts}, {len(opinion.disputed)} disputed; {opinion.certificates} exact certificates"
    yield Line(f"FAILED: {text}", 0, "bad") if opinion.disputed else Line(text, 0, "good")


def _users(goal: SharedGoal) -> str:
    more = len(goal.used_by) - MOST_USERS
    return ", ".join(goal.used_by[:MOST_USERS]) + (f" and {more} more" if more > 0 else "")


def opinion_json(opinion: Opinion) -> dict[str, Any]:
    def listed(goals: list[SharedGoal]) -> list[dict[str, Any]]:
        return [
            {"name": goal.name, "used_by": goal.used_by, "answer": opinion.answers[goal], "script": goal.script}
            for goal in goals
        ]

    return {
        "solver": opinion.solver,
        "goals": len(opinion.answers),
        "confirmed": opinion.confirmed,
        "certificates": opinion.certificates,
        "unconfirmed": listed(opinion.unconfirmed),
        "disputed": listed(opinion.disputed),
    }
