"""Measuring torsions, and comparing their averages between sets of independent copies."""

from typing import Any

import numpy as np
from MDAnalysis.lib.distances import calc_dihedrals

COPIES = 8


def angles_of(positions: Any, torsions: Any) -> Any:
    return calc_dihedrals(*(positions[torsions[:, k]] for k in range(4)))


def turning_torsions(universe: Any, info: dict[str, Any]) -> Any:
    """Four atoms for each pin, with the heaviest neighbour on either side."""

    def beside(atom: int, other: int) -> int:
        neighbours = [a for a in universe.atoms[atom].bonded_atoms if a.index != other]
        return int(max(neighbours, key=lambda a: a.mass).index)

    bonds = [body["bond"] for body in info["bodies"] if "bond" in body]
    return np.array([[beside(b, c), b, c, beside(c, b)] for b, c in bonds])


def scores(a: Any, b: Any) -> Any:
    """The difference of the means over copies, in standard errors."""
    return (a.mean(axis=0) - b.mean(axis=0)) / np.sqrt((a.var(axis=0, ddof=1) + b.var(axis=0, ddof=1)) / COPIES)
