"""How much predictions tell of measurements, in bits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import digamma, xlogy

from ..core.checks import Floats, Indices, as_count, as_finite, check_size
from ..core.measurements import Measurements
from ..core.sequences import Sequences
from .readout import Readout, equal_frequency_bins, paired

_MOST_BINS = 20
# Default bins are as many as keep the plug-in estimate's upward bias below this many bits.
_TOLERABLE_BIAS = 0.02
_RESAMPLES = 100
_FEWEST_REPLICATES = 5


class Estimate(float):
    """A number with its standard `error`, and the number of `bins` that it was made with."""

    error: float
    bins: int

    def __new__(cls, value: float, error: float = 0.0, bins: int = 0) -> "Estimate":
        estimate = super().__new__(cls, value)
        estimate.error, estimate.bins = float(error), bins
        return estimate

    @property
    def value(self) -> float:
        return float(self)

    def __repr__(self) -> str:
        return f"{float(self):.4g} ± {self.error:.2g} ({self.bins} bins)"


@dataclass(frozen=True)
class _Binned:
    cells: Indices  # The bin of each row's prediction.
    readout: Readout
    bins: int

    @classmethod
    def of(
        cls,
        predictions: ArrayLike,
        measurements: Any,
        bins: int | None,
        edges: Floats | None = None,
    ) -> "_Binned":
        array = as_finite(predictions, "predictions")
        if array.ndim not in (1, 2) or not array.size:
            raise ValueError(
                f"predictions must have shape (N,) or (N, dimensions), not {array.shape}."
            )
        columns = array.reshape(len(array), -1).T
        cells_per_read = 2 * np.log(2) * _TOLERABLE_BIAS
        even = 1 + (cells_per_read * len(array)) ** (1 / (len(columns) + 1))
        readout = Readout.of(
            measurements,
            len(array),
            int(np.clip(even, 2, _MOST_BINS)) if bins is None else bins,
            edges,
        )
        if bins is None:
            # Reads of one row share its sequence, so chance depends on the rows.
            n_rows = readout.reads.sum() ** 2 / (readout.reads**2).sum()
            affordable = 1 + cells_per_read * n_rows / max(len(readout.levels) - 1, 1)
            bins = int(np.clip(affordable ** (1 / len(columns)), 2, _MOST_BINS))
        check_size(
            as_count(bins, "bins", 2) ** len(columns),
            1_000_000,
            "The predictions fall into {} cells",
            "Use fewer bins or dimensions.",
        )
        each = [equal_frequency_bins(column, readout.reads, bins) for column in columns]
        return cls(np.ravel_multi_index(each, (bins,) * len(columns)), readout, bins)

    def joint(self, weights: Floats | None = None) -> Floats:
        """p(R, M), optionally with a weight on each row."""
        rows = np.arange(len(self.cells))
        table = (
            sparse.csr_array(
                (np.ones(len(rows)) if weights is None else weights, (self.cells, rows))
            )
            @ self.readout.counts
        )
        return table / table.sum()


def _divergence(joint: Floats, f: Callable[[Floats], Floats]) -> float:
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    possible = independent > 0
    return float(independent[possible] @ f(joint[possible] / independent[possible]))


def _bits(ratio: Floats) -> Floats:
    return xlogy(ratio, ratio) / np.log(2)


_MEASURES: dict[str, Callable[[Floats], Floats]] = {
    "kullback-leibler": _bits,
    "chi-squared": lambda ratio: (ratio - 1) ** 2,
    "hellinger": lambda ratio: (np.sqrt(ratio) - 1) ** 2 / 2,
    "total-variation": lambda ratio: np.abs(ratio - 1) / 2,
}


def f_information(
    predictions: ArrayLike,
    measurements: ArrayLike | Measurements,
    f: str | Callable[[Floats], Floats],
    *,
    alpha: float = 2.0,
    bins: int | None = None,
    seed: int | None = 0,
) -> Estimate:
    """A dependence measure of the f-divergence form (Eq. 11), binned as in `mutual_information`.

    `f` is a convex function of an array of ratios, or one of ``"kullback-leibler"``,
    ``"chi-squared"``, ``"hellinger"``, ``"total-variation"``, and ``"renyi"``, which is the
    paper's x^α/(α − 1).
    """
    named = {**_MEASURES, "renyi": lambda ratio: ratio**alpha / (alpha - 1)}
    if not callable(f) and f not in named:
        raise ValueError(f"f must be a function or one of {list(named)}, not {f!r}.")
    if f == "renyi" and (alpha <= 0 or alpha == 1):
        raise ValueError("alpha must be positive and not 1; the limit at 1 is mutual information.")
    function = f if callable(f) else named[f]
    binned, rng = _Binned.of(predictions, measurements, bins), np.random.default_rng(seed)
    resampled = (binned.joint(rng.exponential(size=len(binned.cells))) for _ in range(_RESAMPLES))
    error = np.std([_divergence(joint, function) for joint in resampled], ddof=1)
    return Estimate(_divergence(binned.joint(), function), float(error), binned.bins)


def mutual_information(
    predictions: ArrayLike,
    measurements: ArrayLike | Measurements,
    *,
    bins: int | None = None,
    seed: int | None = 0,
) -> Estimate:
    """I[R; M] in bits (Eq. 3): the plug-in estimate over equal-frequency bins, weighted by reads.

    Parameters
    ----------
    predictions : array, shape (N,) or (N, dimensions)
    measurements : array, shape (N,) or (N, bins)
        Values, which are binned too, or counts per bin.
    bins : int, optional
        Per dimension. By default 20, or fewer if chance alone would add more than 0.02 bits.

    Returns
    -------
    Estimate
        A float whose ``.error`` is its standard error, from resampling the rows.
    """
    return f_information(predictions, measurements, _bits, bins=bins, seed=seed)


class Likelihood(NamedTuple):
    """Bits per read, with ``likelihood = information − divergence − entropy``."""

    likelihood: float
    information: float
    divergence: float
    entropy: float


def decompose_likelihood(
    predictions: ArrayLike,
    measurements: ArrayLike | Measurements,
    noise: Callable[[Floats], ArrayLike],
    *,
    bins: int | None = None,
) -> Likelihood:
    """Split the log likelihood under a noise function into its three terms (Eq. 4 and 5).

    `noise` maps N predictions to probabilities of shape (N, bins), as a fit's ``noise_function``
    does. Binning the predictions loses a little, so where the noise is small the divergence can
    fall below zero; more `bins` help.
    """
    edges = getattr(noise, "edges", None)
    if bins is None and np.ndim(predictions) == 1:
        bins = int(np.clip(np.size(predictions) / 100, 2, _MOST_BINS))
    binned = _Binned.of(predictions, measurements, bins, edges)
    counts, joint = binned.readout.counts, binned.joint()
    assumed = as_finite(noise(as_finite(predictions, "predictions")), "The noise function's output")
    if (
        assumed.shape != counts.shape
        or (assumed < 0).any()
        or not np.allclose(assumed.sum(axis=1), 1)
    ):
        raise ValueError(
            f"The noise function must give probabilities of shape {counts.shape}, with rows that "
            "sum to 1."
        )

    def per_read(probabilities: Floats) -> float:
        return float(xlogy(counts, probabilities).sum() / counts.sum() / np.log(2))

    observed = joint / np.maximum(joint.sum(axis=1, keepdims=True), 1e-300)
    likelihood = per_read(assumed)
    divergence = per_read(observed[binned.cells]) - likelihood
    return Likelihood(
        likelihood, _divergence(joint, _bits), divergence, -per_read(joint.sum(axis=0))
    )


def _entropy(counts: Floats) -> Floats:
    """Grassberger's estimate for a fixed total, in bits; far less biased than the plug-in one."""
    n, totals = np.maximum(counts, 1), counts.sum(axis=-1)
    logs = digamma(n) + (1 - 2 * (n % 2)) / 2 * (digamma((n + 1) / 2) - digamma(n / 2))
    return (digamma(totals) - (counts * logs).sum(axis=-1) / totals) / np.log(2)


