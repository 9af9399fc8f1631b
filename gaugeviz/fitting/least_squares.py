"""`fit`: from sequences and values to a model."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .. import gauges
from ..core.checks import as_column
from ..core.families import Orbits, Order, choose_layout
from ..core.model import Model
from ..core.region import Region
from ..core.space import Alphabet, Position, Sequences, Space
from .design import Design, choose_reference
from .solver import Solver


def fit(
    sequences: Sequences,
    values: ArrayLike,
    *,
    order: Order,
    orbits: Orbits = (),
    alphabet: Alphabet | None = None,
    positions: Iterable[Position] | None = None,
    weights: ArrayLike | None = None,
) -> Model:
    """Fit a model by least squares, in the hierarchical gauge of the data's own frequencies."""
    space, codes = Space.of_sequences(sequences, alphabet, positions)
    y = as_column(values, "values", len(codes))
    w = np.ones(len(y)) if weights is None else as_column(weights, "weights", len(y))
    if (w < 0).any() or not w.any():
        raise ValueError("weights must be zero or more, and not all zero.")
    layout = choose_layout(space, order, orbits)
    frequencies = space.frequencies(codes)
    design = Design.build(layout, codes, choose_reference(frequencies))
    theta = design.theta(Solver(design.matrix).exact(y, w, design.orders))
    region = Region.from_codes(space, frequencies, "data")
    return Model(space, layout, theta).fix_gauge(gauges.hierarchical(region))
