"""The published figures in `data/`."""

import csv
from pathlib import Path

DATA = Path(__file__).parent / "data"
ROOT = DATA.parent.parent


def rows(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


COUNTS = rows("published-counts.csv")
BETS = rows("published-bets.csv")
