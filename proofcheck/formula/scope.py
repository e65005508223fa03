"""Reading formulas that share their variables."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from proofcheck.formula.binding import body_at, bound_kind, fresh, substitute
from proofcheck.formula.errors import FormulaError, did_you_mean
from proofcheck.formula.inspection import variables
from proofcheck.formula.names import Slot, as_number, described
from proofcheck.formula.parser import Parser
from proofcheck.formula.source import Source, canonical, name_set
from proofcheck.formula.statement import Statement
from proofcheck.formula.terms import BOOL, INT, REAL, Definition, Sort, Term, fits, num

if TYPE_CHECKING:
    from proofcheck.formula.notation import Notation

Names = str | Iterable[str]


class Scope:
    """Reads formulas and remembers their variables. One name never has two sorts or arities.

    A formula is a string, an int, a Fraction, a Term or a sympy expression.
    """

    def __init__(self, notation: Notation | None = None, integers: Names = ()) -> None:
        self.notation = notation
        self.integers = name_set(integers) | (notation.integers if notation else frozenset())
        self.variables: dict[str, Term] = {}
        self.meanings: dict[str, Term | Definition] = {}  # names that shadow variables and the notation
        self.local_definitions: frozenset[Definition] = frozenset()
        self.new: frozenset[str] | None = None  # the only names that may become variables; None for any
        self.spellings: dict[str, str] = {}

    def sort_of(self, name: str) -> Sort:
        """The sort that a new variable of this name would have."""
        return INT if name in self.integers else REAL

    def claim(self, source: Any) -> Term:
        return self._read(source, BOOL)

    def number(self, source: Any) -> Term:
        return self._read(source, REAL)

    def term(self, source: Any) -> Term:
        """A claim or a number, whichever the formula is."""
        return self._read(source, None)

    def value(self, source: Any, like: Term) -> Term:
        """A number or a sequence that may stand for the variable `like`."""
        return self._read(source, like.sort, like.arity)

    def statement(self, claim: Any, given: Any = (), large: str | None = None) -> Statement:
        """`given` is a list of formulas, or just one. The signs that sympy symbols declare become givens too."""
        sources = [*given, claim] if isinstance(given, list | tuple) else [given, claim]
        *givens, conclusion = map(self.claim, [*self._declare(*sources), *sources])
        if large is None:
            return Statement(tuple(givens), conclusion)
        numbers = {variable.name: variable for variable in variables(*givens, conclusion) if not variable.arity}
        if (name := canonical(str(large))) not in numbers:
            raise FormulaError(f"large must name a number of the statement, not {large}{did_you_mean(name, numbers)}")
        return Statement(tuple(givens), conclusion, numbers[name])

    def child(
        self, bindings: Mapping[str, Term] | None = None, integers: Names = (), new: Names | None = None
    ) -> Scope:
        """A copy in which each name in `bindings` stands for that term. The terms' variables join `variables`.

        With `new`, only those names may become variables, and any other unknown name is an error.
        """
        child = copy.copy(self)
        child.variables, child.meanings = dict(self.variables), dict(self.meanings)
        child.spellings = dict(self.spellings)
        child.integers = self.integers | name_set(integers)
        child.new = self.new if new is None else name_set(new)
        for name, term in (bindings or {}).items():
            child._bind(canonical(name), term)
        return child

    def define(self, head: str, body: Any, integers: Names = ()) -> Definition:
        """Define a name in this scope. The other variables of its body stay those of the scope, wherever it is used."""
        definition = self.read_definition(head, body, integers)
        if definition.name in self.variables:
            raise FormulaError(f"{definition.name} is already a variable here; choose another name", head)
        self.meanings[definition.name] = definition
        self.local_definitions |= {definition}
        return definition

    def read_definition(self, head: str, body: Any, integers: Names = ()) -> Definition:
        """The definition of `head`, such as "D(a, b)". Free variables of the body become implicit parameters."""
        name, names = self._head(head)
        self._declare(body)
        whole = self.integers | name_set(integers)
        slots = [Slot(parameter, INT if parameter in whole else REAL, None) for parameter in names]
        if isinstance(body, Term):
            raise FormulaError("the body of a definition must be a string or a sympy expression", repr(body))
        try:
            term = self._read(body, None, parameters=slots)
        except FormulaError as error:
            if error.message.startswith(f"unknown function {name};"):
                error.message = f"{name} cannot be defined in terms of itself"
            raise
        implicit = [variable for variable in variables(term) if not variable.name.endswith("'")]
        taken = {variable.name for variable in implicit}
        if name in taken:
            raise FormulaError(f"{name} cannot be defined in terms of itself", head)
        explicit = {slot.placeholder: fresh(slot.name, *slot.kind, taken | set(names) - {slot.name}) for slot in slots}
        return Definition(name, (*explicit.values(), *implicit), substitute(term, explicit), len(slots))

    def over(self, text: str) -> tuple[Scope, list[tuple[Term, list[Term]]]]:
        """Read "i in range(n) for j in range(i) if c" into a child scope, and each new variable with its guards."""
        child = self.child()
        source = Source(_text(text, "what follows `for`"), "[True for ", "]")
        if not isinstance(source.tree, ast.ListComp):
            raise source.error(source.tree, "expected what follows `for`, such as: i in range(n)")
        parser = Parser(child, source)
        term = parser.generator("all", source.tree.elt, source.tree.generators)
        ranges = []
        for clause in source.tree.generators:
            name = parser.name(clause.target, ast.unparse(clause.target))
            variable = fresh(name, *bound_kind(term), set(parser.known()))
            child._bind(name, variable)
            term, guards = body_at(term, variable), []
            while term.op == "implies":
                guard, term = term.args
                guards.append(guard)
            ranges.append((variable, guards))
        return child, ranges

    def _bind(self, name: str, term: Term) -> None:
        self.meanings[name] = term
        for variable in variables(term):
            self.variables.setdefault(variable.name, variable)

    def _head(self, head: str) -> tuple[str, list[str]]:
        source = Source(_text(head, "the head of a definition"))
        match source.tree:
            case ast.Call(function, args, []) | ast.Subscript(function, ast.Tuple(args)):
                nodes = [function, *args]
            case ast.Subscript(function, index):
                nodes = [function, index]
            case _:
                nodes = [source.tree]
        parser = Parser(self, source)
        names: list[str] = []
        for node in nodes:
            if not isinstance(node, ast.Name):
                raise source.error(node, "the head of a definition is a name with its parameters, such as D(a, b)")
            if (name := parser.new_name(node, node.id)) in names:
                raise source.error(node, f"{name} occurs twice in the head")
            names.append(name)
        return names[0], names[1:]

    def _read(self, source: Any, sort: Sort | None, arity: int = 0, parameters: Iterable[Slot] = ()) -> Term:
        if _is_sympy(source):
            from proofcheck.formula.sympy_text import formula_text

            self._declare(source)
            source = formula_text(source)
        if not isinstance(source, str):
            return self._adopt(_as_term(source), sort, arity)
        parsed = Source(source)
        parser = Parser(self, parsed, list(parameters))
        return parser.read(parsed.tree) if sort is None else parser.expect(parsed.tree, sort, arity)

    def _declare(self, *sources: Any) -> list[str]:
        """Note which sympy symbols are integers, and give formulas for their other assumptions."""
        if not any(map(_is_sympy, sources)):
            return []
        from proofcheck.formula.sympy_text import declarations

        integers, assumptions = declarations(list(filter(_is_sympy, sources)))
        for name in sorted(integers & self.variables.keys()):
            if self.variables[name].sort != INT:
                raise FormulaError(f"sympy's {name} is an integer, but here {name} is real; list it in integers")
        self.integers |= integers
        return assumptions

    def _adopt(self, term: Term, sort: Sort | None, arity: int) -> Term:
        if sort in (INT, REAL) and not term.arity:
            term = as_number(term)
        if term.loose or not fits(term, term.sort if sort is None else sort, arity):
            needed = "a claim" if sort == BOOL else described(arity)
            raise FormulaError(f"{needed} is needed here{', integer by its form' * (sort == INT)}", repr(term))
        for variable in variables(term):
            if self.variables.setdefault(variable.name, variable) is not variable:
                raise FormulaError(f"{variable.name} has another sort or number of indices here", repr(term))
        return term


def _is_sympy(source: object) -> bool:
    return any(kind.__module__.startswith("sympy.") for kind in type(source).__mro__)


def _text(source: object, role: str) -> str:
    if not isinstance(source, str):
        raise FormulaError(f"{role} must be a string, not {type(source).__name__}")
    return source


def _as_term(source: object) -> Term:
    match source:
        case Term():
            return source
        case bool():
            raise FormulaError(f"expected a formula, but got Python's {source}; put the formula in quotes")
        case int() | Fraction():
            return num(source)
        case float():
            raise FormulaError(f'a float is not exact; write "{source!r}" in quotes, or use a Fraction')
    raise FormulaError(f"expected a formula, but got a {type(source).__name__}")
