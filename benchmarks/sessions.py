"""Many coups: the exact power against icepool in this process, and the rest as whole processes."""

import subprocess
from math import lcm

import icepool
from timing import ENVIRONMENT, MAIN_JOB, ODDS, process_ratio, ratio, report, run, timed

import odds
from odds.risk.flat import FlatPlay

BANKER = [*ODDS, "session", "--stake", "banker=1", "--coups"]
MARTINGALE = "--stake player=1 --system martingale --bankroll 100 --goal 50 --limit 50"
NO_LIMIT = [*ODDS, "session", "--stake", "banker=10", "--coups", "80", "--system"]
JOBS = [
    ("10,000 Banker coups", [*BANKER, "10000"], 7, 5),
    ("a million Banker coups", [*BANKER, "1000000"], 3, 40),
    ("Martingale on Player", [*ODDS, "session", *MARTINGALE.split()], 7, 3),
    ("80 coups of Martingale", [*NO_LIMIT, "martingale"], 5, 20),
    ("80 coups of d'Alembert", [*NO_LIMIT, "dalembert"], 5, 20),
    ("80 coups of Fibonacci", [*NO_LIMIT, "fibonacci"], 5, 20),
    ("80 coups of Oscar", [*NO_LIMIT, "oscar"], 3, 40),
]
REFUSED = [*NO_LIMIT, "labouchere:1,2,3,4"]


def exact_power():
    """icepool's time over ours, each from one coup's distribution to that of 100."""
    coup = odds.compute(bets="banker").bets["banker"].distribution
    total = lcm(*[chance.denominator for chance in coup.values()])
    weights = {int(20 * net): int(chance * total) for net, chance in coup.items()}
    return ratio(
        # A new die each time, since a die remembers its sums.
        lambda: timed(lambda: 100 @ icepool.Die(weights)),
        lambda: timed(lambda: FlatPlay([(coup, 100)], exact=True).final_net),
        5,
    )


def refusal():
    """The time to refuse a Labouchere line with no limit, over that of the main job."""

    def refuse():
        assert subprocess.run(REFUSED, capture_output=True, env=ENVIRONMENT).returncode == 2

    return ratio(lambda: timed(refuse), lambda: run(MAIN_JOB)[0], 3)


def main():
    rows = []
    for name, command, rounds, target in JOBS:
        rows.append(
            [f"{name} / main job", process_ratio(command, MAIN_JOB, rounds), f"<= {target}"]
        )
        rows.append([f"{name}, MB", run(command)[1], "< 400"])
    rows.append(["refusing 80 coups of Labouchere / main job", refusal(), "<= 40"])
    report([["exact, 100 Banker coups: icepool / odds", exact_power(), ">= 50"], *rows])


if __name__ == "__main__":
    main()
