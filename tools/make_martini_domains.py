#!/usr/bin/env python3
"""Write inputs/martini-domains.top and .gro.gz: the invented protein of make_two_domains.py, with a shorter linker, in
Martini 3 water on a lattice. Give it martini_v3.0.0.itp, from which it takes the pairs of its bead types."""

import cmath
import gzip
import itertools
import math
import sys
from pathlib import Path

import numpy as np
from make_two_domains import HELIX, TURN, helix, turn

LINKER = ("GLY", "SER", "GLN", "SER", "GLY") * 2
BUNDLE = HELIX + TURN + HELIX + TURN + HELIX
BACKBONE = {"GLY": "SP1", "ALA": "SP2"}
# Each bead's type and charge, and its bond's length and stiffness, which is 0 for a constraint.
SIDE_CHAINS = {
    "GLY": [],
    "ALA": [("TC3", 0, 0.27, 0)],
    "LEU": [("SC2", 0, 0.363, 7500)],
    "SER": [("TP1", 0, 0.287, 7500)],
    "ASN": [("SP5", 0, 0.352, 5000)],
    "GLN": [("P5", 0, 0.4, 5000)],
    "GLU": [("Q5n", -1, 0.4, 5000)],
    "LYS": [("SC3", 0, 0.33, 5000), ("SQ4p", 1, 0.36, 5000)],
}
EDGE, ROWS = 9.0, (18, 18, 13)  # of a rhombic dodecahedron, in nm, and of the water's lattice
HEADER = """\
; An invented protein in water, written by tools/make_martini_domains.py. Its beads and terms are those of Martini 3
; (Souza and others, Nature Methods 18, 382, 2021), without side-chain corrections. Build real ones with martinize2.
"""


def trace() -> np.ndarray:
    """Two bundles side by side, the second upside down, and an arch from the one to the other."""
    a, b, c = helix(0), helix(1), helix(2)
    first = np.array([(xy.real, xy.imag, z) for xy, z in a + turn(a[-1], b[0]) + b + turn(b[-1], c[0]) + c]) / 10
    second = first * (1, -1, -1) + (-1, -2.9, 0)
    arch = [cmath.rect(1, math.pi * k / (len(LINKER) + 1)) for k in range(1, len(LINKER) + 1)]
    middle, half = (first[-1] + second[0]) / 2, (second[0] - first[-1]) / 2
    return np.vstack([first, [middle - p.real * half + (0, 0, 1.1 * p.imag) for p in arch], second])


def protein() -> tuple[dict[str, list[str]], list[tuple[int, str, str, np.ndarray]]]:
    names, x = BUNDLE + LINKER + BUNDLE, trace()
    lines: dict[str, list[str]] = {key: [] for key in ("atoms", "bonds", "constraints", "angles", "dihedrals")}
    beads: list[tuple[int, str, str, np.ndarray]] = []

    def add_bead(r: int, name: str, kind: str, charge: int, at: np.ndarray) -> int:
        beads.append((r + 1, names[r], name, at))
        lines["atoms"].append(f"{len(beads)} {kind} {r + 1} {names[r]} {name} {len(beads)} {charge}")
        return len(beads)

    def add_bond(i: int, j: int, length: float, k: int) -> None:
        lines["bonds" if k else "constraints"].append(f"{i} {j} 1 {length:.3f} {k or ''}".strip())

    part = [1 + (r >= len(BUNDLE)) + (r >= len(BUNDLE + LINKER)) for r in range(len(names))]
    place = [r - len(BUNDLE + LINKER) * (part[r] == 3) for r in range(len(names))]
    helical = [part[r] != 2 and place[r] % len(HELIX + TURN) < len(HELIX) for r in range(len(names))]
    for r in range(len(names)):  # a backbone bead lies nearer the chain's axis than a C-alpha does
        x[r] += 0.12 * (trace()[r - 1] + trace()[r + 1] - 2 * x[r]) if 0 < r < len(names) - 1 else 0
    bb: list[int] = []
    for r, name in enumerate(names):
        charge = (r == 0) - (r == len(names) - 1)
        bb.append(add_bead(r, "BB", "Q5" if charge else BACKBONE.get(name, "P2"), charge, x[r]))
        inner = min(max(r, 1), len(names) - 2)
        outward = 2 * x[r] - x[inner - 1] - x[inner + 1]
        for k, (kind, charge, length, stiffness) in enumerate(SIDE_CHAINS[name], 1):
            i = add_bead(r, f"SC{k}", kind, charge, beads[-1][3] + length * outward / np.linalg.norm(outward))
            add_bond(i - 1, i, length, stiffness)
            if r > 0:
                lines["angles"].append(
                    f"{bb[r - 1]} {i - 1} {i} 2 100 25" if k == 1 else f"{i - 2} {i - 1} {i} 2 180 25"
                )
        if r > 0:
            add_bond(bb[r - 1], bb[r], *((0.31, 0) if all(helical[r - 1 : r + 1]) else (0.35, 4000)))
        if r > 1:
            bend = "2 96 700" if all(helical[r - 2 : r + 1]) else "10 127 20"
            lines["angles"].append(f"{bb[r - 2]} {bb[r - 1]} {bb[r]} {bend}")
        if r > 2 and all(helical[r - 3 : r + 1]):
            lines["dihedrals"].append(f"{bb[r - 3]} {bb[r - 2]} {bb[r - 1]} {bb[r]} 1 -120 400 1")
    lines["bonds"].append("; The elastic network of each domain")
    for r, s in itertools.combinations(range(len(names)), 2):
        if part[r] == part[s] != 2 and s - r > 2 and (distance := float(np.linalg.norm(x[r] - x[s]))) < 0.9:
            add_bond(bb[r], bb[s], distance, 700)
    return lines, beads


