"""The shared library, and its statuses as exceptions."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy  # noqa: F401 (first, so that a conda environment's newer C++ runtime is the one that is loaded)

from . import errors
from ._declarations import ffi

__all__ = ["Pointer", "call", "ffi", "lib"]

Pointer: TypeAlias = Any  # cffi's objects have no static types

# It is never unloaded, since OpenMP's idle threads would be left without their code.
lib: Any = ffi.dlopen(str(Path(__file__).parent / "lib" / "libkinemol.so"), ffi.RTLD_NOW | ffi.RTLD_NODELETE)

_EXCEPTIONS: dict[int, type[errors.KinemolError]] = {
    lib.KM_ERR_INPUT: errors.InputError,
    lib.KM_ERR_MEMORY: errors.OutOfMemoryError,
    lib.KM_ERR_IO: errors.OutputError,
    lib.KM_ERR_NUMERIC: errors.NumericError,
}


def call(function: Any, *arguments: object) -> None:
    """Calls a function whose last argument is a km_error. cffi releases the GIL meanwhile."""
    error = ffi.new("km_error *")
    status = function(*arguments, error)
    if status != lib.KM_OK:
        raise _EXCEPTIONS.get(status, errors.KinemolError)(ffi.string(error.message).decode(errors="replace"))
