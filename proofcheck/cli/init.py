"""`proofcheck init`."""

from __future__ import annotations

import argparse
import shlex
from importlib import resources
from pathlib import Path

from proofcheck.audit.result import Status
from proofcheck.formula.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where paper.py goes; made if it is missing")


def run(arguments: argparse.Namespace) -> Status:
    file = arguments.folder / "paper.py"
    template = (resources.files(__package__) / "templates" / "paper.py.txt").read_bytes()
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as new:
            new.write(template)
    except FileExistsError as error:
        raise InputError(f"{error.filename} already exists, and is left as it is; choose another folder") from None
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    print(f"wrote {file}\nnext: proofcheck check {shlex.quote(str(arguments.folder))} --watch")
    return Status.OK
