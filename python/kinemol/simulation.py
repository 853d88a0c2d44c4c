"""A study from an input, run whole or advanced piece by piece."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from ._callbacks import Callbacks, warn
from ._convert import Array, FileName, Indices, c_text, finite_number, json_of, text_of, whole_number
from ._handle import Handle
from ._library import Pointer, ffi, lib
from .atoms import Atoms, read_atoms, select_atoms, write_atoms
from .errors import InputError
from .forces import Configuration, Force, force_adder
from .rerun import energies_of
from .state import State
from .topology import Topology, c_topologies
from .trajectory import Trajectory
from .universe import universe_of

if TYPE_CHECKING:
    import MDAnalysis

Reporter: TypeAlias = Callable[[State], object]
Progress: TypeAlias = Callable[[float | None, str], object]
"""Is given the fraction of the run that is done, if its end is known, and the command's line of text."""


def _set_input(definition: Pointer, source: object, settings: Mapping[str, object], callbacks: Callbacks) -> None:
    topologies: list[Topology] = []

    def numbered(value: object) -> object:
        if not isinstance(value, Topology):
            return value
        topologies.append(value)
        return len(topologies) - 1

    if isinstance(source, Mapping):
        definition.text = callbacks.keep(c_text(json_of(source, numbered)))
    elif isinstance(source, str | os.PathLike):
        definition.path = callbacks.keep(c_text(source))
    else:
        raise InputError(f"a simulation is made from a path or a dict, not from {source!r}")
    lines = [callbacks.keep(c_text(f"{key}={json_of(value, numbered)}")) for key, value in settings.items()]
    definition.settings, definition.n_settings = callbacks.keep(ffi.new("char *[]", lines)), len(lines)
    definition.arrays, definition.n_arrays = c_topologies(topologies, callbacks.keep), len(topologies)


def _set_callbacks(
    definition: Pointer, forces: Mapping[str, Force], progress: Progress | None, callbacks: Callbacks
) -> None:
    definition.notes = callbacks.notes[0]
    definition.should_stop = callbacks.should_stop
    if forces:
        definition.add_forces = callbacks.wrap_status(ffi.typeof(definition.add_forces), force_adder(forces, callbacks))
    if progress is not None:

        def tell(_user: Pointer, fraction: float, text: Pointer) -> None:
            progress(fraction if fraction >= 0 else None, text_of(text))

        definition.progress = callbacks.wrap(ffi.typeof(definition.progress), tell)


def _report(reporter: Reporter, replica: int, pointer: Pointer, callbacks: Callbacks) -> None:
    handle = Handle(pointer, "the state that a reporter was given", lambda _: None)
    state = State(handle, callbacks)
    state.replica = replica
    try:
        reporter(state)
    finally:
        handle.expire()


