"""Full runs on faulty engines against one on a right engine.

The engine is a function, so that nearly all the time is the check's own.
"""

import sys
from functools import partial

from minimal_engine import reply
from timing import ratio, report, run

FAULTS = ("on total", "one opening card", "nobody draws", "unknown")


def check(fault):
    import odds

    found = odds.validate_engine(partial(reply, fault=fault)).findings
    assert len(found) == (fault in FAULTS), found


def main():
    rows = []
    for fault in FAULTS:
        failing, passing = ([sys.executable, __file__, name] for name in (fault, "none"))
        slower = ratio(partial(seconds, failing), partial(seconds, passing), 3)
        rows.append([f"{fault} / a passing run", slower, "<= 4"])
        rows.append([f"{fault}, memory in MB", run(failing)[1], "< 400"])
    report(rows)


def seconds(command):
    return run(command)[0]


if __name__ == "__main__":
    check(sys.argv[1]) if sys.argv[1:] else main()
