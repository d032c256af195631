"""Save as roads_adapter.py, then run: odds validate roads -- python roads_adapter.py"""

import json
import sys
from typing import Any

SIDES = {"B": "banker", "P": "player", "T": "tie"}
LOOKS_BACK = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}

Mark = dict[str, Any]


def laid_out(marks: list[Mark]) -> list[Mark]:
    """Give each mark its cell: down until the streak is stopped, and then right."""
    taken: set[tuple[int, int]] = set()
    start, column, row = -1, 0, 0
    for n, mark in enumerate(marks):
        if n == 0 or mark["mark"] != marks[n - 1]["mark"]:
            start += 1
            while (start, 0) in taken:
                start += 1
            column, row = start, 0
        elif column == start and row < 5 and (column, row + 1) not in taken:
            row += 1
        else:
            column += 1
        taken.add((column, row))
        mark.update(column=column, row=row)
    return marks


def draw(results: str) -> dict[str, list[Mark]]:
    """Replace this with a call to your scoreboard. Give any of the five roads for "BBPT"."""
    beads = [{"column": n // 6, "row": n % 6, "mark": SIDES[x]} for n, x in enumerate(results)]
    wins: list[Mark] = []
    derived: dict[str, list[Mark]] = {road: [] for road in LOOKS_BACK}
    streaks: list[int] = []
    for n, letter in enumerate(results):
        if letter == "T":
            if wins:
                wins[-1]["ties"] += 1
            continue
        if not wins or wins[-1]["mark"] != SIDES[letter]:
            streaks.append(0)
        wins.append({"mark": SIDES[letter], "ties": 0 if wins else n})
        for road, back in LOOKS_BACK.items():
            depth = streaks[-1]
            if len(streaks) > back + (depth == 0):
                is_red = streaks[-1 - back] != depth if depth else streaks[-2] == streaks[-2 - back]
                derived[road].append({"mark": "red" if is_red else "blue"})
        streaks[-1] += 1
    roads = {"big_road": wins, **derived}
    return {"bead_plate": beads, **{road: laid_out(marks) for road, marks in roads.items()}}


if __name__ == "__main__":
    # Standard output is for replies alone, so whatever your code prints goes to standard error.
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps(draw(json.loads(line)["results"])), file=replies, flush=True)
