"""Pass trajectories between kinemol and MDAnalysis, MDTraj, GROMACS and cpptraj, for "Other programs' formats" in
docs/validation.md. Prints the largest differences from the H5MD file.

    python benchmarks/validate_formats.py [--peers FOLDER] [--keep FOLDER]

Needs MDAnalysis, MDTraj, ParmEd and h5py, and gmx and cpptraj among the peers.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import warnings
from pathlib import Path
from typing import Any

import h5py
import MDAnalysis
import mdtraj
import numpy as np
import parmed
from MDAnalysis.lib.mdamath import triclinic_box
from validate_torsion import ROOT

SYSTEMS: dict[str, dict[str, Any]] = {
    "water": {  # two chains, in a triclinic box
        "molecules": [{"rna": "GC&GC", "pairs": "((&))"}],
        "solvate": {"padding": 0.8, "shape": "dodecahedron"},
        "nonbonded": {"method": "pme", "cutoff": 0.8},
        "protocol": [{"do": "minimize", "max_iterations": 50}, {"do": "dynamics", "timestep": 0.002, "steps": 100}],
    },
    "beads": {  # over 9,999 residues, in a hexagonal one
        "forcefield": "calvados2",
        "molecules": [{"protein": "GSYKEWRG" * 5, "copies": 260}],
        "solvent": {"salt": 0.1},
        "box": [30, 30, 60, 90, 90, 120],
        "protocol": [{"do": "dynamics", "timestep": 0.01, "steps": 20}],
    },
}


def run(*command: str | Path, text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{command}: {done.stdout}{done.stderr}")
    return done.stdout + done.stderr


class Run:
    def __init__(self, options: argparse.Namespace, name: str) -> None:
        self.name, self.psf = name, f"{name}-topology.psf"
        self.kinemol, self.gmx = options.kinemol, options.peers / "gmx/bin/gmx"
        self.cpptraj = options.peers / "amber/bin/cpptraj"
        more = {"temperature": 300, "seed": 1, "output": {"trajectory": f"{name}.h5md", "every": 0.04}}
        Path("run.yaml").write_text(json.dumps(SYSTEMS[name] | more))
        run(self.kinemol, "run", "run.yaml", "--overwrite", "--threads", "1")
        with h5py.File(f"{name}.h5md") as file:
            self.positions = file["particles/trajectory/position/value"][1:]
            self.times = file["particles/trajectory/position/time"][1:]
            self.cell = triclinic_box(*file["particles/trajectory/box/edges/value"][-1])
            self.masses, self.bonds = file["kinemol/forcefield_mass"][:], len(file["connectivity/bonds"])
        for ending in ("dcd", "xtc", "gro"):
            run(self.kinemol, "convert", f"{name}.h5md", "-o", f"{name}.{ending}", "--from", "0.04", "--overwrite")

    def show(self, what: str, positions: Any, cell: Any, times: Any = None) -> None:
        """In nm, degrees and ps."""
        off = np.abs(positions - self.positions[: len(positions)]).max()
        text = f"{len(positions)} frames, positions {off:.0e}, cell {np.abs(cell - self.cell).max():.0e}"
        print(f"  {what}: {text}" + ("" if times is None else f", times {np.abs(times - self.times).max():.0e}"))

    def show_loaded(self, what: str, found: Any) -> None:
        self.show(what, found.xyz, np.append(found.unitcell_lengths[-1], found.unitcell_angles[-1]))

    def check_psf(self) -> None:
        atoms = MDAnalysis.Universe(self.psf, f"{self.name}.h5md").atoms
        print(f"{self.name}: {len(self.masses)} atoms, {self.bonds} bonds")
        print(
            f"  PSF in MDAnalysis: {atoms.n_residues} residues, {atoms.n_segments} segments, {len(atoms.bonds)} bonds,"
        )
        print(f"    masses {np.abs(atoms.masses - self.masses).max():.0e}, charge {atoms.total_charge():.4f}")
        top, other = mdtraj.load_psf(self.psf), parmed.load_file(self.psf)
        print(f"  in MDTraj: {top.n_residues} residues, {top.n_bonds} bonds; in ParmEd: {len(other.bonds)} bonds")
        listed = run(self.cpptraj, "-p", self.psf, text="parminfo\ncharge *\nmass *\n")
        print("  in cpptraj:", *re.findall(r"\d+ (?:residues|bonds)|(?<=Sum of )(?:charges|masses).*", listed))

    def read_in_peers(self, path: str) -> None:
        in_nm = np.array([0.1] * 3 + [1] * 3)
        frames = MDAnalysis.Universe(self.psf, path).trajectory
        times = None if path.endswith("gro") else np.array([frame.time for frame in frames])
        self.show(f"{path} in MDAnalysis", frames.timeseries(order="fac") / 10, frames.ts.dimensions * in_nm, times)
        self.show_loaded(
            f"{path} in MDTraj", mdtraj.load(path, top=self.psf) if times is not None else mdtraj.load(path)
        )
        if not path.endswith("gro"):  # cpptraj fails on a triclinic one, also if GROMACS wrote it
            hint = "namdcell" if path == "water.dcd" else ""  # as convert says
            run(self.cpptraj, "-p", self.psf, text=f"trajin {path} {hint}\ntrajout cpptraj.nc\nrun\n")
            self.show_loaded(f"{path} in cpptraj", mdtraj.load("cpptraj.nc", top=self.psf))
        if not path.endswith("dcd"):  # which GROMACS does not read
            print("  gmx check:", re.findall(r"Coords .*", run(self.gmx, "check", "-f", path))[0])
            run(self.gmx, "trjconv", "-f", path, "-o", "gmx.trr")
            self.show_loaded(f"{path} in GROMACS", mdtraj.load("gmx.trr", top=self.psf))

    def write_in_peers(self) -> list[str]:
        """With each atom wrapped into the box, so that molecules are broken."""
        universe = MDAnalysis.Universe(self.psf, f"{self.name}.h5md", in_memory=True)
        for _ in universe.trajectory:
            universe.atoms.wrap()
        for ending in ("dcd", "xtc"):
            universe.atoms.write(f"mdanalysis.{ending}", frames="all")
            mdtraj.load("mdanalysis.dcd", top=self.psf).save(f"mdtraj.{ending}")
        for ending in ("dcd", "xtc"):
            run(self.cpptraj, "-p", self.psf, "-y", "mdanalysis.xtc", "-x", f"cpptraj.{ending}")
        run(self.gmx, "trjconv", "-f", "mdanalysis.xtc", "-o", "gmx.xtc", "-ndec", "4")
        return [*(f"{peer}.{end}" for peer in ("mdanalysis", "mdtraj", "cpptraj") for end in ("dcd", "xtc")), "gmx.xtc"]

    def analyze(self, *arguments: str) -> dict[str, float]:
        words = [self.kinemol, "analyze", *arguments, "-o", "found", "--overwrite", "--json"]
        analyses = ["rg"] if self.name == "beads" else ["rg", "rmsd"]
        means = json.loads(subprocess.run([*words, *analyses], capture_output=True, check=True).stdout)["means"]
        return {name: mean["mean"] for name, mean in means.items() if mean["unit"] == "nm"}

    def read_from_peers(self) -> None:
        wanted = self.analyze(f"{self.name}.h5md")
        structure = next(Path().glob(f"{self.name}-topology.[pc][di][bf]"))
        Path("bare" + structure.suffix).write_text(structure.read_text())
        for path in self.write_in_peers():
            print(f"  analyze {path}:", end="")
            for topology in (self.psf, structure.name, "bare" + structure.suffix, f"{self.name}.gro"):
                found = self.analyze(path, "--topology", topology)
                print(f" {max(abs(found[name] - wanted[name]) for name in wanted):.0e}", end="")
            print(" nm, with the PSF, the structure beside it, the structure alone, and the .gro file")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--peers", type=Path, default=Path.home() / ".cache" / "kinemol-peers")
    parser.add_argument("--kinemol", type=lambda path: Path(path).resolve(), default=ROOT / "build" / "kinemol")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    os.environ["GMX_MAXBACKUP"] = "-1"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(options.keep or scratch)
        for name in SYSTEMS:
            made = Run(options, name)
            made.check_psf()
            for ending in ("dcd", "xtc", "gro"):
                made.read_in_peers(f"{name}.{ending}")
            made.read_from_peers()


if __name__ == "__main__":
    main()
