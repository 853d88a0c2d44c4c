"""A trajectory that kinemol wrote, a frame at a time."""

import operator
from collections.abc import Iterator
from typing import Self

import numpy as np

from ._callbacks import Callbacks
from ._convert import FileName, c_array, c_text, optional_text
from ._handle import Handle
from ._library import ffi, lib
from .forces import Configuration


class Trajectory:
    """The frames of an H5MD, DCD or XTC file. `topology` is by default the one that was written beside it."""

    def __init__(self, path: FileName, topology: FileName | None = None) -> None:
        self._callbacks = Callbacks()
        made = ffi.new("km_trajectory **")
        try:
            self._callbacks.call(
                lib.km_trajectory_open, c_text(path), optional_text(topology), self._callbacks.notes, made
            )
        finally:  # it may have been opened, though a callback raised
            self._handle = Handle(made[0], "the trajectory", lib.km_trajectory_close, self._callbacks)

    def close(self) -> None:
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._handle.share() as trajectory:
            return int(lib.km_trajectory_frame_count(trajectory))

    def __getitem__(self, index: int) -> Configuration:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no frame {index}; the trajectory has {len(self)}")
        with self._handle.hold() as trajectory:
            positions, box = np.empty((lib.km_trajectory_atom_count(trajectory), 3)), np.empty((3, 3))
            time, frame = ffi.new("double *"), index % len(self)
            self._callbacks.call(
                lib.km_trajectory_read, trajectory, frame, time, c_array(positions), c_array(box, "km_mat3")
            )
        return Configuration(positions, time[0], box if box.any() else None)

    def __iter__(self) -> Iterator[Configuration]:
        return (self[index] for index in range(len(self)))
