"""One item in full: its statement, its definitions, each step with what discharged it, and its evidence."""

from __future__ import annotations

from collections.abc import Iterator

from proofcheck.audit.explanation import (
    Line,
    check_line,
    goal_lines,
    grounds,
    indented,
    tone_of,
    values_text,
    verdict_word,
)
from proofcheck.audit.items import Erratum, Item
from proofcheck.audit.places import where
from proofcheck.audit.result import Audit
from proofcheck.formula.inspection import definitions
from proofcheck.formula.statement import Statement
from proofcheck.formula.terms import INT
from proofcheck.proof.outcome import StepRecord

_STEP_MARKS = {"holds": ("✓", ""), "false": ("✗", "bad"), "undecided": ("?", "open")}


def item_lines(audit: Audit, id: str) -> Iterator[Line]:
    item, result = audit.collection[id], audit[id]
    yield Line(": ".join(filter(None, [f"{item.kind} {item.id}", item.title])), 0, "strong")
    yield Line(where(item.location), 0, "faint")
    if item.words:
        yield Line(item.words)
    yield from _section("Statement", statement_lines(item.statement))
    yield from _section("Definitions", _definition_lines(item))
    yield from _section("Steps", (line for step in result.outcome.steps for line in _step_lines(step, item)))
    used = [Line(f"{used}: {verdict_word(audit[used])}") for used in result.uses if used in audit.results]
    yield from _section("Uses", iter(used + [Line(f"{law}: library law") for law in result.outcome.laws]))
    yield from _section("Cross-checks", map(check_line, result.checks))
    if isinstance(item, Erratum):
        repair = item.repaired_by
        fault = f"the fault is in the {item.fault}" + (f", at {item.where}" if item.where else "")
        heading = f"Repaired by {repair.id}: {verdict_word(audit[repair.id])} ({fault})"
        yield from _section(heading, statement_lines(repair.statement))
    yield Line("")
    yield Line(f"{id}: {verdict_word(result)}", 0, tone_of(result))
    yield from indented(grounds(result))
    if result.outcome.example:
        yield Line(f"the givens hold at: {values_text(result.outcome.example)}", 1)


def statement_lines(statement: Statement) -> Iterator[Line]:
    for label, whole in (("integers", True), ("reals", False)):
        chosen = [variable for variable in statement.variables if (variable.sort == INT) == whole]
        names = [v.name + (f"[{', '.join('.' * v.arity)}]" if v.arity else "") for v in chosen]
        if names:
            yield Line(f"{label:<9}{', '.join(names)}")
    yield from (Line(f"{'given':<9}{given}") for given in statement.givens)
    if statement.large is not None:
        yield Line(f"{'for':<9}all large enough {statement.large}")
    yield Line(f"{'claim':<9}{statement.claim}")


def _section(title: str, lines: Iterator[Line]) -> list[Line]:
    body = indented(lines)
    return [Line(""), Line(title, 0, "strong"), *body] if body else []


def _definition_lines(item: Item) -> Iterator[Line]:
    notation = item.problem.scope.notation
    descriptions = notation.descriptions if notation else {}
    for definition in definitions(*item.statement.givens, item.statement.claim):
        parameters = ", ".join(parameter.name for parameter in definition.parameters[: definition.explicit])
        yield Line(f"{definition.name}{f'({parameters})' if parameters else ''} = {definition.body}")
        if definition in descriptions and descriptions[definition].words:
            yield Line(descriptions[definition].words, 2, "faint")


def _step_lines(step: StepRecord, item: Item) -> Iterator[Line]:
    mark, tone = _STEP_MARKS[step.status]
    yield Line(f"{mark} {step.text}", step.depth, tone)
    notes = [step.method if step.status == "holds" else f"this step is {step.status}"]
    if step.location:
        nearby = step.status == "holds" and step.location.file == item.location.file
        notes.append(f"line {step.location.line}" if nearby else where(step.location))
    if step.seconds >= 0.05:
        notes.append(f"{step.seconds:.2f} s")
    yield Line("; ".join(filter(None, notes)), step.depth + 2, "faint")
    if step.status != "holds":
        yield from indented(goal_lines(step, most=None), step.depth + 2)
