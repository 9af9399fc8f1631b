"""The explorer: pick a gauge, draw a region, and see what the parameters become."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import traitlets

from ..core.gauge import Gauge, as_gauge
from ..core.model import Model, as_model
from ..core.region import RegionLike, as_region
from ..core.summary import headline
from . import spec
from .base import Widget
from .code import view_code
from .fields import FIELDS
from .opening import opening
from .wire import pack

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Explorer(Widget):
    """A live view of a model. `explore` makes one.

    Attributes
    ----------
    gauge : Gauge
        The gauge on show. Setting one that has a region moves `region` there.
    region : Region
        Where sequences are sampled and the truncation is judged. A gauge with a region follows it.
    regions : tuple of Region
        The saved regions.
    order : int
        The highest order that the truncated model keeps.
    pair : tuple of two positions, or None
        The block on show beside a long model's pair strengths; None for the strongest.
    """

    gauge: Any = traitlets.Any()
    region: Any = traitlets.Any()
    regions: Any = traitlets.Any()
    order: Any = traitlets.Any()
    pair: Any = traitlets.Any()
    _fields = FIELDS

    def __init__(
        self, model: Model, *, regions: Iterable[RegionLike] = (), gauge: Gauge | None = None
    ) -> None:
        self._given = as_model(model)
        if gauge is not None and as_gauge(gauge).penalty:
            model = model.fix_gauge(gauge)
        self._fixed: Model | None = None
        super().__init__(
            model,
            spec.explorer_data(model),
            {**opening(model, regions, gauge), "order": 1, "pair": None},
        )

    def update(self, **values: Any) -> None:
        """Set several attributes as one change. If any is refused, none is set.

        Given together, `gauge` and `region` don't follow each other, so that one region's gauge
        can be judged in another region.
        """
        if "region" not in values and "gauge" in values and as_gauge(values["gauge"]).region:
            values["region"] = values["gauge"].region
        elif "gauge" not in values and "region" in values and self.gauge.region:
            values["gauge"] = replace(self.gauge, region=as_region(values["region"]))
        gauge = as_gauge(values.get("gauge", self.gauge))
        with self.hold_sync():
            if gauge.penalty and gauge != self._model.gauge:
                self._model = self._given.fix_gauge(gauge)
                self._data = pack(spec.explorer_data(self._model))
            super().update(**values)

    @property
    def model(self) -> Model:
        """The model as it was given."""
        return self._given

    @property
    def fixed_model(self) -> Model:
        """The full model in the gauge on show."""
        if self._fixed is None or self._fixed.gauge is not self.gauge:
            self._fixed = self.model.fix_gauge(self.gauge)
        return self._fixed

    @property
    def truncated_model(self) -> Model:
        """`fixed_model`, truncated at `order`."""
        return self.fixed_model.truncate(self.order)

    def figure(self) -> "Figure":
        """The current view as a matplotlib figure, by `gaugeviz.plot.overview`."""
        from ..plot import overview

        return overview(self.fixed_model, self.region, order=self.order, pair=self.pair)

    def to_code(self) -> str:
        """A few lines of Python that reproduce `figure`, given the variable ``model``."""
        return view_code(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {headline(self.model)} · {self.gauge.label}>"


def explore(
    model: Model, *, regions: Iterable[RegionLike] = (), gauge: Gauge | None = None
) -> Explorer:
    """Explore a model live.

    Parameters
    ----------
    model : Model
    regions : list of Region, optional
        Saved regions to switch between. The explorer opens on the first.
    gauge : Gauge, optional
        The gauge to open in; by default the model's own, or the region's hierarchical gauge.
    """
    return Explorer(model, regions=regions, gauge=gauge)
