#!/usr/bin/env python3
"""Write inputs/two-domains.pdb: the C-alpha atoms of an invented protein, two bundles of three ideal helices joined by
a linker. Write inputs/acid-base.pdb too: the same bundles as two chains, one acidic and one basic. Lengths are in
Angstrom."""

import cmath
import math
from pathlib import Path

Point = tuple[complex, float]  # x + iy, and z
HELIX = ("LEU", "GLU", "GLU", "LEU", "ALA", "LYS", "LYS") * 2 + ("LEU", "GLU", "LYS", "ALA")
TURN = ("GLY", "ASN", "GLY")
LINKER = ("GLY", "SER", "GLN", "SER", "GLY") * 4
RISE, TWIST, RADIUS, SPREAD = 1.5, math.radians(100), 2.3, 6.2
HEIGHT = RISE * (len(HELIX) - 1)
PITCH, ZIGZAG = 3.4, 1.7  # of the linker, whose bonds are then 3.8 long


def helix(place: int) -> list[Point]:
    """Right-handed, up or down the bundle, with its leucines towards the middle."""
    outward, sense = cmath.rect(1, place * math.tau / 3), (-1) ** place
    turns = [cmath.rect(RADIUS, sense * (k * TWIST + math.radians(20))) for k in range(len(HELIX))]
    return [(outward * (SPREAD - turn), sense * (k * RISE - HEIGHT / 2)) for k, turn in enumerate(turns)]


def turn(start: Point, end: Point) -> list[Point]:
    """An arch over the end of the bundle."""
    angles = [math.pi * (k + 1) / (len(TURN) + 1) for k in range(len(TURN))]
    middle, half = (start[0] + end[0]) / 2, (end[0] - start[0]) / 2
    return [(middle - half * math.cos(a), start[1] + math.copysign(5 * math.sin(a), start[1])) for a in angles]


def write(file: str, chains: dict[str, list[tuple[str, Point]]]) -> None:
    lines = ["REMARK   1 AN INVENTED PROTEIN, WRITTEN BY tools/make_two_domains.py"]
    for chain, residues in chains.items():
        for k, (name, (xy, z)) in enumerate(residues, 1):
            place = f"{xy.real:8.3f}{xy.imag:8.3f}{z:8.3f}"
            lines.append(f"ATOM  {len(lines):5}  CA  {name} {chain}{k:4}    {place}  1.00  0.00           C")
    (Path(__file__).resolve().parent.parent / "inputs" / file).write_text("\n".join([*lines, "END", ""]))


def main() -> None:
    a, b, c = helix(0), helix(1), helix(2)
    first = a + turn(a[-1], b[0]) + b + turn(b[-1], c[0]) + c
    path = [(c[-1][0] + ZIGZAG * (k % 2), c[-1][1] + PITCH * k) for k in range(1, len(LINKER) + 2)]
    second = [(xy - a[0][0] + path[-1][0], z - a[0][1] + path[-1][1]) for xy, z in first]
    bundle = HELIX + TURN + HELIX + TURN + HELIX
    write("two-domains.pdb", {"A": list(zip(bundle + LINKER + bundle, first + path[:-1] + second, strict=True))})
    acidic = [("GLU" if name == "LYS" else name, place) for name, place in zip(bundle, first, strict=True)]
    basic = [("LYS" if name == "GLU" else name, (xy + 22, z)) for name, (xy, z) in zip(bundle, first, strict=True)]
    write("acid-base.pdb", {"A": acidic, "B": basic})


if __name__ == "__main__":
    main()
