"""Fixing any gauge, by the method that suits it."""

import numpy as np

from .all_order import project_all_order
from .checks import Floats
from .evidence import Evidence
from .freedoms import least_penalty
from .gauge import Gauge
from .landscape import best_codes
from .layout import Layout
from .projection import project
from .space import Space


def centre(space: Space, layout: Layout, theta: Floats, gauge: Gauge) -> Floats:
    """The distribution that a gauge is centred on, for one draw."""
    if gauge.name == "maximum":
        return np.eye(max(space.sizes))[best_codes(layout, theta)]
    return gauge.probabilities(space)


def share_outside(
    space: Space, layout: Layout, theta: Floats, gauge: Gauge | None, evidence: Evidence | None
) -> float:
    """The share of a gauge's region that lies outside the data."""
    if gauge is None or evidence is None or evidence.coverage is None:
        return 0.0
    return evidence.share_outside(centre(space, layout, np.atleast_2d(theta)[0], gauge))


def fix(space: Space, layout: Layout, theta: Floats, gauge: Gauge) -> tuple[Layout, Floats]:
    if gauge.penalty is not None:
        return layout, least_penalty(layout, theta, gauge.penalty.matrix(space, layout))
    if gauge.name == "maximum" and theta.ndim == 2:
        return layout, np.stack([fix(space, layout, draw, gauge)[1] for draw in theta])
    p = centre(space, layout, theta, gauge)
    # An all-order model of small alphabets has very many orbits, so one dense tensor is faster.
    if not (gauge.fills_all_orders or (layout.is_all_order and max(layout.sizes) <= 8)):
        return layout, project(layout, theta, p)
    complete = layout.completed(n_copies=theta.size // layout.size)
    return complete, project_all_order(
        complete, complete.embed(theta, layout), p, gauge.etas(space)
    )
