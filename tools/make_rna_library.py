"""Writes src/studies/folding/library_table.c: the frames, phosphorus atoms, pairs and stacks of some solved RNAs.

`do: fold` takes its statistics from them. None is an RNA-Puzzle, a tRNA or a group I intron, on which it is validated.
FOLDER holds the files that SOURCES names, at any depth. Run it with a Python that has numpy, scipy and gemmi:

    python tools/make_rna_library.py build/kinemol FOLDER
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import gemmi
import numpy as np
from make_base_pairs import FRAMES, ROOT, Array, axes
from scipy.spatial.transform import Rotation

ORIGIN = np.array([-0.13, 0.455, 0])  # KM_COARSE_ORIGIN
BRACKETS = dict(zip(")]}>abcdefgh", "([{<ABCDEFGH", strict=True))

# The file, its chains, and what it is.
SOURCES = [
    ("16s-prepared.pdb.gz", "A", "2AVY, 16S rRNA (Schuwirth et al., Science 310, 827, 2005), after minimization"),
    ("4yb0.pdb.gz", "R", "4YB0, a cGAMP riboswitch (Ren et al., Cell Rep. 11, 1, 2015)"),
    ("4p5j.cif.gz", "A", "4P5J, the 3' end of TYMV's RNA (Colussi et al., Nature 511, 366, 2014)"),
    ("6las.cif.gz", "A", "6LAS, a SAM-VI riboswitch (Sun et al., Nat. Commun. 10, 5728, 2019)"),
    ("1xjr.pdb.gz", "A", "1XJR, the s2m element of SARS (Robertson et al., PLoS Biol. 3, e5, 2005)"),
    ("488d.pdb.gz", "AD", "488D, a hammerhead ribozyme (Murray et al., Mol. Cell 5, 279, 2000)"),
    ("1a9n.cif.gz", "Q", "1A9N, a hairpin of U2 snRNA (Price et al., Nature 394, 645, 1998)"),
    ("2koc.cif.gz", "A", "2KOC, a UUCG tetraloop (Nozinovic et al., Nucleic Acids Res. 38, 683, 2010)"),
]


def check(kinemol: str, path: Path, chains: str) -> dict[str, Any]:
    command = [kinemol, "check", str(path), "--json", "--select", "chain " + " ".join(chains)]
    found: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    return found


def contacts_of(found: dict[str, Any]) -> list[tuple[int, int, str]]:
    """Nucleotides count from 0, through all the strands. A stack has no family."""
    starts = np.cumsum([0] + [len(strand) for strand in found["sequence"].split("&")])

    def number(nucleotide: int | str) -> int:
        words = str(nucleotide).split()
        return int(starts[ord(words[1]) - ord("A") if len(words) > 1 else 0] + int(words[-1]) - 1)

    contacts = [(number(one["a"]), number(one["b"]), one.get("family", "")) for one in found["restraints"]]
    opened: dict[str, list[int]] = {}
    for k, mark in enumerate(found["dot_bracket"].replace("&", "")):
        if mark in BRACKETS:
            contacts.append((opened[BRACKETS[mark]].pop(), k, "cWW"))
        else:
            opened.setdefault(mark, []).append(k)
    return sorted(contacts)


def nucleotides_of(path: Path, chains: str) -> list[dict[str, Array]]:
    structure = gemmi.read_structure(str(path))
    structure.remove_alternative_conformations()
    structure.setup_entities()
    residues = [residue for chain in structure[0] if chain.name in chains for residue in chain.get_polymer()]
    return [{atom.name: np.array(atom.pos.tolist()) / 10 for atom in residue} for residue in residues]


def rows_of(sequence: str, nucleotides: list[dict[str, Array]]) -> list[str]:
    letters = [(letter, k > 0) for strand in sequence.split("&") for k, letter in enumerate(strand)]
    middle = np.mean([atoms["C1'"] for atoms in nucleotides], axis=0)
    rows = []
    for (letter, follows), atoms in zip(letters, nucleotides, strict=True):
        own = [atoms[name] for name in FRAMES[letter]]
        standard = [np.array([*place, 0]) for place in FRAMES[letter].values()]
        turn = axes(*own).T @ axes(*standard)
        origin = own[0] + turn @ (ORIGIN - standard[0])
        vectors = origin - middle, np.roll(Rotation.from_matrix(turn).as_quat(), 1), atoms.get("P", origin) - origin
        figures = ", ".join("{" + ", ".join(f"{round(1000 * x)}" for x in vector) + "}" for vector in vectors)
        rows.append(f"    {{'{letter}', {int(follows)}, {figures}}},")
    return rows


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    rows: list[str] = []
    contacts: list[str] = []
    suites: list[str] = []
    first = 0
    for name, chains, credit in SOURCES:
        path = min(Path(sys.argv[2]).rglob(name))
        found = check(sys.argv[1], path, chains)
        contacts += [f'{{{first + a}, {first + b}, {{"{family}"}}}},' for a, b, family in contacts_of(found)]
        suites += [nucleotide.get("suite", "") for nucleotide in found["nucleotides"]]
        own = rows_of(found["sequence"], nucleotides_of(path, chains))
        rows += [f"    /* From {first}: {credit} */", *own]
        first += len(own)
    conformers = re.findall(r'\{"(..)", \{ ?\d+\.', (ROOT / "src/molecule/residues/suites.c").read_text())
    counts = [f"{suites.count(name)}," for name in conformers]
    lines = [
        "/* Written by tools/make_rna_library.py, from entries of the Protein Data Bank. */",
        '#include "studies/folding/library.h"\n',
        f"const int km_library_length = {first}, km_library_n_contacts = {len(contacts)};\n",
        "/* clang-format off */",
        "const km_library_row km_library_rows[] = {",
        *rows,
        "};\n",
        "const km_base_contact km_library_contacts[] = {",
        *("    " + " ".join(contacts[k : k + 5]) for k in range(0, len(contacts), 5)),
        "};\n",
        "const int km_library_conformer_counts[] = {",
        *("    " + " ".join(counts[k : k + 27]) for k in range(0, len(counts), 27)),
        "};",
        "/* clang-format on */\n",
    ]
    (ROOT / "src/studies/folding/library_table.c").write_text("\n".join(lines))


if __name__ == "__main__":
    main()
