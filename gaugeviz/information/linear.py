"""The most informative additive, neighbour or pairwise model."""

import warnings
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .. import gauges
from ..core.alphabets import Alphabet, Position
from ..core.checks import Floats
from ..core.families import Orbits, Order, choose_layout
from ..core.layout import Layout
from ..core.measurements import Measurements
from ..core.model import Model
from ..core.sequences import Sequences
from ..fitting.design import Design
from ..fitting.observations import Observations
from ..fitting.penalties import default_penalty
from ..fitting.problem import Problem
from ..fitting.validation import Folds, choose_ridge
from .readout import Readout, measured
from .scoring import Objective, Point, maximise

ARBITRARY_UNITS = "arbitrary units"


def observed(
    sequences: Sequences | Measurements,
    measurements: ArrayLike | None,
    alphabet: Alphabet | None,
    positions: Iterable[Position] | None,
    bins: int,
) -> tuple[Observations, Readout]:
    """The rows that have reads."""
    values = measured(sequences, measurements)
    data = Observations.of(sequences, alphabet, positions)
    readout = Readout.of(values, len(data.codes), min(bins, max(4, len(data.codes) // 40)))
    if (
        isinstance(sequences, Measurements)
        and sequences.errors is not None
        and sequences.counts is None
    ):
        # A row that is noisier than most counts as less than one read.
        variances = (sequences.errors / np.median(sequences.errors)) ** 2
        readout = replace(
            readout, counts=readout.counts * np.minimum(1, 2 / (1 + variances))[:, None]
        )
    read = readout.reads > 0
    if np.ptp(readout.mean_bins[read]) < 1e-9 or len(np.unique(data.groups[read])) < 3:
        raise ValueError(
            "There is nothing to fit: the measurements and the sequences must both vary."
        )
    data = replace(data, codes=np.asfortranarray(data.codes[read]))
    return data, replace(readout, counts=readout.counts[read])


def least_squares_start(
    data: Observations, layout: Layout, readout: Readout, progress: bool
) -> tuple[Design, Floats, Floats]:
    """A design, its least-squares coefficients for the mean bin, and a prior's precisions.

    The prior is the cross-validated penalty, restated for predictions of variance 1.
    """
    problem = Problem(*default_penalty(data, layout, tuned=True), readout.mean_bins)
    design, weights = problem.design, readout.reads / np.median(readout.reads)
    folds = Folds(problem, data.groups, np.zeros(len(weights), bool))
    ridge = choose_ridge(folds, weights, max(layout.order, 1), progress)
    coefficients = problem.solve(weights[:, None], ridge)[:, 0]
    residuals = folds.residuals(weights, ridge)
    if (folds.r2(residuals, weights) or 0) < 2 / len(residuals):
        warnings.warn(
            "The sequences don't predict held-out measurements, so this fit may be noise. The "
            "measurement must rise or fall with the prediction, by and large.",
            stacklevel=3,
        )
    noise = folds.mean(residuals**2, weights)
    signal = (design.matrix @ coefficients).var()
    return (
        design,
        coefficients,
        problem.penalties(ridge) * signal / max(noise, 1e-3 * signal, 1e-300),
    )


def fit(
    sequences: Sequences | Measurements,
    measurements: ArrayLike | None = None,
    *,
    order: Order,
    orbits: Orbits = (),
    alphabet: Alphabet | None = None,
    positions: Iterable[Position] | None = None,
    bins: int = 20,
    progress: bool = True,
) -> Model:
    """The model whose predictions carry the most information about the measurements.

    Data can't tell the offset or the scale of such a model. They are fixed so that the predictions
    for `sequences` have mean 0 and variance 1, and increase with the measurement.

    Parameters
    ----------
    sequences, measurements
        Sequences with values of shape (N,) or counts of shape (N, bins); or a `Measurements` alone.
    order, orbits, alphabet, positions, progress
        As for `gaugeviz.fit`.
    bins : int, default 20
        The number of quantiles that values are cut into; fewer if one would have under 40 rows.

    Returns
    -------
    Model
        In the hierarchical gauge of the data's frequencies, with its ``noise_function``.
    """
    data, readout = observed(sequences, measurements, alphabet, positions, bins)
    layout = choose_layout(data.space, order, orbits)
    design, start, precisions = least_squares_start(data, layout, readout, progress)
    objective = Objective(
        lambda theta: (design.matrix @ theta, design.matrix), readout, precisions, relative=True
    )
    best = maximise(maximise(Point(objective, start), noise_only=True, enough=5), progress=progress)
    noise = best.noise_function()
    rising = best.z @ readout.mean_bins >= 0
    theta = design.theta(best.parameters)
    theta[0] -= best.centre
    noise = replace(
        noise, coefficients=noise.coefficients[:: 1 if rising else -1], centre=0.0, scale=1.0
    )
    model = data.model(design, theta / (best.scale if rising else -best.scale), noise=noise)
    return model.labelled(units=ARBITRARY_UNITS).fix_gauge(gauges.hierarchical(data.region))
