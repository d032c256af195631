"""The batch kernel against the textbook method in C, and the simulation against the kernel.

Both are compiled for this processor, or with --avx2 for one that has AVX2 and no more. A machine
with AVX-512 gives both tables.
"""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from timing import ODDS, ratio, report, run, timed

import odds
from odds import batch
from odds.batch import pricer
from odds.bets.outcomes import outcome_bet
from odds.game.tableau import STANDARD

OUTCOMES = ["banker", "player", "dragon7", "panda8"]
DRAGON = {"bets": "dragon7", "tags": "4=-1,5=-1,6=-1,7=-1,8=2,9=2", "trigger": 4}
IN_C, IN_KERNEL, PEAK_ROUNDS = 4000, 800_000, 100_000_000
AVX2 = "x86-64-v3"  # as both gcc and LLVM name it


def build_textbook(folder, target):
    source, library = Path(__file__).with_name("textbook.c"), folder / "textbook.so"
    subprocess.run(
        ["cc", "-O3", f"-march={target}", "-shared", "-fPIC", source, "-o", library], check=True
    )
    textbook = ctypes.CDLL(str(library))
    array = np.ctypeslib.ndpointer(np.int64, flags="C")
    textbook.count_shoes.argtypes = [array, array, ctypes.c_int64]
    textbook.multiply_adds.argtypes = [ctypes.c_int64, ctypes.c_double]
    return textbook


def time_beside_the_kernel():
    """The rest of a simulation's time, as a share of the time inside the kernel."""
    inside, evaluate = [], pricer.evaluate

    def watched(*arguments):
        results = []
        inside.append(timed(lambda: results.append(evaluate(*arguments))))
        return results[0]

    pricer.evaluate = watched
    whole = timed(lambda: odds.count(**DRAGON, trials=50_000, jobs=1))
    pricer.evaluate = evaluate
    return whole / sum(inside) - 1


def constant(textbook, name):
    return ctypes.c_int.in_dll(textbook, name).value


def measure(textbook):
    count = [*ODDS, "count", "--bet", "dragon7", "--trigger", "4", "--trials"]
    run([*count, "2"])  # Compile, if the cache is empty.
    memory = run([*count, "1000000"])[1] / run([*count, "100000"])[1]

    random = np.random.default_rng(1)
    few = np.array(
        [
            random.multivariate_hypergeometric([128] + [32] * 9, left)
            for left in random.integers(14, 417, IN_C)
        ]
    )
    many, in_c = np.tile(few, (IN_KERNEL // IN_C, 1)), np.empty((IN_C, 4), np.int64)

    def baseline():
        return timed(lambda: textbook.count_shoes(few, in_c, IN_C)) / IN_C

    def kernel(jobs=1):
        return timed(lambda: batch.ways(many, OUTCOMES, jobs=jobs)) / IN_KERNEL

    def peak():
        done = PEAK_ROUNDS * constant(textbook, "multiply_adds_per_round")
        return timed(lambda: textbook.multiply_adds(PEAK_ROUNDS, 0.5)) / done

    speed = ratio(baseline, kernel, 9)
    assert (batch.ways(few, OUTCOMES) == in_c).all()
    program = pricer.compile_bets(tuple(map(outcome_bet, OUTCOMES)), STANDARD).parts[0].program
    operations = program.operations
    print(f"\nWith {constant(textbook, 'register_bits')}-bit registers\n")
    report(
        [
            ["textbook C / kernel, on one core", speed, ">= 100"],
            ["one core / two cores", ratio(kernel, lambda: kernel(2), 9), "about 2"],
            [
                f"share of peak, at {operations:,} operations a shoe",
                operations * ratio(peak, kernel, 5),
                "",
            ],
            [
                "dealing and bookkeeping / kernel",
                median(time_beside_the_kernel() for _ in range(7)),
                "<= 0.5",
            ],
            ["memory, a million trials / 100,000", memory, "about 1"],
        ]
    )


def measure_for_avx2(folder):
    """In a new process, since numba reads its target once, and with a cache of its own."""
    target = {"NUMBA_CPU_NAME": AVX2, "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": folder}
    sys.stdout.flush()
    subprocess.run([sys.executable, __file__], env=os.environ | target, check=True)


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--avx2", action="store_true", help="measure for AVX2 alone")
    if parser.parse_args().avx2:
        measure_for_avx2(folder)
        return
    textbook = build_textbook(
        Path(folder), AVX2 if os.getenv("NUMBA_CPU_NAME") == AVX2 else "native"
    )
    measure(textbook)
    if constant(textbook, "register_bits") > 256:
        measure_for_avx2(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
