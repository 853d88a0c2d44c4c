"""Atoms as an MDAnalysis Universe. MDAnalysis is imported only when one is asked for."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._convert import Array, Indices
from .atoms import Atoms

if TYPE_CHECKING:
    import MDAnalysis

ANGSTROMS_PER_NM = 10


def _runs(*columns: NDArray[Any]) -> tuple[Indices, Indices]:
    """Cuts the rows wherever a column changes. Returns each run's first row, and each row's run."""
    starts = np.concatenate([[True], np.any([column[1:] != column[:-1] for column in columns], axis=0)])
    return np.flatnonzero(starts), np.cumsum(starts) - 1


def _topology_of(atoms: Atoms) -> "MDAnalysis.Universe":
    import MDAnalysis

    firsts, residue_of_atom = _runs(atoms.chains, atoms.residue_numbers, atoms.insertion_codes, atoms.residue_names)
    first_residues, segment_of_residue = _runs(atoms.chains[firsts])
    universe = MDAnalysis.Universe.empty(
        len(atoms),
        len(firsts),
        len(first_residues),
        atom_resindex=residue_of_atom,
        residue_segindex=segment_of_residue,
        trajectory=True,
    )
    for name, values in {
        "names": atoms.names,
        "elements": atoms.elements,
        "types": atoms.elements,
        "chainIDs": atoms.chains,
        "masses": atoms.masses,
        "charges": atoms.charges,
        "resnames": atoms.residue_names[firsts],
        "resids": atoms.residue_numbers[firsts],
        "resnums": atoms.residue_numbers[firsts],
        "icodes": atoms.insertion_codes[firsts],
        "segids": atoms.chains[firsts][first_residues],
    }.items():
        universe.add_TopologyAttr(name, values.tolist())
    universe.add_TopologyAttr("bonds", [tuple(bond) for bond in atoms.bonds.tolist()])
    return universe


def universe_of(
    atoms: Atoms, positions: Array, velocities: Array, box: Array | None, time: float
) -> "MDAnalysis.Universe":
    universe = _topology_of(atoms)
    frame = universe.trajectory.ts
    frame.positions, frame.velocities = positions * ANGSTROMS_PER_NM, velocities * ANGSTROMS_PER_NM
    frame.triclinic_dimensions = None if box is None else box * ANGSTROMS_PER_NM
    frame.time = time
    return universe
