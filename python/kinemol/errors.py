"""The exceptions and the warning. Their messages are the library's."""


class KinemolError(Exception):
    """The base of the others."""


class InputError(KinemolError, ValueError):
    """A bad argument, or an input that is missing or wrong."""


class OutputError(KinemolError, OSError):
    """A file could not be written."""


class NumericError(KinemolError, ArithmeticError):
    """A study failed: no assembly was found, or the motion blew up."""


class OutOfMemoryError(KinemolError, MemoryError):
    """The library could not allocate."""


class UnavailableError(KinemolError, RuntimeError):
    """The object is closed, or another call is using it."""


class KinemolWarning(UserWarning):
    """Something that the user may not have intended."""
