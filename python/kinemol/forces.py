"""Forces that are written in Python, over whole arrays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from numpy.typing import ArrayLike

from ._callbacks import Callbacks
from ._convert import Array, array_at, box_at, c_array, c_text, finite_array, finite_number
from ._library import Pointer, call, ffi, lib
from .errors import InputError


@dataclass(frozen=True, eq=False)
class Configuration:
    """What a force sees. The arrays are copies."""

    positions: Array
    time: float
    box: Array | None


Force: TypeAlias = Callable[[Configuration], tuple[float, ArrayLike]]
"""Returns the energy in kJ/mol, and the force on each atom in kJ/mol/nm."""


def _apply(name: str, force: Force, context: Pointer) -> None:
    shape = (lib.km_force_atom_count(context), 3)
    positions = array_at(lib.km_force_atom_positions(context), *shape)
    result = force(Configuration(positions, lib.km_force_time(context), box_at(lib.km_force_box(context))))
    if not isinstance(result, tuple) or len(result) != 2:
        raise InputError(f"the force {name} must return a tuple of its energy and its forces")
    lib.km_force_add_energy(context, 0, finite_number(result[0], f"the energy of {name}"))
    lib.km_force_add_at_atoms(context, c_array(finite_array(result[1], shape, f"the forces of {name}")))


def _define(name: str, force: Force, callbacks: Callbacks) -> Pointer:
    if not callable(force):
        raise InputError(f"the force {name} must be a function, not {force!r}")
    definition = ffi.new("km_force_def *", lib.km_force_def_default())
    definition.terms = callbacks.keep(ffi.new("char *[]", [callbacks.keep(c_text(name))]))
    definition.n_terms = 1
    definition.apply = callbacks.wrap_status(
        ffi.typeof(definition.apply), lambda _data, _workspace, context: _apply(name, force, context)
    )
    return definition


def force_adder(forces: Mapping[str, Force], callbacks: Callbacks) -> Callable[[Pointer, Pointer], None]:
    """A function that adds them to a system, each as a group and an energy term of its name."""
    definitions = [_define(name, force, callbacks) for name, force in forces.items()]

    def add(_user: Pointer, system: Pointer) -> None:
        for definition in definitions:
            call(lib.km_system_name_forces, system, definition.terms[0])
            call(lib.km_system_add_force, system, definition)
        call(lib.km_system_name_forces, system, ffi.NULL)

    return add
