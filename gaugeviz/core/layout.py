"""Where each parameter sits in the flat vector θ.

An orbit is a set of interacting positions, and owns one block of parameters. Orbits are sorted by
order, then by block shape, so a truncated model is a prefix of θ and each run of like orbits
reshapes without a copy to ``(n_orbits, α₁, …, αₖ)``.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .checks import MAX_ALL_ORDER, MAX_ORBITS, MAX_PARAMETERS, Codes, Floats, Indices, check_size
from .space import STAR

_SMALLER_MODEL = "Use a lower order, fewer orbits or fewer positions."


@dataclass(frozen=True, eq=False)
class Run:
    """Orbits of one block shape that lie next to each other in θ."""

    orbits: Indices  # (n_orbits, order) position indices, ascending along each row
    shape: tuple[int, ...]
    start: int

    @property
    def order(self) -> int:
        return len(self.shape)

    @cached_property
    def block_size(self) -> int:
        return math.prod(self.shape)

    @property
    def stop(self) -> int:
        return self.start + len(self.orbits) * self.block_size

    @cached_property
    def offsets(self) -> Indices:
        return np.arange(self.start, self.stop, self.block_size)

    def blocks(self, theta: Floats) -> Floats:
        """This run's part of θ as ``(draw?, n_orbits, α₁, …, αₖ)``, without a copy."""
        return theta[..., self.start : self.stop].reshape(*theta.shape[:-1], -1, *self.shape)

    def batches(self, cost_per_orbit: int, budget: int = 1 << 16) -> Iterator[slice]:
        """Slices of the orbits that are small enough to be worked on in the processor's cache."""
        step = max(1, budget // max(1, cost_per_orbit))
        return (slice(first, first + step) for first in range(0, len(self.orbits), step))

    def along(self, axis: int, by_code: Floats) -> Floats:
        """Values by (index, code), shaped to broadcast along one axis of the blocks."""
        others = [other + 1 for other in range(self.order) if other != axis]
        return np.expand_dims(by_code[self.orbits[:, axis], : self.shape[axis]], others)

    def features(self, codes: Codes, batch: slice = slice(None)) -> Indices:
        """The feature that each sequence has in each orbit, shaped (orbit, sequence)."""
        orbits = self.orbits[batch]
        within = np.zeros((len(orbits), len(codes)), np.min_scalar_type(self.block_size))
        for axis, size in enumerate(self.shape):
            within *= size
            within += codes.T[orbits[:, axis]]
        return within + self.offsets[batch, None]


def count_parameters(sizes: Sequence[int], order: int) -> int:
    """The number of features of up to `order` positions, without listing them."""
    if order >= len(sizes):
        return math.prod(size + 1 for size in sizes)
    counts = [1] + [0] * order
    for size in sizes:
        for k in range(order, 0, -1):
            counts[k] += counts[k - 1] * size
    return sum(counts)


def _keys(rows: Indices, base: int) -> np.ndarray:
    """Rows of numbers below `base` as scalars that sort alike: integers, or bytes if too long."""
    if base ** rows.shape[1] < 2**63:
        return rows @ base ** np.arange(rows.shape[1])[::-1]
    return np.ascontiguousarray(rows, ">u4").view(f"S{rows.shape[1] * 4}")[:, 0]


def _distinct(orbits: Indices, length: int) -> Indices:
    return orbits[np.unique(_keys(orbits, length), return_index=True)[1]]


class Layout:
    """A family of orbits that is closed under subsets, and the place of each one's block."""

    def __init__(self, sizes: Sequence[int], orbits_by_order: Sequence[Indices]) -> None:
        """`orbits_by_order[k]` holds the distinct orbits of order k, in ascending order."""
        self.sizes = tuple(sizes)
        self.orbits_by_order = tuple(orbits for orbits in orbits_by_order if len(orbits))
        self.order = len(self.orbits_by_order) - 1
        self.size = 0
        self.runs: list[Run] = []
        for orbits in self.orbits_by_order:
            for group in self._group_by_shape(orbits):
                self.runs.append(Run(group, tuple(sizes[i] for i in group[0]), self.size))
                self.size = self.runs[-1].stop
        check_size(self.size, MAX_PARAMETERS, "The model has {} parameters", _SMALLER_MODEL)

    def _group_by_shape(self, orbits: Indices) -> list[Indices]:
        if len(set(self.sizes)) == 1:
            return [orbits]
        shapes = _keys(np.array(self.sizes)[orbits], max(self.sizes) + 1)
        ranks = np.argsort(shapes, kind="stable")
        return np.split(orbits[ranks], np.unique(shapes[ranks], return_index=True)[1][1:])

    @classmethod
    def up_to(cls, sizes: Sequence[int], order: int) -> "Layout":
        """Every orbit of up to `order` positions."""
        length, order = len(sizes), min(order, len(sizes))
        what = f"A model of order {order} on {length} positions has {{}} "
        count = count_parameters(sizes, order)
        check_size(count, MAX_PARAMETERS, what + "parameters", _SMALLER_MODEL)
        count = sum(math.comb(length, k) for k in range(order + 1))
        check_size(count, MAX_ORBITS, what + "orbits", _SMALLER_MODEL)
        by_order = [np.empty((1, 0), np.intp)]
        for _ in range(order):
            last = by_order[-1].max(axis=1, initial=-1)
            rows, added = np.nonzero(np.arange(length) > last[:, None])
            by_order.append(np.column_stack([by_order[-1][rows], added]))
        return cls(sizes, by_order)

    @classmethod
    def closure(cls, sizes: Sequence[int], orbits: Iterable[Sequence[int]]) -> "Layout":
        """The listed orbits, and all their subsets."""
        listed: dict[int, list[list[int]]] = {}
        for orbit in orbits:
            listed.setdefault(len(orbit), []).append(sorted(orbit))
        top = max(listed, default=0)
        what = f"An orbit of {top} positions brings {{}} "
        check_size(2**top, MAX_ORBITS, what + "orbits", _SMALLER_MODEL)
        count = max((math.prod(sizes[i] + 1 for i in o) for o in listed.get(top, [])), default=1)
        check_size(count, MAX_PARAMETERS, what + "parameters", _SMALLER_MODEL)
        by_order = [np.empty((0, top + 1), np.intp)]
        for order in range(top, 0, -1):
            parents = [np.delete(by_order[0], axis, axis=1) for axis in range(order + 1)]
            own = np.array(listed.get(order, []), np.intp).reshape(-1, order)
            by_order.insert(0, _distinct(np.concatenate([own, *parents]), len(sizes)))
            count = sum(map(len, by_order))
            check_size(count, MAX_ORBITS, "The model has at least {} orbits", _SMALLER_MODEL)
        return cls(sizes, [np.empty((1, 0), np.intp), *by_order])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Layout)
            and (self.sizes, self.order) == (other.sizes, other.order)
            and all(map(np.array_equal, self.orbits_by_order, other.orbits_by_order))
        )

    def union(self, other: "Layout") -> "Layout":
        if self == other:
            return self
        pairs = itertools.zip_longest(self.orbits_by_order, other.orbits_by_order)
        merged = [np.concatenate([part for part in pair if part is not None]) for pair in pairs]
        return Layout(self.sizes, [_distinct(orbits, len(self.sizes)) for orbits in merged])

    def truncated(self, order: int) -> "Layout":
        return (
            self if order >= self.order else Layout(self.sizes, self.orbits_by_order[: order + 1])
        )

    def completed(self, n_copies: int = 1) -> "Layout":
        """The all-order layout, if `n_copies` vectors of it fit."""
        if self.is_all_order and n_copies * self.size <= MAX_PARAMETERS:
            return self
        check_size(
            n_copies * self.all_order_size,
            MAX_ALL_ORDER,
            "A finite λ makes the model all-order, with {} values",
            "Use gauges.hierarchical(region), which keeps the model's own orbits.",
        )
        return self._all_order

    @cached_property
    def _all_order(self) -> "Layout":
        return Layout.up_to(self.sizes, len(self.sizes))

    @cached_property
    def tensor_features(self) -> Indices:
        """The feature in each cell of the all-order tensor, whose shape is (α₁ + 1, α₂ + 1, …)."""
        strides = self.size // np.cumprod(np.add(self.sizes, 1))
        features = np.empty(self.size, np.intp)
        for run in self.runs:
            within = np.zeros((len(run.orbits), 1), np.intp)
            for indices, size in zip(run.orbits.T, run.shape, strict=True):
                steps = strides[indices, None, None] * np.arange(1, size + 1)
                within = (within[:, :, None] + steps).reshape(len(indices), -1)
            features[within.ravel()] = np.arange(run.start, run.stop)
        return features

    def features(self, codes: Codes) -> Indices:
        """The feature that each sequence has in each orbit, shaped (orbit, sequence)."""
        return np.concatenate([run.features(codes) for run in self.runs])

    def feature_orders(self) -> Codes:
        orders = np.array([run.order for run in self.runs], np.uint8)
        return orders.repeat([run.stop - run.start for run in self.runs])

    def runs_of(self, order: int) -> list[Run]:
        return [run for run in self.runs if run.order == order]

    def orbits_of(self, order: int) -> Indices:
        """The orbits of one order, ascending."""
        return self.orbits_by_order[order] if order <= self.order else np.empty((0, order), np.intp)

    @property
    def is_all_order(self) -> bool:
        return self.order == len(self.sizes)

    @property
    def all_order_size(self) -> int:
        return count_parameters(self.sizes, len(self.sizes))

    @property
    def n_gauge_freedoms(self) -> int:
        # In a wild-type gauge, exactly the features without a wild-type character stay free.
        free = sum(len(run.orbits) * math.prod(a - 1 for a in run.shape) for run in self.runs)
        return self.size - free

    @cached_property
    def _directory(self) -> list[tuple[np.ndarray, Indices]]:
        """For each order, the sorted keys of its orbits and their offsets."""
        directory = []
        for order in range(self.order + 1):
            runs = self.runs_of(order)
            keys = _keys(np.concatenate([run.orbits for run in runs]), len(self.sizes))
            ranks = np.argsort(keys, kind="stable")
            directory.append((keys[ranks], np.concatenate([run.offsets for run in runs])[ranks]))
        return directory

    def locate(self, orbits: Indices) -> Indices:
        """The offset of each of `orbits`, all of one order; -1 for one that is not here."""
        if orbits.shape[1] > self.order:
            return np.full(len(orbits), -1)
        keys, offsets = self._directory[orbits.shape[1]]
        wanted = _keys(orbits, len(self.sizes))
        if (possible := len(self.sizes) ** orbits.shape[1]) < len(wanted):
            table = np.full(possible, -1)
            table[keys] = offsets
            return table[wanted]
        found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, offsets[found], -1)

    @cached_property
    def parents(self) -> dict[Run, list[Indices]]:
        """For each run and axis, the offsets of the orbits that lack that axis."""
        return {
            run: [self.locate(np.delete(run.orbits, axis, axis=1)) for axis in range(run.order)]
            for run in self.runs
        }

    def find(self, augmented: Codes) -> Indices:
        """The offset in θ of each augmented sequence; -1 for one that is not here."""
        named = augmented != STAR
        orders = named.sum(axis=1)
        found = np.full(len(augmented), -1)
        for order in np.unique(orders):
            rows = np.flatnonzero(orders == order)
            orbits = np.nonzero(named[rows])[1].reshape(len(rows), order)
            within = np.zeros(len(rows), np.intp)
            for indices in orbits.T:
                within = within * np.take(self.sizes, indices) + augmented[rows, indices]
            offsets = self.locate(orbits)
            found[rows] = np.where(offsets < 0, -1, offsets + within)
        return found

    def augmented(self, features: Indices) -> Codes:
        """The inverse of `find`."""
        codes = np.full((len(features), len(self.sizes)), STAR, np.uint8)
        owners = np.searchsorted([run.stop for run in self.runs], features, side="right")
        for owner in np.unique(owners[owners > 0]):
            run, rows = self.runs[owner], np.flatnonzero(owners == owner)
            orbit, *characters = np.unravel_index(
                features[rows] - run.start, (len(run.orbits), *run.shape)
            )
            codes[rows[:, None], run.orbits[orbit]] = np.column_stack(characters)
        return codes

    def embed(self, values: np.ndarray, source: "Layout") -> np.ndarray:
        """Per-feature values moved here from another layout; zero where that has no such orbit."""
        if source == self:
            return values
        moved = np.zeros((*values.shape[:-1], self.size), values.dtype)
        for run in self.runs:
            offsets = source.locate(run.orbits)
            shared = offsets >= 0
            features = offsets[shared, None] + np.arange(run.block_size)
            blocks = moved[..., run.start : run.stop].reshape(
                *values.shape[:-1], -1, run.block_size
            )
            blocks[..., shared, :] = values[..., features]
        return moved
