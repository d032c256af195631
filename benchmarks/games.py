"""Today's games against the main job, as whole processes."""

from timing import MAIN_JOB, ODDS, process_ratio, report, run

LIMITS = {"seven-up": 3, "insurance": 3, "prosperity-tree-fitted": 15}


def main():
    rows = []
    for game, limit in LIMITS.items():
        job = [*ODDS, "compute", "--game", game]
        rows.append([f"{game} / main job", process_ratio(job, MAIN_JOB, 11), f"<= {limit}"])
        rows.append([f"{game}, MB", run(job)[1], "< 300"])
    report(rows)


if __name__ == "__main__":
    main()
