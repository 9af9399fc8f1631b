"""The explorer's parts as widgets of their own, to join with ``ipywidgets.link`` and boxes."""

from typing import TYPE_CHECKING

from .explorer import Explorer

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class GaugePicker(Explorer):
    """The choice of `gauge`. Link its `region` too, for the gauges that take one."""

    _own_panels = ("gauge",)


class RegionEditor(Explorer):
    """The pattern field, saved regions and probability logo, which set `region` and `regions`."""

    _own_panels = ("region",)

    def _still(self) -> "Axes":
        from .. import plot

        return plot.region(self.region, self.model)


class ParameterView(Explorer):
    """The constant, additive and pairwise terms in `gauge`."""

    _own_panels = ("additive", "pairwise")


class TruncationView(Explorer):
    """The model in `region`: its distribution, its variance, and its truncation at `order`."""

    _own_panels = ("distribution", "variance", "truncation")

    def _still(self) -> "Axes":
        from .. import plot

        return plot.truncation(self.fixed_model, self.region, order=self.order)
