"""Parameters to and from MAVE-NN and GaugeFixer, with no need for either package."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import construction
from .alphabets import WILD_CARD, Alphabet, Position, as_positions
from .checks import MAX_CELLS, Floats, as_floats, check_size
from .construction import Parts
from .layout import Layout
from .space import Space
from .views import additive_by_code, feature_labels, pair_blocks


def from_mavenn(theta: Mapping[str, Any], positions: Iterable[Position] | None) -> Parts:
    if missing := {"theta_0", "theta_lc", "alphabet"} - set(theta):
        raise ValueError(
            f"The dict has no {min(missing)!r}; pass the result of MAVE-NN's get_theta()."
        )
    characters = np.array(list(theta["alphabet"]), str)
    singles = as_floats(theta["theta_lc"], "theta_lc")
    if singles.ndim != 2 or singles.shape[1] != len(characters):
        raise ValueError(f"theta_lc must have shape (L, {len(characters)}), not {singles.shape}.")
    observed = ~np.isnan(singles)
    if not observed.any(axis=1).all():
        raise ValueError(
            "theta_lc is all NaN at a position. A black-box model has no such parameters; use "
            "Model.from_function."
        )
    labels = as_positions(positions, len(singles))
    blocks: dict[Any, Any] = {(): as_floats(theta["theta_0"], "theta_0").squeeze()}
    blocks |= {
        (label,): row[seen] for label, row, seen in zip(labels, singles, observed, strict=True)
    }
    if theta.get("theta_lclc") is not None:
        pairs = as_floats(theta["theta_lclc"], "theta_lclc")
        if pairs.shape != singles.shape * 2:
            raise ValueError(f"theta_lclc must have shape {singles.shape * 2}, not {pairs.shape}.")
        present = ~np.isnan(pairs).all(axis=(1, 3)) & np.nan_to_num(pairs).any()
        if np.tril(np.nan_to_num(pairs).any(axis=(1, 3))).any():
            raise ValueError("theta_lclc has values in its lower triangle, where MAVE-NN has NaN.")
        for i, j in np.argwhere(np.triu(present, 1)):
            blocks[labels[i], labels[j]] = pairs[i, :, j][np.ix_(observed[i], observed[j])]
    return construction.from_blocks(
        blocks, ["".join(characters[seen]) for seen in observed], labels
    )


def to_mavenn(space: Space, layout: Layout, theta: Floats) -> dict[str, Any]:
    if layout.order > 2:
        raise ValueError(
            f"MAVE-NN's parameters stop at pairs, and this model has order {layout.order}. "
            "Truncate it first."
        )
    length, characters = len(space), list(space.characters)
    check_size(
        (length * len(characters)) ** 2,
        MAX_CELLS,
        "theta_lclc has {} entries",
        "Use .additive and .pairwise.",
    )
    singles = space.table(additive_by_code(layout, theta), np.nan).to_numpy()
    pairs, orbits = np.full(singles.shape * 2, np.nan), layout.orbits_of(2)
    pairs[orbits[:, 0], :, orbits[:, 1]] = pair_blocks(
        space, layout, theta, orbits, space.characters
    )
    return {
        "L": length,
        "C": len(characters),
        "alphabet": np.array(characters),
        "theta_0": float(theta[0]),
        "theta_lc": singles,
        "theta_lclc": pairs,
        "logomaker_df": pd.DataFrame(singles, columns=characters),
    }


def from_gaugefixer(
    theta: pd.Series, alphabet: Alphabet | None, positions: Iterable[Position] | None
) -> Parts:
    try:
        features = [
            dict(zip(indices, characters, strict=True)) for indices, characters in theta.index
        ]
    except (AttributeError, TypeError, ValueError):
        raise ValueError(
            "Expected GaugeFixer's Series, indexed by (positions, characters) such as ((0, 2), "
            "'AG')."
        ) from None
    seen: dict[int, dict[str, None]] = {}
    for feature in features:
        for index, character in feature.items():
            seen.setdefault(index, {})[character] = None
    indices = sorted(seen)
    if positions is None and indices != list(range(len(indices))):
        positions = indices
    labels = ["".join(feature.get(index, WILD_CARD) for index in indices) for feature in features]
    alphabet = ["".join(seen[index]) for index in indices] if alphabet is None else alphabet
    return construction.from_features(theta.set_axis(labels), alphabet, positions)


def to_gaugefixer(space: Space, layout: Layout, theta: Floats) -> pd.Series:
    orbits = (
        tuple(orbit)
        for run in layout.runs
        for orbit in run.orbits.tolist()
        for _ in range(run.block_size)
    )
    names = (label.replace(WILD_CARD, "") for label in feature_labels(space, layout).tolist())
    index = pd.Index(list(zip(orbits, names, strict=True)), tupleize_cols=False)
    return (
        pd.Series(theta.T.copy(), index) if theta.ndim == 1 else pd.DataFrame(theta.T.copy(), index)
    )
