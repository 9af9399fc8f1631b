"""The named gauges. Equation numbers refer to Posfai, Zhou, McCandlish and Kinney (2024)."""

import math

from .core.gauge import Gauge
from .core.region import Region, RegionLike, as_region

__all__ = ["Gauge", "hierarchical", "wild_type", "zero_sum"]


def zero_sum() -> Gauge:
    """Each parameter is a mean effect over all sequences (Eq. 30); also called the Ising gauge."""
    return Gauge("zero-sum", math.inf)


def wild_type(sequence: str) -> Gauge:
    """The constant is the prediction for `sequence`; the rest are effects of mutating it."""
    Region.around(sequence, 0)  # Raises unless this is a plain sequence.
    return Gauge("wild-type", math.inf, sequence=str(sequence).upper())


def hierarchical(region: RegionLike) -> Gauge:
    """Each parameter is a mean effect over the sequences of `region` (Eq. 24–27).

    Characters may have probability zero, which gives the generalized wild-type gauge.
    """
    return Gauge("hierarchical", math.inf, as_region(region))
