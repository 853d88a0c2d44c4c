"""Compare the decoding site in the whole, fixed 16S rRNA with the same site in a cut-out piece under the exact sum.

    python benchmarks/validate_zone.py [--data FOLDER] [RUN ...]

Errors come from the scatter of independent runs. Needs MDAnalysis. Both take about 10 CPU-minutes.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import MDAnalysis
import numpy as np
from validate_torsion import TEMPERATURE, kinemol, read_options

SITE = "resid 1406-1411 1489-1494"
PAIRS = ((1407, 1494), (1409, 1491), (1410, 1490), (1411, 1489))  # the pyrimidine's N3 faces the purine's N1
STRANDS = ("1406-1411", "1489-1491", "1492-1494")
SEEDS, SETTLING, PICOSECONDS = 4, 20, 100
RUNS = {"whole": ("all", "auto"), "piece": (f"same residue as within 2 nm of {SITE}", "all-pairs")}


def measure(universe: Any) -> dict[str, float]:
    path = np.array([universe.atoms.positions / 10 for _ in universe.trajectory[SETTLING:]])
    figures = {}
    for pair in PAIRS:
        ends = universe.select_atoms(
            f"resid {pair[0]} {pair[1]} and ((resname A G and name N1) or (resname C U and name N3))"
        ).indices
        distance = np.linalg.norm(path[:, ends[0]] - path[:, ends[1]], axis=1)
        figures[f"{pair[0]}-{pair[1]}, N1 to N3, nm"] = distance.mean()
        figures[f"{pair[0]}-{pair[1]}, share formed"] = np.mean(distance < 0.35)
    for strand in STRANDS:
        atoms = universe.select_atoms(f"resid {strand} and not name H*").indices
        figures[f"{strand}, RMSF, nm"] = np.sqrt(path[:, atoms].var(axis=0).sum(axis=1).mean())
    return figures


def simulate(options: argparse.Namespace, name: str, seed: int, folder: Path) -> dict[str, float]:
    select, method = RUNS[name]
    stem = folder / f"{name}{seed}"
    study = {
        "molecules": [{"structure": str(options.data.resolve() / "large/16s-prepared.pdb.gz"), "select": select}],
        "temperature": TEMPERATURE,
        "solvent": {"model": "obc2", "salt": 0.15},
        "nonbonded": {"method": method},
        "mobility": {"default": "fixed", "regions": [{"select": SITE, "as": "torsion"}]},
        "seed": seed,
        "protocol": [{"do": "dynamics", "duration": SETTLING + PICOSECONDS}],
        "output": {"trajectory": f"{stem}.h5md", "every": 1, "select": SITE},
    }
    kinemol(options, "run", study, stem.with_suffix(".yaml"))
    return measure(MDAnalysis.Universe(f"{stem}-topology.pdb", f"{stem}.h5md"))


def main() -> None:
    options = read_options(__doc__, RUNS)
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.runs:
            runs = [simulate(options, name, seed, Path(scratch)) for seed in range(1, SEEDS + 1)]
            for figure in runs[0]:
                values = [run[figure] for run in runs]
                error = np.std(values, ddof=1) / np.sqrt(SEEDS)
                print(f"{name}: {figure}: {np.mean(values):.4f} +- {error:.4f}", flush=True)


if __name__ == "__main__":
    main()
