"""Compare the area and thickness of a Martini 3 bilayer of POPC and cholesterol with GROMACS's.

    python benchmarks/validate_bilayer.py [--data FOLDER] [--nanoseconds 12] WORK

Each program runs the same three files in the folder WORK, unless its trajectory is there already. The first 2 ns are
left out, and errors come from blocks of 1 ns. Needs MDAnalysis and h5py, and takes about 15 CPU-minutes.
"""

import argparse
import json
import subprocess
import warnings
from pathlib import Path

import MDAnalysis
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
STEP_PS, FRAME_PS, SKIP_PS, BLOCK_PS = 0.02, 20, 2000, 1000


def run_gromacs(gmx: Path, files: Path, steps: int, work: Path) -> None:
    lines = [line for line in (files / "md.mdp").read_text().splitlines() if not line.startswith("nstxout")]
    (work / "md.mdp").write_text("\n".join([*lines, f"nstxout-compressed = {round(FRAME_PS / STEP_PS)}\n"]))
    prepare = ["grompp", "-f", "md.mdp", "-c", str(files / "conf.gro"), "-p", str(files / "system.top")]
    for words in (prepare, f"mdrun -ntmpi 1 -ntomp 1 -nsteps {steps}".split()):
        subprocess.run([gmx, *words], cwd=work, check=True, capture_output=True)


def run_kinemol(kinemol: Path, files: Path, steps: int, work: Path) -> None:
    names = {"top": "system.top", "coordinates": "conf.gro", "mdp": "md.mdp"}
    study = {
        "molecules": [{key: str(files / name) for key, name in names.items()}],
        "seed": 1,
        "protocol": [{"do": "dynamics", "steps": steps}],
        "output": {"trajectory": "kinemol.h5md", "every": FRAME_PS},
    }
    (work / "run.yaml").write_text(json.dumps(study))
    subprocess.run([kinemol, "run", "run.yaml", "--threads", "1"], cwd=work, check=True, capture_output=True)


def measure(label: str, files: Path, trajectory: Path) -> None:
    universe = MDAnalysis.Universe(files / "conf.gro", trajectory)
    phosphates, tails = universe.select_atoms("name PO4"), universe.select_atoms("name C4A C4B")
    per_leaflet = len(universe.select_atoms("resname POPC CHOL").residues) / 2
    samples = []
    for frame in universe.trajectory[SKIP_PS // FRAME_PS + 1 :]:
        x, y, z = frame.dimensions[:3]
        middle = np.angle(np.exp(2j * np.pi * tails.positions[:, 2] / z).mean()) * z / (2 * np.pi)
        heights = (phosphates.positions[:, 2] - middle + z / 2) % z - z / 2
        thickness = heights[heights > 0].mean() - heights[heights < 0].mean()
        samples.append([x * y / per_leaflet / 100, thickness / 10, x * y * z / 1000])
    size = BLOCK_PS // FRAME_PS
    blocks = np.reshape(samples[: len(samples) // size * size], (-1, size, 3)).mean(axis=1)
    errors = blocks.std(axis=0, ddof=1) / np.sqrt(len(blocks))
    for name, mean, error in zip(
        ("area, nm^2", "thickness, nm", "volume, nm^3"), blocks.mean(axis=0), errors, strict=True
    ):
        print(f"{label}, {len(blocks)} blocks, {name}: {mean:.4f} +- {error:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--nanoseconds", type=float, default=12)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--kinemol", type=Path, default=ROOT / "build" / "kinemol")
    parser.add_argument("--gmx", type=Path, default=Path.home() / ".cache/kinemol-peers/gmx/bin/gmx")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # MDAnalysis remarks on every bead whose mass it cannot guess
    files, steps = options.data.resolve() / "gromacs/martini3-popc-chol", round(1000 * options.nanoseconds / STEP_PS)
    options.work.mkdir(parents=True, exist_ok=True)
    for label, run, program, name in (
        ("GROMACS", run_gromacs, options.gmx, "traj_comp.xtc"),
        ("kinemol", run_kinemol, options.kinemol.resolve(), "kinemol.h5md"),
    ):
        if not (options.work / name).exists():
            run(program, files, steps, options.work)
        measure(label, files, options.work / name)


if __name__ == "__main__":
    main()
