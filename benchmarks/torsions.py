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


def angles_in(frames: Any, torsions: Any) -> Any:
    """Frames by torsions."""
    return calc_dihedrals(*(frames[:, torsions[:, k]].reshape(-1, 3) for k in range(4))).reshape(len(frames), -1)


def independent_samples(is_in: Any) -> float:
    """Frames over the statistical inefficiency, whose sum of correlations stops at the first that is negative."""
    if is_in.all() or not is_in.any():
        return 0
    power = np.abs(np.fft.rfft(is_in - is_in.mean(), 2 * len(is_in))) ** 2
    correlation = np.fft.irfft(power)[: len(is_in)]
    return float(len(is_in) / (2 * correlation[: np.argmax(correlation < 0)].sum() / correlation[0] - 1))
