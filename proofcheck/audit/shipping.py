"""Packs lemmas and cross-checks into jobs for a worker."""

from __future__ import annotations

import io
import marshal
import pickle
import sys
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from importlib.machinery import PathFinder
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from proofcheck.audit import importing, tasks
from proofcheck.audit.claims import DEFAULT_SECONDS
from proofcheck.audit.items import CrossCheck, Item
from proofcheck.audit.laws import imported_laws, law_named
from proofcheck.audit.pool import Job
from proofcheck.formula.terms import Definition
from proofcheck.library.law import Law
from proofcheck.proof.problem import Problem


@dataclass(frozen=True)
class Used:
    """An item as a proof that uses it sees it: its statement, without its proof and all that lies behind that."""

    problem: Problem

    @property
    def id(self) -> str:
        return self.problem.id


class _ProblemPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Item):
            return Used, (Problem(value.id, value.statement, value.problem.scope, value.location),)
        # By name, so that the worker has one copy of the law, and proves it once.
        if isinstance(value, Law) and (home := imported_laws().get(value)):
            return law_named, home
        return super().reducer_override(value)


class _RedefiningPickler(_ProblemPickler):
    """Unpickling builds every term anew, so one definition put for another reaches statements and notations alike."""

    def __init__(self, file: io.BytesIO, old: Definition, new: Definition, restated: Container[Item]) -> None:
        super().__init__(file)
        self._old, self._new, self._restated = old, new, restated

    def reducer_override(self, value: Any) -> Any:
        if value is self._old:
            return self._new.__reduce__()
        if isinstance(value, Item) and value not in self._restated:
            return pickle.loads, (packed(value),)
        return super().reducer_override(value)


class _FunctionPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps the name of a function's file, which cloudpickle drops and an error message needs."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def _dumps(pickler: Callable[[io.BytesIO], cloudpickle.Pickler], value: object) -> bytes:
    payload = io.BytesIO()
    pickler(payload).dump(value)
    return payload.getvalue()


def packed(value: object) -> bytes:
    """Something that holds problems."""
    return _dumps(_ProblemPickler, value)


def packed_with(value: object, old: Definition, new: Definition, restated: Container[Item]) -> bytes:
    """The same with a new definition. The items that its proofs use keep the old one, unless they are `restated`."""
    return _dumps(lambda file: _RedefiningPickler(file, old, new, restated), value)


def judging(problem: Problem, seconds: float, keep_goals: bool = False) -> Job:
    """A job whose value is the problem's `Outcome`."""
    return Job(packed(partial(tasks.judge_problem, problem, seconds, keep_goals)), seconds)


def doubting(problem: Problem, seconds: float) -> Job:
    """The same for a citation. Its search is shorter than the imports that it may need, so it is killed later."""
    return Job(packed(partial(tasks.doubt_citation, problem, seconds)), DEFAULT_SECONDS)


def cross_checking(check: CrossCheck, seconds: float) -> Job:
    return calling(tasks.cross_check, check.function, seconds)


def calling(task: Callable[..., object], function: Callable[..., object], seconds: float) -> Job:
    """A job in which our task runs an author's function."""
    payload = partial(tasks.call, task, _pickled(function), importing.homes(), list(sys.path))
    return Job(cloudpickle.dumps(payload), seconds)


def _pickled(function: Callable[..., object]) -> bytes:
    """A function goes by its name if a worker can import its module, and otherwise with its code."""
    module = sys.modules.get(getattr(function.func if isinstance(function, partial) else function, "__module__", ""))
    if module is None or _is_importable(module):
        return _dumps(_FunctionPickler, function)
    cloudpickle.register_pickle_by_value(module)
    try:
        return _dumps(_FunctionPickler, function)
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def _is_importable(module: ModuleType) -> bool:
    top = module.__name__.partition(".")[0]
    if top in importing.homes() or top in sys.stdlib_module_names:
        return True
    spec = None if top == "__main__" else PathFinder.find_spec(top)
    return spec is not None and spec.origin == getattr(sys.modules.get(top), "__file__", "")
