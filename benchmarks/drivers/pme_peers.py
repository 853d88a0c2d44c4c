"""Time OpenMM's CPU platform, or GROMACS, with PME: pme_peers.py STRUCTURE.pdb.gz SECONDS THREADS [GMX]

Both use amber14 and TIP3P, a 0.9 nm cutoff, their default PME accuracy, constrained bonds to heavy hydrogens and 4 fs.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import openmm
import parmed
from openmm import app

from drivers.openmm_timing import TRIES, fastest_step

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


def time_gromacs(structure: Any, seconds: float, threads: str, gmx: str) -> float:
    """By its own account of the second half of a run, which leaves out the start."""
    settings = {
        "dt": STEP_PS,
        "nsteps": 100 * max(2, round(seconds / 2)),
        "coulombtype": "pme",
        "rcoulomb": CUTOFF_NM,
        "rvdw": CUTOFF_NM,
        "constraints": "h-bonds",
        "mass-repartition-factor": 3,
        "tcoupl": "v-rescale",
        "tc-grps": "system",
        "tau-t": 1,
        "ref-t": 300,
        "gen-vel": "yes",
        "gen-seed": 1,
    }
    system = app.ForceField(*FORCEFIELD).createSystem(structure.topology, rigidWater=False)
    converted = parmed.openmm.load_topology(structure.topology, system, structure.positions)
    environment = os.environ | {"OMP_NUM_THREADS": threads}
    with tempfile.TemporaryDirectory() as folder:
        for name in ("topol.top", "conf.gro"):
            converted.save(f"{folder}/{name}")
        Path(folder, "grompp.mdp").write_text("".join(f"{key} = {value}\n" for key, value in settings.items()))
        speeds = []
        mdrun = f"mdrun -ntmpi 1 -ntomp {threads} -resethway -notunepme -noconfout"
        for command in ("grompp -maxwarn 3", *[mdrun] * TRIES):
            subprocess.run([gmx, *command.split()], cwd=folder, env=environment, check=True, capture_output=True)
            if command == mdrun:
                speeds += re.findall(r"Performance: +([\d.]+)", Path(folder, "md.log").read_text())
    return 86.4 * STEP_PS / max(map(float, speeds))


def main() -> None:
    path, seconds, threads, *gmx = sys.argv[1:]
    with gzip.open(path, "rt") as text:
        structure = app.PDBFile(text)
    job = (structure, float(seconds), threads)
    print(json.dumps({"step": time_gromacs(*job, gmx[0]) if gmx else time_openmm(*job), "step_ps": STEP_PS}))


if __name__ == "__main__":
    main()
