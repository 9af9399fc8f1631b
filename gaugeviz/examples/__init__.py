"""Example models, which ship with the package, and the public measurements behind them."""

from .datasets import gb1_measurements
from .models import gb1, gb1_regions

__all__ = ["gb1", "gb1_measurements", "gb1_regions"]
