"""What is constant about the atoms: names, masses, charges and bonds."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from ._convert import Array, FileName, Indices, c_array, c_text, text_of
from ._library import Pointer, call, ffi, lib
from .errors import InputError


@dataclass(frozen=True, eq=False)
class Atoms:
    """Read-only arrays with a row for each atom, but for `bonds`, which has a pair of indices for each bond."""

    names: NDArray[np.str_]
    elements: NDArray[np.str_]
    residue_names: NDArray[np.str_]
    residue_numbers: Indices
    insertion_codes: NDArray[np.str_]
    chains: NDArray[np.str_]
    masses: Array
    """The force field's, in Da."""
    charges: Array
    bonds: Indices

    def __post_init__(self) -> None:
        for field in fields(self):
            getattr(self, field.name).flags.writeable = False

    def __len__(self) -> int:
        return len(self.names)


def _bonds(molecules: Pointer) -> Indices:
    bonds = np.empty((lib.km_molecules_bond_count(molecules), 2), dtype=np.intc)
    lib.km_molecules_bonds(molecules, c_array(bonds, "int"))
    return bonds.astype(np.intp)


def read_atoms(molecules: Pointer) -> Atoms:
    atoms = ffi.new("km_atom_info[]", lib.km_molecules_atom_count(molecules))
    for index in range(len(atoms)):
        call(lib.km_molecules_atom, molecules, index, atoms + index)
    return Atoms(
        names=np.array([text_of(atom.name) for atom in atoms], dtype=np.str_),
        elements=np.array([text_of(atom.element) for atom in atoms], dtype=np.str_),
        residue_names=np.array([text_of(atom.residue_name) for atom in atoms], dtype=np.str_),
        residue_numbers=np.array([atom.residue_number for atom in atoms], dtype=np.intp),
        insertion_codes=np.array([atom.insertion_code.decode("latin-1") for atom in atoms], dtype=np.str_),
        chains=np.array([text_of(atom.chain) for atom in atoms], dtype=np.str_),
        masses=np.array([atom.mass for atom in atoms], dtype=np.float64),
        charges=np.array([atom.charge for atom in atoms], dtype=np.float64),
        bonds=_bonds(molecules),
    )


def select_atoms(molecules: Pointer, selection: str) -> Indices:
    chosen = np.zeros(lib.km_molecules_atom_count(molecules), dtype=np.bool_)
    call(lib.km_molecules_select, molecules, c_text(selection), c_array(chosen, "bool"))
    if not chosen.any():
        raise InputError(f'the selection "{selection}" chooses no atom')
    return np.flatnonzero(chosen)


def write_atoms(molecules: Pointer, positions: Array, box: Array | None, path: FileName) -> None:
    edges = ffi.NULL if box is None else c_array(box, "km_mat3")
    call(lib.km_molecules_write_in_box, molecules, c_array(positions), edges, c_text(path))
