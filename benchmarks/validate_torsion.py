"""Run the long simulations behind "Long steps in torsion space" in docs/validation.md, and print their figures.

    python benchmarks/validate_torsion.py [--data FOLDER] [RUN ...]

Needs MDAnalysis, and the prepared structures in the data folder. All runs together take about 30 CPU-minutes.
"""

import argparse
import json
import subprocess
import tempfile
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import MDAnalysis
import numpy as np
from MDAnalysis.analysis.rms import rmsd
from MDAnalysis.lib.distances import calc_dihedrals

ROOT = Path(__file__).resolve().parents[1]
TEMPERATURE = 300
KT = 0.0083144626 * TEMPERATURE
HEAVY = {"hydrogen_mass": 3, "added_inertia": 0.1}
HAIRPIN_PAIRS = [(1 + k, 14 - k) for k in range(5)]


@dataclass
class Study:
    entry: str
    femtoseconds: float
    picoseconds: float
    fit: str  # the atoms whose RMSD from the start is reported
    mobility: dict[str, Any] = field(default_factory=dict)
    drift_picoseconds: float = 100


STEMS = {"regions": [{"select": "helices", "as": "rigid"}]}
STUDIES = {
    "hairpin": Study("2koc", 16, 2000, "name C1'"),
    "hairpin-stem": Study("2koc", 14, 1000, "name C1'", STEMS),
    "puckering": Study("2koc", 16, 2000, "name C1'", {"rings": "puckering"}),
    "puckering-24": Study("2koc", 24, 1000, "name C1'", {"rings": "puckering"}),
    "cartesian": Study("2koc", 4, 1000, "name C1'", {"default": "cartesian", "constrain": "h-bonds"}, 0),
    "trna": Study("1ehz", 16, 20, "name P"),
    "trna-stems": Study("1ehz", 10, 1000, "name P", STEMS, 0),
    "ubiquitin": Study("1ubq", 10, 500, "name CA and resid 1-70"),
    "ubiquitin-14": Study("1ubq", 14, 1000, "name CA and resid 1-70"),
    "crambin": Study("1crn", 10, 1000, "name CA"),
    "crambin-14": Study("1crn", 14, 1000, "name CA"),
    "crambin-forces": Study("1crn", 10, 200, "name CA", {"rings": "puckering", "loops": "forces"}),
    "dhfr": Study("dhfr", 14, 20, "name CA"),
}


def molecule_input(options: argparse.Namespace, entry: str, mobility: dict[str, Any]) -> dict[str, Any]:
    return {
        "molecules": [{"structure": str(options.data.resolve() / f"{entry}-prepared.pdb.gz")}],
        "temperature": TEMPERATURE,
        "solvent": {"model": "obc2"},
        "mobility": {"default": "torsion"} | mobility,
    }


def kinemol(
    options: argparse.Namespace, command: str, document: dict[str, Any], source: Path, *more: str
) -> dict[str, Any]:
    source.write_text(json.dumps(document))
    arguments = [options.kinemol, command, source, "--json", "--threads", "1", *more]
    done = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    for line in done.stderr.splitlines():
        if "warning" in line:
            print(line)
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def simulate(options: argparse.Namespace, study: Study, last_step: dict[str, Any], trajectory: Path) -> dict[str, Any]:
    """Equilibrates for 20 ps, takes the last step, and returns the result document."""
    step = {"do": "dynamics", "timestep": f"{study.femtoseconds} fs", "slow_every": 1}
    document = molecule_input(options, study.entry, HEAVY | study.mobility) | {
        "seed": 1,
        "protocol": [{"do": "minimize"}, step | {"duration": 20}, step | last_step],
        "output": {"trajectory": str(trajectory), "every": 2},
    }
    return kinemol(options, "run", document, trajectory.with_suffix(".yaml"))


def pseudorotation(universe: Any) -> Any:
    """Each sugar's phase in each frame, in degrees, as Altona and Sundaralingam (1972) define it."""
    ring = [universe.select_atoms(f"name {name}") for name in ("C4'", "O4'", "C1'", "C2'", "C3'")]
    phases = []
    for _ in universe.trajectory[10:]:
        nu = [calc_dihedrals(*(ring[(k + j) % 5].positions for j in range(4))) for k in range(5)]
        phases.append(np.arctan2(nu[4] + nu[1] - nu[3] - nu[0], 2 * nu[2] * (np.sin(np.pi / 5) + np.sin(0.4 * np.pi))))
    return np.degrees(phases)


def report_hairpin(universe: Any) -> None:
    def donor(number: int) -> Any:
        residue = universe.residues[number - 1]
        return residue.atoms.select_atoms("name N1" if residue.resname in ("A", "G") else "name N3")[0]

    pairs = [(donor(a), donor(b)) for a, b in HAIRPIN_PAIRS]
    formed = [[np.linalg.norm(a.position - b.position) < 3.5 for a, b in pairs] for _ in universe.trajectory]
    print("  share of frames with each pair's N1-N3 under 0.35 nm:", np.mean(formed, axis=0).round(3))
    turns = np.exp(1j * np.radians(pseudorotation(universe)))
    mean = turns.mean(axis=0)
    print("  pseudorotation, mean:  ", (np.degrees(np.angle(mean)) % 360).round())
    print("  pseudorotation, spread:", np.degrees(np.angle(turns / mean).std(axis=0)).round())


def report(options: argparse.Namespace, name: str, folder: Path) -> None:
    study, trajectory = STUDIES[name], folder / f"{name}.h5md"
    result = simulate(options, study, {"duration": study.picoseconds}, trajectory)
    print(
        f"{name}: {result['model']['bodies']} bodies, {result['model']['dof']} degrees of freedom, "
        f"{result['run']['mean_temperature']:.1f} K, final constraint error {result['constraint_error']:.1e}"
    )
    universe = MDAnalysis.Universe(folder / f"{name}-topology.pdb", trajectory)
    atoms = universe.select_atoms(study.fit)
    start = atoms.positions.copy()
    deviations = [rmsd(atoms.positions, start, superposition=True) / 10 for _ in universe.trajectory]
    print(f"  RMSD of {study.fit}: mean {np.mean(deviations):.3f} nm, largest {max(deviations):.3f} nm")
    last = universe.trajectory[-1]
    offset = np.abs(last.positions / 10 - result["atoms"]["position"]).max()
    print(f"  MDAnalysis: last frame at {last.time:g} ps of {result['time']:g}, {offset:.1e} nm from the result")
    if study.entry == "2koc":
        report_hairpin(universe)
    if study.drift_picoseconds:
        last_step = {"integrator": "verlet", "duration": study.drift_picoseconds}
        run = simulate(options, study, last_step, folder / f"{name}-verlet.h5md")["run"]
        print(f"  drift {run['energy_drift'] / KT:.3f} kT/ns per degree of freedom at {run['mean_temperature']:.0f} K")


def read_options(description: str | None, names: Iterable[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", nargs="*", default=list(names), help="default: %(default)s")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--kinemol", type=Path, default=ROOT / "build" / "kinemol")
    warnings.simplefilter("ignore")  # MDAnalysis remarks on every column that a PDB file leaves empty
    return parser.parse_args()


def main() -> None:
    options = read_options(__doc__, STUDIES)
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.runs:
            report(options, name, Path(scratch))


if __name__ == "__main__":
    main()
