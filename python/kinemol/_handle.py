"""The lifetime of an object of the library, and who may use it when."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from ._library import Pointer
from .errors import UnavailableError


class Handle:
    """Nothing reaches the pointer but through `share` and `hold`, so it is never used after it is freed."""

    def __init__(self, pointer: Pointer, what: str, destroy: Callable[[Pointer], None], keeps: object = None) -> None:
        self._pointer, self._what, self._destroy = pointer, what, destroy
        self._keeps = keeps  # what the C object points to, such as callbacks
        self._users: set[object] = set()
        self._holder: object = None
        self._lock = threading.RLock()

    @contextmanager
    def share(self) -> Iterator[Pointer]:
        """For reading what never changes."""
        user = object()
        try:
            with self._lock:
                if self._pointer is None:
                    raise UnavailableError(f"{self._what} is closed")
                self._users.add(user)
            yield self._pointer
        finally:
            self._users.discard(user)

    @contextmanager
    def hold(self) -> Iterator[Pointer]:
        """For all else. It does not wait, since the holder may be the call that this one was made from."""
        holder = object()
        with self.share() as pointer:
            try:
                with self._lock:
                    if self._holder is not None:
                        raise self._busy()
                    self._holder = holder
                yield pointer
            finally:
                if self._holder is holder:
                    self._holder = None

    def close(self) -> None:
        with self._lock:
            if self._users:
                raise self._busy()
            pointer, self._pointer = self._pointer, None
        if pointer is not None:
            self._destroy(pointer)

    def expire(self) -> None:
        """For a pointer that was only lent: returns once no other thread has it."""
        with self._lock:
            self._pointer = None
        while self._users:
            time.sleep(0.001)

    def _busy(self) -> UnavailableError:
        return UnavailableError(
            f"{self._what} is in use by another call; a reporter or a force should read the state that it is given"
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{self._what} cannot be copied or pickled; make another from the same input")

    def __del__(self) -> None:
        if not self._users:
            self.close()
