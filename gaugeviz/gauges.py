"""The named gauges. Equation numbers refer to Posfai, Zhou, McCandlish and Kinney (2024)."""

import math

from numpy.typing import ArrayLike

from .core.checks import as_number
from .core.gauge import Gauge
from .core.penalty import Penalty
from .core.region import Region, RegionLike, as_region

__all__ = [
    "Gauge",
    "equitable",
    "euclidean",
    "from_penalty",
    "hierarchical",
    "maximum",
    "parametric",
    "trivial",
    "wild_type",
    "zero_sum",
]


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


def maximum() -> Gauge:
    """The wild-type gauge of the sequence with the highest prediction (Fig. 1C).

    It applies to additive models, and to any model with at most 20 million sequences. Each draw
    has its own best sequence. It is not linear.
    """
    return Gauge("maximum")


def trivial() -> Gauge:
    """λ = 0: each whole sequence has its prediction as a parameter, and the rest are 0 (Eq. 21)."""
    return Gauge("trivial", 0.0)


def euclidean() -> Gauge:
    """λ = α, with uniform p: the all-order parameters with the least sum of squares (Eq. 22)."""
    return Gauge("euclidean")


def equitable(region: RegionLike | None = None) -> Gauge:
    """λ = 1: the least sum of squares, each weighted by how common its feature is (Eq. 23)."""
    return Gauge("equitable", 1.0, None if region is None else as_region(region))


def parametric(
    *, lam: float | None = None, eta: float | None = None, region: RegionLike | None = None
) -> Gauge:
    """Any gauge of the family (Eq. 19). A finite λ gives an all-order model.

    Parameters
    ----------
    lam, eta : float
        Either λ, from 0 to infinity, or η = λ/(1 + λ), from 0 to 1.
    region : Region, optional
        The distribution p; uniform by default.
    """
    if (lam is None) == (eta is None):
        raise ValueError(f"Give one of lam and eta; got {'neither' if lam is None else 'both'}.")
    if eta is not None:
        lam = math.inf if as_number(eta, "eta", 0, 1) == 1 else eta / (1 - eta)
    # Rounded, so that eta=2/3 and lam=2 give equal gauges.
    rounded = float(f"{as_number(lam, 'lam', 0, math.inf):.14g}")
    return Gauge("parametric", rounded, None if region is None else as_region(region))


def from_penalty(penalty: ArrayLike) -> Gauge:
    """The gauge in which θᵀΛθ is least, for any positive-definite Λ (Eq. 10 and 11).

    `penalty` is a square matrix or its diagonal: labelled by augmented sequence, or in the order
    of `Model.to_series`. The model keeps its orbits.
    """
    return Gauge("penalty", penalty=Penalty.create(penalty))
