"""A check's report as JUnit XML, which CI servers show as test cases."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from odds.describe.rules import rule_notes
from odds.errors import Voice, spelled
from odds.output.grid import cell_text
from odds.validate.findings import ERROR, UNREADABLE_FIGURE, UNREADABLE_ROWS, Check, Report


def to_junit(report: Report, voice: Voice) -> str:
    """A test case for each thing checked. One left unchecked is skipped, or fails if strict."""
    suite = Element("testsuite", name=cell_text(f"odds: {report.subject}"))
    rules = list(map(cell_text, rule_notes(report.game) if report.game else ()))
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="verdict", value=report.verdict)
    if rules:
        SubElement(properties, "property", name="rules", value="\n".join(rules))
    if_unchecked = "failure" if report.strict else "skipped"
    placed = {id(finding) for check in report.checks for finding in check.findings}
    others = (Check(f.kind, (f,)) for f in report.findings if id(f) not in placed)
    for check in (*report.checks, *others):
        _add_check(suite, check, if_unchecked, voice)
    for unchecked in report.unchecked:
        message = cell_text(unchecked.message.spelled(voice))
        SubElement(_case(suite, unchecked.what), if_unchecked, message=message)
    gaps = (cell_text(f"Not checked: {spelled(gap, voice)}") for gap in report.not_checked)
    SubElement(suite, "system-out").text = "\n".join([*rules, *gaps])
    return _document(suite)


def error_to_junit(message: str) -> str:
    """One test case with an `<error>`, for a check that stopped before it had a verdict."""
    suite = Element("testsuite", name="odds")
    SubElement(_case(suite, "The check runs to its end"), "error", message=cell_text(message))
    return _document(suite)


def _document(suite: Element) -> str:
    found = {"tests": "testcase", "failures": "testcase/failure", "errors": "testcase/error"}
    counts = {name: str(len(suite.findall(path))) for name, path in found.items()}
    suite.attrib |= counts | {"skipped": str(len(suite.findall("testcase/skipped")))}
    root = Element("testsuites", counts)
    root.append(suite)
    indent(root)
    # ASCII with character references survives any terminal encoding, and is valid UTF-8.
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "us-ascii").decode()}\n'


def _case(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname=suite.attrib["name"], name=cell_text(name))


def _add_check(suite: Element, check: Check, if_unchecked: str, voice: Voice) -> None:
    case = _case(suite, check.name)
    errors = [finding for finding in check.findings if finding.severity == ERROR]
    text = "\n".join(cell_text(spelled(finding.message, voice)) for finding in check.findings)
    if errors:
        message = cell_text(spelled(errors[0].message, voice))
        SubElement(case, "failure", type=errors[0].kind, message=message).text = text
    elif any(finding.kind in (UNREADABLE_ROWS, UNREADABLE_FIGURE) for finding in check.findings):
        SubElement(case, if_unchecked, message=text)
    elif text:
        SubElement(case, "system-out").text = text
