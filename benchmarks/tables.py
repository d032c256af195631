"""Reference tables, as whole processes.

Give the `odds` program of another release to compare the whole set with that release's.
"""

import sys
from tempfile import TemporaryDirectory

from timing import MAIN_JOB, ODDS, process_ratio, report

from odds.bets.game_file import CORE_BETS

# The rest price the whole catalogue unless they are given bets, or are not for one shoe.
ONE_SHOE = [
    "outcomes",
    "edges",
    "final-totals",
    "opening-totals",
    "tie-pays",
    "commission",
    "removal",
    "tableau",
    "draw-or-stand",
]


def one_table(name, *options):
    command = [*ODDS, "tables", name, "--decks", "8", *options]
    return [f"{name} / main job", process_ratio(command, MAIN_JOB, 7), "<= 4"]


def main():
    core = [f"--bet={bet}" for bet in CORE_BETS]
    rows = [*map(one_table, ONE_SHOE), one_table("lines", *core), one_table("catalogue", *core)]
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        whole = [*ODDS, "tables", "--out", ours]
        rows.append(["the whole set / main job", process_ratio(whole, MAIN_JOB, 3), ""])
        if other := sys.argv[1:]:
            ratio = process_ratio(whole, [*other, "tables", "--out", theirs], 3)
            rows.append(["the whole set / the other release's", ratio, "<= 1"])
    report(rows)


if __name__ == "__main__":
    main()
