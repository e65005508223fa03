"""`proofcheck check`."""

from __future__ import annotations

import argparse
import json
import sys

from proofcheck.audit.result import Audit, Status
from proofcheck.cli.options import add_only, add_target, audit_target
from proofcheck.formula.errors import InputError
from proofcheck.report import github, json_format, terminal


def configure(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    add_only(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("-v", "--verbose", action="store_true", help="list a paper's supporting lemmas too")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file is saved")


def run(arguments: argparse.Namespace) -> Status:
    if arguments.watch:
        from proofcheck.cli.watch import watch

        return watch(arguments)
    try:
        audit = audit_target(arguments, arguments.only)
    except InputError as error:
        if arguments.json:
            print(json.dumps({"format": json_format.FORMAT, "ok": False, "results": [], "error": str(error)}))
        raise
    if arguments.json:
        print(json.dumps(json_format.audit_json(audit)))
        for result in audit:
            if result.error:
                print(f"error: {terminal.visible(str(result.error))}", file=sys.stderr)
    else:
        terminal.write(terminal.audit_lines(audit, everything=arguments.verbose or bool(arguments.only)))
    if github.under_github_actions():
        _annotate(audit, keep_stdout_clean=arguments.json)
    return audit.status


def _annotate(audit: Audit, keep_stdout_clean: bool) -> None:
    for result in audit:
        for line in github.result_annotations(result, audit.collection[result.id].location):
            print(line, file=sys.stderr if keep_stdout_clean else sys.stdout)
