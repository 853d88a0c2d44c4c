"""Screened solvent, whose cost follows the mobility and not the number of atoms."""

import gzip
import tempfile
from pathlib import Path

from atoms import LONG_STEPS
from harness import Bench, Json, row


def step_seconds(bench: Bench, structures: list[Path], mobility: Json) -> float:
    study = {
        "molecules": [{"structure": str(path)} for path in structures],
        "solvent": {"model": "screened", "salt": 0.15},
        "mobility": LONG_STEPS | mobility,
    }
    return bench.kinemol(study, 0.010).step


def write_distant_copy(original: Path, copy: Path) -> None:
    """As chain B, 500 nm along x."""
    with gzip.open(original, "rt") as file:
        atoms = [line for line in file if line.startswith("ATOM")]
    copy.write_text("".join(f"{a[:21]}B{a[22:30]}{float(a[30:38]) + 5000:8.3f}{a[38:]}" for a in atoms) + "END\n")


def compare(bench: Bench, label: str, structures: list[Path], rigid: Json) -> None:
    flexible, stiff = step_seconds(bench, structures, {}), step_seconds(bench, structures, rigid)
    row(label, 1e6 * flexible, 1e6 * stiff, stiff / flexible)


def run(bench: Bench) -> None:
    trna, protein = bench.file("1ehz-prepared.pdb.gz"), bench.file("1ubq-prepared.pdb.gz")
    row("µs per step", "torsion", "rigid", "ratio")
    stems = ("1-7 66-72", "10-13 22-25", "27-31 39-43", "49-53 61-65")
    compare(bench, "tRNA, four stems", [trna], {"regions": [{"select": f"resid {s}", "as": "rigid"} for s in stems]})
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.pdb")
        write_distant_copy(protein, copy)
        compare(bench, "two ubiquitins, far apart", [protein, copy], {"default": "rigid"})
