"""The measures of `kinemol analyze`, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._callbacks import Callbacks
from ._convert import (
    Array,
    FileName,
    array_at,
    c_array,
    c_text,
    finite_number,
    listed,
    optional_text,
    text_of,
    whole_number,
)
from ._library import Pointer, ffi, lib
from .trajectory import Trajectory


@dataclass(frozen=True)
class Mean:
    """A number and its statistics. NaN stands for what cannot be known."""

    mean: float
    error: float
    """Of the mean, from the scatter of the blocks."""
    spread: float
    """The standard deviation over the frames."""
    unit: str
    is_circular: bool
    drifts: bool
    """The blocks are too short to be independent, so the error is too small."""


@dataclass(frozen=True, eq=False)
class Table:
    """Columns and their units, by name."""

    columns: dict[str, NDArray[Any]]
    units: dict[str, str]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name]


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each of `series` has a value for each of `times`, and its unit in `means`. Angles are in degrees."""

    times: Array
    series: dict[str, Array]
    means: dict[str, Mean]
    tables: dict[str, Table]


def _mean_of(mean: Pointer) -> Mean:
    return Mean(mean.mean, mean.error, mean.spread, text_of(mean.unit), mean.is_circular, mean.drifts)


def _values_of(column: Pointer, rows: int) -> NDArray[Any]:
    if column.texts:
        return np.array([text_of(column.texts[row]) for row in range(rows)], dtype=np.str_)
    return array_at(column.numbers, rows)


def _table_of(table: Pointer) -> Table:
    columns = {text_of(table.columns[index].name): table.columns[index] for index in range(table.n_columns)}
    return Table(
        {name: _values_of(column, table.n_rows) for name, column in columns.items()},
        {name: text_of(column.unit) for name, column in columns.items()},
    )


def _measure(analysis: Pointer, callbacks: Callbacks) -> Analysis:
    """The loop over frames is Python's, so Ctrl-C stops it."""
    times = np.empty(lib.km_analysis_frame_count(analysis))
    values = np.empty((len(times), lib.km_analysis_series_count(analysis)))
    for frame, row in enumerate(values):
        callbacks.call(lib.km_analysis_next, analysis, c_array(times, "double") + frame, c_array(row, "double"))
    callbacks.call(lib.km_analysis_finish, analysis)
    means = [(text_of(mean.name), _mean_of(mean)) for mean in listed(lib.km_analysis_mean, analysis)]
    series = {means[index][0]: column.copy() for index, column in enumerate(values.T)}
    tables = {text_of(table.name): _table_of(table) for table in listed(lib.km_analysis_table, analysis)}
    return Analysis(times, series, dict(means), tables)


def _analyze(trajectory: Trajectory, definition: Pointer, callbacks: Callbacks) -> Analysis:
    made = ffi.new("km_analysis **")
    with trajectory, trajectory._handle.hold() as pointer:
        try:
            callbacks.call(lib.km_analysis_create, pointer, definition, made)
            return _measure(made[0], callbacks)
        finally:
            lib.km_analysis_destroy(made[0])


def analyze(
    path: FileName,
    *analyses: str,
    topology: FileName | None = None,
    select: str | None = None,
    fit: str | None = None,
    reference: FileName | None = None,
    against: str | None = None,
    measures: Sequence[str] = (),
    cutoff: float | None = None,
    bin: float | None = None,
    axis: str | None = None,
    start: float | None = None,
    end: float | None = None,
    blocks: int | None = None,
) -> Analysis:
    """Measures a trajectory with the named analyses, or all that suit it.

    The keywords are the command's options, but `start` and `end` are its --from and --to.
    """
    trajectory = Trajectory(path, topology)
    callbacks = trajectory._callbacks
    definition = ffi.new("km_analysis_def *", lib.km_analysis_def_default())
    definition.notes = callbacks.notes[0]
    texts = {"select": select, "fit": fit, "reference": reference, "against": against, "axis": axis}
    for field, text in {**texts, "analyses": " ".join(analyses) or None}.items():
        setattr(definition, field, callbacks.keep(optional_text(text)))
    for field, number in {"cutoff": cutoff, "bin": bin, "from": start, "to": end}.items():
        if number is not None:
            setattr(definition, field, finite_number(number, field))
    if blocks is not None:
        definition.blocks = whole_number(blocks, "blocks", 1)
    lines = [c_text(measure) for measure in ([measures] if isinstance(measures, str) else measures)]
    definition.measures, definition.n_measures = callbacks.keep(ffi.new("char *[]", lines)), len(lines)
    return _analyze(trajectory, definition, callbacks)
