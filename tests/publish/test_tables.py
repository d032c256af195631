import csv
import json
import shutil
from collections import Counter

import odds
from tests import published

TABLES = published.ROOT / "tables"


def test_writing_and_checking(run, tmp_path):
    """One test, so that the tables are counted once."""
    assert run("tables", "--check", "--out", TABLES).exit_code == 0

    odds.write_tables(tmp_path / "new")
    written = {path.name: path.read_bytes() for path in (tmp_path / "new").iterdir()}
    assert written == {path.name: path.read_bytes() for path in TABLES.iterdir()}

    damaged = shutil.copytree(TABLES, tmp_path / "damaged")
    (damaged / "edges.md").unlink()
    for path in damaged.glob("outcomes.*"):
        path.write_bytes(path.read_bytes().replace(b"2292252566437888", b"2292252566437880"))
    result = run("tables", "--check", "--out", damaged, "--format", "json")
    messages = [finding["message"] for finding in json.loads(result.stdout)["findings"]]
    assert result.exit_code == 1 and len(messages) == 4
    assert messages[1].startswith(
        "outcomes.csv: line 38 (8, banker), column 'ways', has '2292252566437880'"
    )
    assert messages[2].startswith("outcomes.json: rows[36].ways has")
    assert messages[3].startswith("edges.md is missing")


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
