"""Measurements as counts in ordered bins, whichever way they came."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.checks import Floats, Indices, as_count, as_finite
from ..core.labelled import check_paired
from ..core.measurements import Measurements
from ..core.sequences import Sequences, as_sequence_list


def equal_frequency_bins(values: Floats, weights: Floats, count: int) -> Indices:
    """Bins of about equal weight, numbered in order without gaps. Equal values share a bin."""
    distinct, inverse = np.unique(values, return_inverse=True)
    if len(distinct) <= count:
        return inverse
    mass = np.bincount(inverse, weights)
    bins = ((np.cumsum(mass) - mass / 2) / mass.sum() * count).astype(int).clip(max=count - 1)
    return np.unique(bins, return_inverse=True)[1][inverse]


@dataclass(frozen=True)
class Readout:
    counts: Floats  # (row, bin)
    levels: Floats
    edges: Floats

    @classmethod
    def of(
        cls, measurements: Any, n_rows: int, bins: int, edges: Floats | None = None
    ) -> "Readout":
        """Counts stay as they are. Values are cut at `edges`, or into up to `bins` quantiles."""
        if isinstance(measurements, Measurements):
            measurements = (
                measurements.values if measurements.counts is None else measurements.counts
            )
        array = as_finite(measurements, "measurements")
        if array.ndim not in (1, 2) or len(array) != n_rows or not array.size:
            raise ValueError(
                f"measurements must be {n_rows:,} values, or counts of shape ({n_rows:,}, bins); "
                f"not shape {array.shape}."
            )
        if array.size > n_rows:
            if (array < 0).any() or not array.any():
                raise ValueError("Counts per bin must not be negative, nor all zero.")
            if (array % 1).any() and array.all() and np.ptp(array.sum(axis=1)) > 1e-6 * array.max():
                raise ValueError(
                    "Columns of measurements are read as counts per bin, and these are not whole "
                    "numbers. Stack replicates as more rows, or round scaled counts."
                )
            return cls(array, np.arange(array.shape[1], dtype=float), np.empty(0))
        values = array.ravel()
        if edges is None:
            own = equal_frequency_bins(values, np.ones(n_rows), as_count(bins, "bins", 2))
            ranked = np.sort(values)
            starts = np.cumsum(np.bincount(own))[:-1]
            edges = ranked[starts]
        chosen = np.searchsorted(edges, values, side="right")
        counts = np.eye(len(edges) + 1)[chosen]
        return cls(counts, values @ counts / np.maximum(counts.sum(axis=0), 1), edges)

    @cached_property
    def reads(self) -> Floats:
        return self.counts.sum(axis=1)

    @property
    def mean_bins(self) -> Floats:
        """Each row's mean bin number, which no monotonic change of the measurement alters."""
        return self.counts @ np.arange(len(self.levels)) / np.maximum(self.reads, 1e-300)


def measured(sequences: Any, measurements: Any) -> Any:
    """The measurements of a call with sequences and measurements, or with `Measurements` alone."""
    if isinstance(sequences, Measurements) != (measurements is None):
        raise TypeError(
            "Pass sequences and their measurements, or the result of read_measurements alone."
        )
    check_paired(sequences, measurements)
    return sequences if measurements is None else measurements


def paired(
    sequences: Sequences | Measurements, measurements: Any, bins: int
) -> tuple[list[str], Readout]:
    """The sequences of such a call, and their readout."""
    values = measured(sequences, measurements)
    listed = as_sequence_list(
        sequences.sequences if isinstance(sequences, Measurements) else sequences
    )
    return listed, Readout.of(values, len(listed), bins)
