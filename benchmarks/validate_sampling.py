"""Make the runs behind "Statistics of reduced models" in docs/validation.md, and print their figures.

    python benchmarks/validate_sampling.py [--data FOLDER] [--keep FOLDER] [--plot FILE] [maps] [drift] [acceptance]

`maps` takes about 15 CPU-minutes, and the others one each. Runs that are in the --keep folder are not made again.
Needs MDAnalysis, h5py and matplotlib.
"""

import argparse
import json
import resource
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import matplotlib.pyplot as plt
import numpy as np
from MDAnalysis.lib.distances import calc_dihedrals
from torsions import independent_samples
from validate_torsion import HEAVY, KT, ROOT, TEMPERATURE, kinemol, molecule_input

BINS = 18
BLOCKS = 10
COMPARED_BELOW = 4  # kT
CARTESIAN = {"default": "cartesian"}
FLEXIBLE = CARTESIAN | {"hydrogen_mass": 3}
TORSION = {"default": "torsion"}
CORRECTED = TORSION | {"angles": "backbone", "fixman": True}
RELAX = {"do": "minimize", "mobility": CARTESIAN}
WARM_UP = {"do": "dynamics", "duration": 2, "friction": 20, "mobility": CARTESIAN}


@dataclass
class Method:
    title: str
    steps: list[dict[str, Any]]
    frame_ps: float
    more: dict[str, Any]  # of the input


def dynamics(nanoseconds: float, **keys: Any) -> list[dict[str, Any]]:
    return [{"do": "dynamics", "duration": 1000 * nanoseconds, **keys}]


LADDER = {"exchange": {"temperatures": [TEMPERATURE, 390, 500, 650], "every": 0.4}}
NO_JUMPS = [{"jumps": 0}, {"mobility": CARTESIAN}]
METHODS = {  # the first is the reference
    "exchange": Method("Cartesian, exchange", dynamics(20, timestep=0.002), 0.2, {"mobility": FLEXIBLE} | LADDER),
    "cartesian": Method("Cartesian", dynamics(20, timestep=0.002), 0.2, {"mobility": FLEXIBLE}),
    "sample": Method("sample", [WARM_UP, {"do": "sample", "cycles": 120000}], 0.5, {}),
    "torsion": Method("plain torsion", dynamics(40), 1, {"mobility": TORSION}),
    "corrected": Method("Fixman, opened angles", dynamics(25), 1, {"mobility": CORRECTED}),
    "paths": Method("sample, no jumps", [WARM_UP, {"do": "sample", "cycles": 50000, "moves": NO_JUMPS}], 0.5, {}),
}


@dataclass
class Series:
    phi: Any  # degrees
    psi: Any
    hours: float  # of CPU


def simulate(options: argparse.Namespace, name: str, folder: Path) -> Series:
    method, record = METHODS[name], folder / f"{name}-record.json"
    if not record.exists():
        document = method.more | {
            "molecules": [{"protein": "A", "caps": True}],
            "solvent": {"model": "obc2"},
            "temperature": TEMPERATURE,
            "seed": 1,
            "protocol": [RELAX, *method.steps],
            "output": {"trajectory": str(folder / f"{name}.h5md"), "every": method.frame_ps, "select": "name N CA C"},
        }
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = kinemol(options, "run", document, folder / f"{name}.yaml")
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        record.write_text(json.dumps({"seconds": seconds, "run": result["run"]}))
    with h5py.File(folder / (f"{name}-000.h5md" if "exchange" in method.more else f"{name}.h5md")) as file:
        x = file["particles/trajectory/position/value"][100:]  # C, N, CA, C, N
    phi, psi = (np.degrees(calc_dihedrals(*(x[:, first + k] for k in range(4)))) for first in (0, 1))
    return Series(phi, psi, json.loads(record.read_text())["seconds"] / 3600)


def populations(series: Series) -> Any:
    """Of each bin, in each block of the run."""
    blocks = zip(np.array_split(series.phi, BLOCKS), np.array_split(series.psi, BLOCKS), strict=True)
    return np.array([np.histogram2d(phi, psi, BINS, [[-180, 180]] * 2)[0] / len(phi) for phi, psi in blocks])


def free_energy(series: Series) -> tuple[Any, Any]:
    """Minus the logarithm of each bin's population, and its standard error."""
    blocks = populations(series)
    with np.errstate(divide="ignore", invalid="ignore"):
        return -np.log(blocks.mean(axis=0)), blocks.std(axis=0, ddof=1) / np.sqrt(BLOCKS) / blocks.mean(axis=0)


def count_visits(phi: Any) -> int:
    """Passages from the core of the basins at negative phi to the core of those at positive phi."""
    cores = phi[(np.abs(phi - 60) < 30) | (np.abs(phi + 100) < 50)] > 0
    return int((cores[1:] & ~cores[:-1]).sum())


