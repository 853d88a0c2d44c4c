#!/usr/bin/env python3
"""What frames and checkpoints cost, and whether memory grows with the length of a run.

usage: writing.py KINEMOL [INPUT]...

Each input's last step, which must be dynamics, is run on one thread with a frame or a checkpoint at every step, and
without. The difference is the cost of one: CPU time for a frame, and time by the clock for a checkpoint, which waits
for the disk. Files go to the working directory's file system.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

INPUTS = Path(__file__).resolve().parent.parent / "inputs"


@dataclass
class Cost:
    cpu: float
    clock: float
    megabytes: float
    time_step: float


def run(kinemol: Path, study: Path, steps: int, output: str) -> Cost:
    minimize = "{do: minimize, max_iterations: 30}"
    time_step = re.findall(r"timestep: [^,}]+", study.read_text())[-1:]
    dynamics = "{" + ", ".join(["do: dynamics", f"steps: {steps}", *time_step]) + "}"
    command = [str(kinemol), "run", str(study), "--json", "--threads", "1"]
    command += ["--set", f"protocol=[{minimize}, {dynamics}]", "--set", f"output={output}"]
    with tempfile.TemporaryDirectory(dir=".") as folder, tempfile.TemporaryFile() as report:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=report, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        clock = time.perf_counter() - start
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        report.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, clock, usage.ru_maxrss / 1024, json.load(report)["time"] / steps)


def measure(kinemol: Path, study: Path) -> None:
    frames, checkpoints = 2000, 20
    short, bare = run(kinemol, study, checkpoints, "null"), run(kinemol, study, frames, "null")
    step = (bare.cpu - short.cpu) / (frames - checkpoints)
    every = f"{bare.time_step:.12g}"
    frame = (run(kinemol, study, frames, f"{{trajectory: a.h5md, every: {every}}}").cpu - bare.cpu) / frames
    saved = run(kinemol, study, checkpoints, f"{{trajectory: a.h5md, every: {every}, checkpoint_every: {every}}}")
    checkpoint = (saved.clock - short.clock) / checkpoints
    print(
        f"{study.name}: a step {1e6 * step:.1f} us, a frame {1e6 * frame:.0f} us,"
        f" a checkpoint {1e3 * checkpoint:.0f} ms;"
        f" every 1000 steps and 10 minutes, {100 * (frame / (1000 * step) + checkpoint / 600):.2f}%"
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    kinemol = Path(sys.argv[1]).resolve()
    defaults = [INPUTS / f"{name}.yaml" for name in ("hairpin", "protein-rna-slab", "two-domains", "rna-folding")]
    for study in [Path(name).resolve() for name in sys.argv[2:]] or defaults:
        measure(kinemol, study)
    print("peak memory of two-domains.yaml, with a frame at every step and a checkpoint at every 10000th:")
    output = "{trajectory: a.h5md, every: 0.01, checkpoint_every: 100}"
    for frames in (2000, 20000, 200000):
        print(f"  {frames} frames: {run(kinemol, INPUTS / 'two-domains.yaml', frames, output).megabytes:.1f} MB")


if __name__ == "__main__":
    main()
