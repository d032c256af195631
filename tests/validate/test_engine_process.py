import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import odds
from odds import OddsError
from odds.validate.engine.last_words import last_words
from odds.validate.engine.launch import secrets_in
from odds.validate.engine.transport import hide
from tests import engines


def test_a_command(run):
    command = ["validate", "engine", "--quick", "--", sys.executable, engines.__file__]
    assert run(*command).exit_code == 0
    assert run(*command, "courts").exit_code == 1


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise ValueError('boom')", "crashed with exit status 1.*boom"),
        ("import time; time.sleep(60)", "hangs"),
        ("print('hello')", "not JSON"),
        ("print('[1]')", "must be an object"),
        ("print('{}')", '"winner" must be'),
        ("print(TIE)", "stopped early, after 1 of"),
        ("while True: print(TIE)", "floods"),
        ("while True: print(end='x' * 9999)", "floods"),
        ("while True: print()", "hangs"),
        ("while True: print('x' * 9999, file=sys.stderr)", "hangs"),
        ("[print(TIE) for _ in sys.stdin]; sys.exit(3)", "exit status 3"),
    ],
)
def test_a_misbehaving_engine(script, cause):
    code = f"""import sys; TIE = '{{"winner": "tie"}}'\n{script}"""
    with pytest.raises(OddsError, match=cause):
        odds.validate_engine([sys.executable, "-c", code], timeout=1 if cause == "hangs" else 20)


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown", "latex", "tidy", "junit"])
def test_no_report_repeats_an_argument(run, write, format):
    command = [sys.executable, write("adapter.py", odds.adapter("python")), "--token=hush"]
    result = run("validate", "engine", "--quick", "--format", format, "--", *command)
    assert result.exit_code == 0 and "hush" not in result.output


@pytest.mark.parametrize(
    "script",
    [
        "sys.exit(f'unknown arguments: {sys.argv}')",
        "print('x' * 35, sys.argv[1:])",
        "print(json.dumps({'error': 'x' * 30 + sys.argv[-1]}))",
    ],
)
@pytest.mark.parametrize("words", [["--token=hush-and-more"], ["--token", "hush-and-more"]])
def test_no_error_repeats_an_argument_that_the_engine_prints(write, script, words):
    with pytest.raises(OddsError) as failure:
        odds.validate_engine([sys.executable, write("e.py", f"import json, sys; {script}"), *words])
    assert "***" in str(failure.value) and "hush" not in str(failure.value)


@pytest.mark.parametrize(
    "word",
    [
        *("-Dapi.token=hush", "--api.key=hush", "-token=hush", "--auth=Bearer hush"),
        *("run e.py --token=hush -v", "run e.py --token 'hush'", "--key=hush\\more"),
    ],
)
def test_the_usual_ways_to_give_a_secret(word):
    printed = repr("hush\\more") if "\\" in word else "no such key: hush"
    assert "hush" not in hide(secrets_in(["engine", word]), printed)


@pytest.mark.parametrize("word", ["engine --token=hush", "TOKEN=hush"])
def test_no_error_repeats_an_argument_that_was_given_as_the_program(word):
    with pytest.raises(OddsError, match="cannot start") as failure:
        odds.validate_engine([word])
    assert "hush" not in str(failure.value)


def test_an_engine_that_cannot_start():
    with pytest.raises(OddsError, match="cannot start"):
        odds.validate_engine(["no-such-program-anywhere"])


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
def test_no_descendant_is_left_running(tmp_path):
    psutil = pytest.importorskip("psutil")
    code = (
        "import subprocess, sys, time\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "with open(sys.argv[1], 'w') as file: file.write(str(child.pid))\n"
        "print('junk', flush=True); time.sleep(60)"
    )
    with pytest.raises(OddsError):
        odds.validate_engine([sys.executable, "-c", code, tmp_path / "pid"])
    pid = int((tmp_path / "pid").read_text())
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(pid)
        with suppress(psutil.TimeoutExpired):  # A signal takes a moment, and a zombie stays.
            child.wait(1)
        assert child.status() == "zombie"


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
@pytest.mark.parametrize("name", ["SIGQUIT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_engine_running(tmp_path, name):
    os.mkfifo(fifo := tmp_path / "pid")
    code = (
        "import os, sys, time; input()\n"
        "with open(sys.argv[1], 'w') as file: file.write(str(os.getpid()))\n"
        "time.sleep(60)"
    )
    check = [sys.executable, "-m", "odds", "validate", "engine", "--"]
    with subprocess.Popen([*check, sys.executable, "-c", code, fifo]) as process:
        pid = int(fifo.read_text())
        process.send_signal(getattr(signal, name))
    assert process.returncode == 128 + getattr(signal, name)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize(
    ("errors", "shown"),
    [
        ("\n", []),
        ("1\n2\n3\n4\n5\r\n", ["2", "3", "4", "5"]),
        ("\x1b[2Jgone\rback\u202e", [r"\x1b[2Jgone\rback\u202e"]),
        ("x" * 999, ["x" * 200 + "..."]),
        (
            'Traceback:\n  File "a.py", line 2\n    deal()\n    ^^^^^^\nEmptyShoe: none\n',
            ["EmptyShoe: none", 'File "a.py", line 2', "deal()"],
        ),
        (
            "a.js:1\nthrow e\n^\n\nError: no\n    at deal (a.js:1:7)\n"
            "    at run (node:internal/main:2:3)\n\nNode.js v20.1.0\n",
            ["Error: no", "at deal (a.js:1:7)"],
        ),
        (
            'Exception in thread "main" A\n\tat B.c\nCaused by: D\n' + "\tat E.f\n" * 1024,
            ["Caused by: D", *["at E.f"] * 3],
        ),
        (
            "thread 'main' panicked at a.rs:2:5:\nno\nstack backtrace:\n   0: unwind\n"
            "      at /rustc/std.rs:6\n   1: deal\n      at ./a.rs:2:5\n",
            ["thread 'main' panicked at a.rs:2:5:", "no", "at ./a.rs:2:5"],
        ),
        ("Error: retry\n1\n2\n3\n4\nno shoe\n", ["Error: retry", "1", "2", "3", "no shoe"]),
    ],
)
def test_the_useful_end_of_standard_error(errors, shown):
    assert last_words(errors) == " It last said: " * bool(shown) + "\n  ".join(shown)
