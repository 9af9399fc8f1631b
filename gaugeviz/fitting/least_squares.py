"""`fit`: from sequences and values to a model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .. import gauges
from ..core.alphabets import Alphabet, Position
from ..core.checks import MAX_PARAMETERS, Floats, as_count, as_finite, check_size
from ..core.evidence import Measured
from ..core.families import Orbits, Order, choose_layout
from ..core.gauge import Gauge
from ..core.measurements import Measurements
from ..core.model import Model
from ..core.sequences import Sequences
from .observations import Observations
from .penalties import default_penalty, gauge_penalty, no_penalty
from .problem import Problem
from .rows import Rows
from .validation import Folds, choose_ridge, noise_sizes, weights_with_misfit


def fit(
    sequences: Sequences | Measurements,
    values: ArrayLike | None = None,
    *,
    order: Order,
    orbits: Orbits = (),
    alphabet: Alphabet | None = None,
    positions: Iterable[Position] | None = None,
    weights: ArrayLike | None = None,
    errors: ArrayLike | None = None,
    ridge: float | Sequence[float] | None = None,
    penalty: Gauge | None = None,
    folds: int | None = None,
    bootstrap: int = 0,
    seed: int | None = 0,
    progress: bool = True,
) -> Model:
    """Fit a model by penalised least squares.

    Parameters
    ----------
    sequences, values
        Sequences and one number for each; or a `Measurements` alone.
    order : int or str
        A number, ``"additive"``, ``"neighbour"``, ``"pairwise"`` or ``"all"``.
    orbits : list of tuples of positions, optional
        Further sets of interacting positions.
    alphabet, positions : optional
        By default the characters seen at each position, and 1…L.
    weights, errors : array, shape (N,), optional
        Relative weights, or standard errors, which weight by 1/error². With the default `ridge`,
        the misfit that cross-validation finds is added to each error in quadrature.
    ridge : float or one float per order, optional
        The strength of the penalty, for weights whose median is 1. By default cross-validation
        chooses one for each order. 0 is exact least squares.
    penalty : Gauge, optional
        Use the penalty of this gauge (Eq. 20), with one strength for all orders.
    folds : int, optional
        The number of folds. With a given `ridge`, the held-out R² is found only if this is given.
    bootstrap : int, default 0
        The number of draws, by a wild bootstrap.
    seed : int, default 0
    progress : bool, default True
        Show a progress bar when work takes more than two seconds.

    Returns
    -------
    Model
        In the hierarchical gauge of the data's own character frequencies.
    """
    data = Observations.of(sequences, alphabet, positions)
    rows = Rows.of(sequences, values, weights, errors, len(data.codes))
    if not (counted := rows.given_weights > 0).all():
        data, rows = replace(data, codes=data.codes[counted]), rows.subset(counted)
    layout, w = choose_layout(data.space, order, orbits), rows.weights()
    bootstrap, strengths = as_count(bootstrap, "bootstrap"), _strengths(ridge, layout.order)
    check_size(bootstrap * layout.size, MAX_PARAMETERS, "The draws have {} values", "Use fewer.")
    if strengths is not None and not strengths.any():
        penalised = no_penalty(data, layout)
    elif penalty is None:
        penalised = default_penalty(data, layout, tuned=strengths is None)
    else:
        penalised = gauge_penalty(data, layout, penalty)
    problem = Problem(*penalised, rows.values)

    split = None
    if strengths is None or folds is not None or bootstrap:
        count = None if folds is None else as_count(folds, "folds", 2)
        split = Folds(problem, data.groups, rows.anchors, count, bootstrap > 0, seed)
        split = split if split.count > 1 else None
    if split and strengths is None:
        n_strengths = 1 if penalty else max(layout.order, 1)
        w = weights_with_misfit(split, rows, n_strengths, progress)
        strengths = choose_ridge(split, w, n_strengths, progress)
    strengths = np.zeros(1) if strengths is None else strengths
    coefficients = problem.solve(w[:, None], strengths)
    theta, held_out_r2 = problem.thetas(coefficients)[0], None
    if split:
        residuals = split.residuals(w, strengths)
        held_out_r2 = split.r2(residuals, w)
        if bootstrap:
            sizes = noise_sizes(
                split, rows, data.groups, residuals, problem.predictions(coefficients)[:, 0]
            )
            theta = problem.bootstrap(w, strengths, sizes, bootstrap, seed, progress)
    elif bootstrap:
        raise ValueError("A bootstrap needs at least two different sequences.")

    chosen = tuple(np.resize(strengths, layout.order).tolist())
    measured = Measured(data.codes, rows.values)
    return data.model(
        problem.design, theta, held_out_r2=held_out_r2, ridge=chosen, measured=measured
    ).fix_gauge(gauges.hierarchical(data.region))


def _strengths(ridge: float | Sequence[float] | None, order: int) -> Floats | None:
    if ridge is None:
        return None
    strengths = as_finite(ridge, "ridge").ravel()
    if len(strengths) not in (1, order) or (strengths < 0).any():
        raise ValueError(
            f"ridge must be one number, or one for each of {order} orders; none negative."
        )
    # Beside a penalised order, a free one needs a trace of penalty to have one answer.
    return np.maximum(strengths, 1e-8 * min(1, strengths.max()))
