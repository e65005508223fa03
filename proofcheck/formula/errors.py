"""The errors that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_SHOWN_EITHER_SIDE = 70


class InputError(Exception):
    """Something that the user gave is wrong. The message is meant for them, with no traceback."""


class FormulaError(InputError):
    """A fault in the formula `source`, at its character number `column`, counted from 0."""

    def __init__(
        self, message: str, source: str = "", column: int = 0, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.source, self.column, self.file, self.line = message, source, column, file, line

    def __str__(self) -> str:
        place = "".join(f"{part}:" for part in (self.file, self.line) if part is not None)
        heading = f"{place} {self.message}".lstrip()
        if not self.source.strip():
            return heading
        before = self.source[: self.column].rpartition("\n")[2].lstrip()
        after = self.source[self.column :].partition("\n")[0].rstrip()
        if len(before) > _SHOWN_EITHER_SIDE:
            before = "..." + before[-_SHOWN_EITHER_SIDE:]
        if len(after) > _SHOWN_EITHER_SIDE:
            after = after[:_SHOWN_EITHER_SIDE] + "..."
        shown = "".join(character if character.isprintable() else " " for character in before + after)
        return f"{heading}\n    {shown}\n    {' ' * len(before)}^"


@contextmanager
def located(file: str, line: int) -> Iterator[None]:
    """Give this place to a `FormulaError` that has none yet."""
    try:
        yield
    except FormulaError as error:
        if error.file is None:
            error.file, error.line = file, line
        raise


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message that suggests the nearest known name; empty if none is near."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    return f"; did you mean {by_lower_case[nearest[0]]}?" if nearest else ""
