"""What the benchmarks share: interleaved timing, peak memory, and the table of ratios."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tabulate import tabulate

ODDS = [str(Path(sys.executable).with_name("odds"))]
MAIN_JOB = [*ODDS, "compute", "--decks", "8"]
# An installed package has its bytecode, and a user's Python buffers its output.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
ENVIRONMENT = {key: value for key, value in os.environ.items() if key not in _UNSET}


def run(command, stdin=os.devnull):
    """Seconds and peak megabytes of a whole process."""
    with open(stdin) as source:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=source, stdout=subprocess.DEVNULL, env=ENVIRONMENT
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def timed(function):
    """Seconds of a call in this process."""
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def ratio(subject, baseline, rounds):
    """The median of subject / baseline, each a function that returns seconds.

    They take turns, after one warm-up each, so that a busy spell slows both alike.
    """
    subject(), baseline()
    return median(subject() / baseline() for _ in range(rounds))


def process_ratio(subject, baseline, rounds):
    return ratio(lambda: run(subject)[0], lambda: run(baseline)[0], rounds)


def report(rows):
    print(tabulate(rows, ["Measure", "Result", "Target"], floatfmt=".2f"))
