"""Example models, which ship with the package, and the public measurements behind them."""

from .datasets import (
    CRP_SITE,
    LAC_POSITIONS,
    LAC_PROMOTER,
    POLYMERASE_SITE,
    gb1_measurements,
    olson_measurements,
    sortseq_measurements,
)
from .models import binary, crp, gb1, gb1_regions

__all__ = [
    "CRP_SITE",
    "LAC_POSITIONS",
    "LAC_PROMOTER",
    "POLYMERASE_SITE",
    "binary",
    "crp",
    "gb1",
    "gb1_measurements",
    "gb1_regions",
    "olson_measurements",
    "sortseq_measurements",
]
