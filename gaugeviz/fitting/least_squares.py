"""`fit`: from sequences and values to a model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .. import gauges
from ..core.checks import MAX_PARAMETERS, Floats, as_column, as_count, as_finite, check_size
from ..core.evidence import Evidence, Measured
from ..core.families import Orbits, Order, choose_layout
from ..core.gauge import Gauge
from ..core.labelled import check_paired
from ..core.measurements import Measurements
from ..core.model import Model
from ..core.space import Alphabet, Position, Sequences
from .observations import Observations
from .penalties import penalised_design
from .problem import Problem
from .validation import Folds, choose_ridge, weights_with_misfit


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
        The strength of the penalty, for weights that average 1. By default cross-validation
        chooses one for each order. 0 is exact least squares.
    penalty : Gauge, optional
        Use the penalty of this gauge (Eq. 20), with one strength for all orders.
    folds : int, optional
        The number of folds. With a given `ridge`, the held-out R² is found only if this is given.
    bootstrap : int, default 0
        The number of draws, by a wild bootstrap of the held-out residuals.
    seed : int, default 0
    progress : bool, default True
        Show a progress bar when work takes more than two seconds.

    Returns
    -------
    Model
        In the hierarchical gauge of the data's own character frequencies.
    """
    data = Observations.of(sequences, alphabet, positions)
    y, w, sigma = _columns(sequences, values, weights, errors, len(data.codes))
    if not w.all():
        data, y, w = replace(data, codes=data.codes[w > 0]), y[w > 0], w[w > 0]
    w, layout = w / w.mean(), choose_layout(data.space, order, orbits)
    bootstrap, strengths = as_count(bootstrap, "bootstrap"), _strengths(ridge, layout.order)
    check_size(bootstrap * layout.size, MAX_PARAMETERS, "The draws have {} values", "Use fewer.")
    exact = strengths is not None and not strengths.any()
    problem = Problem(
        *penalised_design(data.space, layout, data.codes, data.frequencies, penalty, exact), y
    )

    split = None
    if strengths is None or folds is not None or bootstrap:
        count = None if folds is None else as_count(folds, "folds", 2)
        split = Folds(problem, data.codes, count, every_row=bootstrap > 0, seed=seed)
    if split and strengths is None and split.count > 1:
        n_strengths = 1 if penalty else max(layout.order, 1)
        w = w if sigma is None else weights_with_misfit(split, sigma, n_strengths, progress)
        strengths = choose_ridge(split, w, n_strengths, progress)
    strengths = np.zeros(1) if strengths is None else strengths
    residuals = split.residuals(w, strengths) if split and split.count > 1 else None

    if not bootstrap:
        theta = problem.thetas(problem.solve(w[:, None], strengths))[0]
    elif residuals is None:
        raise ValueError("A bootstrap needs at least two different sequences.")
    else:
        theta = problem.bootstrap(w, strengths, residuals, bootstrap, seed, progress)
    evidence = Evidence(
        data.frequencies,
        data.coverage(problem.design),
        split.r2(residuals, w) if split and residuals is not None else None,
        tuple(np.resize(strengths, layout.order).tolist()),
        Measured(data.codes, y),
    )
    model = Model(data.space, layout, theta, evidence=evidence).labelled(**data.labels)
    return model.fix_gauge(gauges.hierarchical(evidence.region(data.space)))


def _columns(
    source: Sequences | Measurements,
    values: ArrayLike | None,
    weights: ArrayLike | None,
    errors: ArrayLike | None,
    n_rows: int,
) -> tuple[Floats, Floats, Floats | None]:
    """The values, the weights, and the errors if the weights come from those."""
    if weights is not None and errors is not None:
        raise ValueError("Give weights or errors, not both.")
    for column in (values, weights, errors):
        check_paired(source, column)
    if isinstance(source, Measurements) and values is None:
        values = source.values
        if weights is None and errors is None:
            errors, weights = source.errors, source.weights
    elif values is None or isinstance(source, Measurements):
        raise TypeError("Call fit(sequences, values, order=...) or fit(measurements, order=...).")
    y = as_column(values, "values", n_rows).copy()
    if errors is not None:
        if (sigma := as_column(errors, "errors", n_rows)).min() <= 0:
            raise ValueError(f"errors must be positive; errors[{sigma.argmin()}] is {sigma.min()}.")
        return y, (sigma.min() / sigma) ** 2, sigma
    w = np.ones(n_rows) if weights is None else as_column(weights, "weights", n_rows)
    if (w < 0).any() or not w.any():
        raise ValueError("weights must not be negative, nor all zero.")
    return y, w, None


def _strengths(ridge: float | Sequence[float] | None, order: int) -> Floats | None:
    if ridge is None:
        return None
    strengths = as_finite(ridge, "ridge").ravel()
    if len(strengths) not in (1, order) or (strengths < 0).any():
        raise ValueError(
            f"ridge must be one number, or one for each of {order} orders; none negative."
        )
    # Beside a penalised order, a free one needs a trace of penalty to have one answer.
    return np.maximum(strengths, 1e-8 * strengths.max())
