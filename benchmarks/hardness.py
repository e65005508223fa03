"""Measures `kmeans-hardness` on seeded random input, as whole processes, against its targets.

    python benchmarks/hardness.py [--runs N]

Times are CPU seconds, user and system, of the median run. It exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from figures import Figure

COMMAND = str(Path(sys.executable).with_name("kmeans-hardness"))


def measure(runs: int, *words: object) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB. This needs Linux."""
    usages = []
    for _ in range(runs):
        with subprocess.Popen([COMMAND, *map(str, words)], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"kmeans-hardness {words[0]} failed")
        usages.append(usage)
    return statistics.median(u.ru_utime + u.ru_stime for u in usages), max(u.ru_maxrss for u in usages) / 1024


def formula(path: Path, variables: int, clauses: int) -> Path:
    """Every clause has a literal that is positive, so there is a clustering to verify."""
    generator, lines = random.Random(clauses), [f"p cnf {variables} {clauses}"]
    for _ in range(clauses):
        x, y, z = generator.sample(range(1, variables + 1), 3)
        lines.append(f"{x} {generator.choice((y, -y))} {generator.choice((z, -z))} 0")
    path.write_text("\n".join(lines))
    return path


def sets(path: Path, n: int, l: int) -> Path:
    """An exact cover among random sets."""
    generator = random.Random(l)
    family = [[3 * i, 3 * i + 1, 3 * i + 2] for i in range(n)]
    family += [generator.sample(range(3 * n), 3) for _ in range(l - n)]
    generator.shuffle(family)
    path.write_text("\n".join(" ".join(map(str, elements)) for elements in family))
    return path


def figures(scratch: Path, runs: int) -> Iterator[Figure]:
    cases = [
        ("91 clauses, 20 variables", "two-means", formula(scratch / "small.cnf", 20, 91), 5, None),
        ("n = 20, l = 100", "planar", sets(scratch / "sets.txt", 20, 100), 10, None),
        ("10,000 clauses, 2,500 variables", "two-means", formula(scratch / "large.cnf", 2500, 10_000), 10, 1024),
        ("40,000 clauses, 10,000 variables", "two-means", formula(scratch / "huge.cnf", 10_000, 40_000), None, None),
    ]
    exports = []
    for name, command, source, seconds_allowed, megabytes_allowed in cases:
        out = source.with_suffix("")
        seconds, megabytes = measure(runs, command, source, "--out", out, "--solve", "--force")
        exports.append((seconds, megabytes))
        yield Figure(f"{command} --solve, {name}", seconds, "s", seconds_allowed)
        yield Figure("  peak memory", megabytes, "MB", megabytes_allowed)
        yield Figure("  on disk", sum(file.stat().st_size for file in out.iterdir()) / 10**6, "MB")
        yield Figure("  verify", measure(runs, "verify", out, out / "labels.csv")[0], "s")
    for what, large, huge in zip(("time", "memory"), *exports[-2:], strict=True):
        yield Figure(f"{what} for four times the clauses", huge / large, "x", 5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    runs, missed = parser.parse_args().runs, False
    with tempfile.TemporaryDirectory() as scratch:
        for figure in figures(Path(scratch), runs):
            print(figure, flush=True)
            missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
