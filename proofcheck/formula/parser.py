"""From a syntax tree to a term. Only the kinds of node named here are allowed, and nothing is ever run."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from proofcheck.formula import advice, limits
from proofcheck.formula.binding import index
from proofcheck.formula.names import DOMAINS, FUNCTIONS, GENERATORS, Names, Slot, as_number, described, head
from proofcheck.formula.terms import (
    BOOL,
    FALSE,
    FOLDS,
    INT,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Definition,
    Sort,
    Term,
    and_,
    not_,
    num,
    within,
)

_BINARY = {ast.Div: "div", ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.Pow: "pow"}
_FLAT = {ast.Add: "add", ast.Sub: "add", ast.Mult: "mul"}
_RELATIONS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
_MAY_EXPLODE = frozenset({"pow", "factorial", "binomial", "exp", "mul", "div"})


class Parser(Names):
    """Reads one formula."""

    _depth = 0

    def read(self, node: ast.expr) -> Term:
        """A claim or a number, whichever the node is."""
        self._descend(node, 1)
        term = self._node(node)
        self._depth -= 1
        if term.op in _MAY_EXPLODE and (excess := limits.excess(term)):
            raise self.error(node, excess)
        return term

    def expect(self, node: ast.expr, sort: Sort, arity: int = 0) -> Term:
        """A term that fits that sort and arity."""
        term = self._sequence(node, arity) if arity else self.read(node)
        if sort == BOOL:
            if term.sort != BOOL:
                raise self.error(node, f"{self.source.quoted(node)} is a number, but a claim such as x > 0 is needed")
            return term
        term = as_number(term)
        if term.sort > sort:
            raise self.error(node, advice.not_an_integer(self.source.quoted(node), term))
        return term

    def generator(self, op: str, body: ast.expr, clauses: Sequence[ast.comprehension]) -> Term:
        if not clauses:
            return self.expect(body, REAL if op in FOLDS else BOOL)
        clause = clauses[0]
        if not isinstance(clause.target, ast.Name) or clause.is_async:
            raise self.error(clause.target, "give each variable its own `for`, as in: for i in ... for j in ...")
        self._descend(clause.target, 1 + len(clause.ifs))
        slot = self._slot(op, self.new_name(clause.target, clause.target.id), clause.iter)
        is_range = isinstance(clause.iter, ast.Call)
        bounds = self._range(clause.iter) if is_range and op in FOLDS else ()
        guards = []
        if is_range and op not in FOLDS:
            # A quantifier's range lies under its binder, but cannot mention its variable.
            with self.binding(Slot("", INT)):
                guards.append(within(self.lookup("", 0, clause.iter), *self._range(clause.iter)))
        with self.binding(slot):
            guards += [self.expect(condition, BOOL) for condition in clause.ifs]
            term = self.generator(op, body, clauses[1:])
        self._depth -= 1 + len(clause.ifs)
        for guard in reversed(guards):
            if op in FOLDS:
                term = Term("ite", (guard, term, ZERO if op == "sum" else ONE))
            else:
                term = Term("implies" if op == "all" else "and", (guard, term))
        return Term(op, (*bounds, term), None if op in FOLDS else slot.kind, slot.name)

    def _descend(self, node: ast.expr, levels: int) -> None:
        self._depth += levels
        if self._depth > limits.MAX_DEPTH:
            raise self.error(node, limits.TOO_DEEP)

    def _node(self, node: ast.expr) -> Term:
        match node:
            case ast.Name():
                return self.lookup(self.name(node, node.id), 0, node)
            case ast.BinOp() if type(node.op) in _FLAT:
                return self._flat(node)
            case ast.BinOp() if type(node.op) in _BINARY:
                return Term(_BINARY[type(node.op)], (self.expect(node.left, REAL), self.expect(node.right, REAL)))
            case ast.Constant(value=bool()):
                return TRUE if node.value else FALSE
            case ast.Constant(value=int() | float()):
                return num(self.source.literal(node))
            case ast.Call(func=ast.Name() as function):
                return self._application(function, node.args, node.keywords, is_call=True)
            case ast.Subscript(value=ast.Name() as sequence):
                indices = node.slice.elts if isinstance(node.slice, ast.Tuple) and node.slice.elts else [node.slice]
                return self._application(sequence, indices, [], is_call=False)
            case ast.Compare():
                return self._comparison(node)
            case ast.BoolOp():
                op = "and" if isinstance(node.op, ast.And) else "or"
                return Term(op, tuple(self.expect(value, BOOL) for value in node.values))
            case ast.UnaryOp(op=ast.Not()):
                return not_(self.expect(node.operand, BOOL))
            case ast.UnaryOp(op=ast.USub()):
                return -self.expect(node.operand, REAL)
            case ast.UnaryOp(op=ast.UAdd()):
                return self.expect(node.operand, REAL)
            case ast.IfExp():
                then, condition, otherwise = self.read(node.body), self.expect(node.test, BOOL), self.read(node.orelse)
                if not then.sort == otherwise.sort == BOOL:
                    then, otherwise = as_number(then), as_number(otherwise)
                return Term("ite", (condition, then, otherwise))
        raise self.error(node, advice.not_allowed(node))

    def _flat(self, node: ast.BinOp) -> Term:
        """`a + b - c` or `a*b*c` as one term. A left operand in brackets starts later than its parent, and stays."""
        op = _FLAT[type(node.op)]
        links, first = [node], node.left
        while isinstance(first, ast.BinOp) and _FLAT.get(type(first.op)) == op and first.col_offset == node.col_offset:
            links.append(first)
            first = first.left
        if len(links) >= limits.MAX_OPERANDS:
            raise self.error(node, limits.TOO_MANY_OPERANDS)
        operands = [self.expect(first, REAL)]
        for link in reversed(links):
            operand = self.expect(link.right, REAL)
            operands.append(-operand if isinstance(link.op, ast.Sub) else operand)
        return Term(op, tuple(operands))

    def _comparison(self, node: ast.Compare) -> Term:
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
            inside = within(self.expect(node.left, INT), *self._range(node.comparators[0]))
            return inside if isinstance(node.ops[0], ast.In) else not_(inside)
        if not all(type(relation) in _RELATIONS for relation in node.ops):
            raise self.error(node, "compare with <, <=, >, >=, == or !=")
        sides = [self.read(side) for side in (node.left, *node.comparators)]
        links = []
        for relation, (left, right) in zip(node.ops, pairwise(sides), strict=True):
            op = _RELATIONS[type(relation)]
            if op in ("eq", "ne") and left.sort == right.sort == BOOL:
                same = Term("iff", (left, right))
                links.append(same if op == "eq" else not_(same))
            else:
                links.append(Term(op, (as_number(left), as_number(right))))
        return and_(*links)

    def _application(
        self, function: ast.Name, args: list[ast.expr], keywords: list[ast.keyword], is_call: bool
    ) -> Term:
        name = self.name(function, function.id)
        if is_call and (name in FUNCTIONS or name in GENERATORS):
            if keywords:
                raise self.error(keywords[0], f"{name} takes no keywords; write == for an equation")
            return self._built_in(name, function, args)
        meaning = self.meaning(name, function)
        if isinstance(meaning, Definition):
            return self.call(meaning, self._arguments(meaning, function, args, keywords), function)
        if is_call and (meaning is None or not meaning.arity or keywords or not args):
            raise self.error(function, advice.not_a_function(name, self.known()))
        return index(self.lookup(name, len(args), function), *(self.expect(arg, INT) for arg in args))

    def _built_in(self, name: str, function: ast.Name, args: list[ast.expr]) -> Term:
        match args:
            case [ast.GeneratorExp() | ast.ListComp() as generator] if name in GENERATORS:
                return self.generator(name, generator.elt, generator.generators)
            case [_, _, *more] if name in ("min", "max"):
                self._descend(function, len(more))
                operands = [self.expect(arg, REAL) for arg in args]
                self._depth -= len(more)
                return reduce(lambda left, right: Term(name, (left, right)), operands)
        if name in GENERATORS or len(args) != FUNCTIONS[name][1]:
            raise self.error(function, advice.usage(name))
        return Term(name, tuple(self.expect(arg, FUNCTIONS[name][0]) for arg in args))

    def _arguments(
        self, definition: Definition, function: ast.Name, args: list[ast.expr], keywords: list[ast.keyword]
    ) -> dict[Term, Term]:
        explicit = definition.parameters[: definition.explicit]
        nodes = dict(zip(explicit, args, strict=False))
        for keyword in keywords:
            name = self.name(keyword, keyword.arg or "**")
            parameter = next((p for p in definition.parameters if p.name == name), None)
            if parameter is None:
                listed = ", ".join(p.name for p in definition.parameters) or "none"
                raise self.error(keyword, f"{definition.name} has no parameter {name}; it has {listed}")
            if parameter in nodes:
                raise self.error(keyword, f"{name} is given twice")
            nodes[parameter] = keyword.value
        if len(args) > len(explicit) or not all(parameter in nodes for parameter in explicit):
            raise self.error(function, f"wrong number of arguments: {definition.name} is defined as {head(definition)}")
        return {parameter: self.expect(node, parameter.sort, parameter.arity) for parameter, node in nodes.items()}

    def _sequence(self, node: ast.expr, arity: int) -> Term:
        match node:
            case ast.Name():
                return self.lookup(self.name(node, node.id), arity, node)
            case ast.Lambda(args=ast.arguments([], parameters, None, [], [], None, [])) if len(parameters) == arity:
                names = [self.new_name(parameter, parameter.arg) for parameter in parameters]
                if len(set(names)) < arity:
                    raise self.error(node, "the indices of a lambda must have different names")
                self._descend(node, arity)
                with self.binding(*(Slot(name, INT) for name in names)):
                    body = self.expect(node.body, REAL)
                self._depth -= arity
                return self.lambda_over(names, body)
        example = f"lambda {', '.join('ijklmn'[:arity])}: ..."
        raise self.error(node, f"{described(arity)} is needed here: give its name, or `{example}`")

    def _slot(self, op: str, name: str, domain: ast.expr) -> Slot:
        if isinstance(domain, ast.Call):
            return Slot(name, INT)
        if op in FOLDS:
            raise self.error(domain, f"a {op} runs over range(n) or range(a, b)")
        if not isinstance(domain, ast.Name) or domain.id not in DOMAINS:
            raise self.error(domain, f"{op} runs over range(n), range(a, b), {', '.join(DOMAINS)}")
        sort, is_sequence = DOMAINS[domain.id]
        return Slot(name, sort, None, least_arity=1) if is_sequence else Slot(name, sort)

    def _range(self, node: ast.expr) -> tuple[Term, Term]:
        match node:
            case ast.Call(ast.Name("range"), [upper], []):
                return ZERO, self.expect(upper, INT)
            case ast.Call(ast.Name("range"), [lower, upper], []):
                return self.expect(lower, INT), self.expect(upper, INT)
            case ast.Call(ast.Name("range"), [_, _, step], []):
                raise self.error(step, "a range has no step; filter it, as in `if i % 2 == 0`, or write 2*i for i")
        raise self.error(node, "expected range(n) or range(a, b)")
