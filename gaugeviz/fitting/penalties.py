"""The design and the penalty of each column, for the default penalty or that of a gauge."""

from typing import NamedTuple

import numpy as np

from ..core.checks import Floats
from ..core.gauge import Gauge, as_gauge
from ..core.layout import Layout
from ..core.views import feature_products
from .design import NO_REFERENCE, Design, choose_reference
from .observations import Observations

# Eq. 20 holds for 0 < λ < ∞ and p > 0. Its limits are approached to within this factor.
_LIMIT = 1e-6
_TRACE = 1e-3


class Penalised(NamedTuple):
    """Each column's penalty is ``ridge × scaled + fixed``."""

    design: Design
    scaled: Floats
    fixed: Floats | float = 0.0


def default_penalty(data: Observations, layout: Layout, tuned: bool) -> Penalised:
    """One strength on all of an order's terms, with a position's mutations pooled."""
    design = Design.build(layout, data.codes, choose_reference(data.frequencies), pooled=True)
    scaled, fixed = np.minimum(design.orders, 1.0), np.zeros(design.matrix.shape[1])
    if not design.pooled:
        return Penalised(design, scaled)
    if tuned and data.is_single_mutant_scan:
        # Each mutant has a term of its own, so held-out rows can't tell its effect from its noise.
        # The measurements are kept, and only what a position shares is tuned, to fill the gaps.
        own = (scaled > 0) & ~design.is_pool
        scaled, fixed = _TRACE * scaled * ~own, _TRACE * own
    # The mean effect of a mutation is free; shrinking it would move the wild type.
    scaled[-1], fixed[-1] = 0, _TRACE**2
    return Penalised(design, scaled, fixed)


def no_penalty(data: Observations, layout: Layout) -> Penalised:
    return _on_mutations(Design.build(layout, data.codes, choose_reference(data.frequencies)))


def _on_mutations(design: Design) -> Penalised:
    return Penalised(design, np.minimum(design.orders, 1.0))


def gauge_penalty(data: Observations, layout: Layout, gauge: Gauge) -> Penalised:
    """Eq. 20, on the model's own features."""
    if as_gauge(gauge).penalty or not gauge.is_linear:
        raise ValueError(f"penalty= takes a gauge of the parametric family, not the {gauge.label}.")
    p, etas = gauge.probabilities(data.space), gauge.etas(data.space)[:, None]
    if gauge.is_hierarchical and (p.max(axis=1) == 1).all():
        # With λ = 1/ε and mutations of probability ε, Eq. 20 weights every mutant feature by 1.
        return _on_mutations(Design.build(layout, data.codes, p.argmax(axis=1).astype(np.uint8)))
    design = Design.build(layout, data.codes, np.full(len(p), NO_REFERENCE, np.uint8))
    limiting, step = gauge.lam in (0, np.inf), _LIMIT ** (1 / max(layout.order - 1, 2))
    lam = (step if gauge.lam == 0 else 1 / step) if limiting else etas / (1 - etas)
    weights = feature_products(layout, lam * np.maximum(p, _LIMIT))[design.features]
    # In a limit, λ to the top order is taken into the ridge, so that the penalty stays finite.
    return Penalised(design, weights / lam**layout.order if limiting else weights)
