"""Find which implicit solvent holds folded molecules, for "The default solvent" in docs/validation.md.

    python benchmarks/validate_solvent.py [--data FOLDER] [--keep FOLDER] [rna] [protein]

Both parts take about 60 CPU-minutes. Needs MDAnalysis and h5py.
"""

import argparse
from functools import partial

import numpy as np
from kept_runs import Run, dynamics, main, superpose

# The picoseconds and the seeds of the default mobility, and the picoseconds of the Cartesian control.
Lengths = dict[str, tuple[int, tuple[int, ...], int]]
RNAS: Lengths = {"2koc": (1000, (1,), 1000), "1ehz": (200, (1, 2), 60), "2gis": (100, (1,), 100)}
PROTEINS: Lengths = {"1l2y": (1000, (1,), 1000), "1crn": (300, (1,), 300), "1ubq": (200, (1,), 200)}
BACKBONE = "name C1' or (name CA and resid 1-70)"


def describe(run: Run, picoseconds: int) -> str:
    """Over the last fifth of that time: the RMSD from the minimized start, and the change in the radius of gyration."""
    start = run.start[run.of(BACKBONE)]
    late = run.frames[4 * picoseconds // 5 : picoseconds, run.of(BACKBONE)]
    rmsd = np.sqrt(((superpose(late, start) - start) ** 2).sum(axis=2).mean(axis=1)).mean()
    swelling = np.sqrt(late.var(axis=1).sum(axis=1).mean() / start.var(axis=0).sum()) - 1
    return f"{rmsd:.2f} nm, {swelling:+.0%}"


def compare(options: argparse.Namespace, molecules: Lengths) -> None:
    for molecule, (picoseconds, seeds, of_control) in molecules.items():
        for solvent in ("obc2", "gbn2"):
            runs = [dynamics(options, molecule, "internal", picoseconds, solvent, seed) for seed in seeds]
            control = dynamics(options, molecule, "cartesian", of_control, solvent)
            found = "; ".join(describe(run, picoseconds) for run in runs)
            print(f"{molecule}, {solvent}: {found}; Cartesian {describe(control, of_control)}", flush=True)


if __name__ == "__main__":
    main(__doc__, {"rna": partial(compare, molecules=RNAS), "protein": partial(compare, molecules=PROTEINS)})
