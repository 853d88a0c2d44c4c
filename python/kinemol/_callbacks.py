"""Calls from C into Python. An exception cannot cross C's frames, so it waits here until the library has returned."""

import ctypes
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType, TracebackType

from ._convert import text_of
from ._library import Pointer, call, ffi, lib
from .errors import KinemolWarning

log = logging.getLogger("kinemol")
_REASON = ffi.new("char[]", b"an exception in Python")
_use_locale = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)(("uselocale", ctypes.CDLL(None)))
_GLOBAL_LOCALE = -1


def _in_global_locale(function: Callable[..., object], *arguments: object) -> object:
    """The library works in the "C" locale, in which Python's open() would write only ASCII."""
    previous = _use_locale(_GLOBAL_LOCALE)
    try:
        return function(*arguments)
    finally:
        _use_locale(previous)


def warn(text: str) -> None:
    """Blames the first line outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, KinemolWarning, stacklevel=level)


def _write_note(_user: Pointer, level: int, text: Pointer) -> None:
    if level == lib.KM_NOTE_WARNING:
        warn(text_of(text))
    else:
        log.log(logging.INFO if level == lib.KM_NOTE_INFO else logging.DEBUG, "%s", text_of(text))


def _raise_first(waiting: list[BaseException], start: int = 0) -> None:
    if len(waiting) > start:
        first = waiting[start]
        del waiting[start:]
        raise first from first.__cause__


class Callbacks:
    """Makes and keeps the callbacks of one object of the library."""

    def __init__(self) -> None:
        # The callbacks refer to these lists and not to self, so that dropping the owner frees it at once.
        raised: list[BaseException] = []
        interrupts: list[BaseException] = []
        self._raised, self._interrupts = raised, interrupts
        self._kept: list[object] = []
        self.notes = ffi.new("km_notes *", {"write": self.wrap("void(void *, km_note_level, char *)", _write_note)})
        self.should_stop = self.wrap("char *(void *)", lambda _: _REASON if raised or interrupts else ffi.NULL, _REASON)

    def keep(self, value: Pointer) -> Pointer:
        self._kept.append(value)
        return value

    def wrap(self, signature: object, function: Callable[..., object], on_failure: object = None) -> Pointer:
        raised = self._raised

        def record(_kind: object, error: BaseException, trace: TracebackType | None) -> None:
            raised.append(error.with_traceback(trace))

        return self.keep(ffi.callback(signature, partial(_in_global_locale, function), on_failure, record))

    def wrap_status(self, signature: object, function: Callable[..., None]) -> Pointer:
        """For a callback that ends in a km_error and returns a status; `function` has neither."""

        def adapted(*arguments: Pointer) -> object:
            try:
                function(*arguments[:-1])
            except BaseException:
                if arguments[-1]:
                    arguments[-1].message = ffi.string(_REASON)
                raise
            return lib.KM_OK

        return self.wrap(signature, adapted, lib.KM_ERR_INPUT)

    def call(self, function: object, *arguments: object) -> None:
        """Calls the library. The first exception of a callback is raised in place of the failure that it caused."""
        earlier = len(self._raised)  # those wait for the call that this one is made within
        try:
            call(function, *arguments)
        finally:
            _raise_first(self._raised, earlier)

    @contextmanager
    def deferred_interrupt(self) -> Iterator[None]:
        """Lets Ctrl-C stop the library between steps, and not within a force. A second one does not wait."""
        usual = signal.getsignal(signal.SIGINT)
        if not callable(usual) or threading.current_thread() is not threading.main_thread():
            yield
            return

        def defer(number: int, frame: FrameType | None) -> None:
            try:
                usual(number, frame)
            except BaseException as error:
                if self._interrupts:
                    raise
                self._interrupts.append(error)

        try:
            signal.signal(signal.SIGINT, defer)
            yield
        finally:
            signal.signal(signal.SIGINT, usual)
            _raise_first(self._interrupts)
