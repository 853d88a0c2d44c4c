"""Times kinemol and GROMACS in turns. A step's time is the difference between a long and a short run, which leaves out
the start. It is CPU time on one thread, and the wall's on more."""

import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import TURNS, Bench, Json, row, spread_of

SHORT_STEPS = 25


@dataclass(frozen=True)
class Entry:
    label: str
    study: Json  # with one step of dynamics, whose `steps` are set here
    step_ps: float


def seconds_of(command: list[str | Path], folder: Path, threads: int) -> float:
    def clock() -> float:
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime if threads == 1 else time.perf_counter()

    environment = os.environ | {"OMP_NUM_THREADS": str(threads), "KINEMOL_KEEP_THREADS": "1", "GMX_MAXBACKUP": "-1"}
    start = clock()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return clock() - start


def compare(bench: Bench, gmx: Path, files: Path, step_ps: float, entries: list[Entry], threads: int = 1) -> None:
    """`files` holds GROMACS's system.top, conf.gro and md.mdp, whose step is `step_ps`."""
    steps = 100 * max(2, round(bench.seconds))
    program = bench.built("kinemol")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        inputs = ["-f", files / "md.mdp", "-c", files / "conf.gro", "-p", files / "system.top"]
        seconds_of([gmx, "grompp", *map(str, inputs), "-maxwarn", "3"], folder, 1)
        commands: list[list[str | Path]] = [
            [gmx, *f"mdrun -ntmpi 1 -ntomp {threads} -pin off -notunepme -noconfout -nsteps COUNT".split()]
        ]
        for k, entry in enumerate(entries):
            (folder / f"{k}.yaml").write_text(json.dumps(entry.study))
            commands.append([program, *f"run {k}.yaml --threads {threads} --set protocol.0.steps=COUNT".split()])

        def step_of(command: list[str | Path]) -> float:
            short, long = (
                seconds_of([command[0], *(str(word).replace("COUNT", str(n)) for word in command[1:])], folder, threads)
                for n in (SHORT_STEPS, SHORT_STEPS + steps)
            )
            return (long - short) / steps

        peer, *ours = zip(*([step_of(command) for command in commands] for _ in range(TURNS)), strict=True)

    row(f"{threads} thread{'s' * (threads - 1)}", "ms/step", "ns/day", "x GROMACS", "least", "most")
    row("GROMACS", 1e3 * statistics.median(peer), 86.4 * step_ps / statistics.median(peer))
    for entry, own in zip(entries, ours, strict=True):
        ratios = [entry.step_ps / a * b / step_ps for a, b in zip(own, peer, strict=True)]
        step = statistics.median(own)
        row(entry.label, 1e3 * step, 86.4 * entry.step_ps / step, *spread_of(ratios))
