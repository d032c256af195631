import os
import signal
import subprocess
import sys

import pytest

import odds
from odds.output.writing import check_writable

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="links, limits and signals")

KILLED_WHILE_WRITING = """
import os, signal, sys
from odds.cli import main
from odds.output.writing import atomic_file

main(["--version"], standalone_mode=False)
with atomic_file(sys.argv[1]) as file:
    file.write(b"new")
    os.kill(os.getpid(), signal.SIGTERM)
"""


def test_unbuffered_output_to_a_full_disk_is_an_error(tmp_path):
    import resource

    with (tmp_path / "out").open("w") as out:
        done = subprocess.run(
            [sys.executable, "-m", "odds", "compute"],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
            check=False,
        )
    assert done.returncode == 2 and b"Check the disk" in done.stderr


def test_sigterm_leaves_the_old_file_and_no_other(tmp_path):
    (old := tmp_path / "page.html").write_text("old")
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, old], check=False)
    assert done.returncode == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


def test_a_report_does_not_replace_its_input_through_a_link(tmp_path):
    text = 'line = [{ when = "tie", pays = "9 to 1" }]'
    (bet := tmp_path / "mine.toml").write_text(text)
    (link := tmp_path / "report.html").symlink_to(bet)
    with pytest.raises(odds.OddsError, match="a link to"):
        odds.write_report(link, bets=[bet])
    assert bet.read_text() == text


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="a folder that even root cannot write")
def test_a_folder_that_cannot_be_written_is_refused_at_once():
    with pytest.raises(odds.OddsError, match="cannot write"):
        check_writable("/proc/report.html")
