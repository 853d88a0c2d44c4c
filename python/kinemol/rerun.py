"""The energies of stored frames."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, closing

import numpy as np

from ._callbacks import Callbacks
from ._convert import Array, finite_number
from ._handle import Handle
from ._library import Pointer, call, ffi, lib
from .errors import InputError
from .forces import Configuration
from .state import State


class _Copy(State):
    def _changing(self) -> AbstractContextManager[Pointer]:
        return self._reading()

    def energies_at(self, frame: Configuration) -> dict[str, float]:
        if frame.box is not None:
            self.box = frame.box
        elif self.box is not None:
            raise InputError("the simulation is periodic, and the frame has no box")
        self.positions = frame.positions
        with self._changing() as state:
            lib.km_state_set_time(state, finite_number(frame.time, "a frame's time"))
        total, terms = self._energies()
        return {**terms, "potential": total}


def energies_of(
    frames: Iterable[Configuration], state: Pointer, threads: int, callbacks: Callbacks
) -> dict[str, Array]:
    """Works on a copy of the state."""
    made = ffi.new("km_state **")
    call(lib.km_state_create, lib.km_state_system(state), threads, made)
    with closing(Handle(made[0], "the copy of the state", lib.km_state_destroy)) as handle:
        call(lib.km_state_copy, made[0], state)
        copy = _Copy(handle, callbacks)
        rows = [copy.energies_at(frame) for frame in frames]
    if not rows:
        raise InputError("there are no frames")
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}
