"""Python's values to C's, and back. Arrays are always copied, so none outlives or aliases the library's memory."""

import json
import operator
import os
from collections.abc import Callable, Iterator, Mapping
from itertools import count, takewhile
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Pointer, ffi
from .errors import InputError

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
FileName: TypeAlias = str | os.PathLike[str]


def c_text(text: FileName) -> Pointer:
    """The caller must keep the result for as long as C reads it."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError(f"{text!r} holds a null character")
    return ffi.new("char[]", encoded)


def optional_text(text: FileName | None) -> Pointer:
    return ffi.NULL if text is None else c_text(text)


def text_of(pointer: Pointer) -> str:
    return str(ffi.string(pointer).decode(errors="replace")) if pointer else ""


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{value!r} is not a number, a string, a list or a dict")


def json_of(value: object, replace: Callable[[object], object] = lambda other: other) -> str:
    """`replace` may put a number in the place of an object that JSON lacks."""

    def plain(other: object) -> object:
        return _plain(other) if (replaced := replace(other)) is other else replaced

    try:
        return json.dumps(value, default=plain, allow_nan=False, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"this cannot be an input: {error}") from None


def whole_number(value: SupportsIndex, what: str, least: int, most: int = 2**31 - 1) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{what} cannot be {number}; give a whole number from {least} to {most}")
    return number


def finite_array(values: ArrayLike, shape: tuple[int, ...], what: str) -> Array:
    """A private copy in C's layout. Nothing is broadcast, and complex numbers or strings are not cast."""
    given = np.asarray(values)
    if given.dtype.kind not in "fiu":
        raise InputError(f"{what} must be of real numbers, not of {given.dtype}")
    if given.shape != shape:
        raise InputError(f"{what} must have the shape {shape}, not {given.shape}")
    array = np.array(given, dtype=np.float64, order="C")
    if not np.isfinite(array).all():
        raise InputError(f"{what} must be finite")
    return array


def whole_array(values: ArrayLike, shape: tuple[int, ...], what: str) -> NDArray[np.intc]:
    array = finite_array(values, shape, what)
    if (array != np.round(array)).any() or (np.abs(array) >= 2**31).any():
        raise InputError(f"{what} must be whole numbers of 32 bits")
    return array.astype(np.intc)


def finite_number(value: float, what: str) -> float:
    return float(finite_array(value, (), what))


def c_array(array: NDArray[Any], element: str = "km_vec3") -> Pointer:
    """A view that keeps the array alive."""
    return ffi.from_buffer(f"{element}[]", array)


def array_at(pointer: Pointer, *shape: int) -> Array:
    array = np.empty(shape)
    if array.size:
        ffi.memmove(array, pointer, array.nbytes)
    return array


def box_at(pointer: Pointer) -> Array | None:
    return array_at(pointer, 3, 3) if pointer else None


def listed(function: Callable[[Pointer, int], Pointer], owner: Pointer) -> Iterator[Pointer]:
    """What a function gives for 0, 1 and so on, until it gives NULL."""
    return takewhile(bool, (function(owner, index) for index in count()))
