#!/usr/bin/env python3
"""Print 512 randomly turned waters on a cubic lattice, as a PDB file: the start of equilibrate.yaml."""

import math
import random

SIDE = 8  # molecules along an edge
SPACING = 3.1  # angstroms
BOND, HALF_ANGLE = 0.9572, math.radians(104.52 / 2)
Vector = tuple[float, ...]


def unit(vector: Vector) -> Vector:
    return tuple(x / math.hypot(*vector) for x in vector)


def random_axes(generator: random.Random) -> tuple[Vector, Vector]:
    first, other = (unit(tuple(generator.gauss(0, 1) for _ in range(3))) for _ in range(2))
    overlap = sum(a * b for a, b in zip(first, other, strict=True))
    return first, unit(tuple(b - overlap * a for a, b in zip(first, other, strict=True)))


def main() -> None:
    generator = random.Random(1)
    print("CRYST1" + 3 * f"{SIDE * SPACING:9.3f}" + 3 * f"{90:7.2f}" + " P 1           1")
    ahead, aside = BOND * math.cos(HALF_ANGLE), BOND * math.sin(HALF_ANGLE)
    for molecule in range(SIDE**3):
        oxygen = [SPACING * (molecule // SIDE**axis % SIDE + 0.5) for axis in range(3)]
        axes = random_axes(generator)
        for k, (name, a, b) in enumerate([("O", 0.0, 0.0), ("H1", ahead, aside), ("H2", ahead, -aside)]):
            place = "".join(f"{o + a * u + b * v:8.3f}" for o, u, v in zip(oxygen, *axes, strict=True))
            label = f"HETATM{3 * molecule + k + 1:5d}  {name:<3} HOH A{molecule + 1:4d}"
            print(f"{label}    {place}  1.00  0.00{name[0]:>12}")
    print("END")


if __name__ == "__main__":
    main()
