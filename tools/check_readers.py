"""Compares our PDB and mmCIF readers with gemmi, on every model, gap and assembly of the given files.

    python tools/check_readers.py --build build 1ehz.cif.gz 1ubq.pdb ...

Chain, number, insertion code, names, element and coordinates must be the same. Of gemmi's alternate locations, each
residue's first is taken, as our readers do. A gap must lack the same residues. An assembly must have its atoms in the
same places, though only one of those that overlap. Needs gemmi, NumPy, a C compiler and a built kinemol_core.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

import gemmi
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
MOST_ASSEMBLY_ATOMS = 400_000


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


def gemmi_gaps(structure: gemmi.Structure) -> Counter[str]:
    structure.setup_entities()
    structure.assign_label_seq_id()
    gaps: Counter[str] = Counter()
    for chain in structure[0]:
        polymer = chain.get_polymer()
        entity = structure.get_entity_of(polymer)
        for before, after in pairwise(polymer.first_conformer() if entity and entity.full_sequence else []):
            if before.label_seq and after.label_seq and after.label_seq > before.label_seq + 1:
                names = [name.split(",")[0] for name in entity.full_sequence[before.label_seq : after.label_seq - 1]]
                gaps["|".join([chain.name, str(after.seqid.num), after.seqid.icode.strip(), *names])] += 1
    return gaps


def listing(lister: Path, path: Path, what: str, number: int | str) -> Counter[str]:
    done = subprocess.run([lister, path, what, str(number)], stdout=subprocess.PIPE, text=True, check=False)
    return Counter(done.stdout.splitlines())


def compare(ours: Counter[str], theirs: Counter[str]) -> list[str]:
    return [f"only ours: {line}" for line in ours - theirs] + [f"only gemmi's: {line}" for line in theirs - ours]


def places(lines: Counter[str]) -> dict[str, np.ndarray]:
    """The positions of each atom's copies, whatever their chains are called."""
    found: dict[str, list[list[float]]] = {}
    for line in lines.elements():
        fields = line.split("|")
        found.setdefault("|".join(fields[1:5]), []).append([float(x) for x in fields[6:]])
    return {atom: np.array(positions) for atom, positions in found.items()}


def compare_assembly(ours: Counter[str], theirs: Counter[str]) -> tuple[list[str], int]:
    """The differences, and how many of gemmi's atoms we leave out., which may be one in a hundred."""
    here, there = places(ours), places(theirs)
    differences = [f"only one has {atom}" for atom in here.keys() ^ there.keys()]
    for atom in here.keys() & there.keys():
        distances = np.linalg.norm(here[atom][:, None] - there[atom], axis=2)
        if distances.min(1).max() > 0.002:
            differences.append(f"the copies of {atom} differ")
    left_out = theirs.total() - ours.total()
    return differences + ([] if 0 <= left_out <= theirs.total() / 100 else [f"{left_out} atoms fewer"]), left_out


def check_assemblies(lister: Path, path: Path, structure: gemmi.Structure) -> tuple[list[str], str]:
    differences, n_made, n_left_out = [], 0, 0
    for assembly in structure.assemblies:
        n_copies = max((len(generator.operators) for generator in assembly.generators), default=0)
        if assembly.name.isdigit() and 0 < n_copies * structure[0].count_atom_sites() <= MOST_ASSEMBLY_ATOMS:
            model = gemmi.make_assembly(assembly, structure[0], gemmi.HowToNameCopiedChain.AddNumber)
            found, left_out = compare_assembly(listing(lister, path, "assembly", assembly.name), gemmi_atoms(model))
            differences += [f"assembly {assembly.name}: {line}" for line in found]
            n_made, n_left_out = n_made + 1, n_left_out + left_out
    return differences, f"{n_made} assemblies less {n_left_out} overlapping atoms"


def check(lister: Path, path: Path) -> bool:
    structure = gemmi.read_structure(str(path))
    n_atoms, differences = 0, []
    for number, model in enumerate(structure, start=1):
        theirs = gemmi_atoms(model)
        n_atoms += theirs.total()
        differences += compare(listing(lister, path, "model", number), theirs)
    of_assemblies, assemblies = check_assemblies(lister, path, structure)
    gaps = gemmi_gaps(structure)
    differences += of_assemblies + compare(listing(lister, path, "gaps", 1), gaps)
    counts = f"{len(structure)} models, {n_atoms} atoms, {gaps.total()} gaps, {assemblies}"
    print(f"{path.name}: {counts}, {len(differences)} differences")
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