class Simulation(State):
    """A study, from an input file, a file of molecules, or a dict with an input's keys.

    `settings`, `threads`, `overwrite`, `resume` and `max_time` (in seconds) are the command's options.
    `forces` are functions, by name, that act beside the input's own.
    """

    def __init__(
        self,
        source: FileName | Mapping[str, Any],
        *,
        settings: Mapping[str, object] | None = None,
        forces: Mapping[str, Force] | None = None,
        threads: int | None = None,
        overwrite: bool = False,
        resume: bool = False,
        max_time: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        callbacks = Callbacks()
        definition = ffi.new("km_simulation_def *", lib.km_simulation_def_default())
        _set_input(definition, source, settings or {}, callbacks)
        _set_callbacks(definition, forces or {}, progress, callbacks)
        definition.overwrite, definition.resume = bool(overwrite), bool(resume)
        if threads is not None:
            definition.threads = whole_number(threads, "threads", 1)
        if max_time is not None:
            definition.max_time = finite_number(max_time, "max_time")
        made = ffi.new("km_simulation **")
        try:
            callbacks.call(lib.km_simulation_create, definition, made)
        finally:  # it may have been made, though a callback raised
            handle = Handle(made[0], "the simulation", lib.km_simulation_destroy, callbacks)
        super().__init__(handle, callbacks)
        self._has_python_forces, self._threads = bool(forces), int(definition.threads)

    def close(self) -> None:
        """Frees it and closes its files now, and not when it is collected."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @contextmanager
    def _holding(self) -> Iterator[Pointer]:
        with self._handle.hold() as simulation:
            if self._has_python_forces:  # they may have been changed since the state kept their last values
                state = lib.km_simulation_state(simulation)
                lib.km_state_set_time(state, lib.km_state_time(state))
            yield simulation

    @contextmanager
    def _reading(self) -> Iterator[Pointer]:
        with self._holding() as simulation:
            yield lib.km_simulation_state(simulation)

    _changing = _reading

    @contextmanager
    def _molecules(self) -> Iterator[Pointer]:
        with self._handle.share() as simulation:
            molecules = lib.km_simulation_molecules(simulation)
            if not molecules:
                raise InputError("the simulation has no molecules")
            yield molecules

    def _advance(self, function: Pointer, *arguments: object) -> None:
        with self._holding() as simulation, self._callbacks.deferred_interrupt():
            self._callbacks.call(function, simulation, *arguments)

    def _restore_parameters(self, *, quietly: bool) -> None:
        """As a protocol's step begins it sets the pulls' speeds, and the strengths that it names."""
        for name, value in self._assigned.items():
            if (found := self.parameters[name]) != value:
                self.parameters[name] = value
                if not quietly:
                    warn(f"{name} was {found:g} in that step, not {value:g}; give it in its `speeds` or `strengths`")

    def _document(self, function: Pointer) -> dict[str, Any]:
        text = ffi.new("char **")
        with self._holding() as simulation:
            self._callbacks.call(function, simulation, text)
            return dict(json.loads(text_of(text[0])))

    def run(self) -> dict[str, Any]:
        """Carries out the input's protocol, or what is left of it, with its output. Returns `result()`."""
        self._advance(lib.km_simulation_run)
        result = self.result()
        self._restore_parameters(quietly=False)
        return result

    def do(self, step: str, /, **keys: object) -> None:
        """One step as a protocol would have it, such as do("dynamics", duration="5 ps"). It writes no output."""
        self._advance(lib.km_simulation_do, c_text(json_of({**keys, "do": step})))
        self._restore_parameters(quietly=step == "minimize")

    def minimize(self, **keys: object) -> None:
        """Takes the keys of a protocol's `minimize`."""
        self.do("minimize", **keys)

    def step(self, steps: int) -> None:
        """Takes so many time steps, as the protocol's last dynamics would. Calls in a row continue one path."""
        count = whole_number(steps, "steps", 0, 2**53)
        if self._assigned:
            self._advance(lib.km_simulation_step, 0)  # which begins the dynamics, if it has not begun
            self._restore_parameters(quietly=True)
        self._advance(lib.km_simulation_step, count)

    def draw_velocities(self, temperature: float) -> None:
        """From the Maxwell distribution."""
        with self._changing() as state:
            self._callbacks.call(lib.km_state_draw_velocities, state, finite_number(temperature, "the temperature"))

    def add_reporter(self, reporter: Reporter, every: float) -> None:
        """Has it called with the state at each multiple of `every` ps of dynamics."""
        if not callable(reporter):
            raise InputError(f"a reporter must be a function, not {reporter!r}")
        interval, callbacks = finite_number(every, "every"), self._callbacks
        report = callbacks.wrap_status(
            "km_reporter *", lambda _user, replica, state: _report(reporter, replica, state, callbacks)
        )
        with self._handle.hold() as simulation:
            callbacks.call(lib.km_simulation_add_reporter, simulation, interval, report, ffi.NULL)

    def energies(self, frames: FileName | Iterable[Configuration]) -> dict[str, Array]:
        """The "potential" energy and each of its terms, in each frame of a trajectory, with the parameters as they are.

        The simulation's own state does not change.
        """
        if isinstance(frames, str | os.PathLike):
            with Trajectory(frames) as trajectory:
                return self.energies(trajectory)
        with self._reading() as state:
            return energies_of(frames, state, self._threads, self._callbacks)

    def result(self) -> dict[str, Any]:
        """The document of `kinemol run --json`, without its `atoms`."""
        return self._document(lib.km_simulation_result)

    def info(self) -> dict[str, Any]:
        """The document of `kinemol info --json`."""
        return self._document(lib.km_simulation_info)

    @cached_property
    def atoms(self) -> Atoms:
        with self._molecules() as molecules:
            return read_atoms(molecules)

    def select(self, selection: str) -> Indices:
        """The indices of the atoms that it chooses, in order."""
        with self._molecules() as molecules:
            return select_atoms(molecules, selection)

    def write(self, path: FileName) -> None:
        """Writes the atoms as they stand to a PDB or mmCIF file, by the path's ending."""
        with self._molecules() as molecules:
            write_atoms(molecules, self.positions, self.box, path)

    def to_mdanalysis(self) -> "MDAnalysis.Universe":
        """The atoms as they stand, with their bonds and charges, in MDAnalysis's units."""
        return universe_of(self.atoms, self.positions, self.velocities, self.box, self.time)