def total_information(
    sequences: Sequences | Measurements, measurements: ArrayLike | None = None, *, bins: int = 10
) -> Estimate:
    """I[S; M] in bits from replicates (Eq. 16): the most that any model could reach.

    Rows with one sequence are pooled, and sequences with fewer than five reads are left out, so
    the rest should be a fair sample. Continuous measurements are cut into `bins` quantiles.
    Bins are merged until a typical sequence has two reads for each, which understates the total.
    """
    listed, readout = paired(sequences, measurements, bins)
    if (readout.counts % 1).any():
        raise ValueError("The total information needs raw counts, which are whole numbers.")
    groups = np.unique(np.strings.upper(listed), return_inverse=True)[1]
    counts = np.column_stack([np.bincount(groups, column) for column in readout.counts.T])
    counts = counts[counts.sum(axis=1) >= _FEWEST_REPLICATES]
    if len(counts) < 2:
        raise ValueError(
            f"Only {len(counts)} sequences have {_FEWEST_REPLICATES} or more reads or replicates, "
            "too few to estimate the noise. Use fully_explained, which needs none."
        )
    # With under two reads per bin the entropy is too low, so neighbouring bins are merged.
    bins = int(min(counts.shape[1], max(2, np.median(counts.sum(axis=1)) // 2)))
    merged = equal_frequency_bins(np.arange(float(counts.shape[1])), counts.sum(axis=0), bins)
    counts = counts @ np.eye(merged.max() + 1)[merged]
    shares, overall = counts.sum(axis=1) / counts.sum(), counts.sum(axis=0)
    surprise = -xlogy(counts, overall / overall.sum()).sum(axis=1) / counts.sum(axis=1) / np.log(2)
    gains = surprise - _entropy(counts)
    value = float(shares @ gains)
    return Estimate(value, float(np.linalg.norm(shares * (gains - value))), counts.shape[1])
