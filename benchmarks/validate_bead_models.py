"""Compare the energies of HPS and Mpipi with HOOMD-blue's and LAMMPS's, frame by frame.

    python benchmarks/validate_bead_models.py KINEMOL FOLDER

FOLDER holds hps-ddx4 and mpipi-polyK-polyR-polyU, which are OpenABC's tests check-HPS and check-Mpipi. The frames reach
kinemol through PDB files, whose rounding is most of the difference. Needs MDAnalysis.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import MDAnalysis
import numpy as np
from harness import Json, row, run_json
from MDAnalysis.lib.util import convert_aa_code

TERMS = ("bond", "vdw", "electrostatic")


def energies_of(program: str, study: Json, universe: MDAnalysis.Universe) -> list[list[float]]:
    """Each entry of the study is one chain, and they follow each other in the trajectory."""
    energies = []
    with tempfile.TemporaryDirectory() as folder:
        for frame in universe.trajectory:
            first = 0
            for k, entry in enumerate(study["molecules"]):
                count = len(entry.get("protein") or entry["rna"])
                steps = np.diff(frame.positions[first : first + count].astype(float), axis=0, prepend=0)
                if "box" in study:
                    steps -= 10 * study["box"][0] * np.round(steps / (10 * study["box"][0]))
                entry["coordinates"] = f"{folder}/{k}.pdb"
                records = (
                    f"ATOM  {n:5}  CA  GLY A{n:4}    {x:8.3f}{y:8.3f}{z:8.3f}\n"
                    for n, (x, y, z) in enumerate(np.cumsum(steps, axis=0), 1)
                )
                Path(entry["coordinates"]).write_text("".join(records))
                first += count
            Path(folder, "in.yaml").write_text(json.dumps(study))
            terms = run_json(program, "eval", f"{folder}/in.yaml", "--json")["energy"]["terms"]
            energies.append([terms[name] for name in TERMS])
    return energies


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    ddx4, mixture = folder / "hps-ddx4", folder / "mpipi-polyK-polyR-polyU"
    chain = MDAnalysis.Universe(ddx4 / "init_DDX4_CA.pdb", ddx4 / "output.dcd")
    hoomd = np.loadtxt(ddx4 / "DDX4_hoomd_energy.csv", delimiter=",", skiprows=1)
    protein = [{"protein": "".join(convert_aa_code(name) for name in chain.residues.resnames)}]
    chains = [{"protein": "R" * 10}, {"protein": "K" * 10}, {"rna": "U" * 10}, {"rna": "U" * 10}]
    checks: list[tuple[Json, MDAnalysis.Universe, Any]] = [
        ({"forcefield": "hps-urry", "molecules": protein}, chain, hoomd[:, [0, 1, 3]]),
        ({"forcefield": "hps-kr", "molecules": protein}, chain, hoomd[:, [0, 2, 3]]),
        (
            {"forcefield": "mpipi", "molecules": chains, "box": [10, 10, 10]},
            MDAnalysis.Universe(mixture / "cg_protein_rna.pdb", mixture / "DUMP_FILE.dcd"),
            np.loadtxt(mixture / "lammps_energy.csv", delimiter=",", skiprows=1),
        ),
    ]
    row("worst difference, kJ/mol", "frames", "bond", "vdw", "charges")
    for study, universe, wanted in checks:
        worst = np.abs(energies_of(program, study, universe) - wanted).max(axis=0)
        row(str(study["forcefield"]), str(len(wanted)), *worst)


if __name__ == "__main__":
    main()
