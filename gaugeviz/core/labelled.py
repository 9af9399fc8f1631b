"""Inputs that carry their own labels, which are matched by label and never by place."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from .alphabets import Alphabet
from .checks import Floats, as_floats
from .space import Space


def check_paired(sequences: Any, values: Any) -> None:
    """Two columns are paired row by row, so the same rows in another order are a slip."""
    if isinstance(sequences, pd.Series) and isinstance(values, pd.Series | pd.DataFrame):
        first, second = sequences.index, values.index
        if not first.equals(second) and set(first) == set(second):
            raise ValueError(
                "The sequences and their numbers have the same index in different orders. Use "
                ".loc[sequences.index] to pair them by index, or .to_numpy() to pair them by row."
            )


def _text(labels: Any) -> str | None:
    listed = np.asarray(labels).tolist()
    return "".join(listed).upper() if all(isinstance(label, str) for label in listed) else None


def _as_data_array(table: Any) -> xr.DataArray | None:
    if isinstance(table, pd.DataFrame | pd.Series):
        return xr.DataArray(table, dims=("position", "character")[-table.ndim :])
    return table if isinstance(table, xr.DataArray) else None


def _columns(characters: str, space: Space, name: str) -> np.ndarray:
    """For each index, the columns in the order of its alphabet, and then the others."""
    if sorted(characters) != sorted(space.characters):
        raise ValueError(
            f"{name} has the characters {characters}, but the alphabet is {space.characters}."
        )
    codes = space.codes_of(characters)
    return np.argsort(np.where(codes < 0, len(characters), codes), axis=1, kind="stable")


def read_additive(
    table: Any, alphabet: Alphabet, positions: Iterable[Any] | None
) -> tuple[Space, Floats, bool]:
    """The space, the values by (draw?, index, code), and whether labels reordered them."""
    array = _as_data_array(table)
    if array is not None:
        named = [dim for dim in ("position", "character") if dim in array.dims]
        array = array.transpose(..., *named) if len(named) == 2 else array
    given = as_floats(table if array is None else array, "additive")
    if given.ndim not in (2, 3) or given.size == 0:
        raise ValueError(f"additive must have shape (L, α) or (draw, L, α), not {given.shape}.")
    length = given.shape[-2]
    if array is None:
        return Space.create(length, alphabet, positions), given, False
    own = array[array.dims[-2]].to_numpy().tolist()
    own = [] if own == list(range(length)) else own
    space = Space.create(length, alphabet, (own or None) if positions is None else positions)
    values = given
    if set(map(str, own)) == set(map(str, space.positions)):
        values = given[..., np.argsort([space.index(label) for label in own]), :]
    if characters := _text(array[array.dims[-1]]):
        values = values[..., np.arange(length)[:, None], _columns(characters, space, "additive")]
        if not np.nan_to_num(values[..., max(space.sizes) :]).any():
            values = values[..., : max(space.sizes)]
    return space, values, not np.array_equal(values, given, equal_nan=True)


def read_pairwise(pairs: Any, space: Space, reordered: bool) -> Floats:
    """Values by (draw?, index, code, index, code), from such an array or from `Model.pairwise`."""
    if not (isinstance(pairs, xr.DataArray) and "pair" in pairs.dims):
        labels = (
            [_text(pairs[dim]) for dim in pairs.dims[-3::2]]
            if isinstance(pairs, xr.DataArray)
            else []
        )
        if reordered or set(labels) - {None, space.characters}:
            raise ValueError(
                "The labels are not in the order of alphabet= and positions=, so the order of "
                "pairwise is ambiguous. Put all the arrays in that order."
            )
        return as_floats(pairs, "pairwise")
    pairs, width = pairs.transpose(..., "pair", "character_1", "character_2"), max(space.sizes)
    rows, columns = (
        _columns(_text(pairs[dim]) or "", space, "pairwise")[:, :width] for dim in pairs.dims[-2:]
    )
    values = as_floats(pairs, "pairwise")
    dense = np.zeros((*values.shape[:-3], len(space), width, len(space), width))
    for k, pair in enumerate(pairs.indexes["pair"]):
        i, j = map(space.index, pair)
        dense[..., i, :, j, :] = values[..., k, rows[i, :, None], columns[j]]
    return dense


def read_block(block: Any, alphabets: list[str], name: str) -> Floats:
    """One orbit's values, with any labelled axes in the order of their alphabets."""
    values, array = as_floats(block, name), _as_data_array(block)
    if array is None or array.ndim != len(alphabets):
        return values
    for axis, (dim, alphabet) in enumerate(zip(array.dims, alphabets, strict=True)):
        if characters := _text(array[dim]):
            values = values.take(_columns(characters, Space((1,), (alphabet,)), name)[0], axis)
    return values
