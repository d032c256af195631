import os
import signal
import subprocess
import sys

import openpyxl
import pytest

import odds
from odds.output.writing import check_writable

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="links, limits and signals")

KILLED_WHILE_WRITING = """
import os, signal, sys
from odds.cli import main
from odds.output.writing import write_file

main(["--version"], standalone_mode=False)
os.fsync = lambda file: os.kill(os.getpid(), signal.SIGTERM)
write_file(sys.argv[1], b"new", force=True)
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
        check_writable("/proc/report.html", force=False)


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("name", ["shoe.xlsx", "alias.xlsx"])
def test_a_report_never_replaces_its_shoe(run, tmp_path, force, name):
    book = openpyxl.Workbook()
    for row in [("card", "count"), *((label, 32) for label in "A23456789TJQK")]:
        book.active.append(row)
    book.save(shoe := tmp_path / "shoe.xlsx")
    (tmp_path / "alias.xlsx").symlink_to(shoe)
    before = shoe.read_bytes()
    result = run("report", "--bet", "tie", "--shoe", shoe, "--out", tmp_path / name, *force)
    assert result.exit_code == 2 and "an input" in result.stderr
    with pytest.raises(odds.OddsError, match="an input"):
        odds.write_report(tmp_path / name, shoe, bets="tie", force=bool(force))
    assert shoe.read_bytes() == before


def test_tables_never_replace_their_shoe(run, write, tmp_path):
    shoe = write("outcomes.csv", "card,count\n0,16\nA-9,4\n")
    result = run("tables", "outcomes", "--shoe", shoe, "--out", tmp_path, "--force")
    assert result.exit_code == 2 and shoe.read_text() == "card,count\n0,16\nA-9,4\n"


def edit(path):
    if path.suffix == ".xlsx":
        openpyxl.load_workbook(path).save(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"e", b"E", 1))


@pytest.mark.parametrize(
    "command",
    [
        "report --bet tie --decks 1 --out out.html",
        "report --bet tie --decks 1 --out out.xlsx",
        "session --stake tie=1 --coups 2 --plot out.png",
        "session --stake tie=1 --coups 2 --plot out.pdf",
        "count --bet tie --decks 1 --depth 1 --plot out.svg",
    ],
)
def test_only_our_own_unchanged_output_is_replaced(run, tmp_path, command):
    *words, name = command.split()
    (out := tmp_path / name).write_text("mine")
    assert run(*words, out).exit_code == 2 and out.read_text() == "mine"
    assert run(*words, out, "--force").exit_code == 0
    assert run(*words, out).exit_code == 0
    edit(out)
    edited = out.read_bytes()
    refused = run(*words, out)
    assert refused.exit_code == 2 and "--force" in refused.stderr and out.read_bytes() == edited


def test_a_sealed_plot_is_still_a_picture(tmp_path):
    from PIL import Image

    odds.session(stakes={"tie": 1}, coups=2).plot(path := tmp_path / "net.png")
    Image.open(path).verify()
    assert Image.open(path).text["Comment"].startswith("odds seal")


def test_a_file_that_excel_holds_open_is_named_as_such(tmp_path, monkeypatch):
    def locked(draft, target):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(odds.OddsError, match="open in a program such as Excel"):
        odds.write_report(tmp_path / "tie.xlsx", bets="tie")
    assert not list(tmp_path.iterdir())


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
