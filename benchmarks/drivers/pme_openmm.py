"""Time OpenMM's CPU platform with PME: pme_openmm.py STRUCTURE.pdb.gz SECONDS THREADS

It uses amber14 and TIP3P, a 0.9 nm cutoff, its default PME accuracy, constrained bonds to heavy hydrogens and 4 fs.
"""

import gzip
import json
import os
import sys
from typing import Any

import openmm
from openmm import app

from drivers.openmm_timing import fastest_step

STEP_PS = 0.004
CUTOFF_NM = 0.9
FORCEFIELD = ("amber14-all.xml", "amber14/tip3p.xml")


def time_openmm(structure: Any, seconds: float, threads: str) -> float:
    os.environ["OPENMM_CPU_THREADS"] = threads  # its PME takes the count from here, and not from the context
    system = app.ForceField(*FORCEFIELD).createSystem(
        structure.topology,
        nonbondedMethod=app.PME,
        nonbondedCutoff=CUTOFF_NM,
        constraints=app.HBonds,
        hydrogenMass=1.5 * openmm.unit.dalton,
    )
    integrator = openmm.LangevinMiddleIntegrator(300, 1, STEP_PS)
    context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName("CPU"), {"Threads": threads})
    context.setPositions(structure.positions)
    context.setVelocitiesToTemperature(300, 1)
    return fastest_step(integrator, seconds, 4)


def main() -> None:
    path, seconds, threads = sys.argv[1:]
    with gzip.open(path, "rt") as text:
        structure = app.PDBFile(text)
    print(json.dumps({"step": time_openmm(structure, float(seconds), threads), "step_ps": STEP_PS}))


if __name__ == "__main__":
    main()
