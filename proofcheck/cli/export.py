"""`proofcheck export`."""

from __future__ import annotations

import argparse

from proofcheck.audit.explanation import Line
from proofcheck.audit.result import Status
from proofcheck.audit.solver_goals import solver_goals
from proofcheck.cli.options import add_only, add_out, add_target, audit_target
from proofcheck.report import terminal
from proofcheck.report.files import make_folder, replace_files
from proofcheck.report.goals import INDEX, goal_files, refuse_others_files


def configure(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    add_only(parser)
    add_out(parser)


def run(arguments: argparse.Namespace) -> Status:
    refuse_others_files(arguments.out, [INDEX])  # before the work, as well as after it
    audit = audit_target(arguments, arguments.only, keep_goals=True)
    goals = solver_goals(audit)
    files = goal_files(audit, goals)
    refuse_others_files(arguments.out, files)
    make_folder(arguments.out)
    replace_files(arguments.out, files)
    terminal.write([Line(f"wrote {len(goals)} goals, listed in {arguments.out / INDEX}"), terminal.closing_line(audit)])
    return audit.status
