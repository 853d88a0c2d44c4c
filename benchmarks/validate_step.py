"""Check that the default step and slow forces sample what 2 fs does.

    python benchmarks/validate_step.py [--data FOLDER] [RUN ...]

Each step runs the same number of independent copies from one start, so every average has the same expectation under
both, however slow the molecule is, and its scatter between copies gives its error. Needs MDAnalysis.
An entry takes about 10 CPU-minutes.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import MDAnalysis
import numpy as np
from torsions import COPIES, angles_of, scores, turning_torsions
from validate_torsion import HEAVY, kinemol, molecule_input, read_options

SETTLE_PS, SAMPLE_PS = 10, 100  # whole numbers of every step used
FRAME_PS = 0.5
LONG_STEPS = {"2koc": 1000 / 60, "1l2y": 1000 / 72}
MASSES = {"2koc": {"hydrogen_mass": 4, "added_inertia": 0.15}, "1l2y": HEAVY}


@dataclass
class Sample:
    potential: float
    torsions: Any  # four atoms each
    angles: Any  # frames by torsions
    heavy: Any  # whether each torsion has no hydrogen


def run_copy(options: argparse.Namespace, entry: str, femtoseconds: float, seed: int, folder: Path) -> Sample:
    name = f"{entry}-{femtoseconds}-{seed}"
    step = {"do": "dynamics", "timestep": f"{femtoseconds} fs", "slow_every": 1 if femtoseconds == 2 else 2}
    document = molecule_input(options, entry, MASSES[entry]) | {
        "seed": seed,
        "protocol": [step | {"duration": SETTLE_PS}, step | {"duration": SAMPLE_PS}],
        "output": {"trajectory": str(folder / f"{name}.h5md"), "every": FRAME_PS},
    }
    result = kinemol(options, "run", document, folder / f"{name}.yaml")
    universe = MDAnalysis.Universe(folder / f"{name}-topology.pdb", folder / f"{name}.h5md")
    torsions = turning_torsions(universe, kinemol(options, "info", document, folder / f"{name}.yaml"))
    heavy = (universe.atoms.masses[torsions] > 2).all(axis=1)

    frames = universe.trajectory[round(SETTLE_PS / FRAME_PS) + 1 :]
    angles = np.array([angles_of(frame.positions, torsions) for frame in frames])
    return Sample(result["run"]["mean_potential"], torsions, angles, heavy)


def moments(samples: list[Sample]) -> Any:
    """For each copy, the mean cosine and sine of one, two and three times each torsion."""
    waves = [[f(n * s.angles).mean(axis=0) for n in (1, 2, 3) for f in (np.cos, np.sin)] for s in samples]
    return np.reshape(waves, (COPIES, -1))


def compare(options: argparse.Namespace, entry: str, folder: Path) -> None:
    steps = (LONG_STEPS[entry], 2)
    long, short = ([run_copy(options, entry, fs, round(100 * fs) + k, folder) for k in range(COPIES)] for fs in steps)
    print(f"{entry}: {len(long[0].torsions)} torsions, {long[0].heavy.sum()} of heavy atoms")
    for femtoseconds, samples in zip(steps, (long, short), strict=True):
        potentials = [s.potential for s in samples]
        error = np.std(potentials, ddof=1) / np.sqrt(COPIES)
        print(f"  {femtoseconds:.3g} fs: mean potential {np.mean(potentials):.1f} +- {error:.1f} kJ/mol")
    z = scores(moments(long), moments(short))
    expected = np.sqrt((2 * COPIES - 2) / (2 * COPIES - 4))  # of Student's t
    print(f"  {z.size} torsion moments differ by {np.sqrt(np.mean(z**2)):.2f} standard errors RMS", end="")
    print(f" ({expected:.2f} by chance), at most {np.abs(z).max():.1f}")


def main() -> None:
    options = read_options(__doc__, LONG_STEPS)
    with tempfile.TemporaryDirectory() as scratch:
        for entry in options.runs:
            compare(options, entry, Path(scratch))


if __name__ == "__main__":
    main()
