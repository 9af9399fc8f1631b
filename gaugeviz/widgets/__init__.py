"""Jupyter widgets. Each has ``to_html``, and works with ``link``, ``observe`` and boxes."""

from .base import embed
from .directions import Directions
from .explorer import Explorer, explore
from .lectures import GaugeFamily, GaugeFreedom
from .parts import GaugePicker, ParameterView, RegionEditor, TruncationView

__all__ = [
    "Directions",
    "Explorer",
    "GaugeFamily",
    "GaugeFreedom",
    "GaugePicker",
    "ParameterView",
    "RegionEditor",
    "TruncationView",
    "embed",
    "explore",
]
