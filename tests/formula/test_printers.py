import pytest

from proofcheck.formula.binding import bind, substitute
from proofcheck.formula.latex import definition_to_latex, name_to_latex, to_latex
from proofcheck.formula.notation import Notation
from proofcheck.formula.scope import Scope
from proofcheck.formula.terms import INT, num, var

NOTATION = Notation(integers="n i")
HEIGHT = NOTATION.define("height", "w**(1/3)", latex="h")
NOTATION.define("total(v)", "sum(v[i] for i in range(n))")


def read(text):
    return Scope(NOTATION).term(text)


@pytest.mark.parametrize(
    "text",
    [
        "0 < x <= 1 and not (y > 0 or y == -1)",
        "x - (y - 1) + 2.718*x**(-1) - 1/3",
        "height + height(w=2*w) + total(lambda j: j**2, n=3)",
        "sum(D[i, j] for i in range(n) if i != 1 for j in range(1, i))",
        "all(any(x < y < 1 + x for y in Reals) for x in Reals if x > 0)",
        "max(x, y, 0) if x > 0 else 1 if y > 0 else 2",
    ],
)
def test_text_is_printed_as_written(text):
    assert repr(read(text)) == text


def test_a_bound_variable_is_renamed_rather_than_capture():
    term = substitute(read("sum(x*i + 41 for i in range(n))"), {var("x"): var("i", INT)})
    assert repr(term) == "sum(i*i_1 + 41 for i_1 in range(n))"


def test_terms_that_only_proofs_make_can_be_shown():
    choice = bind("choice", var("t"), var("t") > 43)
    assert (repr(choice), repr(choice.args[0])) == ("choice(t for t in Reals if t > 43)", "?0 > 43")
    assert "43" in to_latex(choice) and "43" in to_latex(choice.args[0])
    assert len(repr(num(10**5000))) == 5001


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("2*x*(y + 1)/delta <= -1/2", r"\frac{2 x (y + 1)}{\delta} \le -\frac{1}{2}"),
        ("x*2*(1/3)", r"x \cdot 2 \cdot \frac{1}{3}"),
        ("(-x)**2 - (x - y)", "{(-x)}^{2} - (x - y)"),
        ("sum(u[i] + 7 for i in range(1, n + 1))", r"\sum_{i = 1}^{n} (u_{i} + 7)"),
        ("sum(u[i]*5 for i in range(n))*x", r"\left( \sum_{i = 0}^{n - 1} u_{i} \cdot 5 \right) x"),
        ("all(t > 47 for t in Reals)", r"\forall t \in \mathbb{R} : t \gt 47"),
        ("x if x > 0 else 0", r"\begin{cases} x & \text{if } x \gt 0 \\ {} 0 & \text{otherwise} \end{cases}"),
    ],
)
def test_latex(text, latex):
    assert read(text).to_latex() == latex


def test_names_in_latex():
    assert list(map(name_to_latex, ["Δ", "x1", "eps_max", "phi_prime", "is_nice", "_"])) == [
        *(r"\Delta", "x_{1}", r"\varepsilon_{\mathrm{max}}", r"\phi'", r"\mathit{is\_nice}", r"\mathit{\_}")
    ]
    assert definition_to_latex(HEIGHT, NOTATION) == "h := {w}^{1/3}"
