"""Random formulas, set against the parser, the printers, sympy and the evaluator."""

import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import sympy
from latex2mathml.converter import convert

from proofcheck.formula.definedness import obligations
from proofcheck.formula.errors import FormulaError
from proofcheck.formula.evaluate import Undecided, Undefined, evaluate
from proofcheck.formula.inspection import subterms
from proofcheck.formula.notation import Notation
from proofcheck.formula.scope import Scope
from proofcheck.formula.terms import INT, REAL, var

NOTATION = Notation(integers="n i j")
NOTATION.define("h", "1/(x + n)")
NOTATION.define("g(i)", "u[i] + h if i > 0 else y")
NOTATION.define("first(v, n)", "v[2 // n] + sum(v[i] for i in range(n) if i != 1)")
NOTATION.define("shifted(v)", "first(lambda j: v[j + 1], n)")

# I, R, B and S stand for an integer, a real, a claim and a sequence. The first forms of each are its leaves.
FORMS = {
    "I": ["n", "i", "j", "0", "1", "2", "-1", "I + I", "I - I", "I*I", "R // R", "I % I", "floor(R)", "(B)", "-I"],
    "R": [
        *("x", "y", "n", "i", "0.5", "h", "2.718", "R + R - R", "R*R*R", "R/R", "R**I", "R**(1/2)", "-R", "abs(R)"),
        *("min(R, R, R)", "max(R, R)", "(R if B else R)", "u[I]", "g(I)", "h(x=R)", "first(S, I)", "shifted(S)"),
        *(
            "sum(R for i in range(I))",
            "prod(R for j in range(I, I) if B)",
            "sum(R for n in range(I) for i in range(n))",
        ),
        *("sqrt(R)", "binomial(I, I)", "factorial(I)", "ceil(R)", "R % R", "I", "R**R", "log(R)", "R*R"),
    ],
    "B": [
        *("x > 0", "n != 0", "y <= x", "i == j", "True", "n < 2", "x != y", "R < R", "R == R", "R <= R < R", "not B"),
        *("B and B", "B or B or B", "implies(B, B)", "(B) == (B)", "(B) != (B)", "(B if B else B)"),
        *("all(B for i in range(I, I) if B)", "any(B for j in range(I) if B for i in range(j))"),
    ],
    "S": ["u", "g", "u", "g", "lambda i: 0", "lambda i: 1/i", "lambda j: u[j]", "lambda i: R", "lambda j: R"],
}


def random_text(rng, kind, depth):
    form = rng.choice(FORMS[kind] if depth else FORMS[kind][:7])
    return re.sub("[IRBS]", lambda hole: f"({random_text(rng, hole[0], depth - 1)})", form)


def random_terms(seed, count, depth):
    rng = random.Random(seed)
    for _ in range(count):
        try:
            yield rng, Scope(NOTATION).term(random_text(rng, rng.choice("RB"), depth))
        except FormulaError as error:
            assert "too large" in error.message


def random_values(rng):
    values = {var(name, INT): rng.randint(-2, 3) for name in "nij"}
    values |= {var(name): Fraction(rng.randint(-3, 4), rng.choice([1, 2])) for name in "xy"}
    return values | {var("u", REAL, 1): lambda i: i * i - 1}


def test_printed_text_parses_to_the_same_term():
    for _, term in random_terms(1, 1500, 4):
        assert Scope(NOTATION).term(repr(term)) is term


def test_a_term_is_defined_exactly_when_its_obligations_hold():
    outcomes = []
    for rng, term in random_terms(2, 1200, 3):
        values = random_values(rng)
        try:
            try:
                evaluate(term, values, steps=2000)
                defined = True
            except Undefined:
                defined = False
            try:
                met = all(evaluate(obligation.condition, values, steps=2000) for obligation in obligations(term))
            except Undefined:
                met = False
        except Undecided:
            continue
        assert met == defined, (term, values)
        outcomes.append(defined)
    assert min(outcomes.count(True), outcomes.count(False)) > 100


def test_latex_converts_to_mathml_with_no_command_left_over():
    for _, term in random_terms(3, 250, 3):
        mathml = convert(term.to_latex())
        assert "\\" not in "".join(ElementTree.fromstring(mathml).itertext()), term.to_latex()


def test_a_trip_through_sympy_keeps_the_value():
    compared = 0
    for rng, term in random_terms(4, 300, 3):
        values = random_values(rng)
        back = Scope().term(term.to_sympy())
        try:
            before, after = evaluate(term, values, steps=2000), evaluate(back, values, steps=2000)
            assert before == after, (term, back, values)
        except (Undefined, Undecided):
            continue
        compared += 1
    assert compared > 150


def test_sympy_gives_total_formulas_the_same_value():
    compared = 0
    for rng, term in random_terms(5, 300, 2):
        if obligations(term) or any(part.op in ("all", "any", "index", "call") for part in subterms(term)):
            continue
        values = random_values(rng)
        expected = evaluate(term, values)
        if isinstance(expected, int | Fraction):
            numbers = {variable.to_sympy(): sympy.Rational(values[variable]) for variable in term.free}
            found = term.to_sympy().xreplace(numbers).doit()
            if not found.has(sympy.Sum, sympy.Product):
                assert found == sympy.sympify(expected), (term, values)
                compared += 1
    assert compared > 80


def test_damaged_text_gives_a_term_or_an_error_with_a_place():
    rng = random.Random(6)
    pieces = [*"()[],.:=<>!*/^-+ \n\t#'\\_0e9jxδϵ²≤−\u00a0\x00\ud800", "lambda", " for ", " in ", " if ", "**", "None"]
    pieces += ["await ", "yield ", "*", ":=", "...", "range", "sum", "async ", " is ", "1e999", "Reals", "n=", "()"]
    refused = 0
    for _ in range(6000):
        text = random_text(rng, rng.choice("RB"), 2)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text) + 1)
            text = text[:start] + rng.choice(pieces) + text[start + rng.choice([0, 0, 1, 3]) :]
        try:
            term = Scope(NOTATION).term(text)
        except FormulaError as error:
            assert 0 <= error.column <= len(text) and error.message in str(error)
            refused += 1
        else:
            assert Scope(NOTATION).term(repr(term)) is term, text
    assert 3000 < refused < 6000
