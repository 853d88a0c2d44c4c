"""Compares our PDB and mmCIF readers with gemmi, on every atom of every model of the given files.

    python tools/check_readers.py --build build 1ehz.cif.gz 1ubq.pdb ...

Chain, number, insertion code, names, element and coordinates must be the same. Of gemmi's alternate locations, each
residue's first is taken, as our readers do. Needs gemmi, a C compiler and a built kinemol_core.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import gemmi

ROOT = Path(__file__).resolve().parent.parent


def compile_lister(build: Path, folder: Path) -> Path:
    program = folder / "list_atoms"
    inputs = [ROOT / "tools" / "list_atoms.c", build / "libkinemol_core.a"]
    includes = [f"-I{ROOT / name}" for name in ("include", "src")]
    subprocess.run([os.environ.get("CC", "cc"), *includes, *map(str, inputs), "-lz", "-lm", "-o", program], check=True)
    return program


def gemmi_atoms(model: gemmi.Model) -> Counter[str]:
    lines: Counter[str] = Counter()
    first_location: dict[str, str] = {}
    for site in model.all():
        atom, number = site.atom, site.residue.seqid
        place = f"{site.chain.name}|{number.num}|{number.icode.strip()}"
        if not atom.has_altloc() or first_location.setdefault(place, atom.altloc) == atom.altloc:
            element = "H" if atom.is_hydrogen() else atom.element.name
            position = "|".join(f"{coordinate:.3f}" for coordinate in atom.pos.tolist())
            lines[f"{place}|{site.residue.name}|{atom.name}|{element}|{position}"] += 1
    return lines


def check(lister: Path, path: Path) -> bool:
    structure = gemmi.read_structure(str(path))
    n_atoms, differences = 0, []
    for number, model in enumerate(structure, start=1):
        listing = subprocess.run([lister, path, str(number)], stdout=subprocess.PIPE, text=True, check=False)
        ours, theirs = Counter(listing.stdout.splitlines()), gemmi_atoms(model)
        n_atoms += theirs.total()
        differences += [f"only ours: {line}" for line in ours - theirs]
        differences += [f"only gemmi's: {line}" for line in theirs - ours]
    print(f"{path.name}: {len(structure)} models, {n_atoms} atoms, {len(differences)} differences")
    for line in differences[:5]:
        print(f"    {line}")
    return n_atoms > 0 and not differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lister = compile_lister(arguments.build, Path(folder))
        results = [check(lister, path) for path in arguments.files]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
