"""The audit as JUnit XML: a test case for each lemma, erratum and citation."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from proofcheck.audit.explanation import explain, plain
from proofcheck.audit.result import Audit, Status
from proofcheck.report.model import Report
from proofcheck.report.terminal import visible


def junit(report: Report, audit: Audit) -> str:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=report.title, tests=str(len(report.results)))
    for entry in report.results:
        result = audit[entry.id]
        seconds = result.seconds + sum(check.seconds for check in result.checks)
        place = {"file": entry.place.file, "line": str(entry.place.line)}
        case = SubElement(suite, "testcase", place, classname=entry.kind, name=entry.id, time=f"{seconds:.3f}")
        if not result.ok:
            tag = "error" if result.status == Status.BAD_INPUT else "failure"
            SubElement(case, tag, message=entry.label).text = visible(plain(explain(result)))
        elif result.is_recorded_as_tested:
            SubElement(case, "skipped", message="recorded as only tested")
    for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    suite.set("time", f"{audit.seconds:.3f}")
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'
