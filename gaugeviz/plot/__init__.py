"""Figures, in matplotlib.

A function that draws one panel takes ``ax=`` and returns the Axes; one that draws several returns
the Figure. None changes a gauge, calls ``show`` or touches ``rcParams``.
"""

from .additive_terms import additive, effects
from .canvas import save
from .composite import against, overview, summary
from .geometry import gauge_path, gauge_spaces
from .information import noise, nonlinearity, spectrum
from .logos import logo, region, to_logomaker
from .pairwise_terms import pairwise
from .predictions import comparison, distribution, truncation, variance

__all__ = [
    "additive",
    "against",
    "comparison",
    "distribution",
    "effects",
    "gauge_path",
    "gauge_spaces",
    "logo",
    "noise",
    "nonlinearity",
    "overview",
    "pairwise",
    "region",
    "save",
    "spectrum",
    "summary",
    "to_logomaker",
    "truncation",
    "variance",
]
