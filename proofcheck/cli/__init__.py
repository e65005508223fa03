"""The command line. A command is a module here with `configure(parser)` and `run(arguments)`, named in `COMMANDS`."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import re
import signal
import sys
from collections.abc import Sequence

from proofcheck import __version__
from proofcheck.formula.errors import InputError

COMMANDS = {
    "prove": "prove or refute one claim, or a file of claims",
    "check": "check the lemmas of a file, a folder or a bundled paper",
    "show": "print one lemma with its definitions, steps and evidence",
    "report": "write a report for a referee, as HTML, Markdown, JSON and JUnit XML",
    "export": "write each goal that Z3 decided as an SMT-LIB file",
    "mutate": "find unneeded givens and slack bounds, by changing each a little and proving again",
    "library": "browse the laws that proofs can use",
    "init": "start a small working paper",
}

_NEGATED_FORMULA = re.compile(r"-(?!-\w[\w-]+(=|$)|j=?\d+$).*[<>=≤≥≠(]", re.DOTALL)

_EPILOG = """exit status:
  0  all is as it should be
  1  something is false, ill-defined or vacuous, or an erratum no longer fails
  2  bad usage or input
  3  something is only tested, or unknown"""


def main(argv: Sequence[str] | None = None) -> int:
    # With a space before it, argparse does not take the formula "-x<=1" for an option.
    words = [f" {word}" if _NEGATED_FORMULA.match(word) else word for word in (sys.argv[1:] if argv is None else argv)]
    try:
        return run_command(_parser(words[0] if words else "").parse_args(words))
    except KeyboardInterrupt:
        print("\ninterrupted", file=sys.stderr)
        return 128 + signal.SIGINT


def run_command(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 5000))
    try:
        return _run(arguments)
    except BrokenPipeError:
        # The reader has had enough, as in `proofcheck ... | head`. Python would complain as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE


def _run(arguments: argparse.Namespace) -> int:
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        from proofcheck.report.github import error_annotation, under_github_actions
        from proofcheck.report.terminal import visible

        print(f"error: {visible(str(error))}", file=sys.stderr)
        if under_github_actions() and not getattr(arguments, "json", False):
            print(error_annotation(error))
        return 2


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the chosen command's module is imported."""
    parser = argparse.ArgumentParser(
        prog="proofcheck",
        description="Proves lemmas for every size, or shows the numbers that break them.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"proofcheck {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = importlib.import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser
