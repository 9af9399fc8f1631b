"""The sparse design matrix of a fit."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..core.checks import Codes, Floats, Indices, check_size
from ..core.layout import Layout

MAX_ENTRIES = 200_000_000
NO_REFERENCE = 255


def choose_reference(frequencies: Floats) -> Codes:
    """The code that most sequences have at each position, where there is one."""
    common = frequencies.max(axis=1) > 0.6
    return np.where(common, frequencies.argmax(axis=1), NO_REFERENCE).astype(np.uint8)


@dataclass(frozen=True)
class Design:
    """Which features each sequence has, among those that occur in the data.

    Features with a reference character are left out, which is a wild-type gauge. A double mutant
    then has four entries, however long it is.
    """

    layout: Layout
    matrix: sparse.csr_array  # (sequence, column)
    features: Indices  # The offset in θ of each column.

    @classmethod
    def build(cls, layout: Layout, codes: Codes, reference: Codes) -> "Design":
        active = codes != reference
        n_active = active.sum(axis=1)
        entries = sum(
            int(n_rows) * math.comb(width, order)
            for width, n_rows in enumerate(np.bincount(n_active))
            for order in range(layout.order + 1)
        )
        remedy = "Use a lower order, or fewer sequences or positions."
        check_size(entries, MAX_ENTRIES, "The design matrix has {} entries", remedy)
        rows, features = map(
            np.concatenate, zip(*_entries(layout, codes, active, n_active), strict=True)
        )
        occurs = np.zeros(layout.size, bool)
        occurs[features] = True
        columns = (np.cumsum(occurs, dtype=np.int32) - 1)[features]
        shape = (len(codes), np.count_nonzero(occurs))
        matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
        return cls(layout, matrix, np.flatnonzero(occurs))

    @property
    def orders(self) -> Indices:
        """The order of each column."""
        return self.layout.feature_orders()[self.features].astype(np.intp)

    def theta(self, coefficients: Floats) -> Floats:
        theta = np.zeros(self.layout.size)
        theta[self.features] = coefficients
        return theta


def _entries(
    layout: Layout, codes: Codes, active: np.ndarray, n_active: Indices
) -> Iterator[tuple[np.ndarray, Indices]]:
    """Rows and their features, taking together the rows with equally many active positions."""
    sizes = np.array(layout.sizes)
    for width in np.flatnonzero(np.bincount(n_active)).tolist():
        rows = np.flatnonzero(n_active == width).astype(np.int32)
        indices = np.nonzero(active[rows])[1].reshape(len(rows), width)
        characters = codes[rows[:, None], indices]
        yield rows, np.zeros(len(rows), np.intp)
        for order in range(1, min(layout.order, width) + 1):
            subsets = np.array(list(itertools.combinations(range(width), order)))
            orbits = indices[:, subsets].reshape(-1, order)
            offsets = layout.locate(orbits)
            within = np.zeros(len(orbits), np.intp)
            for axis in range(order):
                within = within * sizes[orbits[:, axis]] + characters[:, subsets[:, axis]].ravel()
            present = offsets >= 0
            yield rows.repeat(len(subsets))[present], (offsets + within)[present]
