"""Write a solvated structure for GROMACS: gromacs_input.py STRUCTURE.pdb.gz FOLDER

It has amber14 and TIP3P, a 0.9 nm cutoff, the default PME accuracy, constrained bonds to heavy hydrogens and 4 fs.
"""

import gzip
import sys
from pathlib import Path

import parmed
from openmm import app

from drivers.pme_openmm import CUTOFF_NM, FORCEFIELD, STEP_PS

SETTINGS = {
    "dt": STEP_PS,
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
    "nsteps": 1000,
}


def main() -> None:
    path, folder = sys.argv[1:]
    with gzip.open(path, "rt") as text:
        structure = app.PDBFile(text)
    # ParmEd takes the box only from a periodic system, and otherwise makes up a larger one.
    system = app.ForceField(*FORCEFIELD).createSystem(structure.topology, nonbondedMethod=app.PME, rigidWater=False)
    converted = parmed.openmm.load_topology(structure.topology, system, structure.positions)
    for name in ("system.top", "conf.gro"):
        converted.save(f"{folder}/{name}")
    Path(folder, "md.mdp").write_text("".join(f"{key} = {value}\n" for key, value in SETTINGS.items()))
    print("{}")


if __name__ == "__main__":
    main()
