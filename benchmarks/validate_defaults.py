"""Measure the drift of the energy under the step and the slow forces that kinemol chooses by itself.

    python benchmarks/validate_defaults.py [--data FOLDER] [RUN ...]

For beads it also compares the mean potential energy with that of 2 fs steps. All runs take about 10 CPU-minutes.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from beads import A1, calvados
from validate_torsion import KT, STEMS, kinemol, molecule_input, read_options

INTERNAL = {"default": "internal"}
# An entry, a solvent, a mobility (torsion unless it says otherwise) and the picoseconds of verlet.
ATOMS: dict[str, tuple[str, str, dict[str, Any], float]] = {
    "internal-hairpin": ("2koc", "gbn2", INTERNAL, 300),
    "internal-stem": ("2koc", "gbn2", INTERNAL | STEMS, 300),
    "internal-trna": ("1ehz", "gbn2", INTERNAL, 80),
    "internal-crambin": ("1crn", "gbn2", INTERNAL, 200),
    "internal-dhfr": ("dhfr", "gbn2", INTERNAL, 80),
    "hairpin": ("2koc", "obc2", {}, 500),
    "hairpin-gbn2": ("2koc", "gbn2", {}, 500),
    "hairpin-stem": ("2koc", "obc2", STEMS, 500),
    "dna": ("1bna", "obc2", {}, 300),
    "trna": ("1ehz", "obc2", {}, 150),
    "trna-gbn2": ("1ehz", "gbn2", {}, 150),
    "crambin": ("1crn", "obc2", {}, 300),
    "ubiquitin": ("1ubq", "obc2", {}, 300),
    "dhfr": ("dhfr", "obc2", {}, 150),
    "dhfr-gbn2": ("dhfr", "gbn2", {}, 150),
}
CHAIN = calvados({"protein": A1}, [50, 50, 50])
DROPLET = calvados({"protein": A1, "copies": 10}, [9, 9, 9])  # as dense as a condensate
BEADS = {"chain": (CHAIN, 10000), "dense": (DROPLET, 1000)}
COPIES = 12
NUCLEIC, WARM = ("2koc", "1bna", "1ehz"), 320  # K


def print_drift(
    options: argparse.Namespace, name: str, study: dict[str, Any], picoseconds: float, source: Path
) -> None:
    settling = {"do": "dynamics", "duration": 20, "friction": 2}
    protocol = [{"do": "minimize"}, settling, {"do": "dynamics", "integrator": "verlet", "duration": picoseconds}]
    run = kinemol(options, "run", study | {"seed": 1, "protocol": protocol}, source)["run"]
    print(
        f"{name}: {picoseconds} ps at {1e3 * picoseconds / run['steps']:.3g} fs and {run['mean_temperature']:.0f} K, "
        f"drift {run['energy_drift'] / KT:.4f} kT/ns per degree of freedom",
        flush=True,
    )


def compare_beads(options: argparse.Namespace, source: Path) -> None:
    """Copies from one start, so that the two means have one expectation however slow the liquid is."""
    for label, choice in ("default", {}), ("2 fs", {"timestep": "2 fs"}):
        step = {"do": "dynamics", "friction": 0.2} | choice
        study = DROPLET | {
            "build_seed": 1,
            "protocol": [{"do": "minimize"}, *(step | {"duration": t} for t in (40, 100))],
        }
        runs = [kinemol(options, "run", study | {"seed": seed}, source)["run"] for seed in range(COPIES)]
        means = [run["mean_potential"] for run in runs]
        print(f"  {label}: mean potential {np.mean(means):.1f} +- {np.std(means, ddof=1) / np.sqrt(COPIES):.1f} kJ/mol")


def main() -> None:
    options = read_options(__doc__, [*ATOMS, *BEADS])
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "input.yaml")
        for name in options.runs:
            if name in BEADS:
                print_drift(options, name, *BEADS[name], source)
            else:
                entry, solvent, mobility, picoseconds = ATOMS[name]
                study = molecule_input(options, entry, mobility) | {"solvent": {"model": solvent}}
                if entry in NUCLEIC:
                    study["temperature"] = WARM
                print_drift(options, name, study, picoseconds, source)
            if name == "dense":
                compare_beads(options, source)


if __name__ == "__main__":
    main()
