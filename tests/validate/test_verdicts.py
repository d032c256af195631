from xml.etree import ElementTree

import pytest

from odds import Finding, Report
from odds.validate.findings import Check, Unchecked

HOSTILE = '<b>&"]]>\x00\x1b 龍'
ERROR = Finding("wrong_total", "error", HOSTILE)
WARNING = Finding("spreadsheet_cut", "warning", "cut")
LEFT = (Unchecked(HOSTILE, "why", "remedy"),)


@pytest.mark.parametrize(
    ("findings", "unchecked", "strict", "verdict", "passed"),
    [
        ((), (), True, "passed", True),
        ((WARNING,), (), True, "passed", True),
        ((), LEFT, False, "incomplete", True),
        ((), LEFT, True, "incomplete", False),
        ((ERROR,), LEFT, False, "failed", False),
    ],
)
def test_each_verdict_in_each_format(findings, unchecked, strict, verdict, passed):
    checks = (Check("draws"),)
    report = Report(HOSTILE, findings, (), (), unchecked=unchecked, checks=checks, strict=strict)
    data = report.to_dict()
    assert (data["verdict"], data["passed"], bool(report)) == (verdict, passed, passed)
    assert str(report).startswith(verdict.upper()) and repr(report).startswith(verdict.upper())
    suite = ElementTree.fromstring(report.render("junit")).find("testsuite")
    assert (suite.get("failures") == "0") == passed
    assert suite.get("tests") == str(1 + len(findings) + len(unchecked))
    assert suite.get("skipped") == str(int(bool(unchecked) and not strict))
    assert suite.find(".//b") is None and "龍" in suite.get("name")
