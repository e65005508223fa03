"""What the names in a formula stand for: bound variables, parameters, definitions and free variables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofcheck.formula.errors import FormulaError, did_you_mean
from proofcheck.formula.source import Node, Source, canonical
from proofcheck.formula.terms import BOOL, INT, ONE, REAL, ZERO, Definition, Sort, Term, fits, ite, var

if TYPE_CHECKING:
    from proofcheck.formula.scope import Scope

# The sort of each function's arguments, and their number.
FUNCTIONS: dict[str, tuple[Sort, int]] = {
    **dict.fromkeys(("sqrt", "abs", "floor", "ceil", "exp", "log"), (REAL, 1)),
    **dict.fromkeys(("min", "max"), (REAL, 2)),
    "factorial": (INT, 1),
    "binomial": (INT, 2),
    "implies": (BOOL, 2),
}
GENERATORS = ("sum", "prod", "all", "any")
# The sort of each domain's members, and whether they are sequences.
DOMAINS = {
    "Reals": (REAL, False),
    "Integers": (INT, False),
    "RealSequences": (REAL, True),
    "IntegerSequences": (INT, True),
}
RESERVED = frozenset({*FUNCTIONS, *GENERATORS, *DOMAINS, "range"})


@dataclass
class Slot:
    """A bound variable with `level` binders above its own, or with no level a parameter of a definition."""

    name: str
    sort: Sort
    arity: int | None = 0  # None until the first use shows it
    level: int | None = None
    least_arity: int = 0

    @property
    def kind(self) -> tuple[Sort, int]:
        return self.sort, self.least_arity if self.arity is None else self.arity

    @property
    def placeholder(self) -> Term:
        """What stands for a parameter while its body is read. No variable of the scope can have this name."""
        return var(self.name + "'", *self.kind)


def described(arity: int) -> str:
    return f"a sequence with {arity} {'index' if arity == 1 else 'indices'}" if arity else "a number"


def as_number(term: Term) -> Term:
    return ite(term, ONE, ZERO) if term.sort == BOOL else term


class Names:
    """Resolves the names of one formula. Terms are built with their de Bruijn indices, so nothing can be captured."""

    def __init__(self, scope: Scope, source: Source, parameters: Sequence[Slot] = ()) -> None:
        self.scope, self.source, self.error = scope, source, source.error
        self.slots = {slot.name: slot for slot in parameters}
        self.binders = 0
        self._resolving: list[Definition] = []

    def name(self, node: Node, parsed: str) -> str:
        spelling = self.source.spelling(node, parsed)
        name = canonical(spelling)
        earlier = self.scope.spellings.setdefault(name, spelling)
        if earlier != spelling:
            raise self.error(node, f"{spelling} and {earlier} are one name to Python; use only one of them")
        return name

    def new_name(self, node: Node, parsed: str) -> str:
        name = self.name(node, parsed)
        if name in RESERVED:
            raise self.error(node, f"{name} is built in; choose another name")
        return name

    @contextmanager
    def binding(self, *slots: Slot) -> Iterator[None]:
        outer = self.slots, self.binders
        self.slots = self.slots | {slot.name: slot for slot in slots}
        for slot in slots:
            slot.level = self.binders
            self.binders += 1
        yield
        self.slots, self.binders = outer

    def meaning(self, name: str, node: Node) -> Slot | Term | Definition | None:
        if name in self.slots:
            return self.slots[name]
        if name in self.scope.meanings:
            return self.scope.meanings[name]
        if self.scope.notation and (definitions := self.scope.notation.candidates(name)):
            if definitions[1:]:
                raise self.error(node, f"{name} has different definitions in two parents of this notation")
            return definitions[0]
        return self.scope.variables.get(name)

    def known(self) -> list[str]:
        notation = self.scope.notation
        return [*self.slots, *self.scope.meanings, *self.scope.variables, *(notation.definitions if notation else ())]

    def lookup(self, name: str, arity: int, node: Node, needed_by: str = "") -> Term:
        """What a bare name stands for, where a term of that arity is needed."""
        meaning = self.meaning(name, node)
        subject = f"{name}, which {needed_by} needs," if needed_by else name
        if isinstance(meaning, Definition):
            return self._bare_definition(meaning, arity, node, subject)
        if meaning is None:
            if name in RESERVED:
                raise self.error(node, f"{name} is built in, and cannot be a variable")
            if self.scope.new is not None and name not in self.scope.new:
                raise self.error(node, f"{subject} is not known here{did_you_mean(name, self.known())}")
            meaning = self.scope.variables[name] = var(name, self.scope.sort_of(name), arity)
        elif isinstance(meaning, Slot):
            if meaning.arity is None:
                meaning.arity = max(arity, meaning.least_arity)
            meaning = meaning.placeholder if meaning.level is None else self._bound(meaning.level, *meaning.kind)
        if meaning.arity != arity:
            raise self.error(node, f"{subject} is {described(meaning.arity)}, but is used here as {described(arity)}")
        return meaning

    def call(self, definition: Definition, given: Mapping[Term, Term], node: Node) -> Term:
        """A call with the `given` arguments, and the others taken by name."""
        if definition in self._resolving:
            raise self.error(node, f"{definition.name} would depend on itself through the names that it leaves free")
        self._resolving.append(definition)
        args = tuple(given[p] if p in given else self._implicit(definition, p, node) for p in definition.parameters)
        self._resolving.pop()
        return Term("call", args, definition)

    def lambda_over(self, names: Sequence[str], body: Term) -> Term:
        """Nested lambdas around a body that was read under them. As in `bind_all`, `lambda i: u[i]` is `u`."""
        count = len(names)
        if body.op == "index" and body.args[1:] == _indices(count):
            sequence = body.args[0]
            if sequence.op == "bound":
                return Term("bound", (), (sequence.data[0] - count, *sequence.data[1:]))
            if not sequence.loose:
                return sequence
        for name in reversed(names):
            body = Term("lambda", (body,), None, name)
        return body

    def _bound(self, level: int, sort: Sort, arity: int) -> Term:
        return Term("bound", (), (self.binders - level - 1, sort, arity))

    def _implicit(self, definition: Definition, parameter: Term, node: Node) -> Term:
        if definition in self.scope.local_definitions:
            return parameter
        value = self.lookup(parameter.name, parameter.arity, node, definition.name)
        value = value if value.arity else as_number(value)
        if not fits(value, parameter.sort, parameter.arity):
            raise self._needs_integers(definition, parameter.name, node)
        return value

    def _needs_integers(self, definition: Definition, name: str, node: Node) -> FormulaError:
        meaning = self.meaning(name, node)
        advice = f"list {name} in integers"
        if isinstance(meaning, Definition) or (isinstance(meaning, Term) and meaning.op != "var"):
            advice = f"pass another, as in {definition.name}(..., {name}=floor({name}))"
        return self.error(node, f"{definition.name} needs an integer {name}, but here {name} is real; {advice}")

    def _bare_definition(self, definition: Definition, arity: int, node: Node, subject: str) -> Term:
        """A definition with no arguments; or the sequence of its values, with one index for each."""
        explicit = definition.parameters[: definition.explicit]
        if len(explicit) != arity or any(parameter.arity for parameter in explicit):
            raise self.error(node, f"{subject} is defined as {head(definition)}, but is used as {described(arity)}")
        with self.binding(*(Slot("", INT) for _ in explicit)):
            body = self.call(definition, dict(zip(explicit, _indices(arity), strict=True)), node)
        return self.lambda_over([parameter.name for parameter in explicit], as_number(body)) if arity else body


def head(definition: Definition) -> str:
    """The name of a definition, with its explicit parameters."""
    names = ", ".join(parameter.name for parameter in definition.parameters[: definition.explicit])
    return f"{definition.name}({names})" if names else definition.name


def _indices(count: int) -> tuple[Term, ...]:
    """The variables of the `count` innermost lambdas, the outermost first."""
    return tuple(Term("bound", (), (number, INT, 0)) for number in reversed(range(count)))
