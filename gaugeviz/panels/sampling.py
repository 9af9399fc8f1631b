"""The sequences that pictures sample from a region: the same in a figure as in a widget."""

import numpy as np

from ..core.checks import Codes, Floats
from ..core.evidence import Measured
from ..core.layout import Layout
from ..core.model import Model
from ..core.region import draw_codes


def sample_size(layout: Layout) -> int:
    """As many sequences as can be predicted at once, since each costs a look-up per orbit."""
    cost = max(len(layout.sizes), sum(map(len, layout.orbits_by_order)))
    return int(np.clip(600_000 // cost, 200, 3_000))


def sample(p: Floats, count: int) -> Codes:
    """Hashes a counter, as js/math/sampling.ts does, since NumPy's generators don't run there."""
    bits = np.arange(1, count * len(p) + 1, dtype=np.uint32) * np.uint32(0x9E3779B9)
    bits = (bits ^ (bits >> 16)) * np.uint32(0x85EBCA6B)
    bits = (bits ^ (bits >> 13)) * np.uint32(0xC2B2AE35)
    uniforms = ((bits ^ (bits >> 16)) + 0.5) / 2**32
    return draw_codes(p, uniforms.reshape(count, len(p)))


def measured_pool(model: Model) -> Measured | None:
    """The attached measurements, shuffled; at most 2 million characters of them."""
    if (measured := model.evidence.measured if model.evidence else None) is None:
        return None
    rows = np.random.default_rng(0).permutation(len(measured.values))[
        : 2_000_000 // len(model.space)
    ]
    return Measured(measured.codes[rows], measured.values[rows])


def measured_sample(model: Model, p: Floats) -> Measured | None:
    """The first measurements of the pool whose sequences the region allows."""
    if (pool := measured_pool(model)) is None:
        return None
    allowed = (p > 0)[np.arange(len(p)), pool.codes].all(axis=1)
    rows = np.flatnonzero(allowed)[: sample_size(model.layout)]
    return Measured(pool.codes[rows], pool.values[rows])
