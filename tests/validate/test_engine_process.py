import os
import sys

import pytest

import odds
from odds import OddsError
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
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie"
