"""Many coups: the exact power against icepool in this process, and the rest as whole processes."""

from math import lcm

import icepool
from timing import MAIN_JOB, ODDS, process_ratio, ratio, report, run, timed

import odds
from odds.risk.flat import FlatPlay

BANKER = [*ODDS, "session", "--stake", "banker=1", "--coups"]
MARTINGALE = "--stake player=1 --system martingale --bankroll 100 --goal 50 --limit 50"
JOBS = [
    ("10,000 Banker coups", [*BANKER, "10000"], 7, 5),
    ("a million Banker coups", [*BANKER, "1000000"], 3, 40),
    ("Martingale on Player", [*ODDS, "session", *MARTINGALE.split()], 7, 3),
]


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


def main():
    rows = []
    for name, command, rounds, target in JOBS:
        rows.append(
            [f"{name} / main job", process_ratio(command, MAIN_JOB, rounds), f"<= {target}"]
        )
        rows.append([f"{name}, MB", run(command)[1], "< 400"])
    report([["exact, 100 Banker coups: icepool / odds", exact_power(), ">= 50"], *rows])


if __name__ == "__main__":
    main()
