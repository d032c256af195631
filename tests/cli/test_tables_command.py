import json
import shutil
from pathlib import Path

import pytest

import odds

ENDINGS = {"markdown": "md", "csv": "csv", "json": "json", "latex": "tex"}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_table_prints_as_its_file_and_writes_nothing(run):
    options = ["edges", "--decks", "1,2", "--remove", "K 5", "--game", "ez", "--digits", "2"]
    printed = {
        end: run("tables", *options, "--format", name).stdout for name, end in ENDINGS.items()
    }
    assert not list(Path().iterdir())
    written = run("tables", *options, "--out", "new/folder", "--format", "latex")
    assert written.stdout == "Wrote 6 files to new/folder\n"
    assert printed == {end: Path(f"new/folder/edges.{end}").read_text("utf-8") for end in printed}
    shoes = [odds.Shoe.from_decks(decks).remove("K 5") for decks in (1, 2)]
    assert printed["tex"] == odds.tables("edges", shoes, game="ez").render("latex", digits=2)


@pytest.mark.parametrize("option", ["--decks=6", "--game=ez", "--pay=tie=9", "--digits=4"])
def test_an_option_needs_a_name_or_a_folder(run, option):
    result = run("tables", option)
    assert result.exit_code == 2 and "needs a table's NAME" in result.stderr
    assert not list(Path().iterdir())


def test_a_whole_set_checks_after_its_files_are_gone(run, write, bet_file):
    inputs = [
        bet_file("tie", "margin == 1"),
        write("game.toml", 'bets = ["banker", "mine.toml"]\n[tableau]\nplayer_draws_on = [0, 1]'),
        write("shoe.csv", "0,9\nA,3\n7,4\n"),
    ]
    options = ["--game", inputs[1], "--shoe", inputs[2], "--pay", "mine=push,3", "--digits", "7"]
    result = run("tables", "--out", "made", *options, "--commission", "4%")
    assert result.exit_code == 0 and "closed-forms is left out" in result.stderr
    for path in inputs:
        path.unlink()
    shutil.move("made", "moved")
    report = json.loads(run("tables", "--check", "--out", "moved", "--format", "json").stdout)
    assert report["verdict"] == "passed" and not report["findings"]
    assert report["rules"]["pays"] == {"banker": ["24/25"], "mine": ["0", "3"]}
    assert run("tables", "outcomes", "--check", "--out", "moved", "--decks", "1").exit_code == 1


def test_each_table_of_a_folder_keeps_its_own_record(run):
    run("tables", "edges", "outcomes", "--out", "made", "--decks", "1", "--format", "latex")
    before = Path("made/edges.tex").read_text("utf-8")
    run("tables", "edges", "--out", "made", "--decks", "2", "--game", "ez")
    assert Path("made/edges.tex").read_text("utf-8") != before
    assert Path("made/index.md").read_text("utf-8").count("EZ Baccarat") == 1
    assert odds.write_tables("made", check=True, names="edges").subject == "edges in made"
    report = odds.write_tables("made", check=True)
    assert report.verdict == "passed" and not report.findings
    assert "has no lines" in run("tables", "lines", "--check", "--out", "made").stderr
    Path("made/outcomes.tex").unlink()
    assert [f.kind for f in odds.write_tables("made", check=True).findings] == ["missing_table"]


@pytest.mark.parametrize(
    ("text", "words"), [("{", "is damaged"), ('{"schema_version": 2}', "Upgrade")]
)
def test_a_record_that_cannot_be_read(run, text, words):
    options = ["tables", "tie-pays", "--out", "made", "--decks", "1"]
    run(*options)
    Path("made/tables.lock").write_text(text)
    for result in (run("tables", "--check", "--out", "made"), run(*options)):
        assert result.exit_code == 2 and words in result.stderr
    Path("made/tables.lock").unlink()
    assert run(*options, "--check").exit_code == 0
    assert run(*options, "--force").exit_code == 0
