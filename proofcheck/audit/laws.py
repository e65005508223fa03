"""Finding the laws of the library."""

from __future__ import annotations

import importlib
import pkgutil
import sys

import proofcheck.library
from proofcheck.library.law import Law

_PREFIX = "proofcheck.library."


def imported_laws() -> dict[Law, tuple[str, str]]:
    """The topic and Python name of each law imported so far.

    `sys.modules` is in the order in which imports ended, so the first module that has a law is the one that made it.
    """
    found: dict[Law, tuple[str, str]] = {}
    for module_name, module in list(sys.modules.items()):
        for name, law in vars(module).items() if module_name.startswith(_PREFIX) else ():
            if isinstance(law, Law):
                found.setdefault(law, (module_name.removeprefix(_PREFIX), name))
    return found


def law_named(topic: str, name: str) -> Law:
    law: Law = getattr(importlib.import_module(_PREFIX + topic), name)
    return law


def library() -> dict[str, dict[str, Law]]:
    """The public laws of every topic, by their Python names."""
    for module in pkgutil.walk_packages(proofcheck.library.__path__, _PREFIX):
        importlib.import_module(module.name)
    topics: dict[str, dict[str, Law]] = {}
    for law, (topic, name) in imported_laws().items():
        if not name.startswith("_"):
            topics.setdefault(topic, {})[name] = law
    return dict(sorted(topics.items()))
