"""Dense, labelled views of a parameter vector. NaN appears only here, outside an alphabet."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from .alphabets import WILD_CARD
from .checks import MAX_CELLS, Codes, Floats, Indices, check_size
from .layout import Layout
from .space import Space


def feature_codes(space: Space, key: str | Mapping[Any, str]) -> Codes:
    """One augmented sequence, from its text or from a dict of positions to characters."""
    if isinstance(key, Mapping):
        characters = [WILD_CARD] * len(space)
        for position, character in key.items():
            if not isinstance(character, str) or len(character) != 1:
                raise ValueError(f"Position {position} needs one character, not {character!r}.")
            characters[space.index(position)] = character
        key = "".join(characters)
    if not isinstance(key, str):
        raise TypeError(
            "Look up a parameter by augmented sequence, as in model['**LG'], or by position, as "
            f"in model[{{41: 'L'}}]; not by {key!r}."
        )
    return space.encode(key, augmented=True)


def feature_labels(space: Space, layout: Layout, features: Indices | None = None) -> np.ndarray:
    """The augmented sequences of some features, or of all."""
    count = layout.size if features is None else len(features)
    remedy = "Use .additive, .pairwise or a selection from .to_xarray()."
    check_size(count * len(space), MAX_CELLS, "The labels take {} characters", remedy)
    return space.decode(layout.augmented(np.arange(count) if features is None else features))


def feature_products(layout: Layout, factors: Floats) -> Floats:
    """For each feature, the product of its characters' factors, which are by (index, code)."""
    products = np.ones(layout.size)
    for run in layout.runs:
        for axis in range(run.order):
            run.blocks(products)[...] *= run.along(axis, factors)
    return products


def additive_by_code(layout: Layout, theta: np.ndarray) -> Floats:
    """Additive terms shaped (draw?, index, code)."""
    values = np.zeros((*theta.shape[:-1], len(layout.sizes), max(layout.sizes)))
    for run in layout.runs_of(1):
        values[..., run.orbits[:, 0], : run.shape[0]] = run.blocks(theta)
    return values


def pair_blocks(
    space: Space, layout: Layout, theta: np.ndarray, pairs: Indices, characters: str
) -> Floats:
    """The blocks of pairs of indices, in either order, as (draw?, pair, character, character)."""
    codes, sizes = space.codes_of(characters), np.array(space.sizes)
    first, second = pairs[:, 0, None, None], pairs[:, 1, None, None]
    rows, columns = codes[pairs[:, 0], :, None], codes[pairs[:, 1], None, :]
    offsets = layout.locate(np.sort(pairs))[:, None, None]
    within = np.where(first < second, rows * sizes[second] + columns, columns * sizes[first] + rows)
    values = np.where(offsets < 0, 0.0, theta.take(offsets + within, axis=-1, mode="clip"))
    return np.where((rows < 0) | (columns < 0), np.nan, values)


def pairwise_array(space: Space, layout: Layout, theta: Floats) -> xr.DataArray:
    pairs, characters = layout.orbits_of(2), list(space.characters)
    if len(pairs) and len(set(space.alphabets)) == 1:
        values = layout.runs_of(2)[0].blocks(theta)
    else:
        values = pair_blocks(space, layout, theta, pairs, space.characters)
    index = pd.MultiIndex(
        levels=[space.labels()] * 2, codes=pairs.T, names=["position_1", "position_2"]
    )
    return xr.DataArray(
        values,
        dims=("draw", "pair", "character_1", "character_2")[-values.ndim :],
        coords=xr.Coordinates.from_pandas_multiindex(index, "pair"),
    ).assign_coords(character_1=characters, character_2=characters)
