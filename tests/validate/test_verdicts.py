import json
import sys
from xml.etree import ElementTree

import pytest

import odds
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
    assert (len(data["unchecked"]), data["not_checked"]) == (len(unchecked), [])
    assert str(report).startswith(verdict.upper()) and repr(report).startswith(verdict.upper())
    suite = ElementTree.fromstring(report.render("junit")).find("testsuite")
    assert (suite.get("failures") == "0") == passed
    assert suite.get("tests") == str(1 + len(findings) + len(unchecked))
    assert suite.get("skipped") == str(int(bool(unchecked) and not strict))
    assert suite.find(".//b") is None and "龍" in suite.get("name")


@pytest.mark.parametrize(
    "words",
    [
        ["engine", "--format", "junit", "--", sys.executable, "-c", "exit('<no shoe>')"],
        ["log", "--pay", "tie", "--format", "junit"],
        ["figures", "missing.csv", "--format", "junit"],
        ["engine", "--timeout", "abc", "--format", "junit"],
    ],
)
def test_a_check_that_stops_writes_junit_with_an_error(run, words):
    result = run("validate", *words)
    root = ElementTree.fromstring(result.stdout)
    assert (result.exit_code, root.get("errors"), root.get("tests")) == (2, "1", "1")
    assert result.stderr.endswith(f"Error: {root.find('.//error').get('message')}\n")


@pytest.mark.parametrize("check", ["log", "figures", "engine", "tables"])
def test_an_incomplete_check_fails_unless_it_is_not_strict(run, write, tmp_path, check):
    folder = tmp_path / "tables"
    odds.write_tables(folder, names="tableau")
    (table := folder / "tableau.csv").write_text(table.read_text().replace("\n", ",mine\n"))
    adapter = write("adapter.py", odds.adapter("python"))
    command, rest = {
        "log": (["validate", "log"], [write("log.csv", "prediction,actual\nP,B\nB,T")]),
        "figures": (["validate", "figures"], [write("f.csv", "bet,edge,ours\nTie,14.36%,14%")]),
        "engine": (["validate", "engine", "--quick", "--bet", "ox6"], [sys.executable, adapter]),
        "tables": (["tables", "--check"], ["--out", folder]),
    }[check]
    for flags, status in (([], 1), (["--strict"], 1), (["--no-strict"], 0)):
        result = run(*command, *flags, "--format", "json", *rest)
        report = json.loads(result.stdout)
        assert (result.exit_code, report["verdict"]) == (status, "incomplete")
        assert report["passed"] == (status == 0)
