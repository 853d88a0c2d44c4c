#!/usr/bin/env python3
"""Run deposited entries with no input file, and say how well their metals and ligands stay. Needs MDAnalysis.

A residue's shift is its RMS displacement once the heavy atoms within 0.6 nm of it are fitted on their deposited places.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import MDAnalysis as mda
import numpy as np
from MDAnalysis.analysis.align import rotation_matrix

METALS = "element Zn Ca Mg Mn Fe Co Ir K"


def shifts(frames: np.ndarray, start: np.ndarray, own: np.ndarray, heavy: np.ndarray) -> np.ndarray:
    gaps = np.linalg.norm(start[heavy, None] - start[own], axis=2).min(1)
    site = np.setdiff1d(heavy[gaps < 0.6], own)
    found = []
    for x in frames:
        rotation, _ = rotation_matrix(x[site] - x[site].mean(0), start[site] - start[site].mean(0))
        moved = (x[own] - x[site].mean(0)) @ rotation.T + start[site].mean(0) - start[own]
        found.append(np.sqrt((moved**2).sum(1).mean()))
    return np.array(found)


def report(universe: mda.Universe, start: np.ndarray, ligands: list[str]) -> None:
    frames = np.array([step.positions / 10 for step in universe.trajectory])
    heavy, polar = universe.select_atoms("not element H").ix, universe.select_atoms("element N O S").ix
    for residue in universe.select_atoms(f"{METALS} or resname {' '.join(ligands)}").residues:
        own = np.intersect1d(residue.atoms.ix, heavy)
        shift = shifts(frames, start, own, heavy)
        line = f"  {residue.resname} {residue.resid}: shift {shift.mean():.3f} nm, at most {shift.max():.3f}"
        if len(own) == 1:
            before = np.linalg.norm(start[polar] - start[own], axis=1)
            held = before < max(0.28, before.min() + 1e-6)
            during = np.linalg.norm(frames[:, polar[held]] - frames[:, own], axis=2)
            line += f"; {held.sum()} nearest at {before[held].mean():.3f} nm, "
            line += f"then {during.mean():.3f}, at most {during.max():.3f}"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--kinemol", type=lambda name: Path(name).resolve(), default="build/kinemol")
    parser.add_argument("--ligands", nargs="+", default=["SAM"])
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    for path in options.files:
        with tempfile.TemporaryDirectory() as folder:
            given = [path, "--set", f"seed={options.seed}"]
            subprocess.run(
                [options.kinemol, "build", *given, "-o", "built.pdb"], cwd=folder, check=True, capture_output=True
            )
            command = [options.kinemol, "run", *given, "--threads", "1", "--set", "output.trajectory=run.h5md"]
            done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
            lines = (done.stderr + done.stdout).splitlines()
            print(path.name, *(line for line in lines if "timestep" in line or "mean temperature" in line), sep="\n  ")
            start = mda.Universe(f"{folder}/built.pdb").atoms.positions / 10
            report(mda.Universe(f"{folder}/built.pdb", f"{folder}/run.h5md"), start, options.ligands)


if __name__ == "__main__":
    main()
