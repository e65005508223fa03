"""What workers are asked to do. Imports wait until a task runs: the parent only names these functions."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofcheck.audit.claims import Claim
    from proofcheck.audit.worker import Attempt
    from proofcheck.proof.outcome import Outcome
    from proofcheck.proof.problem import Problem


def warm_up() -> None:
    """Import the prover and start Z3, so that neither counts against a claim's time."""
    from proofcheck.audit.claims import Claim
    from proofcheck.proof.judge import judge

    judge(Claim("x >= 0", ("x >= 1",)).problem(), 10)


def judge_problem(problem: Problem, seconds: float, keep_goals: bool, attempt: Attempt) -> Outcome:
    from proofcheck.proof.judge import judge

    # The search is told to stop a little before it would be killed, so that it can still say what it found.
    wall_seconds = max(0.9 * attempt.wall_seconds - 0.05, attempt.wall_seconds - 0.3, attempt.wall_seconds / 2)
    return judge(
        problem,
        seconds,
        wall_seconds=wall_seconds,
        on_goal=attempt.on_goal,
        abandoned=attempt.abandoned,
        keep_goals=keep_goals,
    )


def judge_claim(claim: Claim, seconds: float, attempt: Attempt) -> Outcome:
    return judge_problem(claim.problem(), seconds, False, attempt)


def doubt_citation(problem: Problem, seconds: float, attempt: Attempt) -> Outcome:
    from proofcheck.audit.citations import doubt

    return doubt(problem, seconds, attempt)


def call(task: Callable[..., object], function: bytes, homes: dict[str, str], path: list[str], _: Attempt) -> object:
    """Give the task a way to load an author's function, which may fail as calling it may."""
    from proofcheck.audit.importing import adopt

    adopt(homes)
    sys.path.extend(folder for folder in path if folder not in sys.path)
    return task(partial(pickle.loads, function))


def cross_check(load: Callable[[], Callable[[], object]]) -> tuple[str, str, bool]:
    """The status, the finding, and whether it depended on code alone, with no data file."""
    from proofcheck.audit.items import Contradiction
    from proofcheck.audit.places import describe, raised_at

    _DATA_FILES.watch()
    try:
        finding = load()()
    except (Contradiction, AssertionError) as error:
        return "contradicts", str(error) or describe(error, raised_at(error)), False
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        return "error", describe(error, raised_at(error)), False
    if not isinstance(finding, str):
        # Or `return cost <= bound` would agree whatever the numbers.
        return "error", f"it must return a sentence or raise Contradiction, but returned {finding!r:.80}", False
    return "agrees", finding, not _DATA_FILES.opened


class _DataFiles:
    """Notices whether this process has opened a file that is neither code nor part of an installation."""

    def __init__(self) -> None:
        self.watching = self.opened = False

    def watch(self) -> None:
        if not self.watching:
            self.watching = True
            sys.addaudithook(self._notice)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            file = os.path.abspath(os.fsdecode(arguments[0]))
            installed = file.startswith((f"{sys.prefix}/lib", f"{sys.base_prefix}/lib", "/proc/", "/sys/", "/dev/"))
            self.opened |= not (installed or file.endswith(".py") or "__pycache__" in file or ".egg-info" in file)


_DATA_FILES = _DataFiles()
