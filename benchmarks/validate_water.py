"""Check that the default step in water samples what 2 fs does: density, energy, torsions and diffusion.

    python benchmarks/validate_water.py [--data FOLDER] [sampling] [drift]

`sampling` runs a tripeptide in torsion space in a small box, as independent copies whose scatter gives the errors, and
takes about eight CPU-minutes. `drift` runs Trp-cage and an RNA hairpin at 320 K. Needs MDAnalysis and h5py.
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import MDAnalysis
import numpy as np
from torsions import COPIES, angles_of, scores, turning_torsions
from validate_torsion import HEAVY, TEMPERATURE, kinemol, read_options

LONG_PS, SHORT_PS = 1 / 150, 0.002
SETTLE_PS, SAMPLE_PS, FRAME_PS, LAG_FRAMES = 8, 100, 0.2, 10
PME = {"nonbonded": {"method": "pme", "cutoff": 0.9}, "mobility": {"default": "torsion"} | HEAVY}
RELAX = {"do": "minimize", "tolerance": 100, "mobility": {"default": "cartesian", "constrain": "h-bonds"}}


def run_copy(options: argparse.Namespace, step_ps: float, seed: int, folder: Path) -> tuple[list[float], Any]:
    """The density, the potential and water's diffusion; and the moments of the torsions."""
    step = {"do": "dynamics", "timestep": step_ps, "pressure": 1, "barostat_every": round(0.06 / step_ps)}
    document = PME | {
        "molecules": [{"structure": str(folder / "start.pdb")}],
        "temperature": TEMPERATURE,
        "seed": seed,
        "protocol": [step | {"duration": SETTLE_PS, "friction": 5}, step | {"duration": SAMPLE_PS}],
        "output": {"trajectory": str(folder / f"{seed}.h5md"), "every": FRAME_PS},
    }
    result = kinemol(options, "run", document, folder / f"{seed}.yaml")["run"]
    universe = MDAnalysis.Universe(folder / f"{seed}-topology.pdb", folder / f"{seed}.h5md")
    torsions = turning_torsions(universe, kinemol(options, "info", document, folder / f"{seed}.yaml"))
    frames = np.array([frame.positions.copy() for frame in universe.trajectory[round(SETTLE_PS / FRAME_PS) + 1 :]])
    angles = np.array([angles_of(frame, torsions) for frame in frames])
    oxygens = frames[:, universe.select_atoms("resname HOH and name O").indices]
    oxygens -= oxygens.mean(axis=1, keepdims=True)
    near, far = (3 * np.mean((oxygens[lag:] - oxygens[:-lag]) ** 2) for lag in (LAG_FRAMES, 2 * LAG_FRAMES))
    diffusion = 10 * (far - near) / (6 * LAG_FRAMES * FRAME_PS)  # from square angstroms per ps
    moments = np.ravel([f(n * angles).mean(axis=0) for n in (1, 2, 3) for f in (np.cos, np.sin)])
    return [result["mean_density"], result["mean_potential"], diffusion], moments


def compare_sampling(options: argparse.Namespace, folder: Path) -> None:
    start = PME | {"molecules": [{"protein": "SLK"}], "box": [2.1, 2.1, 2.1], "solvate": {}, "seed": 1}
    start |= {"protocol": [RELAX], "output": {"final": str(folder / "start.pdb")}}
    kinemol(options, "run", start, folder / "input.yaml")
    moments = []
    for step_ps in (LONG_PS, SHORT_PS):
        with ThreadPoolExecutor(2) as pool:
            jobs = [pool.submit(run_copy, options, step_ps, round(1e5 * step_ps) + k, folder) for k in range(COPIES)]
        copies = [job.result() for job in jobs]
        means = np.array([copy[0] for copy in copies])
        errors = means.std(axis=0, ddof=1) / np.sqrt(COPIES)
        for name, mean, error in zip(("g/cm^3", "kJ/mol", "1e-9 m^2/s"), means.mean(axis=0), errors, strict=True):
            print(f"{1e3 * step_ps:.3g} fs: {mean:.6g} +- {error:.2g} {name}", flush=True)
        moments.append(np.array([copy[1] for copy in copies]))
    z = scores(*moments)
    print(f"{z.size} torsion moments differ by {np.sqrt(np.mean(z**2)):.2f} standard errors RMS", end="")
    print(f" ({np.sqrt((2 * COPIES - 2) / (2 * COPIES - 4)):.2f} by chance), at most {np.abs(z).max():.1f}")


def measure_drift(options: argparse.Namespace, folder: Path) -> None:
    step = {"do": "dynamics", "timestep": LONG_PS}
    for entry in ("1l2y", "2koc"):
        document = PME | {
            "molecules": [{"structure": str(options.data / f"{entry}-prepared.pdb.gz")}],
            "solvate": {"padding": 0.5, "shape": "dodecahedron", "salt": 0.15},
            "temperature": 320,
            "seed": 1,
            "protocol": [
                RELAX,
                step | {"duration": 4, "friction": 10, "pressure": 1, "barostat_every": 5},
                step | {"duration": 16, "integrator": "verlet"},
            ],
        }
        drift = kinemol(options, "run", document, folder / "input.yaml")["run"]["energy_drift"]
        print(f"{entry}: {drift / (0.0083145 * 320):.3f} kT/ns per degree of freedom", flush=True)


def main() -> None:
    checks = {"sampling": compare_sampling, "drift": measure_drift}
    options = read_options(__doc__, checks)
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.runs:
            checks[name](options, Path(scratch))


if __name__ == "__main__":
    main()
