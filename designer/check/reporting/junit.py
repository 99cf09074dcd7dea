"""A report as JUnit XML: a suite for each app, and a case for each finding and each rule that passed."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from designer.check.context import Context
from designer.check.findings import UNREADABLE, Finding, Report
from designer.check.reporting.reports import describe_finding, printable
from designer.check.reporting.rules_run import rules_that_ran

_PROJECT = "(project)"


def as_junit(report: Report, context: Context) -> str:
    root = Element("testsuites", name="mcp-designer check")
    entries = [(finding, "") for finding in report.findings]
    entries += [(waived.finding, waived.reason) for waived in report.waived]
    for app in dict.fromkeys([None, *report.apps, *(finding.app for finding, _ in entries)]):
        name = printable(app or _PROJECT)
        own = [entry for entry in entries if entry[0].app == app]
        suite = Element("testsuite", name=name)
        for finding, reason in own:
            suite.append(_case(name, finding, reason))
        for rule in rules_that_ran(report, app, context):
            if not any(finding.rule == rule for finding, _ in own):
                SubElement(suite, "testcase", classname=name, name=rule)
        if len(suite):
            root.append(_tallied(suite))
    indent(_tallied(root))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(suite: str, finding: Finding, waived_for: str) -> Element:
    """Only an error fails, as in the exit status."""
    message = printable(finding.message)
    case = Element("testcase", classname=suite, name=f"{finding.rule}: {message}")
    if waived_for:
        detail = SubElement(case, "skipped", message=f"Waived: {printable(waived_for)}")
    elif finding.severity == "review":
        detail = SubElement(case, "skipped", message=f"To review: {message}")
    elif finding.severity == "warning":
        detail = SubElement(case, "system-out")
    else:
        kind = "error" if finding.rule == UNREADABLE else "failure"
        detail = SubElement(case, kind, message=message, type=finding.rule)
    detail.text = "\n".join(describe_finding([finding]))
    return case


def _tallied(element: Element) -> Element:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    element.attrib |= {name: str(len(element.findall(f".//{tag}"))) for name, tag in tags.items()}
    return element
