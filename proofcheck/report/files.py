"""Writing into a folder that may hold other things."""

from __future__ import annotations

import uuid
from collections.abc import Mapping
from pathlib import Path

from proofcheck.formula.errors import InputError


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None


def replace_files(folder: Path, files: Mapping[str, str]) -> None:
    """All are written before any is replaced, and each is replaced whole: a reader never sees half of one."""
    drafts = {folder / name: folder / f".{uuid.uuid4().hex}.part" for name in files}
    if blocked := next((path for path in drafts if path.is_dir()), None):
        raise InputError(f"cannot write {blocked}: it is a folder")
    try:
        for draft, text in zip(drafts.values(), files.values(), strict=True):
            draft.write_bytes(text.encode(errors="backslashreplace"))
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write in {folder}: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
