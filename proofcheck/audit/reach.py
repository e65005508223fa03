"""A digest of a cross-check: its code, and the code and data that this can reach.

It follows objects, not files, so editing a lemma does not rerun the cross-checks that merely stand beside it.
"""

from __future__ import annotations

import copyreg
import dis
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from types import BuiltinFunctionType, CodeType, FunctionType, GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any

from proofcheck.audit.digests import Indigestible, digest, statement_digest, term_digest
from proofcheck.audit.importing import homes
from proofcheck.audit.items import CrossCheck, Figure, Item, Paper
from proofcheck.formula.notation import Notation
from proofcheck.formula.terms import Definition, Term
from proofcheck.library.law import Law
from proofcheck.proof.steps import Step

# What Python puts in a class by itself, and what only says where it was written.
_CLASS_BOOKKEEPING = re.compile(r"__(dataclass_.*|annotations|orig_bases|firstlineno|slotnames)__|_abc_impl")


def check_digest(check: CrossCheck) -> str:
    return digest(check.words, _Reach().read(check.function))


class _Reach:
    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, object]] = {}  # holds each object, so that its id is not used again

    def read(self, value: Any) -> object:
        if value is None or value is Ellipsis or type(value) in (bool, float, complex, str, bytes, range):
            return repr(value)
        if type(value) is int:
            return hex(value)
        if isinstance(value, Term | Definition):
            return term_digest(value)
        if type(value) is tuple:
            return tuple(map(self.read, value))
        if id(value) in self._seen:
            return ("again", self._seen[id(value)][0])
        self._seen[id(value)] = (len(self._seen), value)
        return type(value).__name__, self._content(value)

    def _content(self, value: Any) -> object:
        match value:
            case Notation():
                named = [(name, *map(term_digest, value.candidates(name))) for name in sorted(value.definitions)]
                return named, sorted(value.integers)
            case Item():
                supplied = (value.problem.scope.notation, value.problem.example, value.problem.witness)
                return statement_digest(value.statement), self.read(supplied)
            case Step() | Law() | Paper() | Figure() | GetSetDescriptorType() | MemberDescriptorType():
                return None
            case ModuleType():
                names = sorted(name for name in vars(value) if not name.startswith("__"))
                return _foreign(value.__name__) or [(name, self.read(vars(value)[name])) for name in names]
            case CodeType():
                return (
                    value.co_code,
                    value.co_exceptiontable,
                    value.co_names,
                    value.co_varnames,
                    self.read(value.co_consts),
                )
            case FunctionType():
                return self._function(value)
            case type():
                if foreign := _foreign(value.__module__):
                    return foreign, value.__qualname__
                own = {name: part for name, part in vars(value).items() if not _CLASS_BOOKKEEPING.fullmatch(name)}
                return self.read((value.__bases__, own))
            case property():
                return self.read(value.fget)
            case cached_property():
                return self.read(value.func)
            case BuiltinFunctionType():
                return value.__qualname__, self.read(value.__self__)
        if type(value) in (list, dict):
            return [self.read(part) for part in (value.items() if isinstance(value, dict) else value)]
        if type(value) in (set, frozenset):
            return sorted(repr(_Reach().read(part)) for part in value)
        if hasattr(value, "__wrapped__"):
            return self.read(value.__wrapped__)
        return self._instance(value)

    def _function(self, function: FunctionType) -> object:
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        carried = self.read((cells, function.__defaults__, function.__kwdefaults__))
        if foreign := _foreign(function.__globals__.get("__name__", "builtins")):
            return foreign, function.__qualname__, carried
        names, imports = _mentions(function.__code__)
        if not {"eval", "exec", "globals", "__import__", "import_module", "environ", "getenv"}.isdisjoint(names):
            raise Indigestible
        used = {name: function.__globals__[name] for name in names if name in function.__globals__}
        imported = [self._imported(name, parts, function.__globals__.get("__package__")) for name, parts in imports]
        return self.read(function.__code__), carried, self.read((used, vars(function))), imported

    def _imported(self, name: str, parts: tuple[str, ...] | None, package: str | None) -> object:
        """What an import statement inside a function brings in."""
        name = importlib.util.resolve_name(name, package)
        if foreign := _foreign(name):
            return foreign
        module = __import__(name, fromlist=parts or ())
        return self.read(tuple(getattr(module, part) for part in parts) if parts else module)

    def _instance(self, value: Any) -> object:
        """Any other object is what pickling would make of it."""
        reducer = copyreg.dispatch_table.get(type(value))
        recipe = reducer(value) if reducer else value.__reduce_ex__(4)
        if isinstance(recipe, str):
            return recipe
        return self.read(tuple(list(part) if isinstance(part, Iterator) else part for part in recipe))


@cache
def _mentions(code: CodeType) -> tuple[list[str], list[tuple[str, tuple[str, ...] | None]]]:
    """The names that a function's code uses, and its import statements."""
    names, imports = set(code.co_names), []
    instructions = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, parts, statement in zip(instructions, instructions[1:], instructions[2:], strict=False):
        if statement.opname == "IMPORT_NAME":
            imports.append(("." * level.argval + statement.argval, parts.argval))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names.update(_mentions(constant)[0])
            imports += _mentions(constant)[1]
    return sorted(names), imports


def _foreign(module: str) -> str:
    """What identifies a module that is no part of a paper: installing anew changes its file. Empty for a paper's."""
    top = module.partition(".")[0]
    if top == "proofcheck" or top in sys.stdlib_module_names:
        return module
    if top in homes():
        return ""
    spec = sys.modules[top].__spec__ if top in sys.modules else importlib.util.find_spec(top)
    if spec and spec.origin and {"site-packages", "dist-packages"} & set(spec.origin.split(os.sep)):
        return f"{module} {os.stat(spec.origin).st_mtime_ns}"
    return ""
