"""Make the runs behind "Metadynamics through PLUMED" in docs/validation.md, and print their figures.

    python benchmarks/validate_plumed.py [--keep FOLDER]

It takes about three CPU-minutes. The reference is not made again if it is in the --keep folder.
Needs PLUMED, MDAnalysis, h5py and matplotlib.
"""

import argparse
import contextlib
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from validate_sampling import BINS, COMPARED_BELOW, METHODS, RELAX, Method, dynamics, free_energy, simulate
from validate_torsion import KT, ROOT, TEMPERATURE

MOBILITY = {"default": "torsion", "angles": "backbone", "fixman": True}
LADDER = {"exchange": {"temperatures": [TEMPERATURE, 420, 590, 830], "every": 0.4}}
NANOSECONDS = 21
JOBS = 3
BIAS_FACTOR = 6
POINTS = 10  # of the grid, along a bin
SCRIPT = f"""
phi: TORSION ATOMS=2,7,8,9
psi: TORSION ATOMS=7,8,9,17
metad: METAD ...
  ARG=phi,psi SIGMA=0.2,0.2 HEIGHT=1 PACE=50 BIASFACTOR={BIAS_FACTOR}
  GRID_MIN=-pi,-pi GRID_MAX=pi,pi GRID_BIN={BINS * POINTS},{BINS * POINTS} GRID_WFILE=bias.grid GRID_WSTRIDE=100000000
...
"""


def run_metadynamics(options: argparse.Namespace) -> None:
    """As several jobs, so that the map also vouches for resuming."""
    Path("plumed.dat").write_text(SCRIPT)
    Path("metad-checkpoint.h5").unlink(missing_ok=True)
    for job in range(1, JOBS + 1):
        document = {
            "molecules": [{"protein": "A", "caps": True}],
            "solvent": {"model": "obc2"},
            "temperature": TEMPERATURE,
            "mobility": MOBILITY,
            "seed": 2,
            "plumed": "plumed.dat",
            "protocol": [RELAX, *dynamics(NANOSECONDS * job / JOBS)],
            "output": {"trajectory": "metad.h5md", "every": 100},
        }
        Path("metad.yaml").write_text(json.dumps(document))
        command = [options.kinemol, "run", "metad.yaml", "--resume", "--overwrite", "--threads", "1"]
        subprocess.run(command, check=True, capture_output=True)


def map_from_bias() -> Any:
    """Minus the logarithm of each bin's population, by the trapezoidal rule on the final bias."""
    bias = np.loadtxt("bias.grid")[:, 2].reshape(BINS * POINTS, -1).T
    density = np.exp((bias - bias.max()) * BIAS_FACTOR / (BIAS_FACTOR - 1) / KT)
    for axis in (0, 1):
        density = density + np.roll(density, -1, axis)
    return -np.log(density.reshape(BINS, POINTS, BINS, POINTS).sum(axis=(1, 3)) / density.sum())


def compare(options: argparse.Namespace, folder: Path) -> None:
    METHODS["unbiased"] = Method("exchange", dynamics(15), 0.4, {"mobility": MOBILITY} | LADDER)
    wanted, error = free_energy(simulate(options, "unbiased", folder))
    with contextlib.chdir(folder):
        run_metadynamics(options)
        found, spacings = map_from_bias(), np.diff(np.loadtxt("HILLS")[:, 0])
    compared = wanted - wanted.min() < COMPARED_BELOW
    deviation = np.abs(found - wanted)[compared]
    print(f"{len(spacings) + 1} hills, {spacings.min():.6f} to {spacings.max():.6f} ps apart")
    print(f"{compared.sum()} bins: off by up to {deviation.max():.2f} kT, {np.sqrt(np.mean(deviation**2)):.2f} RMS")
    print(f"the reference's standard error is at most {error[compared].max():.2f} kT")
    shares = [np.exp(-energy[BINS // 2 :]).sum() for energy in (found, wanted)]
    print(f"share of phi > 0: {shares[0]:.4f}, and {shares[1]:.4f} in the reference")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--kinemol", type=lambda path: Path(path).resolve(), default=ROOT / "build" / "kinemol")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        compare(options, folder)


if __name__ == "__main__":
    main()
