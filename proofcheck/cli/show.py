"""`proofcheck show`."""

from __future__ import annotations

import argparse

from proofcheck.audit.result import Status
from proofcheck.cli.options import add_target, audit_target
from proofcheck.report import listing, terminal


def configure(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    parser.add_argument("id", metavar="ID", help="the id of a lemma, erratum or citation")


def run(arguments: argparse.Namespace) -> Status:
    audit = audit_target(arguments, [arguments.id])
    terminal.write(listing.item_lines(audit, arguments.id))
    return audit.status
