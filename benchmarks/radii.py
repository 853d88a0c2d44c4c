#!/usr/bin/env python3
"""Check the bead models' radii of gyration, and draw docs/radii.svg. It needs h5py, NumPy and Matplotlib.

Disordered proteins are compared with the published results of CALVADOS 2, and TIA1 with rigid domains is compared with
TIA1 held by springs. The runs take about seven minutes on one core. Each is kept in --work, and is not repeated.
"""

import argparse
import csv
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import h5py
import matplotlib.pyplot as plt
import numpy as np
from harness import Json, row

ROOT = Path(__file__).resolve().parent.parent
BLOCKS, DISCARDED_PS = 20, 2000
Row = dict[str, str]


@dataclass(frozen=True)
class Runner:
    program: Path
    work: Path

    def radius(self, name: str, study: Json, nanoseconds: float) -> tuple[float, float]:
        """The time average of the mass-weighted radius, and its standard error from blocks."""
        path, trajectory = self.work / f"{name}.yaml", self.work / f"{name}.h5md"
        protocol = [*study.get("protocol", []), {"do": "dynamics", "duration": DISCARDED_PS + 1000 * nanoseconds}]
        text = json.dumps(
            study | {"seed": 1, "protocol": protocol, "output": {"trajectory": trajectory.name, "every": 10}}
        )
        if not (path.exists() and path.read_text() == text and any(self.work.glob(f"{name}-final.*"))):
            for old in self.work.glob(f"{name}-final.*"):
                old.unlink()
            path.write_text(text)
            command: list[str | Path] = [self.program, "run", path.name, "--threads", "1", "--overwrite"]
            subprocess.run(command, cwd=self.work, check=True, capture_output=True)
        with h5py.File(trajectory) as file:
            (group,) = file["particles"].values()
            kept = group["position/time"][:] > DISCARDED_PS
            positions, masses = group["position/value"][:][kept], group["mass"][:]
        centred = positions - np.average(positions, axis=1, weights=masses)[:, None]
        radii = np.sqrt(np.average((centred**2).sum(axis=2), axis=1, weights=masses))
        means = [block.mean() for block in np.array_split(radii, BLOCKS)]
        return float(radii.mean()), float(np.std(means, ddof=1) / np.sqrt(BLOCKS))


def read_table(path: Path) -> list[Row]:
    with path.open() as file:
        return list(csv.DictReader(file))


def conditions(entry: Row) -> Json:
    solvent = {"salt": float(entry["salt"]), "ph": float(entry["ph"])}
    return {"temperature": float(entry["temperature"]), "solvent": solvent}


def column(proteins: list[Row], name: str) -> list[float]:
    return [float(protein[name]) for protein in proteins]


def draw(proteins: list[Row], ours: list[tuple[float, float]], path: Path) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "radii"})
    figure, axes = plt.subplots(figsize=(4.6, 4.4), layout="constrained")
    measured = column(proteins, "rg")
    axes.axline((2, 2), slope=1, color="0.8", linewidth=1)
    published, errors = column(proteins, "rg_calvados2"), column(proteins, "rg_calvados2_error")
    axes.errorbar(measured, published, errors, column(proteins, "rg_error"), "s", mfc="none", lw=0.6, label="published")
    axes.errorbar(measured, [mean for mean, _ in ours], [error for _, error in ours], fmt=".", label="kinemol")
    axes.set(xlabel="measured radius of gyration (nm)", ylabel="CALVADOS 2 (nm)")
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def check_disordered(runner: Runner, proteins: list[Row], scale: float) -> None:
    row("", "residues", "kinemol", "error", "published", "error", "difference/σ", "measured")
    ours, scores = [], []
    for protein in proteins:
        study = {"forcefield": "calvados2", "molecules": [{"protein": protein["sequence"]}]} | conditions(protein)
        nanoseconds = 50 if len(protein["sequence"]) < 85 else 25
        mean, error = runner.radius(protein["name"], study, scale * nanoseconds)
        theirs, their_error = float(protein["rg_calvados2"]), float(protein["rg_calvados2_error"])
        ours.append((mean, error))
        scores.append((mean - theirs) / np.hypot(error, their_error))
        row(protein["name"], protein["residues"], mean, error, theirs, their_error, scores[-1], protein["rg"])
    print(f"chi squared is {np.sum(np.square(scores)):.1f} for {len(scores)} proteins\n")
    draw(proteins, ours, ROOT / "docs/radii.svg")


def check_domains(runner: Runner, protein: Row, folder: Path, scale: float) -> None:
    domains = [f"resid {span}" for span in protein["domains"].split(";")]
    entry = {"structure": str(folder / protein["structure"]), "domains": domains}
    springs = {"forcefield": "calvados3", "molecules": [entry], "protocol": [{"do": "minimize"}]} | conditions(protein)
    rigid = springs | {"mobility": {"regions": [{"select": domain, "as": "rigid"} for domain in domains]}}
    row(protein["name"], "kinemol", "error", "measured")
    for name, study in ("springs", springs), ("rigid", rigid):
        row(name, *runner.radius(name, study, scale * 25), protein["rg"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data", help="holds the folder beads")
    parser.add_argument("--program", type=Path, default=ROOT / "build/kinemol", help="kinemol")
    parser.add_argument("--work", type=Path, default=ROOT / "build/radii", help="where the runs are kept")
    parser.add_argument("--proteins", type=int, default=13, help="how many disordered ones, from the shortest")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the length of every run")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    runner, folder = Runner(options.program.resolve(), options.work), options.data.resolve() / "beads"
    proteins = [protein for protein in read_table(folder / "idp-rg.csv") if protein["rg_calvados2"]]
    proteins.sort(key=lambda protein: len(protein["sequence"]))
    check_disordered(runner, proteins[: options.proteins], options.scale)
    check_domains(runner, read_table(folder / "multidomain-rg.csv")[0], folder, options.scale)


if __name__ == "__main__":
    main()
