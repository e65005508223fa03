"""Running Z3 on a script."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from proofcheck.kernel.smt import Encoding


@dataclass(frozen=True)
class Answer:
    status: str  # "unsat", "sat" or "unknown"
    script: str
    seconds: float
    model: Any = None  # Z3's, after "sat"


def solve(encoding: Encoding, seconds: float, seed: int = 0) -> Answer:
    """Give Z3 about that much processor time. Its own limit is on the clock, so a starved run is repeated."""
    import z3

    allowance = seconds
    while True:
        if encoding.mode == "real":
            solver = z3.Tactic("qfnra-nlsat").solver()
        else:
            solver = z3.Solver() if encoding.mode == "plain" else z3.SimpleSolver()
        solver.set("timeout", max(1, int(1000 * min(allowance, 1e6))), "ctrl_c", False)
        if seed:
            solver.set(**{"seed": seed, "shuffle_vars": True} if encoding.mode == "real" else {"random_seed": seed})
        clock, processor = time.monotonic(), time.process_time()
        solver.from_string(encoding.script)
        status = str(solver.check())
        elapsed, spent = time.monotonic() - clock, time.process_time() - processor
        if status != "unknown" or elapsed < allowance or spent >= 0.6 * seconds or allowance > 10 * seconds:
            return Answer(
                status, encoding.script + "\n(check-sat)\n", spent, solver.model() if status == "sat" else None
            )
        allowance *= min(seconds / max(spent, 1e-4), 8)
