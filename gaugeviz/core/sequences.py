"""Users' sequences as arrays of bytes, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .checks import Codes, Indices

Sequences = str | Iterable[str]


def as_sequence_list(sequences: Sequences) -> list[str]:
    if isinstance(sequences, str):
        return [sequences]
    if isinstance(sequences, list):
        return sequences
    if isinstance(sequences, np.ndarray | pd.Series | pd.Index):
        array = np.atleast_1d(sequences)
        return (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    if isinstance(sequences, pd.DataFrame | Mapping) or not isinstance(sequences, Iterable):
        raise TypeError(
            f"Sequences must be a list, array or Series of strings, not {type(sequences).__name__}."
        )
    return list(sequences)


def ascii_columns(sequences: list[str], length: int | None = None) -> Codes:
    """The upper-case bytes of equally long sequences, shaped (position, sequence)."""
    if length is None:
        if not sequences:
            raise ValueError("Got no sequences; give at least one.")
        length = len(sequences[0]) if isinstance(sequences[0], str) else 0
    if not sequences:
        return np.empty((length, 0), np.uint8)
    # One joined buffer checks every length at once: the separators must line up.
    try:
        text = ("\n".join(sequences) + "\n").encode("ascii").upper()
    except (TypeError, UnicodeEncodeError):
        text = b""
    if len(text) != len(sequences) * (length + 1) or text[length :: length + 1].strip(b"\n"):
        _explain_ragged(sequences, length)
    rows = np.frombuffer(text, np.uint8).reshape(-1, length + 1)
    columns = np.empty((length, len(rows)), np.uint8)
    for first in range(0, len(rows), 500):  # In pieces that fit the processor's cache.
        columns[:, first : first + 500] = rows[first : first + 500, :length].T
    return columns


def tally(column: Codes, size: int) -> Indices:
    """``np.bincount``, which skips the bulk of a column that is nearly all one value."""
    sample = np.bincount(column[:: len(column) // 100 + 1])
    if sample.max() < 0.8 * sample.sum():
        return np.bincount(column, minlength=size)
    counts = np.bincount(column[np.flatnonzero(column != int(sample.argmax()))], minlength=size)
    counts[sample.argmax()] = len(column) - counts.sum()
    return counts


def _explain_ragged(sequences: list[Any], length: int) -> None:
    for row, sequence in enumerate(sequences):
        if not isinstance(sequence, str):
            if pd.api.types.is_scalar(sequence) and pd.isna(sequence):
                raise ValueError(f"The sequence at index {row} is missing (NaN); drop that row.")
            raise TypeError(f"The sequence at index {row} is {sequence!r}, not a string.")
        where = quote_sequence(sequences, row)
        if len(sequence) != length:
            raise ValueError(f"{where} has length {len(sequence)}; expected length {length}.")
        if not sequence.isascii():
            character = next(c for c in sequence if not c.isascii())
            raise ValueError(f"{where} holds the character {character!r}, which is not ASCII.")


def shortened(sequence: str) -> str:
    """A sequence, or its start, to stand in a label."""
    return sequence if len(sequence) <= 16 else sequence[:12] + "…"


def quote_sequence(sequences: list[str], row: int) -> str:
    text = str(sequences[row])
    shown = repr(text if len(text) <= 40 else text[:37] + "...")
    return f"Sequence {shown}" + (f" (index {row})" if len(sequences) > 1 else "")


def join_rows(rows: Codes) -> np.ndarray:
    """ASCII bytes shaped (sequence, position), as an array of strings."""
    return np.ascontiguousarray(rows, np.uint32).view(f"U{rows.shape[1]}")[:, 0]
