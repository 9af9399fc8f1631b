"""Exact moments of models under a region, with no sampling (Posfai et al., Eq. 25–29)."""

from typing import Any, NamedTuple

import numpy as np

from .checks import Floats
from .layout import Layout
from .projection import project


def covariance_by_order(layout: Layout, first: Floats, second: Floats, p: Floats) -> Floats:
    """Σ p(s′) θ θ′ for each order from 1, shaped (draw?, order), by Eq. 28.

    Both vectors must be in the hierarchical gauge of `p`.
    """
    draws = np.broadcast_shapes(first.shape[:-1], second.shape[:-1])
    totals = np.zeros((*draws, layout.order))
    for run in layout.runs[1:]:
        a, b = run.blocks(first), run.blocks(second)
        for batch in run.batches(run.block_size):
            window: Any = (..., batch, *(slice(None),) * run.order)
            terms = a[window] * b[window]
            orbits = run.orbits[batch]
            for indices, size in zip(orbits.T, run.shape, strict=True):
                terms = p[indices, None, :size] @ terms.reshape(*draws, len(orbits), size, -1)
            totals[..., run.order - 1] += terms.sum(axis=(-3, -2, -1))
    return totals


def magnitude(theta: Floats) -> float:
    """The largest absolute value, which sets the size of rounding error. It makes no copy."""
    return float(max(theta.max(), -theta.min()))


class Agreement(NamedTuple):
    r2: Floats
    pearson_r2: Floats
    rmse: Floats


class Decomposition:
    """A model split into its orthogonal orders under one region, to judge truncations there."""

    def __init__(self, layout: Layout, fixed: Floats, p: Floats, size: float) -> None:
        """`fixed` is θ in the hierarchical gauge of `p`, projected from a θ of magnitude `size`."""
        self.size = size
        self.layout, self.fixed, self.p = layout, fixed, p
        self.variances = covariance_by_order(layout, fixed, fixed, p)

    def agreement(self, layout: Layout, theta: Floats) -> Agreement:
        """How well another model, whose layout is a prefix of this one's, predicts this one."""
        other = project(layout, theta, self.p)
        own = self.fixed[..., : layout.size]
        gap = own - other

        def covariance(first: Floats, second: Floats) -> Floats:
            return covariance_by_order(layout, first, second, self.p).sum(axis=-1)

        def unless_flat(variance: Floats, constant: Floats) -> Floats:
            # Below rounding error there is no variance to explain, so there is no R².
            return np.where(variance > 1e-26 * (constant**2 + self.size**2), variance, np.nan)

        left_out = self.variances[..., layout.order :].sum(axis=-1)
        mse = gap[..., 0] ** 2 + covariance(gap, gap) + left_out
        variance = unless_flat(self.variances.sum(axis=-1), own[..., 0])
        other_variance = unless_flat(covariance(other, other), other[..., 0])
        pearson_r2 = covariance(own, other) ** 2 / variance / other_variance
        return Agreement(1 - mse / variance, pearson_r2, np.sqrt(mse))
