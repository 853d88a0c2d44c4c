"""Check that the default step and slow forces sample what 2 fs does, and count torsion transitions per CPU-hour.

    python benchmarks/validate_step.py [--data FOLDER] [RUN ...]

Each step runs the same number of independent copies from one start, so every average has the same expectation under
both, however slow the molecule is, and its scatter between copies gives its error. Needs MDAnalysis and OpenMM.
An entry takes about 10 CPU-minutes.
"""

import argparse
import gzip
import resource
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import MDAnalysis
import numpy as np
import openmm
from drivers.implicit_peers import STEP_PS, openmm_context
from openmm import app
from torsions import COPIES, angles_of, scores, turning_torsions
from validate_torsion import HEAVY, TEMPERATURE, kinemol, molecule_input, read_options

SETTLE_PS, SAMPLE_PS = 10, 100  # whole numbers of every step used
FRAME_PS = 0.5
FRAMES_PER_BLOCK = 11
OPENMM_SECONDS = 240
LONG_STEPS = {"2koc": 1000 / 60, "1l2y": 1000 / 72}
MASSES = {"2koc": {"hydrogen_mass": 4, "added_inertia": 0.15}, "1l2y": HEAVY}


@dataclass
class Sample:
    potential: float
    torsions: Any  # four atoms each
    angles: Any  # frames by torsions
    heavy: Any  # whether each torsion has no hydrogen
    seconds: float


def count_transitions(angles: Any) -> int:
    """A torsion makes one when its mean over a block of frames is more than 90 degrees from where it last settled."""
    whole = len(angles) // FRAMES_PER_BLOCK * FRAMES_PER_BLOCK
    blocks = np.exp(1j * angles[:whole]).reshape(-1, FRAMES_PER_BLOCK, angles.shape[1]).mean(axis=1)
    settled, count = blocks[0], 0
    for block in blocks:
        moved = np.abs(np.angle(block / settled)) > np.pi / 2
        settled = np.where(moved, block, settled)
        count += int(moved.sum())
    return count


def run_copy(options: argparse.Namespace, entry: str, femtoseconds: float, seed: int, folder: Path) -> Sample:
    name = f"{entry}-{femtoseconds}-{seed}"
    step = {"do": "dynamics", "timestep": f"{femtoseconds} fs", "slow_every": 1 if femtoseconds == 2 else 2}
    document = molecule_input(options, entry, MASSES[entry]) | {
        "seed": seed,
        "protocol": [step | {"duration": SETTLE_PS}, step | {"duration": SAMPLE_PS}],
        "output": {"trajectory": str(folder / f"{name}.h5md"), "every": FRAME_PS},
    }
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    result = kinemol(options, "run", document, folder / f"{name}.yaml")
    seconds = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) * SAMPLE_PS / (SETTLE_PS + SAMPLE_PS)
    universe = MDAnalysis.Universe(folder / f"{name}-topology.pdb", folder / f"{name}.h5md")
    torsions = turning_torsions(universe, kinemol(options, "info", document, folder / f"{name}.yaml"))
    heavy = (universe.atoms.masses[torsions] > 2).all(axis=1)

    frames = universe.trajectory[round(SETTLE_PS / FRAME_PS) + 1 :]
    angles = np.array([angles_of(frame.positions, torsions) for frame in frames])
    return Sample(result["run"]["mean_potential"], torsions, angles, heavy, seconds)


def run_openmm(options: argparse.Namespace, entry: str, like: Sample) -> Sample:
    """Cartesian dynamics as OpenMM's manual advises for speed, with its built-in OBC force."""
    with gzip.open(options.data / f"{entry}-prepared.pdb.gz", "rt") as text:
        context = openmm_context(app.PDBFile(text), "obc2")
    integrator = context.getIntegrator()
    context.setVelocitiesToTemperature(TEMPERATURE, 1)
    integrator.step(round(SETTLE_PS / 2 / STEP_PS))
    angles, start = [], time.process_time()
    while time.process_time() - start < OPENMM_SECONDS:
        integrator.step(round(FRAME_PS / STEP_PS))
        positions = context.getState(getPositions=True).getPositions(asNumpy=True)
        angles.append(angles_of(positions.value_in_unit(openmm.unit.angstrom), like.torsions))
    return Sample(np.nan, like.torsions, np.array(angles), like.heavy, time.process_time() - start)


def moments(samples: list[Sample]) -> Any:
    """For each copy, the mean cosine and sine of one, two and three times each torsion."""
    waves = [[f(n * s.angles).mean(axis=0) for n in (1, 2, 3) for f in (np.cos, np.sin)] for s in samples]
    return np.reshape(waves, (COPIES, -1))


def print_transitions(label: str, samples: list[Sample]) -> None:
    count = sum(count_transitions(s.angles[:, s.heavy]) for s in samples)
    nanoseconds = sum(len(s.angles) for s in samples) * FRAME_PS / 1000
    hours = sum(s.seconds for s in samples) / 3600
    print(f"  {label}: {count} transitions in {nanoseconds:.3f} ns, {count / hours:.0f} per CPU-hour")


def compare(options: argparse.Namespace, entry: str, folder: Path) -> None:
    steps = (LONG_STEPS[entry], 2)
    long, short = ([run_copy(options, entry, fs, round(100 * fs) + k, folder) for k in range(COPIES)] for fs in steps)
    print(f"{entry}: {len(long[0].torsions)} torsions, {long[0].heavy.sum()} of heavy atoms")
    for femtoseconds, samples in zip(steps, (long, short), strict=True):
        potentials = [s.potential for s in samples]
        error = np.std(potentials, ddof=1) / np.sqrt(COPIES)
        print(f"  {femtoseconds:.3g} fs: mean potential {np.mean(potentials):.1f} +- {error:.1f} kJ/mol")
        print_transitions(f"{femtoseconds:.3g} fs", samples)
    z = scores(moments(long), moments(short))
    expected = np.sqrt((2 * COPIES - 2) / (2 * COPIES - 4))  # of Student's t
    print(f"  {z.size} torsion moments differ by {np.sqrt(np.mean(z**2)):.2f} standard errors RMS", end="")
    print(f" ({expected:.2f} by chance), at most {np.abs(z).max():.1f}")


def main() -> None:
    options = read_options(__doc__, [*LONG_STEPS, *(f"{entry}-openmm" for entry in LONG_STEPS)])
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.runs:
            entry = name.removesuffix("-openmm")
            if entry == name:
                compare(options, entry, Path(scratch))
            else:
                like = run_copy(options, entry, LONG_STEPS[entry], 1, Path(scratch))
                print_transitions(f"{entry} in OpenMM, Cartesian", [run_openmm(options, entry, like)])


if __name__ == "__main__":
    main()
