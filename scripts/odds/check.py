"""Compares `linstock odds --json` with icepool, and times icepool on the fight that Linstock's benchmark has."""

import json
import subprocess
import sys
import time
import timeit

from games import CASES, Odds, vb_firefight

TOLERANCE = 1e-9


def difference(linstock: str, situation: str, expected: Odds) -> float:
    """The greatest, over every outcome that either gives."""
    printed = subprocess.check_output([linstock, "odds", *situation.split(), "--json"])
    answer = json.loads(printed)
    if not answer["exact"]:
        sys.exit(f"{situation}: the odds are only an estimate")
    theirs: dict[str, float] = {one["outcome"]: one["p"] for one in answer["outcomes"]}
    ours: dict[str, float] = {outcome: count / expected.denominator() for outcome, count in expected.items()}
    return max(abs(ours.get(outcome, 0.0) - theirs.get(outcome, 0.0)) for outcome in {*ours, *theirs})


def main(linstock: str) -> None:
    wrong = 0
    for situation, work_out in CASES.items():
        apart = difference(linstock, situation, work_out())
        wrong += apart > TOLERANCE
        print(f"{'WRONG' if apart > TOLERANCE else 'ok':5} {apart:.0e} {situation}", flush=True)
    seconds = min(timeit.repeat(lambda: vb_firefight(4, 4), timer=time.process_time, repeat=50, number=1))
    print(f"icepool's firefight at 4 a side: {seconds * 1000:.1f} ms of CPU, the fastest of 50")
    if wrong:
        sys.exit(f"{wrong} of {len(CASES)} differ by more than {TOLERANCE}")


if __name__ == "__main__":
    main(sys.argv[1])
