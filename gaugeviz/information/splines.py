"""Bases for unknown smooth functions of a prediction."""

import numpy as np
from scipy.interpolate import BSpline

from ..core.checks import Floats


def splines_of(values: Floats, count: int, degree: int = 3, tails: bool = False) -> Floats:
    """B-splines with knots at quantiles, by (row, spline). `tails` adds knots near the ends."""
    shares = np.linspace(0, 1, max(2, count - degree + 1))
    if tails:
        near = shares[1] * 0.75 ** np.arange(1, np.log(shares[1] * len(values)) / np.log(1 / 0.75))
        shares = np.concatenate([shares, near, 1 - near])
    knots = np.unique(np.quantile(values, shares))
    if len(knots) < 2:
        return np.ones((len(values), 1))
    return BSpline.design_matrix(values, np.pad(knots, degree, "edge"), degree).toarray()
