"""Molecular dynamics on a multibody tree. docs/python.md is the manual."""

from ._convert import text_of as _text_of
from ._library import lib as _lib
from .analysis import Analysis, Mean, Table, analyze
from .atoms import Atoms
from .errors import (
    InputError,
    KinemolError,
    KinemolWarning,
    NumericError,
    OutOfMemoryError,
    OutputError,
    UnavailableError,
)
from .forces import Configuration, Force
from .simulation import Progress, Reporter, Simulation
from .state import Parameters, State
from .topology import Topology
from .trajectory import Trajectory

__version__ = _text_of(_lib.km_version())

__all__ = [
    "Analysis",
    "Atoms",
    "Configuration",
    "Force",
    "InputError",
    "KinemolError",
    "KinemolWarning",
    "Mean",
    "NumericError",
    "OutOfMemoryError",
    "OutputError",
    "Parameters",
    "Progress",
    "Reporter",
    "Simulation",
    "State",
    "Table",
    "Topology",
    "Trajectory",
    "UnavailableError",
    "analyze",
]
