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


def tables_in(folder, **options):
    return odds.write_tables(folder, **{"names": "tie-pays", "decks": 1} | options)


def no_work(done, total):
    pytest.fail("the work began")


@pytest.mark.parametrize("name", ["index.md", "tie-pays.csv", "tables.lock"])
@pytest.mark.parametrize("written_before", [False, True])
def test_tables_replace_a_file_of_the_users_only_by_force(tmp_path, name, written_before):
    if written_before:
        tables_in(tmp_path)
    (tmp_path / "notes.md").write_text("notes")
    (tmp_path / name).write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(odds.OddsError, match=f"{name}.*force"):
        tables_in(tmp_path, progress=no_work)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}
    tables_in(tmp_path, force=True)
    assert odds.write_tables(tmp_path, check=True) and (tmp_path / "notes.md").exists()


@pytest.mark.parametrize("name", ["tie-pays.md", "tables.lock"])
@pytest.mark.parametrize("dangling", [False, True])
def test_tables_follow_no_link_out_of_their_folder(tmp_path, name, dangling):
    tables_in(folder := tmp_path / "tables")
    outside = (folder / name).rename(tmp_path / name)
    (folder / name).symlink_to(outside)
    text = outside.unlink() if dangling else outside.read_text()
    with pytest.raises(odds.OddsError, match="a link"):
        tables_in(folder, decks=2)
    tables_in(folder, decks=2, force=True)
    assert not (folder / name).is_symlink()
    assert (outside.read_text() if outside.exists() else None) == text


def test_tables_are_refused_before_the_work(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "index.md").mkdir()
    for folder in (tmp_path / "file", tmp_path / "file/below", tmp_path):
        with pytest.raises(odds.OddsError, match=r"not a folder|cannot write"):
            tables_in(folder, force=True, progress=no_work)


def test_tables_that_were_cut_short_are_still_ours(tmp_path, monkeypatch):
    tables_in(tmp_path)
    replace = os.replace

    def stop_at_json(draft, target):
        if target.endswith(".json"):
            raise KeyboardInterrupt
        replace(draft, target)

    for decks in (2, 3):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "replace", stop_at_json)
            tables_in(tmp_path, decks=decks)
    assert not odds.write_tables(tmp_path, check=True) and not list(tmp_path.glob(".*"))
    tables_in(tmp_path, decks=4)
    assert odds.write_tables(tmp_path, check=True)
