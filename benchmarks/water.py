"""DHFR in water with PME, beside GROMACS: with the same model and step, and in torsion space with the default step."""

import tempfile
from pathlib import Path

from harness import DRIVERS, Bench, Missing, run_json
from in_turns import Entry, compare
from pme import STEP_PS, study_of


def run(bench: Bench) -> None:
    path = bench.file("dhfr-solvated-prepared.pdb.gz")
    python = bench.peer("OpenMM, which prepares GROMACS's input,", "md/bin/python")
    gmx = bench.peer("GROMACS", "gmx/bin/gmx")
    if not python or not gmx:
        raise Missing("it needs both")
    study, step = study_of(path) | {"temperature": 300, "seed": 1}, {"do": "dynamics", "steps": 1}
    same = study | {"protocol": [step | {"timestep": STEP_PS}]}
    own = study | {"mobility": {"default": "torsion"}, "protocol": [step]}
    with tempfile.TemporaryDirectory() as folder:
        run_json(python, DRIVERS / "gromacs_input.py", path, folder)
        entries = [Entry("Cartesian", same, STEP_PS), Entry("torsion space", own, bench.default_step(own))]
        for threads in bench.thread_counts:
            compare(bench, gmx, Path(folder), STEP_PS, entries, threads)
