"""A paper's named definitions, and the names that are integers throughout it."""

from __future__ import annotations

import sys
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from proofcheck.formula.errors import FormulaError, InputError, located
from proofcheck.formula.scope import Names, Scope
from proofcheck.formula.source import name_set
from proofcheck.formula.terms import Definition


@dataclass(frozen=True)
class Description:
    """What a report says of a definition. `latex` is the symbol that stands for its name."""

    words: str
    latex: str | None
    file: str
    line: int


class Notation:
    """Definitions and integer names, with those of the `parents`. A definition here shadows a parent's."""

    def __init__(self, *parents: Notation, integers: Names = ()) -> None:
        for parent in parents:
            if not isinstance(parent, Notation):
                raise InputError(f"a Notation extends other Notations, not {parent!r}; give names as integers=...")
        self.integers: frozenset[str] = name_set(integers).union(*(parent.integers for parent in parents))
        self._own: dict[str, Definition] = {}
        self._descriptions: dict[Definition, Description] = {}
        ancestors = [ancestor for parent in parents for ancestor in parent._lineage]
        # Keeping each one's last place puts every notation before all that it extends.
        self._lineage: list[Notation] = [self, *reversed(dict.fromkeys(reversed(ancestors)))]
        self.definitions: Mapping[str, Definition] = ChainMap(*(notation._own for notation in self._lineage))

    def define(
        self, head: str, body: Any, integers: Names = (), words: str = "", latex: str | None = None
    ) -> Definition:
        """Define `head`, such as "h" or "D(a, b)".

        Variables of the body that the head lacks are implicit parameters. A call takes them by name from where it
        stands, unless it gives them by keyword.
        """
        caller = sys._getframe(1)
        file, line = caller.f_code.co_filename, caller.f_lineno
        with located(file, line):
            definition = Scope(self, integers).read_definition(head, body)
            if definition.name in self._own:
                raise FormulaError(f"{definition.name} is already defined; extend the notation to define it anew", head)
        self._own[definition.name] = definition
        self._descriptions[definition] = Description(words, latex, file, line)
        return definition

    def candidates(self, name: str) -> list[Definition]:
        """The definitions of a name that nothing shadows. There are several if the parents disagree."""
        owners = [notation for notation in self._lineage if name in notation._own]
        if len(owners) > 1:
            owners = [owner for owner in owners if not any(owner in other._lineage[1:] for other in owners)]
        return list(dict.fromkeys(owner._own[name] for owner in owners)) if owners else []

    @property
    def descriptions(self) -> Mapping[Definition, Description]:
        """The description of every definition here and in the parents, shadowed ones included."""
        return ChainMap(*(notation._descriptions for notation in self._lineage))
