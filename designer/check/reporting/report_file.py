"""A report in the format that was asked for, and the file that it is saved in."""

import re
from pathlib import Path

from designer.base.outputs import Written, refuse_overwrite, remembered_owner, write_remembered
from designer.check.context import Context
from designer.check.findings import Report
from designer.check.reporting.junit import as_junit
from designer.check.reporting.reports import as_json, as_text

_SUMMARY = rb"(No findings|\d+ [a-z ,\d]{1,60}) in \d+ cells?( \(\d+ waived\))?"
_FORMS = (
    rb'\A\{\s*"format": 1,\s*"cells": \d+,\s*"findings"',
    rb'\A<\?xml [^>]*>\s*<testsuites name="mcp-designer check"',
    rb"\A<!doctype html>(?s:.{0,400})<title>[^<]*: " + _SUMMARY + b"</title>",
    rb"(?m:^)" + _SUMMARY + rb"\s*\Z",
)
_owner_of = remembered_owner(lambda _, content: any(re.search(form, content) for form in _FORMS))


def render(report: Report, form: str, context: Context) -> str:
    if form == "html":
        from designer.check.reporting.html_report import as_html

        return as_html(report, context)
    if form == "junit":
        return as_junit(report, context)
    return as_json(report) if form == "json" else as_text(report)


def refuse_users_file(file: Path) -> None:
    """Raises the OverwriteError that `write_report` would, before the time for a check is spent."""
    refuse_overwrite({file.resolve(): None}, file.resolve().parent, _owner_of)


def write_report(text: str, file: Path, *, force: bool = False) -> Written:
    return write_remembered({file.resolve(): text}, file.resolve().parent, _owner_of, force=force)
