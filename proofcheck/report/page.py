"""The report as one HTML page, and its graph as a file of its own."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from itertools import count

import jinja2
from markupsafe import Markup

from proofcheck import __version__
from proofcheck.audit.explanation import goal_lines, plain, values_text
from proofcheck.audit.result import Audit
from proofcheck.report import graph
from proofcheck.report.contents import Contents
from proofcheck.report.mathml import to_mathml
from proofcheck.report.model import Formula, Report
from proofcheck.report.refutations import step_formula
from proofcheck.report.terminal import visible


def page(report: Report, contents: Contents, audit: Audit, figures: Mapping[str, str]) -> str:
    """`figures` has each figure's SVG by its file name. The audit adds what may vary, such as what proved a step."""
    serials = count()
    return _template("page.html.j2").render(
        report=report,
        contents=contents,
        audit=audit.results,
        overview=overview(report, contents),
        whole=graph.Graph(report, report.results) if contents.supporting else None,
        figure=lambda file: _inline(figures[file], f"svg{next(serials)}-"),
    )


def overview(report: Report, contents: Contents) -> graph.Graph:
    repairs = [report.by_id[id] for id in contents.repairs]
    return graph.Graph(report, [*contents.prominent, *repairs])


def graph_file(report: Report, contents: Contents) -> str:
    return _template("graph.svg.j2").render(overview=overview(report, contents))


def _inline(svg: str, prefix: str) -> Markup:
    """Within a page, a figure's ids and its style sheet would be everyone's."""
    svg = re.sub(r"<style.*?</style>|<!--.*?-->", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'( id="|href="#|url\(#)', rf"\1{prefix}", svg)
    return Markup(re.sub(r"\s+", " ", svg))


def _math(formula: Formula) -> Markup:
    mathml = to_mathml(formula.latex) if formula.latex else None
    if mathml is None:
        return Markup("<code>{}</code>").format(formula.text)
    return Markup('<span class="math">{}</span>').format(Markup(mathml))


def _template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "math": _math,
        "step_formula": step_formula,
        "visible": visible,
        "values_text": values_text,
        "goal": lambda step: visible(plain(goal_lines(step))),
    }
    environment.globals |= {"version": __version__, "layout": graph}
    return environment
