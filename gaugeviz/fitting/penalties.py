"""The design and the penalty of each column, for the default penalty or that of a gauge."""

import numpy as np

from ..core.checks import Codes, Floats
from ..core.gauge import Gauge, as_gauge
from ..core.layout import Layout
from ..core.space import Space
from ..core.views import feature_products
from .design import NO_REFERENCE, Design, choose_reference

# Eq. 20 holds for 0 < λ < ∞ and p > 0. Its limits are approached to within this factor.
_LIMIT = 1e-6


def penalised_design(
    space: Space,
    layout: Layout,
    codes: Codes,
    frequencies: Floats,
    gauge: Gauge | None,
    exact: bool,
) -> tuple[Design, Floats]:
    """A design, and each column's penalty for a ridge of 1."""
    if gauge is not None and (as_gauge(gauge).penalty or not gauge.is_linear):
        raise ValueError(f"penalty= takes a gauge of the parametric family, not the {gauge.label}.")
    if gauge is None or exact:
        design = Design.build(layout, codes, choose_reference(frequencies), pooled=not exact)
        return design, np.minimum(design.orders, 1.0)
    p, etas = gauge.probabilities(space), gauge.etas(space)[:, None]
    if gauge.is_hierarchical and (p.max(axis=1) == 1).all():
        # With λ = 1/ε and mutations of probability ε, Eq. 20 weights every mutant feature by 1.
        design = Design.build(layout, codes, p.argmax(axis=1).astype(np.uint8))
        return design, np.minimum(design.orders, 1.0)
    design = Design.build(layout, codes, np.full(len(space), NO_REFERENCE, np.uint8))
    limiting, step = gauge.lam in (0, np.inf), _LIMIT ** (1 / max(layout.order - 1, 2))
    lam = (step if gauge.lam == 0 else 1 / step) if limiting else etas / (1 - etas)
    weights = feature_products(layout, lam * np.maximum(p, _LIMIT))[design.features]
    # In a limit, λ to the top order is taken into the ridge, so that the penalty stays finite.
    return design, weights / lam**layout.order if limiting else weights
