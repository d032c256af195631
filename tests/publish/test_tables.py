import csv
import json
import re
import shutil
import tarfile
from collections import Counter

import pytest

import odds
from tests import published

TABLES = published.ROOT / "tables"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def messages(report, severity="error"):
    return [finding.message for finding in report.findings if finding.severity == severity]


def stored(release, tmp_path):
    """A folder that an earlier release wrote."""
    with tarfile.open(published.DATA / f"{release}-release-tables.tar.xz") as archive:
        (folder := tmp_path / release).mkdir()
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name.split("/")[1]).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.fixture
def first(tmp_path):
    return stored("first", tmp_path)


def test_a_stored_folder_with_other_vectors_passes_and_is_ours_to_replace(tmp_path):
    folder = stored("second", tmp_path)
    assert odds.write_tables(folder, check=True).verdict == "passed"
    odds.write_tables(folder, names="vectors")
    assert odds.write_tables(folder, check=True).verdict == "passed"


def test_the_bare_command_writes_the_shipped_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("tables").stdout == f"Wrote {len(contents(TABLES))} files to tables\n"
    assert contents(tmp_path / "tables") == contents(TABLES)
    assert run("tables", "--check").exit_code == 0


def test_a_check_names_each_wrong_cell(run, tmp_path):
    damaged = shutil.copytree(TABLES, tmp_path / "damaged")
    (damaged / "edges.md").unlink()
    change(damaged / "outcomes.md", "2,292,252,566,437,888", "2,292,252,566,437,880")
    for ending in ("csv", "json"):
        change(damaged / f"outcomes.{ending}", "2292252566437888", "2292252566437880")
    result = run("tables", "--check", "--out", damaged, "--format", "json")
    found = [finding["message"] for finding in json.loads(result.stdout)["findings"]]
    assert result.exit_code == 1 and len(found) == 4
    assert found[0].startswith("outcomes.md: line") and "437,880" in found[0]
    assert found[1].startswith(
        "outcomes.csv: line 38 (8, banker), column 'ways', has '2292252566437880'"
    )
    assert found[2].startswith("outcomes.json: rows[36].ways has")
    assert found[3].startswith("edges.md is missing")


def test_a_folder_with_no_record_passes_and_is_replaced_only_by_force(first):
    report = odds.write_tables(first, check=True)
    assert report.verdict == "passed"
    assert any("draw-or-stand.csv" in message for message in messages(report, "warning"))
    with pytest.raises(odds.OddsError, match="force"):
        odds.write_tables(first)
    odds.write_tables(first, force=True)
    assert contents(first) == contents(TABLES)


def test_a_folder_with_no_tables_is_refused(tmp_path):
    with pytest.raises(odds.OddsError, match="no tables"):
        odds.write_tables(tmp_path, check=True)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("edges.csv", "1.011748%", "1.011749%"),
        ("edges.md", "1.011748%", "1.011749%"),
        ("final-totals.md", "76551360", "76551361"),
        ("final-totals.md", "## 1 deck", "## 2 deck"),
        ("tableau.md", "| S ", "| D "),
        ("vectors.md", "player=1 player-pair=11", "player=1"),
        ("edges.json", "49303/4873050", "49303/4873051"),
        ("edges.json", '"decks": "1"', '"decks": "13"'),
        ("edges.json", '"hit_rate": "44.676043%", ', ""),
        ("tableau.csv", "player,0,,draw\n", ""),
        ("tableau.csv", "player,0,,draw\n", "player,0,,draw\nplayer,0,,stand\n"),
        ("tableau.json", '"draw"', '"stand"'),
        (
            "tableau.json",
            '{"hand": "player", "total": "0", "player_third_card": null, "action": "draw"},',
            "",
        ),
        ("vectors.csv", ",player,1,", ",banker,1,"),
        ("vectors.json", '"banker": "19/20"', '"banker": "1"'),
        ("vectors.json", '"cards": ["5d"', '"cards": ["6d"'),
        ("vectors.json", '"cards": ["5d"', '"cards": [[]'),
        ("vectors.json", '"PBPB"', '"PPBB"'),
    ],
)
def test_a_fault_in_a_folder_of_the_first_release_fails(first, file, old, new):
    change(first / file, old, new)
    report = odds.write_tables(first, check=True, names=file.split(".")[0])
    assert report.verdict == "failed" and all(text.startswith(file) for text in messages(report))


