"""Importing a paper's files from their source as it is now.

Python trusts stored bytecode if the file has the same size and the same whole second, which turning `<=` into `>=`
can leave it with. It also never imports a module twice. Either would have us judge a lemma that is no longer there.
"""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType


class _SourceLoader(SourceFileLoader):
    source = b""

    def get_code(self, fullname: str) -> CodeType:
        self.source = self.get_data(self.path)
        return compile(self.source, self.path, "exec", dont_inherit=True)

    def is_stale(self) -> bool:
        return not Path(self.path).is_file() or self.get_data(self.path) != self.source


class _SourceFinder:
    """Gives the modules of the papers' top-level names to `_SourceLoader`."""

    def __init__(self) -> None:
        self.homes: dict[str, str] = {}

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        home = self.homes.get(name.partition(".")[0])
        spec = PathFinder.find_spec(name, path or [home]) if home else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.origin)
        return spec


_FINDER = _SourceFinder()


def homes() -> dict[str, str]:
    """The folder that each top-level name of a paper is imported from."""
    return dict(_FINDER.homes)


def adopt(homes: dict[str, str]) -> None:
    _FINDER.homes.update(homes)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


def package_root(path: Path) -> Path:
    """The nearest folder above the file that is not a package."""
    return next(folder for folder in path.parents if not (folder / "__init__.py").is_file())


def open_folder(root: Path, files: Sequence[Path]) -> None:
    """Let the files in `root` import each other, forgetting what was imported from older versions of them."""
    importlib.invalidate_caches()
    names = {file.relative_to(root).parts[0].removesuffix(".py") for file in files}
    # The neighbours of an installed package, such as numpy, are no part of the paper.
    if any(file.parent == root for file in files) or root not in {Path(folder).resolve() for folder in sys.path}:
        names |= {path.stem for path in root.glob("*.py")} | {path.parent.name for path in root.glob("*/__init__.py")}
    ours = {name for name in names if _is_free(name, root)}
    loaded = {name: module for name, module in list(sys.modules.items()) if name.partition(".")[0] in ours}
    loaders = [getattr(module, "__loader__", None) for module in loaded.values()]
    edited = any(isinstance(loader, _SourceLoader) and loader.is_stale() for loader in loaders)
    for name in loaded:
        if edited or _FINDER.homes.get(name.partition(".")[0], str(root)) != str(root):
            del sys.modules[name]
    adopt(dict.fromkeys(ours, str(root)))


def _is_free(name: str, root: Path) -> bool:
    """A file called random.py must not take the place of Python's."""
    if "." in name or name in sys.stdlib_module_names or name in ("proofcheck", "__main__", "conftest"):
        return False
    if name in _FINDER.homes or name not in sys.modules:
        return True
    return Path(getattr(sys.modules[name], "__file__", None) or "/").resolve().is_relative_to(root)


def import_file(path: Path, root: Path) -> ModuleType:
    """The module of a file under an opened folder."""
    parts = [part for part in path.relative_to(root).with_suffix("").parts if part != "__init__"]
    is_plain = path.suffix == ".py" and not any("." in part for part in parts)
    if is_plain and _FINDER.homes.get(parts[0]) == str(root):
        module = importlib.import_module(".".join(parts))
        if module.__file__ and Path(module.__file__).resolve() == path.resolve():
            return module
    # No import statement can reach this file, so it runs under a name of its own.
    name = f"<{path.stem}>".replace(".", "_")
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    exec(_SourceLoader(name, str(path)).get_code(name), vars(module))
    return module
