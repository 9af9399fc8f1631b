"""Projection into the hierarchical gauge (Posfai et al., Eq. 19 with λ = ∞)."""

import numpy as np

from .checks import Floats
from .layout import Layout


def project(layout: Layout, theta: Floats, p: Floats, order: int | None = None) -> Floats:
    """θ in the hierarchical gauge of `p`; only its terms of up to `order`, if that is given.

    From the highest order down, each block is centred along each axis in turn (Eq. 24), and the
    mean that it loses moves to the orbit without that position, so predictions don't change.
    """
    if theta.ndim == 2:
        return np.stack([project(layout, draw, p, order) for draw in theta])
    order = layout.order if order is None else min(order, layout.order)
    top_start = layout.runs_of(layout.order)[0].start
    # The top order receives nothing, so it is read in place and stored only if it is wanted.
    fixed = np.empty(layout.size if order == layout.order else top_start)
    fixed[: max(top_start, 1)] = theta[: max(top_start, 1)]
    for run in reversed(layout.runs[1:]):
        source = run.blocks(theta if run.order == layout.order else fixed)
        for batch in run.batches(run.block_size):
            # With the orbit axis last, NumPy's inner loops are long however small the alphabet.
            blocks = np.moveaxis(source[batch], 0, -1).copy()
            n_orbits = blocks.shape[-1]
            before = 1
            for axis, size in enumerate(run.shape):
                view = blocks.reshape(before, size, -1, n_orbits)
                weights = p[run.orbits[batch, axis], :size].T.copy()
                mean = np.einsum("acbn,cn->abn", view, weights)
                view -= mean[:, None]
                parents = layout.parents[run][axis][batch]
                targets = np.arange(run.block_size // size)[:, None] + parents
                np.add.at(fixed, targets.ravel(), mean.ravel())
                before *= size
            if run.order <= order:
                run.blocks(fixed)[batch] = np.moveaxis(blocks, -1, 0)
    return fixed if order == layout.order else fixed[: layout.runs_of(order)[-1].stop].copy()
