"""DHFR in water with PME, beside OpenMM's CPU platform."""

import gzip
import itertools
import json
import math
import tempfile
from pathlib import Path

from harness import DRIVERS, Bench, Json, row, run_json

STEP_PS = 0.004


def study_of(*paths: Path, tolerance: float = 5e-4) -> Json:
    return {
        "molecules": [{"structure": str(path)} for path in paths],
        "nonbonded": {"method": "pme", "cutoff": 0.9, "tolerance": tolerance},
        "mobility": {"default": "cartesian", "constrain": "h-bonds", "hydrogen_mass": 3},
    }


def forces(bench: Bench, study: Json, folder: Path) -> list[float]:
    (folder / "eval.yaml").write_text(json.dumps(study))
    result = run_json(bench.built("kinemol"), "eval", folder / "eval.yaml", "--json", "--threads", 1)
    return [component for force in result["atoms"]["force"] for component in force]


def eightfold(path: Path, folder: Path) -> Json:
    """The study of two copies of a rectangular box along each edge."""
    with gzip.open(path, "rt") as text:
        lines = text.readlines()
    (cell,) = [line for line in lines if line.startswith("CRYST1")]
    edges = [float(word) for word in cell.split()[1:4]]
    copies: list[Path] = []
    for corner in itertools.product((0, 1), repeat=3):
        copies.append(folder / f"copy{len(copies)}.pdb")
        with copies[-1].open("w") as copy:
            for line in lines:
                if line.startswith(("ATOM", "HETATM")):
                    place = [float(line[30 + 8 * k : 38 + 8 * k]) + corner[k] * edges[k] for k in range(3)]
                    copy.write(line[:30] + "".join(f"{x:8.3f}" for x in place) + line[54:])
                else:
                    copy.write(line)
    return study_of(*copies) | {"box": [edge / 5 for edge in edges]}


def run(bench: Bench) -> None:
    path = bench.file("dhfr-solvated-prepared.pdb.gz")
    python = bench.peer("OpenMM", "md/bin/python")
    row("", "ms/step", "", "ns/day", "times", "peak")
    row("", "kinemol", "OpenMM", "kinemol", "OpenMM", "MB")
    speeds = bench.on_one_and_two(study_of(path), STEP_PS)
    for threads, ours in enumerate(speeds, start=1):
        step = run_json(python, DRIVERS / "pme_openmm.py", path, bench.seconds, threads)["step"] if python else None
        label = f"23,558 atoms, {threads} thread{'s' * (threads - 1)}"
        row(label, 1e3 * ours.step, step and 1e3 * step, ours.ns_per_day, step and step / ours.step, ours.megabytes)

    print()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        row("8 times the atoms cost", bench.kinemol(eightfold(path, folder), STEP_PS).step / speeds[0].step)
        usual, converged = (forces(bench, study_of(path, tolerance=t), folder) for t in (5e-4, 1e-6))
    row("RMS force error / RMS force", math.dist(usual, converged) / math.hypot(*converged))
