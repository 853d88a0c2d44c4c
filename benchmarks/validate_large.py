"""Measure the drift of the energy in large assemblies and among large bodies, with the step that kinemol chooses.

    python benchmarks/validate_large.py [--data FOLDER] [RUN ...]

The drift is the mean over a few runs of verlet, one after another, and its error comes from their scatter. Each is as
short as can tell 0.2 kT/ns. Needs MDAnalysis. All take about 15 CPU-minutes.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from validate_torsion import KT, ROOT, TEMPERATURE, kinemol, read_options

RRNA = "large/16s-prepared.pdb.gz"
CHAINS = {"default": "torsion", "regions": [{"select": "all", "as": "rigid", "per": "chain"}]}
ZONE = {"default": "fixed", "regions": [{"select": "resid 1406-1411 1489-1494", "as": "torsion"}]}
STRETCHES = 4


def rigid(*ranges: str) -> dict[str, Any]:
    return {"default": "torsion", "regions": [{"select": f"resid {residues}", "as": "rigid"} for residues in ranges]}


# A structure, a mobility, and the picoseconds of settling and of each stretch.
RUNS: dict[str, tuple[str | Path, dict[str, Any], float, float]] = {
    "16s": (RRNA, {"default": "torsion"}, 16, 5),
    "16s-domains": (RRNA, rigid("5-556", "567-912", "921-1396", "1404-1534"), 4, 15),
    "16s-zone": (RRNA, ZONE, 10, 50),
    "16s-quarters": (RRNA, rigid("1-560", "561-916", "917-1400", "1401-1600"), 10, 15),
    "ubiquitin-quarters": ("1ubq-prepared.pdb.gz", rigid("1-19", "20-38", "39-57", "58-76"), 20, 50),
    "peptide-complex": (ROOT / "inputs/1ycr.pdb.gz", CHAINS, 20, 50),
    "dna-strands": ("1bna-prepared.pdb.gz", CHAINS, 20, 100),
    "protein-rna": ("1a9n-prepared.pdb.gz", CHAINS, 20, 50),
}


def print_drift(options: argparse.Namespace, name: str, folder: Path) -> None:
    structure, mobility, settling, stretch = RUNS[name]
    protocol: list[dict[str, Any]] = [{"do": "dynamics", "duration": settling, "friction": 20 / settling}]
    if "prepared" not in str(structure):
        protocol.insert(0, {"do": "minimize", "mobility": {"default": "cartesian"}})
    study = {
        "molecules": [{"structure": str(options.data.resolve() / structure)}],
        "temperature": TEMPERATURE,
        "solvent": {"model": "obc2", "salt": 0.15},
        "mobility": {"default": "torsion"} | mobility,
        "seed": 1,
        "protocol": protocol,
        "output": {"checkpoint": str(folder / f"{name}.h5")},
    }
    runs = []
    for _ in range(STRETCHES):
        protocol.append({"do": "dynamics", "integrator": "verlet", "duration": stretch})
        runs.append(kinemol(options, "run", study, folder / f"{name}.yaml", "--resume")["run"])
    drifts = [run["energy_drift"] / KT for run in runs]
    print(
        f"{name}: {STRETCHES * stretch} ps at {1e3 * stretch / runs[0]['steps']:.3g} fs and "
        f"{np.mean([run['mean_temperature'] for run in runs]):.0f} K, drift {np.mean(drifts):.3f} +- "
        f"{np.std(drifts, ddof=1) / np.sqrt(STRETCHES):.3f} kT/ns per degree of freedom",
        flush=True,
    )


def main() -> None:
    options = read_options(__doc__, RUNS)
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.runs:
            print_drift(options, name, Path(scratch))


if __name__ == "__main__":
    main()