@pytest.mark.parametrize(
    ("file", "cut"),
    [
        ("edges.csv", lambda text: re.sub(r"(?m)^([^,]*,[^,]*),.*", r"\1", text)),
        ("edges.md", lambda text: re.sub(r"(?m)^(\|[^|]*\|[^|]*\|).*", r"\1", text)),
        ("edges.md", lambda text: text + "\nBanker's house edge is 9.99%.\n"),
        ("vectors.csv", lambda text: "\n".join(text.splitlines()[:2])),
    ],
)
def test_a_file_that_was_cut_or_added_to_is_not_vouched_for(first, file, cut):
    (first / file).write_text(cut((first / file).read_text()))
    report = odds.write_tables(first, check=True, names=file.split(".")[0])
    assert not report.passed and file in [each.what for each in report.unchecked]


def test_a_table_that_the_index_lists_must_be_there(first):
    for path in first.glob("tableau.*"):
        path.unlink()
    report = odds.write_tables(first, check=True, names="tableau")
    assert {finding.kind for finding in report.findings} == {"missing_table"}


def test_a_file_that_cannot_be_read_accuses_nobody(first):
    change(first / "edges.json", "]}", "")
    report = odds.write_tables(first, check=True, names="edges")
    assert report.verdict == "incomplete" and report.unchecked[0].what == "edges.json"


def test_another_layout_of_the_same_figures_passes(first):
    lines = [line.split(",") for line in (first / "tie-pays.csv").read_text().splitlines()]
    turned = (",".join(reversed(line)) for line in [lines[0], *reversed(lines[1:])])
    (first / "tie-pays.csv").write_bytes("\r\n".join(turned).encode("utf-8-sig"))
    document = json.loads((first / "tie-pays.json").read_text())
    (first / "tie-pays.json").write_text(json.dumps(document, indent=4, sort_keys=True))
    change(first / "vectors.json", '"Ac", "7d"]', '"Ac", "8d"]')  # Another case, and a right one.
    assert odds.write_tables(first, check=True, names=["tie-pays", "vectors"]).verdict == "passed"


def test_a_page_in_an_unknown_layout_is_not_vouched_for(first):
    change(first / "tie-pays.md", "house edge", "our edge")
    report = odds.write_tables(first, check=True, names="tie-pays")
    assert report.verdict == "incomplete" and report.unchecked[0].what == "tie-pays.md"


def test_one_table_of_an_old_folder_can_be_made_anew(first):
    odds.write_tables(first, names="edges", decks=2, force=True)
    report = odds.write_tables(first, check=True, names=["edges", "tie-pays"])
    assert report.verdict == "passed"


def rows(name):
    return list(csv.DictReader((TABLES / name).read_text().splitlines()))


def test_the_grids_add_up_to_the_published_counts():
    by_opening, by_final = Counter(), Counter()
    for row in rows("opening-totals.csv"):
        by_opening[row["decks"], row["outcome"]] += int(row["ways"])
    for row in rows("final-totals.csv"):
        lead = int(row["player total"]) - int(row["banker total"])
        by_final[row["decks"], "player" if lead > 0 else "banker" if lead else "tie"] += int(
            row["ways"]
        )
    for row in published.COUNTS:
        key = row["decks"], row["outcome"]
        if row["decks"] != "2":
            assert by_opening[key] == by_final.get(key, by_opening[key]) == int(row["ways"])
