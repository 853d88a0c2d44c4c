#!/usr/bin/env python3
"""Give OpenMM's force-field files to kinemol and to OpenMM's Reference platform, and compare energies and forces.

OpenMM adds the hydrogens, the water and the virtual sites, and both programs read the PDB file that it writes.
The forces' difference is the RMS, over the RMS force.
"""

import argparse
import gzip
import json
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import openmm as mm
from openmm import app, unit
from scipy.spatial import KDTree

FILES = Path(app.__file__).parent / "data"
CHARMM = ["charmm36.xml", "charmm36/water.xml"]
BONDED = ("HarmonicBondForce", "HarmonicAngleForce", "PeriodicTorsionForce", "CustomTorsionForce", "CMAPTorsionForce")

# The files, the structure, and whether it is put in salt water under PME.
CASES = [
    (CHARMM, "1ubq-prepared.pdb.gz", False),
    (CHARMM, "1aki-prepared.pdb.gz", False),
    (CHARMM, "1l2y-prepared.pdb.gz", True),
    (CHARMM, "POPC.pdb", False),
    (["charmm36.xml", "charmm36/tip5p.xml"], "1uao-prepared.pdb.gz", True),
    (["amber19-all.xml", "amber19/opc.xml"], "1l2y-prepared.pdb.gz", True),
    (["amber19-all.xml", "amber19/opc.xml"], "1bna-prepared.pdb.gz", False),
    (["amber19-all.xml", "amber19/opc.xml"], "POPC.pdb", False),
    (["amber14-all.xml", "amber14/tip4pew.xml"], "2koc-prepared.pdb.gz", True),
]


def write_structure(field: app.ForceField, source: Path, is_solvated: bool, path: Path) -> None:
    with (gzip.open if source.suffix == ".gz" else open)(source, "rt") as file:
        given = app.PDBFile(file)
    model = app.Modeller(given.topology, given.positions)
    if source.name == "POPC.pdb":
        model.delete(list(model.topology.residues())[4:])
    model.topology.setPeriodicBoxVectors(None)
    if is_solvated:
        random.seed(1)
        plain = app.ForceField("amber14-all.xml", "amber14/tip3p.xml")
        model.addSolvent(plain, padding=1.2 * unit.nanometer, ionicStrength=0.3 * unit.molar)
    model.addExtraParticles(field)
    with path.open("w") as file:
        app.PDBFile.writeFile(model.topology, model.positions, file)


def evaluate(kinemol: Path, study: dict[str, Any], folder: Path) -> dict[str, Any]:
    (folder / "study.yaml").write_text(json.dumps(study | {"mobility": {"default": "cartesian"}}))
    done = subprocess.run([kinemol, "eval", "study.yaml", "--json"], cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return dict(json.loads(done.stdout))


def compare(label: str, ours: dict[str, Any], system: mm.System, positions: Any) -> None:
    for force in system.getForces():
        is_bonded = type(force).__name__ in BONDED
        force.setForceGroup(0 if is_bonded else 1)
    context = mm.Context(system, mm.VerletIntegrator(0.001), mm.Platform.getPlatformByName("Reference"))
    context.setPositions(positions)
    context.computeVirtualSites()
    bonded, pairs = (context.getState(energy=True, groups={k}).getPotentialEnergy()._value for k in (0, 1))
    state = context.getState(positions=True, forces=True)
    gaps, order = KDTree(ours["atoms"]["position"]).query(state.getPositions(asNumpy=True)._value)
    if gaps.max() > 1e-6 or len(order) != ours["model"]["atoms"]:
        raise RuntimeError(f"the atoms differ: {len(order)} and {ours['model']['atoms']}, by up to {gaps.max()} nm")
    real = [not system.isVirtualSite(i) for i in range(len(order))]
    forces = state.getForces(asNumpy=True)._value[real]
    misses = np.linalg.norm(np.array(ours["atoms"]["force"])[order][real] - forces, axis=1)
    miss = np.sqrt((misses**2).sum() / (forces**2).sum())
    terms = ours["energy"]["terms"]
    own_pairs = terms["vdw"] + terms["electrostatic"]
    print(
        f"{label:<66}{len(order):>6}{ours['energy']['potential'] - own_pairs - bonded:>11.1e}"
        f"{pairs:>12.1f}{own_pairs - pairs:>9.3f}{miss:>11.1e}",
        flush=True,
    )


def drop_terms_of_sites(system: mm.System) -> None:
    """As in sander. OpenMM keeps an extra point's bond, which flexible water strains."""
    for force in system.getForces():
        for k in range(force.getNumBonds() if isinstance(force, mm.HarmonicBondForce) else 0):
            i, j, length, _ = force.getBondParameters(k)
            if system.isVirtualSite(i) or system.isVirtualSite(j):
                force.setBondParameters(k, i, j, length, 0)


def settings(is_periodic: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """For kinemol and for OpenMM."""
    if is_periodic:
        theirs = {"nonbondedMethod": app.PME, "ewaldErrorTolerance": 1e-6, "rigidWater": False}
        return {"nonbonded": {"method": "pme", "cutoff": 1, "tolerance": 1e-6}}, theirs
    return {"solvent": {"model": "vacuum"}}, {"rigidWater": False}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kinemol", type=lambda name: Path(name).resolve(), default="build/kinemol")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the folder of the structures")
    parser.add_argument("--cases", type=int, nargs="*", default=range(len(CASES)))
    parser.add_argument("--prmtop", type=lambda name: Path(name).resolve(), nargs="*", default=[], help="NAME.parm7")
    options = parser.parse_args()
    print(f"{'kJ/mol, nm':<66}{'atoms':>6}{'bonded by':>11}{'pairs':>12}{'by':>9}{'forces by':>11}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for files, structure, is_solvated in (CASES[k] for k in options.cases):
            field = app.ForceField(*files)
            source = FILES / structure if (FILES / structure).exists() else options.data / structure
            write_structure(field, source, is_solvated, folder / "given.pdb")
            given = app.PDBFile(str(folder / "given.pdb"))
            ours, theirs = settings(is_solvated)
            ours |= {"molecules": [{"structure": "given.pdb"}], "forcefield": [str(FILES / file) for file in files]}
            system = field.createSystem(given.topology, **theirs)
            compare(" ".join([*files, structure]), evaluate(options.kinemol, ours, folder), system, given.positions)
        for path in options.prmtop:
            start = app.AmberInpcrdFile(str(path.with_suffix(".rst7")))
            ours, theirs = settings(start.boxVectors is not None)
            ours |= {"molecules": [{"prmtop": str(path), "coordinates": str(path.with_suffix(".rst7"))}]}
            system = app.AmberPrmtopFile(str(path), periodicBoxVectors=start.boxVectors).createSystem(**theirs)
            drop_terms_of_sites(system)
            compare(path.name, evaluate(options.kinemol, ours, folder), system, start.positions)


if __name__ == "__main__":
    main()