def describe(title: str, series: Series, reference: Series) -> None:
    (found, error), (wanted, _) = free_energy(series), free_energy(reference)
    compared = wanted - wanted.min() < COMPARED_BELOW
    visited = compared & np.isfinite(found)
    deviation = np.abs(found[visited] - wanted[visited])
    positive, helical = (series.phi > 0) & (series.phi < 130), (series.psi > -120) & (series.psi < 60)
    shares = [block.mean() for block in np.array_split(positive, BLOCKS)]
    print(f"{title}: {60 * series.hours:.1f} CPU-minutes")
    rms = np.sqrt(np.mean(deviation**2))
    print(f"  {visited.sum()} of {compared.sum()} bins: off by up to {deviation.max():.2f} kT, {rms:.2f} RMS;", end="")
    print(f" {(deviation > 0.5).sum()} over 0.5 kT; standard error at most {error[visited].max():.2f}")
    print(f"  phi > 0: share {positive.mean():.4f} +- {np.std(shares, ddof=1) / np.sqrt(BLOCKS):.4f},", end="")
    print(f" {count_visits(series.phi)} visits; helical psi: share {helical.mean():.3f}")
    rates = [independent_samples(is_in) / series.hours for is_in in (positive, helical)]
    print(f"  independent samples per CPU-hour: {rates[0]:.3g} of phi's sign, {rates[1]:.3g} of psi's basin")


def plot(runs: dict[str, Series], path: Path) -> None:
    figure, panels = plt.subplots(2, 3, figsize=(8.4, 5.4), sharex=True, sharey=True, layout="constrained")
    lowest = free_energy(runs["exchange"])[0].min()
    for panel, (name, series) in zip(panels.flat, runs.items(), strict=True):
        energy = np.ma.masked_invalid(free_energy(series)[0] - lowest)
        image = panel.imshow(energy.T, origin="lower", extent=(-180, 180, -180, 180), vmin=0, vmax=7)
        panel.set(title=METHODS[name].title, xlabel="φ, degrees", ylabel="ψ, degrees")
        panel.set(xticks=(-120, 0, 120), yticks=(-120, 0, 120))
        panel.label_outer()
    figure.colorbar(image, ax=panels, label="free energy, kT (white: never visited)", extend="max", shrink=0.8)
    figure.savefig(path, dpi=90)


def compare_maps(options: argparse.Namespace, folder: Path) -> None:
    runs = {name: simulate(options, name, folder) for name in METHODS}
    for name, series in runs.items():
        describe(METHODS[name].title, series, runs["exchange"])
    if options.plot:
        plot(runs, options.plot)


def measure_drift(options: argparse.Namespace, folder: Path) -> None:
    bending = {"default": "bending", "fixman": True}
    for entry, mobility, picoseconds, femtoseconds in (
        *(("1l2y", mobility, 100, 10) for mobility in (CORRECTED, bending)),
        *(("1l2y", mobility, 20, 14) for mobility in (CORRECTED, bending)),
        ("1crn", CORRECTED, 50, 10),
        ("2koc", bending | {"rings": "puckering"}, 50, 10),
    ):
        step = {"do": "dynamics", "timestep": femtoseconds / 1000}
        protocol = [
            {"do": "minimize", "max_iterations": 200},
            step | {"duration": 4, "friction": 5},
            step | {"duration": picoseconds, "integrator": "verlet"},
        ]
        document = molecule_input(options, entry, HEAVY | mobility) | {"seed": 1, "protocol": protocol}
        drift = kinemol(options, "run", document, folder / "drift.yaml")["run"]["energy_drift"] / KT
        print(f"{entry}, {mobility}, {femtoseconds} fs: {drift:.3f} kT/ns per degree of freedom")


def measure_acceptance(options: argparse.Namespace, folder: Path) -> None:
    for entry, cycles in (("1l2y", 60), ("2koc", 60)):
        protocol = [RELAX | {"max_iterations": 100}, WARM_UP | {"duration": 1}, {"do": "sample", "cycles": cycles}]
        document = molecule_input(options, entry, {}) | {"seed": 1, "protocol": protocol}
        print(entry, *kinemol(options, "run", document, folder / "moves.yaml")["run"]["moves"], sep="\n  ")


def main() -> None:
    parts = {"maps": compare_maps, "drift": measure_drift, "acceptance": measure_acceptance}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"default: all of {', '.join(parts)}")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--kinemol", type=Path, default=ROOT / "build" / "kinemol")
    parser.add_argument("--keep", type=Path, help="a folder for the runs")
    parser.add_argument("--plot", type=Path, help="a picture of the maps")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.parts or parts:
            parts[part](options, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
