"""From a TARGET (a file, a folder or the name of a bundled paper) to its items."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from proofcheck.audit.collection import Collection
from proofcheck.audit.importing import import_file, open_folder, package_root
from proofcheck.audit.items import Item, Paper
from proofcheck.audit.places import describe, place, raised_at, short_path
from proofcheck.formula.errors import FormulaError, InputError, did_you_mean

_NOT_LEMMA_FILES = ("__main__.py", "conftest.py", "setup.py")


def load(target: str | os.PathLike[str], base: Path = Path()) -> Collection:
    path = find(target, base)
    files = list(lemma_files(path)) if path.is_dir() else [path]
    roots = {file: package_root(file) for file in files}
    found: dict[Path, list[Item | Paper]] = {}
    # A lemma file may print, and standard output may be JSON.
    with contextlib.redirect_stdout(sys.stderr):
        for root in dict.fromkeys(roots.values()):
            here = [file for file in files if roots[file] == root]
            open_folder(root, here)
            found |= {file: list(members(_import(file, root))) for file in here}
    things = [thing for file in files for thing in found[file]]
    items = [thing for thing in things if isinstance(thing, Item)]
    if not items:
        raise InputError(f"no lemmas found in {target}: give each a name at module level, as in `gap = Lemma(...)`")
    papers = list({id(thing): thing for thing in things if isinstance(thing, Paper)}.values())
    # A folder of several papers is just their lemmas.
    paper = papers[0] if len(papers) == 1 else None
    collection = Collection.of(items, path.stem, paper)
    for headline in paper.results if paper and path.is_dir() else ():
        if headline not in collection.items:
            hint = did_you_mean(headline, collection.items)
            raise InputError(f"the Paper in {target} lists the result {headline!r}, but nothing has that id{hint}")
    return collection


def find(target: str | os.PathLike[str], base: Path = Path()) -> Path:
    """The file or folder that a target stands for. A folder with no Python in it does not hide a bundled paper."""
    path = base / target
    if str(target) and (os.path.isfile(path) or (os.path.isdir(path) and any(lemma_files(path)))):
        return path.resolve()
    papers = bundled_papers()
    if str(target) in papers:
        return papers[str(target)]
    if str(target) and os.path.isdir(path):
        raise InputError(f"no lemmas found in {target}: it has no Python files")
    hint = did_you_mean(str(target), papers) or f" (bundled papers: {', '.join(papers) or 'none'})"
    raise InputError(f"there is no file, folder or bundled paper called {str(target)!r}{hint}")


def bundled_papers() -> dict[str, Path]:
    """The subpackages of each package that is registered under the entry point group "proofcheck.papers"."""
    specs = [importlib.util.find_spec(entry.module) for entry in entry_points(group="proofcheck.papers")]
    shelves = [Path(folder).resolve() for spec in specs if spec for folder in spec.submodule_search_locations or ()]
    return {file.parent.name: file.parent for shelf in shelves for file in sorted(shelf.glob("*/__init__.py"))}


def lemma_files(folder: Path) -> Iterator[Path]:
    """The Python files under a folder, outside hidden folders and virtual environments."""
    for parent, folders, files in os.walk(folder):
        visible = (name for name in folders if not name.startswith((".", "__")))
        folders[:] = sorted(
            (name for name in visible if not os.path.exists(f"{parent}/{name}/pyvenv.cfg")), key=natural
        )
        for name in sorted(files, key=natural):
            if name.endswith(".py") and not name.startswith(".") and name not in _NOT_LEMMA_FILES:
                yield Path(parent, name)


def natural(name: str) -> list[tuple[str, int]]:
    """A sort key that puts E2 before E10."""
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d{0,18})", name)]


def members(module: ModuleType, private: bool = True) -> Iterator[Item | Paper]:
    """The items and papers at module level, also those inside lists, tuples and dicts."""
    seen: set[int] = set()

    def inside(values: Iterable[Any]) -> Iterator[Item | Paper]:
        for value in values:
            # Not isinstance, which would wake up whatever lazy proxy the module has imported.
            if issubclass(type(value), Item | Paper):
                yield value
            elif type(value) in (list, tuple, dict) and id(value) not in seen:
                seen.add(id(value))
                yield from inside(value.values() if isinstance(value, dict) else value)

    return inside([value for name, value in vars(module).items() if not name.startswith("__" if private else "_")])


def _import(file: Path, root: Path) -> ModuleType:
    try:
        return import_file(file, root)
    except SyntaxError as error:
        lines = [f"{short_path(error.filename or str(file))}:{error.lineno or 1}: SyntaxError: {error.msg}"]
        if error.text and error.offset:
            lines += [f"    {error.text.rstrip()}", f"    {'^':>{error.offset}}"]
        raise InputError("\n".join(lines)) from None
    except (Exception, SystemExit) as error:
        location = raised_at(error, within=root)
        if isinstance(error, FormulaError):
            raise place(error, location) from None
        message = describe(error, location)
        raise InputError(message if location else f"{short_path(str(file))}: {message}") from None
