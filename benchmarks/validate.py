"""Engine and log validation, as whole processes."""

import json
import random
import sys
import tempfile
from pathlib import Path

from timing import MAIN_JOB, ODDS, process_ratio, ratio, report, run

import odds
from odds.game.cards import KINDS, Detail, spell
from odds.game.coup import deal

ENGINE = [sys.executable, str(Path(__file__).with_name("minimal_engine.py"))]
BARE_PASS = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"


def write_requests(path):
    """Every request of a whole run, as the engine gets it."""
    from minimal_engine import reply

    with path.open("w") as file:

        def record(cards):
            print(json.dumps({"cards": cards}), file=file)
            return reply(cards)

        assert odds.validate_engine(record).passed


def write_log(path, hands):
    shuffler, shoe, cards = random.Random(1), 0, []
    with path.open("w") as file:
        print("shoe,player,banker,winner", file=file)
        for _ in range(hands):
            if len(cards) < 14:
                shoe, cards = shoe + 1, shuffler.sample(KINDS[Detail.SUITS] * 8, 416)
            coup = deal(cards)
            del cards[: len(coup.player + coup.banker)]
            print(shoe, spell(coup.player), spell(coup.banker), coup.winner, sep=",", file=file)


def write_outcomes(path):
    """A row for each of 120 shoes."""
    chooser = random.Random(1)
    with path.open("w") as file:
        for shoe in range(1, 121):
            print(shoe, *chooser.choices("BPT", (4586, 4462, 952), k=80), sep=",", file=file)


def main(folder):
    requests, small, large = (
        folder / name for name in ("requests.jsonl", "small.csv", "large.csv")
    )
    write_log(small, 100_000)
    write_log(large, 1_000_000)
    check_log = [*ODDS, "validate", "log"]
    # A child's peak memory starts from its parent's, so measure it while this process is small.
    memory = run([*check_log, large])[1] / run([*check_log, small])[1]
    write_outcomes(outcomes := folder / "outcomes.txt")
    write_requests(requests)
    engine = ratio(
        lambda: run([*ODDS, "validate", "engine", "--", *ENGINE])[0],
        lambda: run(ENGINE, requests)[0],
        5,
    )
    log = ratio(
        lambda: run([*check_log, large])[0],
        lambda: run([sys.executable, "-c", BARE_PASS, large])[0],
        5,
    )
    report(
        [
            ["validate engine / the engine alone", engine, "<= 2"],
            ["a million hands / a bare csv.reader pass", log, "<= 15"],
            [
                "120 rows of outcomes / main job",
                process_ratio([*check_log, outcomes], MAIN_JOB, 11),
                "<= 4",
            ],
            ["memory, a million hands / 100,000", memory, "about 1"],
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
