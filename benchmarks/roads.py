"""Roads, patterns and earlier results, as whole processes."""

import json
import sys
import tempfile
from pathlib import Path

from timing import MAIN_JOB, ODDS, process_ratio, ratio, report, run

import odds
from odds.validate.roads.cases import sequences

JOBS = [
    ("roads for a shoe", ["roads", sequences()[-1]], 2),
    ("a spelled pattern in 80 coups", ["pattern", "BPBP", "--coups", "80"], 2),
    ("Dragon 7 in 80 coups", ["pattern", "dragon7", "--coups", "80"], 2),
    ("runs in 80 coups", ["pattern", "--run", "3", "--side", "either", "--coups", "80"], 2),
    ("--previous B", ["compute", "--previous", "B"], 20),
    ("--previous BP", ["compute", "--previous", "BP"], None),
]


def check_ratio(folder):
    """The check of our Python adapter, over the adapter alone on the same requests."""
    adapter, requests = folder / "roads_adapter.py", folder / "requests.jsonl"
    adapter.write_text(odds.adapter("python", roads=True))
    requests.write_text("".join(json.dumps({"results": each}) + "\n" for each in sequences()))
    alone = [sys.executable, adapter]
    checked = [*ODDS, "validate", "roads", "--", *alone]
    return ratio(lambda: run(checked)[0], lambda: run(alone, requests)[0], 7)


def main(folder):
    rows = [
        [
            f"{name} / main job",
            process_ratio([*ODDS, *words], MAIN_JOB, 5 if most else 1),
            most and f"<= {most}",
        ]
        for name, words, most in JOBS
    ]
    report([*rows, ["validate roads / the adapter alone", check_ratio(folder), "<= 2"]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
