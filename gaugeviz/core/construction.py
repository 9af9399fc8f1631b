"""Parameter vectors from users' arrays and tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .alphabets import Alphabet
from .checks import Floats, as_column, as_finite, as_floats, count_text
from .families import orbit_indices
from .labelled import check_paired, read_additive, read_block, read_pairwise
from .layout import Layout
from .sequences import Sequences, as_sequence_list, ascii_columns
from .space import STAR, Space

Parts = tuple[Space, Layout, Floats]


def from_arrays(
    constant: ArrayLike,
    additive: ArrayLike,
    pairwise: ArrayLike | None,
    alphabet: Alphabet,
    positions: Iterable[Any] | None,
) -> Parts:
    space, singles, reordered = read_additive(additive, alphabet, positions)
    *draws, length, width = singles.shape
    if width != max(space.sizes):
        raise ValueError(
            f"additive has {width} columns, but the alphabet has {max(space.sizes)} characters. "
            "It needs a row for each position and a column for each character."
        )
    constants = as_finite(constant, "constant")
    if constants.size != 1 and constants.shape != tuple(draws):
        raise ValueError(f"constant must be one number (per draw), not shape {constants.shape}.")
    layout = Layout.up_to(space.sizes, 1 if pairwise is None else 2)
    theta = np.empty((*draws, layout.size))
    theta[..., 0] = constants.squeeze()
    present = space.bytes > 0
    as_finite(np.where(present, singles, 0), "additive")
    _check_padding(singles[..., ~present], "additive")
    for run in layout.runs_of(1):
        run.blocks(theta)[...] = singles[..., run.orbits[:, 0], : run.shape[0]]
    if pairwise is not None:
        pairs = read_pairwise(pairwise, space, reordered)
        expected = (*draws, length, width, length, width)
        if pairs.shape != expected:
            raise ValueError(f"pairwise must have shape {expected}, not {pairs.shape}.")
        for own_theta, own_pairs in zip(
            theta.reshape(-1, layout.size), pairs.reshape(-1, *expected[-4:]), strict=True
        ):
            _fill_pairs(own_theta, own_pairs, space, layout)
    return space, layout, theta


def _check_padding(values: Floats, name: str) -> None:
    if np.nan_to_num(values).any():
        raise ValueError(
            f"{name} has values past the end of a position's alphabet. Column j is the j-th "
            "character of that position's own alphabet; pad shorter ones with zero or NaN."
        )


def _fill_pairs(theta: Floats, pairs: Floats, space: Space, layout: Layout) -> None:
    def pair_text(i: int, j: int) -> str:
        return f"positions {space.positions[i]} and {space.positions[j]}"

    every = np.arange(len(space))
    if (own := np.nan_to_num(pairs[every, :, every, :]).any(axis=(1, 2))).any():
        raise ValueError(
            f"pairwise couples position {space.positions[int(own.argmax())]} with itself. "
            "The diagonal blocks must be zero or NaN; move such terms to additive."
        )
    if len(set(space.sizes)) > 1:
        absent = space.bytes == 0
        _check_padding(pairs[absent], "pairwise")
        _check_padding(pairs[:, :, absent], "pairwise")
    forms = {"blank", "mirror"}
    for run in layout.runs_of(2):
        rows, columns = run.shape
        for batch in run.batches(run.block_size):
            i, j = run.orbits[batch].T
            upper = run.blocks(theta)[batch]
            upper[...] = pairs[i, :rows, j, :columns]
            if not (finite := np.isfinite(upper)).all():
                bad = finite.all(axis=(1, 2)).argmin()
                raise ValueError(
                    f"pairwise is NaN or infinite for {pair_text(i[bad], j[bad])}. "
                    "The upper triangle (i < j) must be finite."
                )
            lower = pairs[j, :columns, i, :rows]
            if "blank" in forms and ((lower > 0) | (lower < 0)).any():
                forms.remove("blank")
            if "mirror" in forms and not _mirrors(lower, upper).all():
                forms.remove("mirror")
            if not forms:
                bad = _mirrors(lower, upper).argmin()
                raise ValueError(
                    "Each pair counts once, so the lower triangle of pairwise must be zero, NaN "
                    f"or the mirror of the upper one throughout. It is not, near "
                    f"{pair_text(i[bad], j[bad])}. If both triangles count, add the lower one "
                    "to the upper one first."
                )


def _mirrors(lower: Floats, upper: Floats) -> np.ndarray:
    """Which blocks agree, to the precision of single-precision files."""
    flipped = lower.transpose(0, 2, 1)
    if np.array_equal(flipped, upper):
        return np.ones(len(upper), bool)
    return np.abs(flipped - upper).max(axis=(1, 2)) <= 1e-6 * np.abs(upper).max(axis=(1, 2))


def from_features(
    mapping: Mapping[str, Any], alphabet: Alphabet, positions: Iterable[Any] | None
) -> Parts:
    if isinstance(mapping, pd.Series) and "draw" in mapping.index.names:
        mapping = mapping.unstack("draw")
    if isinstance(mapping, pd.Series | pd.DataFrame):
        labels, raw = as_sequence_list(mapping.index), mapping.to_numpy()
    elif isinstance(mapping, Mapping):
        labels, raw = list(mapping), list(mapping.values())
    else:
        raise TypeError(
            "Features must be a dict such as {'*G*V': 1.2} or a Series, "
            f"not {type(mapping).__name__}."
        )
    space = Space.create(len(ascii_columns(labels[:1])), alphabet, positions)
    augmented = space.encode(labels, augmented=True)
    values = as_floats(raw, "The features' values")
    if values.ndim > 2 or values.size == 0:
        raise ValueError("Each feature needs one value, or one value per draw.")
    if not (finite := np.isfinite(values).reshape(len(labels), -1).all(axis=1)).all():
        raise ValueError(f"The feature {labels[int(finite.argmin())]!r} is NaN or infinite.")
    masks = np.packbits(augmented != STAR, axis=1)
    masks = np.unique(np.ascontiguousarray(masks).view(f"V{masks.shape[1]}"))
    orbits = np.unpackbits(masks.view(np.uint8).reshape(len(masks), -1), axis=1)
    layout = Layout.closure(space.sizes, [np.flatnonzero(mask).tolist() for mask in orbits])
    features = layout.find(augmented)
    if (repeats := pd.Index(features).duplicated()).any():
        raise ValueError(f"The feature {labels[repeats.argmax()]!r} is given twice.")
    theta = np.zeros((*values.shape[1:], layout.size))
    theta[..., features] = values.T
    return space, layout, theta


def from_blocks(
    blocks: Mapping[Any, ArrayLike], alphabet: Alphabet, positions: Iterable[Any]
) -> Parts:
    labels = list(positions)
    space = Space.create(len(labels), alphabet, labels)
    orbits = [orbit_indices(space, orbit) for orbit in blocks]
    if len(set(map(frozenset, orbits))) < len(orbits):
        raise ValueError("An orbit is given twice, with its positions in another order.")
    layout = Layout.closure(space.sizes, orbits)
    theta = np.zeros(layout.size)
    for (orbit, values), indices in zip(blocks.items(), orbits, strict=True):
        name = f"The block of {orbit!r}"
        block = as_finite(read_block(values, [space.alphabets[i] for i in indices], name), name)
        if block.shape != (shape := tuple(space.sizes[index] for index in indices)):
            raise ValueError(f"{name} must have shape {shape}, not {block.shape}.")
        (start,) = layout.locate(np.array([sorted(indices)], np.intp))
        theta[start : start + block.size] = block.transpose(np.argsort(indices).tolist()).ravel()
    return space, layout, theta


def from_landscape(
    sequences: Sequences, values: ArrayLike, positions: Iterable[Any] | None
) -> Parts:
    space, codes = Space.of_sequences(sequences, None, positions)
    check_paired(sequences, values)
    column = as_column(values, "values", len(codes))
    if (repeats := pd.Index(space.decode(codes)).duplicated()).any():
        raise ValueError(
            f"The sequence {space.decode(codes[repeats][:1])[0]} is given more than once. "
            "Average the repeats first, or use gv.fit."
        )
    if len(codes) < space.n_sequences:
        raise ValueError(
            f"The table is not complete: it has {len(codes):,} of the "
            f"{count_text(space.n_sequences)} sequences that its characters make, and the rest "
            "are missing. For an incomplete table, use gv.fit."
        )
    layout = Layout.up_to(space.sizes, len(space))
    theta = np.zeros(layout.size)
    theta[layout.runs[-1].features(codes)[0]] = column
    return space, layout, theta
