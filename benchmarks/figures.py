"""How much longer a wrong figure with no known cause takes than a right one, as whole processes."""

import subprocess
import tempfile
from pathlib import Path

from timing import ENVIRONMENT, ODDS, ratio, report, timed

ROUNDS = 5
RIGHT_EDGES = {
    "banker": "1.0579%",
    "tiger": "16.6836%",
    "player-pair": "10.3614%",
    "perfect-pair": "8.0470%",
}
NO_CAUSE = "3.14159%"


def seconds(file, words):
    def check():
        command = [*ODDS, "validate", "figures", file, "--format", "json"]
        output = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT).stdout
        if words not in output:
            raise SystemExit(f"{command} did not say {words!r}")

    return timed(check)


def wrong_over_right(bet, folder):
    right, wrong = folder / "right.csv", folder / "wrong.csv"
    right.write_text(f"bet,house edge\n{bet},{RIGHT_EDGES[bet]}\n")
    wrong.write_text(f"bet,house edge\n{bet},{NO_CAUSE}\n")
    return ratio(
        lambda: seconds(wrong, "No known mistake"), lambda: seconds(right, '"failed": 0'), ROUNDS
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        report(
            [f"a wrong figure of {bet} / a right one", wrong_over_right(bet, Path(folder)), "<= 4"]
            for bet in RIGHT_EDGES
        )
