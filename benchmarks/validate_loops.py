#!/usr/bin/env python3
"""Cuts loops out of complete proteins and RNAs, has kinemol build them again, and judges each from its coordinates.

usage: validate_loops.py KINEMOL DATA [SEED]

DATA holds the entries. Needs gemmi and NumPy. The RMSD is in the deposited frame, without any fit.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import gemmi
import numpy as np

Atoms = dict[tuple[int, str], np.ndarray]  # heavy atoms of a chain by residue number and name, in nm

LOOPS = [  # file, first and last residue in its first chain
    ("1ubq.pdb.gz", 7, 10),
    ("1ubq.pdb.gz", 18, 22),
    ("1ubq.pdb.gz", 51, 58),
    ("1crn.pdb.gz", 34, 39),
    ("2igd.pdb.gz", 13, 17),
    ("2igd.pdb.gz", 51, 56),
    ("1aki.cif.gz", 16, 23),
    ("1aki.cif.gz", 44, 50),
    ("1aki.cif.gz", 66, 75),
    ("1aki.cif.gz", 99, 107),
    ("2koc.pdb.gz", 6, 9),
    ("1gid.cif.gz", 150, 153),
    ("1gid.cif.gz", 167, 171),
    ("1gid.cif.gz", 234, 241),
    ("1ehz.cif.gz", 19, 24),
]
BACKBONE = {"N", "CA", "C", "O", "P", "O5'", "C5'", "C4'", "C3'", "O3'"}
CENTRES = [
    ("CA", "N", "C", "CB"),
    ("CB", "CA", "OG1", "CG2"),
    ("C1'", "O4'", "C2'", "N9"),
    ("C2'", "C1'", "C3'", "O2'"),
    ("C3'", "C2'", "C4'", "O3'"),
    ("C4'", "C3'", "O4'", "C5'"),
]
LONGEST_BOND = 0.19
CLASH, POLAR_CLASH = 0.27, 0.23  # between heavy atoms more than three bonds apart; the second if both are N or O


def read_chain(path: Path) -> gemmi.Structure:
    """The first chain of the first model, without hydrogens, ligands and waters."""
    structure = gemmi.read_structure(str(path))
    structure.setup_entities()
    structure.remove_alternative_conformations()
    structure.remove_hydrogens()
    structure.remove_ligands_and_waters()
    del structure[1:]
    del structure[0][1:]
    return structure


def atoms_of(structure: gemmi.Structure) -> Atoms:
    return {(r.seqid.num, atom.name): np.array(atom.pos.tolist()) / 10 for r in structure[0][0] for atom in r}


def write_without(structure: gemmi.Structure, first: int, last: int, path: Path) -> None:
    cut = structure.clone()
    chain = cut[0][0]
    cut.get_entity_of(chain.get_polymer()).full_sequence = [residue.name for residue in chain]
    for index in reversed(range(len(chain))):
        if first <= chain[index].seqid.num <= last:
            del chain[index]
    cut.write_pdb(str(path))


def build(kinemol: Path, folder: Path, seed: int) -> float:
    """Returns the CPU seconds of the whole command."""
    (folder / "input.yaml").write_text(json.dumps({"molecules": [{"structure": "cut.pdb"}], "seed": seed}))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(kinemol), "build", "input.yaml", "-o", "built.pdb"]
    subprocess.run(command, cwd=folder, env=os.environ | {"OMP_NUM_THREADS": "1"}, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def hands(atoms: Atoms, number: int) -> list[bool]:
    """The sign of each chiral centre of a residue."""
    base = "N9" if (number, "N9") in atoms else "N1"
    centres = [[base if name == "N9" else name for name in centre] for centre in CENTRES]
    if (number, "CG1") in atoms and (number, "CD1") in atoms:
        centres.append(["CB", "CA", "CG1", "CG2"])
    points = [[atoms[number, n] for n in centre] for centre in centres if all((number, n) in atoms for n in centre)]
    return [bool(np.linalg.det(np.array(p[1:]) - p[0]) > 0) for p in points]


def contacts(built: Atoms, native: Atoms, numbers: range) -> tuple[int, float, float]:
    """A loop's clashes, its closest contact, and its worst bond. Bonds are those of the deposited chain."""
    keys = [key for key in native if key in built]
    x, x_native = (np.array([atoms[key] for key in keys], dtype=np.float32) for atoms in (built, native))
    own = np.array([key[0] in numbers for key in keys])
    polar = np.array([key[1][0] in "NO" for key in keys])
    near = np.array([numbers.start - 1 <= key[0] <= numbers.stop for key in keys])
    lengths = np.linalg.norm(x_native[near][:, None] - x_native[near], axis=2)
    excluded = np.zeros((own.sum(), len(keys)), dtype=bool)
    excluded[:, near] = np.linalg.matrix_power((lengths < LONGEST_BOND).astype(int), 3)[own[near]] > 0
    distances = np.linalg.norm(x[own][:, None] - x, axis=2)
    misfits = np.abs(distances[:, near] - lengths[own[near]])[lengths[own[near]] < LONGEST_BOND]
    distances[excluded] = np.inf
    clashes = distances < np.where(polar[own][:, None] & polar, POLAR_CLASH, CLASH)
    return int(clashes.sum() - clashes[:, own].sum() // 2), float(distances.min()), float(misfits.max())


def rmsd(built: Atoms, native: Atoms, keys: list[tuple[int, str]]) -> float:
    return float(np.sqrt(np.mean([np.sum((built[key] - native[key]) ** 2) for key in keys])))


def judge(built: Atoms, native: Atoms, numbers: range) -> list[str]:
    loop = [key for key in native if key[0] in numbers]
    if any(key not in built for key in loop):
        return ["not built"]
    pairs = [pair for number in numbers for pair in zip(hands(built, number), hands(native, number), strict=True)]
    moved = [key for key in native if key[0] not in numbers and key in built and rmsd(built, native, [key]) > 1e-3]
    clashes, closest, worst_bond = contacts(built, native, numbers)
    return [
        f"{sum(a != b for a, b in pairs)} of {len(pairs)}",
        str(clashes),
        f"{closest:.3f}",
        f"{worst_bond:.3f}",
        str(len(moved)),
        f"{rmsd(built, native, [key for key in loop if key[1] in BACKBONE]):.2f}",
        f"{rmsd(built, native, loop):.2f}",
    ]


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    kinemol, data, seed = Path(sys.argv[1]).resolve(), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 0
    columns = ["entry", "residues", "length", "inverted centres", "clashes", "closest contact (nm)"]
    columns += ["worst bond (nm)", "given atoms moved", "backbone RMSD (nm)", "heavy-atom RMSD (nm)", "CPU (s)"]
    print("| " + " | ".join(columns) + " |\n|" + " --- |" * len(columns))
    for name, first, last in LOOPS:
        structure, numbers = read_chain(data / name), range(first, last + 1)
        with tempfile.TemporaryDirectory() as folder:
            write_without(structure, first, last, Path(folder) / "cut.pdb")
            seconds = build(kinemol, Path(folder), seed)
            cells = judge(atoms_of(read_chain(Path(folder) / "built.pdb")), atoms_of(structure), numbers)
        row = [name[:4].upper(), f"{first}-{last}", str(len(numbers)), *cells, f"{seconds:.2f}"]
        print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
