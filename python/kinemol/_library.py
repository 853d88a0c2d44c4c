"""The shared library, and its statuses as exceptions."""

import os
import resource
import sys
from pathlib import Path
from typing import Any, TypeAlias

from . import errors
from ._declarations import ffi

__all__ = ["Pointer", "call", "ffi", "lib"]

Pointer: TypeAlias = Any  # cffi's objects have no static types


def _load() -> Any:
    """A process has one library of each name. A conda environment's modules need its own, which are the newer."""
    flags = ffi.RTLD_NOW | ffi.RTLD_NODELETE  # unloading would leave OpenMP's idle threads without their code
    for name in ("libexpat.so.1", "libz.so.1", "libstdc++.so.6", "libgomp.so.1"):
        own = Path(sys.base_prefix, "lib", name)
        if own.exists() and Path(sys.base_prefix, "conda-meta").exists():
            ffi.dlopen(str(own), flags)
    return ffi.dlopen(str(Path(__file__).parent / "lib" / "libkinemol.so"), flags)


def _configure_process() -> None:
    """Keeps HDF5 from crashing at exit after a failed write. The command's other settings are undone."""
    open_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    lib.km_configure_process()
    resource.setrlimit(resource.RLIMIT_NOFILE, open_files)
    if "OPENBLAS_NUM_THREADS" not in os.environ:
        os.unsetenv("OPENBLAS_NUM_THREADS")


lib = _load()
_configure_process()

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
