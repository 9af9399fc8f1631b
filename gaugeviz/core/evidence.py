"""What stands behind a model: how much data, where in sequence space, and how well it predicts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .checks import Codes, Floats, Indices
from .layout import Layout
from .noise import NoiseFunction
from .region import Region
from .space import Space

NO_WILD_TYPE = "the wild type was not measured, so effects relative to it share an uncertain offset"
EXTRAPOLATING = 0.5  # A gauge is flagged when more of its region than this is outside the data.


class Measured(NamedTuple):
    codes: Codes
    values: Floats


@dataclass(frozen=True, eq=False)
class Coverage:
    """Which features the data hold, and how far they reach from their consensus."""

    layout: Layout
    counts: Indices  # The number of measurements with each feature of `layout`.
    distances: tuple[int, int]  # The fewest and the most differences from the consensus.

    def counts_on(self, layout: Layout) -> Indices:
        """The counts for another layout; -1 for an orbit that was not counted."""
        return (
            self.counts if layout == self.layout else layout.embed(self.counts + 1, self.layout) - 1
        )


@dataclass(frozen=True, eq=False)
class Evidence:
    frequencies: Floats  # By (index, code).
    coverage: Coverage | None = None
    held_out_r2: float | None = None
    ridge: tuple[float, ...] | None = None  # The penalty of each order from 1.
    measured: Measured | None = None
    noise: NoiseFunction | None = None

    def region(self, space: Space) -> Region:
        return Region.from_codes(space, self.frequencies, "data")

    @property
    def lacks_wild_type(self) -> bool:
        """Whether the data are mutants of one sequence that was itself never measured."""
        near = self.frequencies.max(axis=1)
        return bool(
            self.coverage and self.coverage.distances[0] and near.min() > 0.5 and near.prod() > 0.02
        )

    def share_outside(self, p: Floats) -> float:
        """The probability that a sequence drawn from `p` lies outside the data.

        It does if it has a character that was never seen, or more differences from the consensus
        than any measured sequence. A region that is nearly all closer to the consensus than any
        measured sequence, such as an unmeasured wild type, is outside too.
        """
        if self.coverage is None:
            return 0.0
        fewest, most = self.coverage.distances
        same = p[np.arange(len(p)), self.frequencies.argmax(axis=1)]
        seen = (p * (self.frequencies > 0)).sum(axis=1)
        by_distance = np.ones(1)
        for stay, move in zip(same, seen - same, strict=True):
            by_distance = np.convolve(by_distance, [stay, move])[: most + 1]
        too_close = by_distance[:fewest].sum()
        return float(too_close if too_close > 0.9 else max(0, 1 - by_distance.sum()))


def extrapolation_text(share: float) -> str | None:
    """The warning for a region of which `share` lies outside the data, if that is most of it."""
    return (
        f"extrapolation: {share:.0%} of the gauge's region is outside the data"
        if share > EXTRAPOLATING
        else None
    )
