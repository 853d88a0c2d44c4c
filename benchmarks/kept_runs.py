"""Long runs that several validations share. One that is in the --keep folder is not made again."""

import argparse
import json
import resource
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import MDAnalysis
import numpy as np
from validate_torsion import ROOT, TEMPERATURE, kinemol

MODELS: dict[str, dict[str, Any]] = {
    "cartesian": {"default": "cartesian", "constrain": "h-bonds"},
    "internal": {"default": "internal"},
    "torsion": {"default": "torsion"},
    "fewer": {"default": "torsion", "regions": [{"select": "name N CA C C1' C2' C3' C4' O4'", "as": "internal"}]},
}
LADDER = {"temperatures": [TEMPERATURE, 370, 460, 570], "every": 1}
SETTLING_PS = 10


@dataclass
class Run:
    atoms: Any  # of MDAnalysis, without the hydrogens
    start: Any  # nm, after minimization
    frames: Any  # nm, after the settling
    hours: float  # of CPU

    def of(self, selection: str) -> Any:
        return self.atoms.select_atoms(selection).indices


def entry_of(options: argparse.Namespace, name: str) -> dict[str, Any]:
    if name == "ala":
        return {"protein": "A", "caps": True}
    if name.isupper():
        return {"rna": name}
    prepared = options.data.resolve() / f"{name}-prepared.pdb.gz"
    return {"structure": str(prepared if prepared.exists() else prepared.parent / "modelling" / f"{name}.pdb.gz")}


def keep(options: argparse.Namespace, name: str, study: dict[str, Any], picoseconds: int, every: float = 1) -> Run:
    record, trajectory = options.keep / f"{name}.json", options.keep / f"{name}.h5md"
    if not record.exists():
        relax = {"do": "minimize", "mobility": {"default": "cartesian"}, "max_iterations": 300}
        last_step = {"do": "dynamics", "duration": picoseconds}
        document = study | {
            "temperature": TEMPERATURE,
            "protocol": [relax, {"do": "dynamics", "duration": SETTLING_PS, "friction": 5}, last_step],
            "output": {"trajectory": str(trajectory), "every": every, "select": "not element H"},
        }
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        kinemol(options, "run", document, options.keep / f"{name}.yaml", "--overwrite")
        record.write_text(json.dumps(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))
    with h5py.File(options.keep / f"{name}-000.h5md" if "exchange" in study else trajectory) as file:
        x = file["particles/trajectory/position/value"][:]
    with warnings.catch_warnings(action="ignore"):
        atoms = MDAnalysis.Universe(min(options.keep.glob(f"{name}-*topology.pdb"), key=lambda p: len(p.name))).atoms
    return Run(atoms, x[0], x[round(SETTLING_PS / every) + 1 :], json.loads(record.read_text()) / 3600)


def dynamics(
    options: argparse.Namespace, molecule: str, model: str, picoseconds: int, solvent: str = "obc2", seed: int = 1
) -> Run:
    study = {"molecules": [entry_of(options, molecule)], "mobility": MODELS[model], "seed": seed}
    study["solvent"] = {"model": solvent, "salt": 0.15}
    name = f"{molecule}-{model}-{solvent}-{picoseconds}-{seed}"
    return keep(options, name, study, picoseconds)


def exchange(options: argparse.Namespace, molecule: str, model: str, picoseconds: int) -> Run:
    """The coldest replica."""
    study = {"molecules": [entry_of(options, molecule)], "mobility": MODELS[model], "seed": 1, "exchange": LADDER}
    study["solvent"] = {"model": "obc2", "salt": 0.15}
    name = f"{molecule}-{model}-exchange-{picoseconds}"
    return keep(options, name, study, picoseconds)


def superpose(frames: Any, reference: Any) -> Any:
    centred, target = frames - frames.mean(axis=1, keepdims=True), reference - reference.mean(axis=0)
    u, _, vt = np.linalg.svd(np.einsum("fai,aj->fij", centred, target))
    u[:, :, 2] *= np.linalg.det(u @ vt)[:, None]
    return centred @ u @ vt + reference.mean(axis=0)


def main(description: str | None, parts: dict[str, Callable[[argparse.Namespace], None]]) -> None:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"default: all of {', '.join(parts)}")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--kinemol", type=Path, default=ROOT / "build" / "kinemol")
    parser.add_argument("--keep", type=Path, help="a folder for the runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.keep = options.keep or Path(scratch)
        for part in options.parts or parts:
            parts[part](options)
