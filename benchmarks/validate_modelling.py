#!/usr/bin/env python3
"""A morph, a fit into a measured map, and threading, for docs/validation.md. Needs numpy and scipy.

usage: validate_modelling.py KINEMOL DATA morph | actin | thread

DATA has the folders modelling, puzzles and census/deposited.
"""

import csv
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import Json, row, run_json, run_study
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

NAMES = "ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL"
LETTERS = dict(zip(NAMES.split(), "ARNDCQEGHILKMFPSTWYV", strict=True))
RELAX = {"do": "minimize", "mobility": {"default": "cartesian"}}
SUBDOMAINS = [[(33, 69)], [(5, 32), (70, 144), (338, 372)], [(145, 180), (270, 337)], [(181, 269)]]  # 2, 1, 3 and 4
RELATIVES = [
    ("3o21.cif.gz", "A", "3hsy.pdb.gz", "A"),
    ("1a2y.pdb.gz", "A", "1ncb.cif.gz", "L"),
    ("1a2y.pdb.gz", "B", "1igy.cif.gz", "B"),
]


def run(kinemol: Path, study: Json) -> Json:
    return run_study(kinemol, study, ("run",), ("--json", "--overwrite", "--threads", "1"))


def alpha_carbons(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line.startswith("ATOM") and line[12:16] == " CA "]


def positions(records: list[str]) -> NDArray[np.float64]:
    return np.array([[float(record[30 + 8 * k : 38 + 8 * k]) for k in range(3)] for record in records]) / 10


def check_morph(kinemol: Path, data: Path, folder: Path) -> None:
    morph = {"type": "morph", "structure": str(data / "modelling/1wdn.pdb.gz"), "residues": "protein and resid 5-224"}
    study = {
        "molecules": [{"structure": str(data / "modelling/1ggg.pdb.gz"), "select": "protein and chain A"}],
        "forces": [morph],
        "protocol": [RELAX, {"do": "dynamics", "duration": 50}],
        "output": {"energies": str(folder / "morph.csv"), "every": 0.1},
    }
    run(kinemol, study)
    with (folder / "morph.csv").open() as file:
        frames = [{key.split()[0]: float(value) for key, value in frame.items()} for frame in csv.DictReader(file)]
    row("ps", "target", "RMSD", "mean K", "work")
    for end in range(0, 51, 5):
        last = min(frames, key=lambda frame: abs(frame["time"] - end))
        recent = [frame["temperature"] for frame in frames if end - 5 < frame["time"] <= end]
        row(str(end), last["morph.target"], last["morph.rmsd"], float(np.mean(recent)), last["morph.work"])


def twist(path: Path) -> float:
    """The torsion of the centres of actin's four subdomains, in degrees."""
    records = alpha_carbons(path)
    centres = [
        positions([record for record in records if any(a <= int(record[22:26]) <= b for a, b in ranges)]).mean(0)
        for ranges in SUBDOMAINS
    ]
    u, v, w = np.diff(centres, axis=0)
    return float(np.degrees(np.arctan2(np.linalg.norm(v) * u @ np.cross(v, w), np.cross(u, v) @ np.cross(v, w))))


def check_actin(kinemol: Path, data: Path, folder: Path) -> None:
    row("seed", "twist", "correlation", "residues'", "mean K")
    for seed in (1, 2, 3):
        settings = ["--set", f"seed={seed}", "--set", f"output={{final: {folder / 'actin.pdb'}}}", "--overwrite"]
        result = run_json(kinemol, "run", data / "modelling/actin.yaml", *settings, "--json", "--threads", 1)
        fits = float(np.mean([fit["correlation"] for fit in result["residue_fits"]]))
        correlation = result["quantities"]["fit.correlation"]["value"]
        row(str(seed), twist(folder / "actin.pdb"), correlation, fits, result["run"]["mean_temperature"])


def check_thread(kinemol: Path, data: Path, folder: Path) -> None:
    model, crystal, puzzle = folder / "model.pdb", folder / "crystal.pdb", data / "puzzles/rp04.pdb.gz"
    row("model, minimized", "RMSD", "median", "clashes")
    thread = {"rna": run_json(kinemol, "check", puzzle, "--json")["sequence"]}
    entry = {"structure": str(data / "modelling/2gis.pdb.gz"), "select": "nucleic", "thread": thread}
    run(kinemol, {"molecules": [entry], "protocol": [RELAX], "output": {"final": str(model)}})
    checked = run_json(kinemol, "check", model, "--reference", puzzle, "--json")
    row("puzzle 4 on 2gis", checked["reference"]["rmsd"], None, checked["clashes"]["count"])
    print(json.dumps(checked["reference"]["canonical_pairs"]))
    for target, chain, template, template_chain in RELATIVES:
        entry = {"structure": str(data / "census/deposited" / target), "select": f"protein and chain {chain}"}
        run(kinemol, {"molecules": [entry], "output": {"final": str(crystal)}})
        thread = {"protein": "".join(LETTERS[record[17:20]] for record in alpha_carbons(crystal))}
        path = str(data / "census/deposited" / template)
        entry = {"structure": path, "select": f"protein and chain {template_chain}", "thread": thread}
        run(kinemol, {"molecules": [entry], "protocol": [RELAX], "output": {"final": str(model)}})
        made, real = (at - at.mean(0) for at in (positions(alpha_carbons(file)) for file in (model, crystal)))
        misses = np.linalg.norm(Rotation.align_vectors(real, made)[0].apply(made) - real, axis=1)
        clashes = run_json(kinemol, "check", model, "--json")["clashes"]["count"]
        label = f"{target[:4]} {chain} on {template[:4]} {template_chain}"
        row(label, float(np.sqrt(np.mean(misses**2))), float(np.median(misses)), clashes)


def main() -> None:
    jobs = {"morph": check_morph, "actin": check_actin, "thread": check_thread}
    if len(sys.argv) != 4 or sys.argv[3] not in jobs:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        jobs[sys.argv[3]](Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(folder))


if __name__ == "__main__":
    main()
