"""`read_measurements`: from a user's table to `Measurements`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ..core.alphabets import Position
from ..core.checks import Floats, as_finite
from ..core.measurements import Measurements, Report
from .columns import SEQUENCE_NAMES, Columns, as_text, find_column, with_joined_names
from .parents import group_columns
from .tables import plain_name, read_table
from .text import FilePath, as_numbers, stem_of
from .variants import read_variants


def read_measurements(
    path: FilePath | pd.DataFrame,
    *,
    wild_type: str | None = None,
    wild_type_value: float | None = None,
    positions: Iterable[Position] | None = None,
    sequence: str | None = None,
    value: str | None = None,
    error: str | bool = True,
    counts: Iterable[str] | None = None,
    where: Mapping[str, Any] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
) -> Measurements:
    """Read sequences or variant names, with their values, from a table.

    Stops, insertions, deletions and missing scores are set aside in ``.report``.

    Parameters
    ----------
    path : path or DataFrame
        CSV, TSV or other delimited text, optionally ``.gz``; or ``.xlsx``.
    wild_type : str, optional
        By default it comes from the file, or from the names at the positions that they mention.
    wild_type_value : float, optional
        Add a row for the wild type with this value.
    positions : list, optional
        The labels of the sequences' or the wild type's positions, such as ``range(126, 201)``.
    sequence, value : str, optional
        The column of sequences or variant names, and that of values, where they are ambiguous.
    error : str or bool, default True
        The column of standard errors; True to find it by name, or False for none.
    counts : list of str, optional
        The columns of counts per bin, from the lowest bin to the highest.
    where : dict, optional
        Keep the rows with these values, such as ``{"condition": "Delta"}``.
    sheet, decimal, encoding : str, optional
        The sheet of a workbook, the decimal mark, and the encoding of a text file.
    """
    keys = (
        SEQUENCE_NAMES
        | {"position", "site"}
        | {plain_name(name) for name in (sequence, value) if name}
    )
    whole = read_table(path, keys, sheet, encoding)
    if whole.empty:
        raise ValueError("The table has no rows under its header.")
    selected = _selected(whole, where or {})
    table = whole[selected] if sequence else with_joined_names(whole[selected])
    columns = Columns.choose(table, sequence, value, error, counts)
    variants = read_variants(table, columns, wild_type, positions)
    bins = _read_counts(table, columns.counts, decimal) if columns.counts else None
    if bins is not None and columns.value is None:
        reads = bins.sum(axis=1)
        values = bins @ np.arange(bins.shape[1]) / np.where(reads > 0, reads, np.nan)
    else:
        values = as_numbers(table[columns.value], decimal)
    if bins is not None:
        values = np.where(np.isnan(bins).any(axis=1), np.nan, values)
    errors = None if columns.error is None else as_numbers(table[columns.error], decimal)
    if errors is not None:
        values = np.where(np.isinf(errors), np.nan, values)

    reasons = variants.problems.mask(
        variants.problems.isna() & ~np.isfinite(values), "missing score"
    )
    kept, notes = reasons.isna().to_numpy(), []
    if not kept.any():
        raise ValueError(f"No row can be used: {reasons.value_counts().to_dict()}.")
    reasons = reasons.reindex(whole.index).mask(~selected, "not selected").dropna()
    sequences, values, table = variants.sequences[kept].tolist(), values[kept], table[kept]
    bins = None if bins is None else bins[kept]
    if errors is not None:
        errors, note = _usable_errors(errors[kept], str(columns.error))
        notes.append(note)
    notes += [
        f"{table[c].nunique()} values of {c!r} are pooled; where= selects one"
        for c in group_columns(table)
    ]

    if wild_type_value is not None:
        if variants.wild_type is None or bins is not None:
            raise ValueError(
                "wild_type_value needs a wild type (pass wild_type=), and values rather than "
                "counts."
            )
        sequences = [*sequences, variants.wild_type]
        values = np.append(values, as_finite(wild_type_value, "wild_type_value").item())
        errors = None if errors is None else np.append(errors, errors.min())
        table = table.reindex([*table.index, -1])
    report = Report(
        len(whole),
        whole.loc[reasons.index].assign(reason=reasons),
        len(sequences) - len(set(sequences)),
        None if variants.wild_type is None else sequences.count(variants.wild_type),
        tuple(notes),
    )
    return Measurements(
        sequences,
        values,
        variants.positions,
        report,
        wild_type=variants.wild_type,
        errors=errors,
        counts=bins,
        table=table,
        name=stem_of(path) if isinstance(path, str | PathLike) else None,
        units=columns.value or "mean bin",
        wild_type_stated=wild_type_value is not None,
    )


def _selected(table: pd.DataFrame, where: Mapping[str, Any]) -> pd.Series:
    selected = pd.Series(True, table.index)
    for name, wanted in where.items():
        cells = as_text(table[find_column(table, name)])
        options = [str(each).lower().removesuffix(".0") for each in np.atleast_1d(wanted)]
        selected &= cells.str.lower().str.removesuffix(".0").isin(options)
        if not selected.any():
            raise ValueError(
                f"No row has {wanted!r} in the column {name!r}, which holds "
                f"{cells.unique().tolist()[:8]}."
            )
    return selected


def _read_counts(table: pd.DataFrame, columns: list[str], decimal: str | None) -> Floats:
    """Counts by (row, bin)."""
    bins = np.column_stack([as_numbers(table[column], decimal) for column in columns])
    if (bad := (bins < 0) | np.isinf(bins)).any():
        row, column = np.argwhere(bad)[0]
        raise ValueError(
            f"Row {table.index[row]}: the count in {columns[column]!r} is negative or infinite."
        )
    return bins


def _usable_errors(errors: Floats, column: str) -> tuple[Floats | None, str]:
    """An error of zero would give its row all the weight, so such rows get the median error."""
    good = np.isfinite(errors) & (errors > 0)
    if not good.any():
        return None, f"errors: none, since {column!r} has no positive value"
    note = f"errors: {column}"
    if not good.all():
        note += f"; {np.count_nonzero(~good):,} missing or not positive, given the median"
    return np.where(good, errors, np.median(errors[good])), note
