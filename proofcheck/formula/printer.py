"""Terms as text that parses back to the same term."""

from __future__ import annotations

from fractions import Fraction

from proofcheck.formula import layout
from proofcheck.formula.terms import FOLDS, QUANTIFIERS, ZERO, Term

RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!=", "iff": "=="}
_DIVISIONS = {"div": "/", "floordiv": " // ", "mod": " % "}

# Python's levels of precedence, the loosest first.
_LAMBDA, _IF, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(11)


def to_text(term: Term) -> str:
    """A variable bound outside the term is written `?0`, and a choice `choice(...)`. Those two do not parse."""
    return _text(term)


def _text(term: Term, least: int = _LAMBDA) -> str:
    text, level = _with_level(term)
    return text if level >= least else f"({text})"


def _listed(terms: tuple[Term, ...] | list[Term]) -> str:
    return ", ".join(map(_text, terms))


def _with_level(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    if op in RELATIONS or layout.is_chain(term):
        links = args if op == "and" else (term,)
        rest = "".join(f" {RELATIONS[link.op]} {_text(link.args[1], _SUM)}" for link in links)
        return _text(links[0].args[0], _SUM) + rest, _COMPARISON
    if op in _DIVISIONS:
        return _text(args[0], _PRODUCT) + _DIVISIONS[op] + _text(args[1], _POWER), _PRODUCT
    match op:
        case "num":
            return _number(term.data)
        case "add":
            return _text(args[0], _PRODUCT) + "".join(map(_addend, args[1:])), _SUM
        case "mul":
            first = _text(args[0], _SIGN if args[0].op in ("mul", "floordiv", "mod") else _PRODUCT)
            return "*".join([first, *(_text(arg, _POWER) for arg in args[1:])]), _PRODUCT
        case "neg":
            return "-" + _text(args[0], _POWER), _SIGN
        case "pow":
            return f"{_text(args[0], _ATOM)}**{_text(args[1], _ATOM)}", _POWER
        case "and" | "or":
            return f" {op} ".join(_text(arg, _NOT) for arg in args), _AND if op == "and" else _OR
        case "not" if args[0].op == "iff":
            return " != ".join(_text(side, _SUM) for side in args[0].args), _COMPARISON
        case "not":
            return "not " + _text(args[0], _NOT), _NOT
        case "ite":
            return f"{_text(args[1], _OR)} if {_text(args[0], _OR)} else {_text(args[2], _IF)}", _IF
        case "lambda" if not layout.bare_name(term):
            indices, body = layout.lambda_parts(term)
            return f"lambda {_listed(indices)}: {_text(body)}", _LAMBDA
    return _atom(term), _ATOM


def _number(value: Fraction) -> tuple[str, int]:
    text = layout.digits(value.numerator) if value.denominator == 1 else layout.decimal_text(value)
    if text is None:
        return f"{layout.digits(value.numerator)}/{layout.digits(value.denominator)}", _PRODUCT
    return text, _SIGN if value < 0 else _ATOM


def _addend(term: Term) -> str:
    negated = layout.subtracted(term)
    return f" + {_text(term, _PRODUCT)}" if negated is None else f" - {_text(negated, _PRODUCT)}"


def _atom(term: Term) -> str:
    op, args = term.op, term.args
    if op in FOLDS or op in QUANTIFIERS:
        body, clauses = layout.generator(term)
        return f"{op}({_text(body)} {' '.join(map(_clause, clauses))})"
    match op:
        case "true" | "false":
            return op.capitalize()
        case "var" | "lambda":
            return str(layout.bare_name(term))
        case "bound":
            return f"?{term.data[0]}"
        case "index":
            return f"{_text(args[0], _ATOM)}[{_listed(args[1:])}]"
        case "call":
            explicit, keywords = layout.written_arguments(term)
            written = [*map(_text, explicit), *(f"{name}={_text(value)}" for name, value in keywords.items())]
            return f"{term.name}({', '.join(written)})" if written else term.name
        case "choice":
            variable, body = layout.opened(term)
            return f"choice({variable.name} {_clause(layout.Clause(variable, (), [body]))})"
        case "min" | "max":
            args = layout.extremum_operands(term)
    return f"{op}({_listed(args)})"


def _clause(clause: layout.Clause) -> str:
    if bounds := clause.bounds:
        domain = f"range({_listed(bounds[1:] if bounds[0] is ZERO else bounds)})"
    else:
        domain = layout.domain_name(clause.variable.sort, clause.variable.arity > 0)
    return f"for {clause.variable.name} in {domain}" + "".join(f" if {_text(test, _OR)}" for test in clause.filters)
