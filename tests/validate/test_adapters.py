import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import odds

# A JVM that runs for a second spends most of it in the optimising compiler.
BRIEF = "-XX:TieredStopAtLevel=1"
# The file, the command that builds it, and the command that runs it.
WAYS = {
    "python": ("adapter.py", [], [sys.executable, "adapter.py"]),
    "javascript": ("adapter.js", [], ["node", "adapter.js"]),
    "java": (
        "Adapter.java",
        ["javac", f"-J{BRIEF}", "Adapter.java"],
        ["java", BRIEF, "-cp", ".", "Adapter"],
    ),
    "rust": ("adapter.rs", ["rustc", "-Dwarnings", "adapter.rs"], ["./adapter"]),
}


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(language, source):
        file, compiler, command = WAYS[language]
        if not shutil.which(tool := (compiler or command)[0]):
            pytest.skip(f"needs {tool} on PATH")
        Path(file).write_text(source, "utf-8")
        if compiler:
            subprocess.run(compiler, check=True)
        return command

    return make


@pytest.mark.parametrize("language", WAYS)
def test_an_adapter_passes_as_printed_and_answers_before_its_input_ends(run, build, language):
    command = build(language, run("adapter", language).stdout)
    assert run("validate", "engine", "--quick", "--strict", "--", *command).exit_code == 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b'{"cards": ["Ks", "Jd", "5h", "6c", "8d", "8s"]}\n')
        process.stdin.flush()
        assert b'"banker"}' in process.stdout.readline()


@pytest.mark.parametrize(
    ("language", "old", "new", "exception"),
    [
        ("python", "next(rest)", "cards[99]", "IndexError: list index"),
        ("javascript", "rest.shift()", "rest.top.card", "TypeError: Cannot read"),
        ("java", "next++", "99", "Exception in thread .*IndexOutOfBounds"),
        ("rust", "cards[4]", "cards[99]", "thread 'main'.*\n  index out of bounds"),
    ],
)
def test_a_crash_shows_its_exception(build, language, old, new, exception):
    command = build(language, odds.adapter(language).replace(old, new))
    with pytest.raises(odds.OddsError, match=f"crashed .* It last said: {exception}") as failure:
        odds.validate_engine(command, quick=True)
    assert str(failure.value).count("\n") <= 5


@pytest.mark.parametrize(
    ("language", "line", "logging"),
    [("python", "    lead =", "    print(1)\n"), ("javascript", "  const lead", "console.log(1);")],
)
def test_an_engine_may_print_as_it_deals(build, language, line, logging):
    command = build(language, odds.adapter(language).replace(line, logging + line))
    assert odds.validate_engine(command, quick=True).passed