def force_field(path: Path, used: set[str]) -> list[str]:
    rows = [line.split(";")[0].split() for line in path.read_text().splitlines()]
    types = [f"{row[0]} {row[1]} 0 A 0 0" for row in rows if len(row) == 6 and row[0] in used]
    pairs = [
        f"{row[0]} {row[1]} 1 {float(row[3]):g} {float(row[4]):g}"
        for row in rows
        if len(row) == 5 and {*row[:2]} <= used
    ]
    return ["[ defaults ]", "1 2", "\n[ atomtypes ]", *types, "\n[ nonbond_params ]", *pairs]


def main() -> None:
    lines, beads = protein()
    brick = np.array([EDGE, EDGE, EDGE / math.sqrt(2)])
    solute = np.array([bead[3] for bead in beads])
    solute += brick / 2 - (solute.min(0) + solute.max(0)) / 2
    lattice = (np.array(list(np.ndindex(*ROWS))) + 0.5) / ROWS * brick
    water = lattice[np.linalg.norm(lattice[:, None] - solute, axis=2).min(1) > 0.42]

    top = force_field(Path(sys.argv[1]), {line.split()[1] for line in lines["atoms"]} | {"W"})
    top += ["\n[ moleculetype ]", "Protein 1"]
    for key, own in lines.items():
        top += [f"\n[ {key} ]", *own]
    top += ["\n[ moleculetype ]", "W 1", "\n[ atoms ]", "1 W 1 W W 1 0", "\n[ system ]", "Two domains"]
    top += ["\n[ molecules ]", "Protein 1", f"W {len(water)}"]
    labels = [bead[:3] for bead in beads] + [(beads[-1][0] + 1 + k, "W", "W") for k in range(len(water))]
    gro = ["Two domains", str(len(labels))]
    for i, ((number, residue, name), at) in enumerate(zip(labels, [*solute, *water], strict=True), 1):
        gro.append(f"{number:5}{residue:5}{name:>5}{i:5}" + "".join(f"{value:8.3f}" for value in at))
    gro.append(" ".join(f"{value:.5f}" for value in (*brick, 0, 0, 0, 0, EDGE / 2, EDGE / 2)))

    stem = Path(__file__).resolve().parent.parent / "inputs/martini-domains"
    stem.with_suffix(".top").write_text(HEADER + "\n".join([*top, ""]))
    stem.with_suffix(".gro.gz").write_bytes(gzip.compress("\n".join([*gro, ""]).encode(), mtime=0))


if __name__ == "__main__":
    main()
