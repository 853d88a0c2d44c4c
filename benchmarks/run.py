#!/usr/bin/env python3
"""Time kinemol beside the peers that are installed, and print the ratios. Use an idle machine."""

import argparse
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import atoms
import bead_models
import beads
import building
import custom
import large
import martini
import mechanics
import pme
import scaling
import screened
import water
from harness import Bench, Missing

# A suite is a module with a docstring and a function run(bench).
SUITES = {
    suite.__name__: suite
    for suite in (atoms, beads, bead_models, building, custom, large, martini, mechanics, pme, scaling, screened, water)
}
ROOT = Path(__file__).resolve().parent.parent


def run_suite(name: str, bench: Bench) -> None:
    print(f"\n{name}: {SUITES[name].__doc__}\n", flush=True)
    try:
        SUITES[name].run(bench)
    except Missing as reason:
        print(f"skipped: {reason}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("suites", nargs="*", default=list(SUITES), help="the suites to run")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data", help="the structures")
    parser.add_argument("--peers", type=Path, default=Path.home() / ".cache/kinemol-peers", help="their environments")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build of kinemol")
    parser.add_argument("--seconds", type=float, default=3, help="about how long to time each molecular run")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2], help="the counts to time beside GROMACS")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}; choose from {', '.join(SUITES)}")

    bench = Bench(
        options.build.resolve(), options.data.resolve(), options.peers.resolve(), options.seconds, (*options.threads,)
    )
    subprocess.run([bench.built("kinemol"), "--version"], check=True)
    for name in options.suites:
        # A program's peak memory starts from that of its parent, which one suite must not raise for the next.
        with ProcessPoolExecutor(1) as process:
            process.submit(run_suite, name, bench).result()


if __name__ == "__main__":
    main()
