"""A table of measurements, and the report of what was set aside in reading it."""

from dataclasses import dataclass, field
from html import escape

import numpy as np
import pandas as pd

from .alphabets import Position
from .checks import Floats


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What a reader found. Nothing is dropped: rows that can't be used are kept in `rows`.

    Attributes
    ----------
    rows : DataFrame
        The rows that were set aside, by their row number in the file, with a ``reason``.
    repeats : int
        Rows whose sequence an earlier row has. They stay, as replicates.
    wild_type_rows : int or None
        Rows that measure the wild type; None if the wild type is not known.
    notes : tuple of str
    """

    n_read: int
    rows: pd.DataFrame
    repeats: int
    wild_type_rows: int | None
    notes: tuple[str, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """The number of rows set aside for each reason."""
        return self.rows["reason"].value_counts().to_dict()

    def __repr__(self) -> str:
        lines = [f"{self.n_read:,} rows read, {len(self.rows):,} set aside"]
        lines += [f"  {reason}: {count:,}" for reason, count in self.counts.items()]
        if self.repeats:
            lines.append(f"{self.repeats:,} repeats of a sequence, kept as replicates")
        if self.wild_type_rows == 0:
            lines.append(
                "no wild-type row: pass wild_type_value=, or its value is an extrapolation"
            )
        return "\n".join([*lines, *self.notes])


@dataclass(frozen=True, eq=False, repr=False)
class Measurements:
    """Sequences and their values, ready for `gaugeviz.fit`.

    Attributes
    ----------
    sequences : list of str
    values : ndarray, shape (N,)
        For counts per bin, the mean bin number.
    positions : tuple
    wild_type : str or None
    errors : ndarray, shape (N,), or None
        Standard errors.
    counts : ndarray, shape (N, bins), or None
    table : DataFrame
        The file's own columns for the same rows.
    report : Report
    name, units : str or None
        The file's name, and that of the value column.
    """

    sequences: list[str]
    values: Floats
    positions: tuple[Position, ...]
    report: Report
    wild_type: str | None = None
    errors: Floats | None = None
    counts: Floats | None = None
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    name: str | None = None
    units: str | None = None
    # Whether the last row is a wild-type value that a fit must match.
    wild_type_stated: bool = False

    @property
    def weights(self) -> Floats | None:
        """1/error², or the number of reads: what `gaugeviz.fit` weights the rows by."""
        if self.errors is not None:
            return np.reciprocal(self.errors**2)
        return None if self.counts is None else self.counts.sum(axis=1)

    def __len__(self) -> int:
        return len(self.sequences)

    def __repr__(self) -> str:
        size = f"{len(self):,} sequences of length {len(self.positions)}"
        wild_type = self.wild_type or "not known"
        lines = [
            f"<Measurements: {' · '.join(filter(None, [self.name, size]))}>",
            f"values: {self.units}",
            f"positions: {self.positions[0]} to {self.positions[-1]}",
            f"wild type: {wild_type if len(wild_type) <= 60 else wild_type[:57] + '…'}",
            *repr(self.report).splitlines(),
        ]
        return "\n  ".join(lines)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"
