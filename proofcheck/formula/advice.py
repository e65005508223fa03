"""What to write instead, for each way in which a well-formed expression can fail to be a formula."""

from __future__ import annotations

import ast
from collections.abc import Collection

from proofcheck.formula.binding import substitute
from proofcheck.formula.errors import did_you_mean
from proofcheck.formula.inspection import variables
from proofcheck.formula.names import FUNCTIONS, GENERATORS
from proofcheck.formula.terms import INT, REAL, Term, var

_OTHER_NAMES = {
    "ln": "log",
    **dict.fromkeys(("c", "comb", "choose", "binom", "ncr"), "binomial"),
    **dict.fromkeys(("fact", "gamma"), "factorial"),
    **dict.fromkeys(("int", "round"), "floor"),
    "forall": "all",
    "exists": "any",
    "fabs": "abs",
    "pow": "x**y",
    "cbrt": "x**(1/3)",
    "root": "x**(1/n)",
    "mod": "a % b",
    **dict.fromkeys(("log2", "lg"), "log(x)/log(2)"),
    "log10": "log(x)/log(10)",
    **dict.fromkeys(("iff", "eq"), "(a) == (b)"),
    **dict.fromkeys(("ite", "piecewise"), "`a if c else b`"),
}
_UNSUPPORTED = frozenset({"sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "gcd", "lcm", "sign"})


def not_a_function(name: str, known: Collection[str]) -> str:
    if name == "range":
        return "a range belongs after `in`, as in sum(u[i] for i in range(n))"
    if name in known:
        return f"{name} is not a function; write {name}*(...) for a product, or {name}[i] for an entry of a sequence"
    if name.lower() in _OTHER_NAMES:
        return f"unknown function {name}; did you mean {_OTHER_NAMES[name.lower()]}?"
    if name.lower() in _UNSUPPORTED:
        return f"unknown function {name}; the functions are {', '.join(FUNCTIONS)}"
    otherwise = f"; define it, or write {name}*(...) for a product, or {name}[i] for an entry of a sequence"
    return f"unknown function {name}{did_you_mean(name, [*FUNCTIONS, *GENERATORS, *known]) or otherwise}"


def usage(function: str) -> str:
    if function in GENERATORS:
        return f"{function} takes one generator, as in {function}(... for i in range(n))"
    if function in ("min", "max"):
        return f"{function} takes two or more numbers; to bound every entry of a sequence, use all(...)"
    if function == "log":
        return "log takes 1 argument; for another base write log(x)/log(b)"
    return f"{function} takes {'1 argument' if FUNCTIONS[function][1] == 1 else '2 arguments'}"


def not_an_integer(text: str, term: Term) -> str:
    integers = {real: var(real.name, INT, real.arity) for real in variables(term) if real.sort == REAL}
    if substitute(term, integers).sort != INT:
        return f"{text} must be an integer by its form; {'use floor' if term.arity else f'write floor({text})'}"
    needed = [real for real in integers if substitute(term, integers | {real: real}).sort != INT]
    names = ", ".join(real.name.rstrip("'") for real in needed)
    return f"{text} must be {'a sequence of integers' if term.arity else 'an integer'}; list {names} in integers"


def not_allowed(node: ast.expr) -> str:
    match node:
        case ast.Attribute() | ast.Call(func=ast.Attribute()):
            return "a name cannot contain a dot; write a function by its bare name, as in sqrt(x)"
        case ast.Call():
            return "an operator is missing; write a product with *, as in 2*(x + 1)"
        case ast.Subscript(value=ast.Subscript()):
            return "write D[i, j] for D[i][j]"
        case ast.Subscript():
            return "only the name of a sequence can be indexed"
        case ast.Slice():
            return "a sequence cannot be sliced; index it, as in sum(u[i] for i in range(a, b))"
        case ast.Tuple():
            return "a comma cannot join formulas; join claims with `and`, and write decimals with a point"
        case ast.List():
            return "a list is not a formula; group with round brackets"
        case ast.GeneratorExp() | ast.ListComp():
            return "a generator belongs in sum, prod, all or any"
        case ast.Lambda():
            return "a lambda can only stand where a sequence is expected"
        case ast.BinOp():
            return "there is no << or >>; write a*2**k for a shift, and use `large` for 'much less than'"
    return "this is not part of the formula language"
