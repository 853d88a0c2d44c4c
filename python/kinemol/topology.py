"""Molecules made from arrays."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._convert import c_array, c_text, finite_array, finite_number, listed, text_of, whole_array
from ._library import Pointer, ffi, lib
from .errors import InputError

Keep: TypeAlias = Callable[[Pointer], Pointer]
"""Returns what it is given, and keeps that alive."""


@dataclass(frozen=True, eq=False)
class Topology:
    """Atoms with their own parameters, for an entry {"arrays": topology} of `molecules`.

    The fields are those of docs/topology.md. They are checked and copied when a simulation is made.
    """

    positions: ArrayLike
    masses: ArrayLike
    _: KW_ONLY
    charges: ArrayLike | None = None
    names: Collection[str] | None = None
    elements: Collection[str] | None = None
    residue_names: Collection[str] | None = None
    residue_numbers: ArrayLike | None = None
    chains: Collection[str] | None = None
    types: ArrayLike | None = None
    """For each atom, its place in `sigmas` and `epsilons`; by default each has its own."""
    sigmas: ArrayLike | None = None
    epsilons: ArrayLike | None = None
    type_pairs: Mapping[tuple[int, int], tuple[float, float]] = field(default_factory=dict)
    """From two types to their sigma and epsilon, in place of the mixing rule's."""
    bonds: ArrayLike = ()
    only_listed_exclusions: bool = False
    terms: Mapping[str, tuple[ArrayLike, ArrayLike]] = field(default_factory=dict)
    """From a form to its atoms and its parameters, each with a row for each term."""
    cmap_grids: Sequence[ArrayLike] = ()


def _count_rows(values: ArrayLike, what: str) -> int:
    try:
        return int(np.shape(values)[0])
    except (IndexError, ValueError):
        raise InputError(f"{what} must be an array whose rows have one length") from None


def _rows(values: ArrayLike, count: int, width: int) -> ArrayLike:
    """An empty list stands for any array without numbers."""
    return np.empty((count, width)) if count * width == 0 and np.size(values) == 0 else values


def _set_atoms(definition: Pointer, topology: Topology, keep: Keep) -> None:
    n_atoms = definition.n_atoms = _count_rows(topology.positions, "positions")
    definition.positions = keep(c_array(finite_array(topology.positions, (n_atoms, 3), "positions")))
    for name in ("masses", "charges"):
        if (values := getattr(topology, name)) is not None:
            setattr(definition, name, keep(c_array(finite_array(values, (n_atoms,), name), "double")))
    for name in ("residue_numbers", "types"):
        if (values := getattr(topology, name)) is not None:
            setattr(definition, name, keep(c_array(whole_array(values, (n_atoms,), name), "int")))
    for name in ("names", "elements", "residue_names", "chains"):
        if (texts := getattr(topology, name)) is None:
            continue
        if isinstance(texts, str) or len(texts) != n_atoms or not all(isinstance(text, str) for text in texts):
            raise InputError(f"{name} must be {n_atoms} strings, one for each atom")
        setattr(definition, name, keep(ffi.new("char *[]", [keep(c_text(text)) for text in texts])))


def _set_types(definition: Pointer, topology: Topology, keep: Keep) -> None:
    if topology.sigmas is None or topology.epsilons is None:
        if any(given is not None for given in (topology.sigmas, topology.epsilons, topology.types)):
            raise InputError("give both sigmas and epsilons, or else neither and no types")
    else:
        count = definition.n_atoms if topology.types is None else _count_rows(topology.sigmas, "sigmas")
        definition.n_types = count
        definition.sigmas = keep(c_array(finite_array(topology.sigmas, (count,), "sigmas"), "double"))
        definition.epsilons = keep(c_array(finite_array(topology.epsilons, (count,), "epsilons"), "double"))
    pairs = [
        (
            whole_array(types, (2,), "a pair of types").tolist(),
            finite_number(sigma, "a type pair's sigma"),
            finite_number(epsilon, "a type pair's epsilon"),
        )
        for types, (sigma, epsilon) in topology.type_pairs.items()
    ]
    definition.type_pairs, definition.n_type_pairs = keep(ffi.new("km_type_pair_def[]", pairs)), len(pairs)


def _terms(name: str, atoms: ArrayLike, parameters: ArrayLike, keep: Keep) -> tuple[object, ...]:
    forms = {text_of(form.name): form for form in listed(lambda _, index: lib.km_bonded_form(index), None)}
    if name not in forms:
        raise InputError(f"there is no form {name!r}; the forms are {', '.join(forms)}")
    form, count = forms[name], _count_rows(atoms, f"the atoms of {name}")
    indices = whole_array(_rows(atoms, count, form.n_atoms), (count, form.n_atoms), f"the atoms of {name}")
    what = f"the parameters of {name} ({text_of(form.parameters) or 'none'})"
    values = finite_array(_rows(parameters, count, form.n_parameters), (count, form.n_parameters), what)
    return form.name, count, keep(c_array(indices, "int")), keep(c_array(values, "double"))


def _grid(energies: ArrayLike, keep: Keep) -> tuple[object, ...]:
    size = _count_rows(energies, "a CMAP grid")
    return size, keep(c_array(finite_array(energies, (size, size), "a CMAP grid"), "double"))


def c_topologies(topologies: Sequence[Topology], keep: Keep) -> Pointer:
    definitions = keep(ffi.new("km_topology_def[]", [lib.km_topology_def_default() for _ in topologies]))
    for definition, topology in zip(definitions, topologies, strict=True):
        _set_atoms(definition, topology, keep)
        _set_types(definition, topology, keep)
        n_bonds = definition.n_bonds = _count_rows(topology.bonds, "bonds")
        definition.bonds = keep(c_array(whole_array(_rows(topology.bonds, n_bonds, 2), (n_bonds, 2), "bonds"), "int"))
        definition.only_listed_exclusions = bool(topology.only_listed_exclusions)
        terms = [_terms(name, atoms, parameters, keep) for name, (atoms, parameters) in topology.terms.items()]
        definition.terms, definition.n_terms = keep(ffi.new("km_terms_def[]", terms)), len(terms)
        grids = [_grid(energies, keep) for energies in topology.cmap_grids]
        definition.cmap_grids, definition.n_cmap_grids = keep(ffi.new("km_cmap_grid_def[]", grids)), len(grids)
    return definitions
