"""All that varies in a simulation, and the results that follow from it."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager

import numpy as np
from numpy.typing import ArrayLike

from ._callbacks import Callbacks
from ._convert import Array, array_at, box_at, c_array, c_text, finite_array, finite_number, listed, text_of
from ._handle import Handle
from ._library import Pointer, ffi, lib
from .errors import UnavailableError


def _counts(state: Pointer) -> Pointer:
    return lib.km_system_count(lib.km_state_system(state))


def _names(function: Pointer, state: Pointer) -> list[str]:
    return [text_of(entry.name) for entry in listed(function, lib.km_state_system(state))]


class State:
    """A reporter is given one to read. A `Simulation` is one that may also be changed.

    Units are nm, ps, Da, kJ/mol and K. Arrays are read-only copies; assign a whole one to change it.
    """

    replica = 0

    def __init__(self, handle: Handle, callbacks: Callbacks) -> None:
        self._handle, self._callbacks = handle, callbacks
        self._assigned: dict[str, float] = {}  # the parameters that the user has set

    def _reading(self) -> AbstractContextManager[Pointer]:
        return self._handle.hold()

    def _changing(self) -> AbstractContextManager[Pointer]:
        raise UnavailableError("a reporter cannot change the state; change the simulation between calls of step()")

    def _realize(self, state: Pointer, stage: int) -> None:
        self._callbacks.call(lib.km_state_realize, state, stage)

    def _atom_vectors(self, function: Pointer, stage: int) -> Array:
        with self._reading() as state:
            self._realize(state, stage)
            vectors = np.empty((_counts(state).atoms, 3))
            self._callbacks.call(function, state, c_array(vectors))
        return _read_only(vectors)

    def _set_atom_vectors(self, function: Pointer, values: ArrayLike, what: str) -> None:
        with self._changing() as state:
            vectors = finite_array(values, (_counts(state).atoms, 3), what)
            self._callbacks.call(function, state, c_array(vectors))

    def _energies(self) -> tuple[float, dict[str, float]]:
        with self._reading() as state:
            self._realize(state, lib.KM_STAGE_DYNAMICS)
            names = [text_of(name) for name in listed(lib.km_system_energy_term, lib.km_state_system(state))]
            total, terms = ffi.new("double *"), ffi.new("double[]", len(names))
            self._callbacks.call(lib.km_state_potential_energy, state, total, terms)
        return total[0], dict(zip(names, terms, strict=True))

    @property
    def time(self) -> float:
        with self._reading() as state:
            return float(lib.km_state_time(state))

    @property
    def positions(self) -> Array:
        """(atoms, 3). Setting them gives rigid bodies new shapes, and stops the molecules."""
        return self._atom_vectors(lib.km_state_atom_positions, lib.KM_STAGE_POSITION)

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self._set_atom_vectors(lib.km_state_set_atom_positions, values, "positions")

    @property
    def velocities(self) -> Array:
        """(atoms, 3). Setting them takes the nearest that the mobility and the constraints allow."""
        return self._atom_vectors(lib.km_state_atom_velocities, lib.KM_STAGE_VELOCITY)

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self._set_atom_vectors(lib.km_state_set_atom_velocities, values, "velocities")

    @property
    def forces(self) -> Array:
        """(atoms, 3). Complete for Cartesian atoms; forces within a rigid body may be left out."""
        return self._atom_vectors(lib.km_state_atom_forces, lib.KM_STAGE_DYNAMICS)

    @property
    def box(self) -> Array | None:
        """The three edges as rows, if the system is periodic. Setting it moves no atom."""
        with self._reading() as state:
            box = box_at(lib.km_state_box(state))
        return None if box is None else _read_only(box)

    @box.setter
    def box(self, edges: ArrayLike) -> None:
        box = c_array(finite_array(edges, (3, 3), "the box"), "km_mat3")
        with self._changing() as state:
            self._callbacks.call(lib.km_state_set_box, state, box[0])

    @property
    def q(self) -> Array:
        """The coordinates of each body in order, and then those of the Cartesian atoms."""
        with self._reading() as state:
            return _read_only(array_at(lib.km_state_q(state), _counts(state).coordinates))

    @property
    def u(self) -> Array:
        """The speeds, likewise."""
        with self._reading() as state:
            return _read_only(array_at(lib.km_state_u(state), _counts(state).mobilities))

    @property
    def potential_energy(self) -> float:
        return self._energies()[0]

    @property
    def energy_terms(self) -> dict[str, float]:
        """The parts of the potential energy, by name."""
        return self._energies()[1]

    @property
    def kinetic_energy(self) -> float:
        with self._reading() as state:
            self._realize(state, lib.KM_STAGE_VELOCITY)
            energy = ffi.new("double *")
            self._callbacks.call(lib.km_state_kinetic_energy, state, energy)
        return float(energy[0])

    @property
    def quantities(self) -> dict[str, float]:
        """What the forces report, such as "tug.work"."""
        with self._reading() as state:
            names = _names(lib.km_system_quantity, state)
            values = ffi.new("double[]", len(names))
            self._callbacks.call(lib.km_state_quantities, state, values)
        return dict(zip(names, values, strict=True))

    @property
    def parameters(self) -> "Parameters":
        return Parameters(self)


def _read_only(array: Array) -> Array:
    """So that `simulation.positions[0] = ...`, which could change only a copy, is an error."""
    array.flags.writeable = False
    return array


class Parameters(Mapping[str, float]):
    """The forces' numbers that may change between steps, by names such as "tether.stiffness"."""

    def __init__(self, owner: State) -> None:
        self._owner = owner

    @staticmethod
    def _index(state: Pointer, name: str) -> int:
        index: int = lib.km_system_find_parameter(lib.km_state_system(state), c_text(name))
        if index < 0:
            known = ", ".join(_names(lib.km_system_parameter, state)) or "none"
            raise KeyError(f"there is no parameter {name}; the forces have {known}")
        return index

    def __getitem__(self, name: str) -> float:
        with self._owner._reading() as state:
            return float(lib.km_state_parameter(state, self._index(state, name)))

    def __setitem__(self, name: str, value: float) -> None:
        number = finite_number(value, name)
        with self._owner._changing() as state:
            self._owner._callbacks.call(lib.km_state_set_parameter, state, self._index(state, name), number)
        self._owner._assigned[name] = number

    def __iter__(self) -> Iterator[str]:
        with self._owner._reading() as state:
            return iter(_names(lib.km_system_parameter, state))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
