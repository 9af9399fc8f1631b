"""The sparse design matrix of a fit."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..core.checks import Codes, Floats, Indices, check_size
from ..core.layout import Layout, Run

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
    then has four entries, however long it is. A `pooled` design uses the reference's place for
    "any other character", so that a position's mutations can share what they have in common; its
    last column counts the mutations, for what all of them share.
    """

    layout: Layout
    reference: Codes
    pooled: bool
    matrix: sparse.csr_array  # (sequence, column)
    features: Indices  # The offset in θ of each column, but that last one.

    @classmethod
    def build(
        cls, layout: Layout, codes: Codes, reference: Codes, pooled: bool = False
    ) -> "Design":
        active = _active_cells(codes, reference)
        widths = np.diff(active.indptr)
        pooled = pooled and layout.order > 0 and bool((reference != NO_REFERENCE).any())
        entries = sum(
            n_rows * math.comb(width, order) * (2**order if pooled else 1)
            for width, n_rows in enumerate(np.bincount(widths).tolist())
            for order in range(min(width, layout.order) + 1)
        )
        remedy = "Use a lower order, or fewer sequences or positions."
        check_size(entries, MAX_ENTRIES, "The design matrix has {} entries", remedy)
        parts = _entries(layout, codes, active, reference if pooled else None)
        rows, features = map(np.concatenate, zip(*parts, strict=True))
        occurs = np.zeros(layout.size, bool)
        occurs[features] = True
        columns = (np.cumsum(occurs, dtype=np.int32) - 1)[features]
        shape = (len(codes), np.count_nonzero(occurs))
        matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
        if pooled:
            mutations = np.add.reduce(
                (reference[:, None] != codes.T)[reference != NO_REFERENCE], dtype=float
            )
            matrix = sparse.hstack([matrix, sparse.csr_array(mutations[:, None])], format="csr")
        return cls(layout, reference, pooled, matrix, np.flatnonzero(occurs))

    @cached_property
    def orders(self) -> Indices:
        """The order of each column."""
        orders = self.layout.feature_orders()[self.features].astype(np.intp)
        return np.append(orders, 1) if self.pooled else orders

    def _additive_pools(self) -> Indices:
        """The features that stand for any mutation at one position."""
        indices = np.flatnonzero(self.reference != NO_REFERENCE)
        return self.layout.locate(indices[:, None]) + self.reference[indices]

    @property
    def is_pool(self) -> np.ndarray:
        """Which columns of a pooled design are additive terms shared by several mutations."""
        return np.append(np.isin(self.features, self._additive_pools()), True)

    def _with_reference(self, values: Floats) -> Iterator[tuple[Run, int, Floats, Indices, Codes]]:
        """Each axis of each run as (orbit, before, code, after), and where it has references."""
        for run in self.layout.runs:
            for axis, size in enumerate(run.shape):
                codes = self.reference[run.orbits[:, axis]]
                if len(orbits := np.flatnonzero(codes != NO_REFERENCE)):
                    shape = (len(codes), math.prod(run.shape[:axis]), size, -1)
                    yield run, axis, run.blocks(values).reshape(shape), orbits, codes[orbits]

    def theta(self, coefficients: Floats) -> Floats:
        """Ordinary one-hot parameters with the same predictions."""
        theta = np.zeros(self.layout.size)
        theta[self.features] = coefficients[: len(self.features)]
        if self.pooled:
            theta[self._additive_pools()] += coefficients[-1]
            for _, _, blocks, orbits, codes in self._with_reference(theta):
                blocks[orbits] += blocks[orbits, :, codes][:, :, None]
                blocks[orbits, :, codes] = 0
        return theta

    def counts(self) -> Indices:
        """The number of sequences with each one-hot feature, those left out included."""
        counts = np.zeros(self.layout.size)
        counts[self.features] = np.bincount(self.matrix.indices)[: len(self.features)]
        # The reference has what the other characters leave of the orbit without that position.
        for run, axis, blocks, orbits, codes in self._with_reference(counts):
            blocks[orbits, :, codes] = 0
            others = blocks.sum(axis=2)[orbits]
            parents = self.layout.parents[run][axis][orbits, None] + np.arange(others[0].size)
            blocks[orbits, :, codes] = counts[parents].reshape(others.shape) - others
        return counts.astype(np.int32)


def one_hot(layout: Layout, codes: Codes) -> sparse.csr_array:
    """The plain design, with a column for every feature."""
    features = layout.features(codes).T
    starts = np.arange(len(codes) + 1) * features.shape[1]
    return sparse.csr_array(
        (np.ones(features.size), features.ravel(), starts), (len(codes), layout.size)
    )


def _active_cells(codes: Codes, reference: Codes) -> sparse.csr_array:
    """The codes that differ from the reference, by (sequence, index)."""
    rows = [
        np.flatnonzero(column != own).astype(np.int32)
        for column, own in zip(codes.T, reference, strict=True)
    ]
    values = np.concatenate([column[own] for column, own in zip(codes.T, rows, strict=True)])
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csc_array((values, np.concatenate(rows), starts), shape=codes.shape).tocsr()


def _entries(
    layout: Layout, codes: Codes, active: sparse.csr_array, pooled: Codes | None
) -> Iterator[tuple[np.ndarray, Indices]]:
    """Rows and their features, taking together the rows with equally many active positions."""
    sizes, widths = np.array(layout.sizes), np.diff(active.indptr)
    for width in np.flatnonzero(np.bincount(widths)).tolist():
        rows = np.flatnonzero(widths == width).astype(np.int32)
        if width == len(sizes) and pooled is None:
            own = codes[rows]
            yield from (
                (np.tile(rows, len(run.orbits)), run.features(own).ravel()) for run in layout.runs
            )
            continue
        cells = active.indptr[rows, None] + np.arange(width)
        indices = active.indices[cells]
        options = [active.data[cells]] + ([] if pooled is None else [pooled[indices]])
        yield rows, np.zeros(len(rows), np.intp)
        for order in range(1, min(layout.order, width) + 1):
            subsets = np.array(list(itertools.combinations(range(width), order)))
            orbits = indices.take(subsets, axis=1).reshape(-1, order)
            offsets = layout.locate(orbits)
            for choice in itertools.product(options, repeat=order):
                within, present = np.zeros(len(orbits), np.intp), offsets >= 0
                for axis, characters in enumerate(choice):
                    chosen = characters.take(subsets[:, axis], axis=1).ravel()
                    within = within * sizes[orbits[:, axis]] + chosen
                    present &= chosen != NO_REFERENCE
                yield rows.repeat(len(subsets))[present], (offsets + within)[present]
