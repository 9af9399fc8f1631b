"""Projection into the hierarchical gauge (Posfai et al., Eq. 19 with λ = ∞).

From the highest order down, each block is centred along each axis in turn (Eq. 24). The mean that
it loses moves to the orbit without that position, so predictions don't change.
"""

import math
from collections.abc import Iterator

import numpy as np

from .checks import Floats, Indices
from .layout import Layout

_SMALL_BLOCK = 128


def project(layout: Layout, theta: Floats, p: Floats, order: int | None = None) -> Floats:
    """θ in the hierarchical gauge of `p`; only its terms of up to `order`, if that is given."""
    if theta.ndim == 2:
        return np.stack([project(layout, draw, p, order) for draw in theta])
    order = layout.order if order is None else min(order, layout.order)
    # The top order receives nothing, so it is read in place, and stored only if it is wanted.
    below_top = max(1, layout.runs_of(layout.order)[0].start)
    fixed = np.empty(layout.size if order == layout.order else below_top)
    fixed[:below_top] = theta[:below_top]
    for run in reversed(layout.runs[1:]):
        source = run.blocks(theta if run.order == layout.order else fixed)
        centre = _centre_small if run.block_size <= _SMALL_BLOCK else _centre_large
        for batch in run.batches(run.block_size, budget=1 << 17):
            out = run.blocks(fixed)[batch] if run.order <= order else np.empty_like(source[batch])
            weights = [p[i, :size] for i, size in zip(run.orbits[batch].T, run.shape, strict=True)]
            parents = [offsets[batch] for offsets in layout.parents[run]]
            for targets, means in centre(source[batch], out, weights, parents):
                np.add.at(fixed, targets.ravel(), means.ravel())
    return fixed if order == layout.order else fixed[: layout.runs_of(order)[-1].stop].copy()


def _centre_large(
    blocks: Floats, out: Floats, weights: list[Floats], parents: list[Indices]
) -> Iterator[tuple[Indices, Floats]]:
    """Centre blocks into `out`, and yield each axis's means with the features that take them."""
    for axis, (p, offsets) in enumerate(zip(weights, parents, strict=True), 1):
        view = blocks.reshape(len(p), math.prod(out.shape[1:axis]), p.shape[1], -1)
        if axis < len(weights):
            means = p[:, None, None] @ view
        else:  # The same sum as one product per orbit, not one per row.
            means = (view[..., 0] @ p[:, :, None])[..., None]
        blocks = np.subtract(view, means, out=out.reshape(view.shape))
        yield offsets[:, None] + np.arange(means[0].size), means


def _centre_small(
    blocks: Floats, out: Floats, weights: list[Floats], parents: list[Indices]
) -> Iterator[tuple[Indices, Floats]]:
    """The same with the orbit axis last, which keeps NumPy's inner loops long."""
    columns = blocks.reshape(len(blocks), -1).T.copy()
    for axis, (p, offsets) in enumerate(zip(weights, parents, strict=True), 1):
        view = columns.reshape(math.prod(out.shape[1:axis]), p.shape[1], -1, len(p))
        means = np.einsum("acbn,cn->abn", view, p.T.copy())
        view -= means[:, None]
        yield np.arange(means.size // len(p))[:, None] + offsets, means
    out.reshape(len(out), -1)[...] = columns.T
