"""The explorer: pick a gauge, draw a region, and see what the parameters become."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets

from ..core.gauge import Gauge, as_gauge
from ..core.model import Model, as_model
from ..core.region import RegionLike, as_region
from ..core.summary import headline
from ..panels.view import Engine, Request
from . import spec
from .base import Widget, one_of
from .code import view_code
from .fields import CONTROLS, FIELDS, MAIN_PANELS
from .opening import opening
from .wire import pack

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Explorer(Widget):
    """A live view of a model. `explore` makes one. Every attribute can be set and observed.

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
    against : {"model", "measurements"}
        What the truncated model is plotted against.
    pinned : Gauge or None
        The gauge that the ``"pinned"`` panel compares with.
    probe : str or None
        The sequence in the ``"probe"`` panel; None for the wild type.
    selection : str or None
        The selected feature, as an augmented sequence.
    pair, window : two positions, or None
        For a long model: the block on show, and the first and last position on show.
    limits : dict or None
        Locked colour limits: ``"additive"``, ``"pairwise"`` and ``"strength"``.
    panels : tuple of str
        The panels on show.
    """

    gauge: Any = traitlets.Any()
    region: Any = traitlets.Any()
    regions: Any = traitlets.Any()
    order: Any = traitlets.Any()
    against: Any = traitlets.Any()
    pinned: Any = traitlets.Any()
    probe: Any = traitlets.Any()
    selection: Any = traitlets.Any()
    pair: Any = traitlets.Any()
    window: Any = traitlets.Any()
    limits: Any = traitlets.Any()
    panels: Any = traitlets.Any()
    _fields = FIELDS
    _own_panels: ClassVar[tuple[str, ...] | None] = None

    def __init__(
        self,
        model: Model,
        *,
        regions: Iterable[RegionLike] = (),
        gauge: Gauge | None = None,
        panels: Iterable[str] | None = None,
        locked: Iterable[str] = (),
    ) -> None:
        self._given = as_model(model)
        self._fixed: Model | None = None
        panels = self._own_panels if panels is None else panels
        self._locked = one_of(locked, FIELDS, "control") + ["panels"] * (panels is not None)
        if gauge is not None and as_gauge(gauge).penalty:
            model = model.fix_gauge(gauge)
        chosen = {
            "order": 1,
            "against": "model",
            "panels": MAIN_PANELS if panels is None else panels,
        }
        super().__init__(
            model, {**dict.fromkeys(FIELDS), **opening(model, regions, gauge), **chosen}
        )
        self.on_msg(self._answer)

    def update(self, **values: Any) -> None:
        """Set several attributes as one change. If any is refused, none is set.

        Given together, `gauge` and `region` don't follow each other, so that one region's gauge
        can be judged in another region.
        """
        gauge = as_gauge(values.get("gauge", self.gauge))
        if "region" not in values and "gauge" in values and gauge.region:
            values["region"] = gauge.region
        elif "gauge" not in values and "region" in values and gauge.takes_region:
            values["gauge"] = replace(gauge, region=as_region(values["region"]))
        for panel in ("pinned", "probe"):
            if values.get(panel) is not None and "panels" not in self._locked:
                values["panels"] = [*values.get("panels", self.panels), panel]
        shown = [gauge, as_gauge(values.get("pinned", self.pinned) or gauge)]
        if len(custom := {each for each in shown if each.penalty}) > 1:
            raise ValueError("Only one penalty gauge can be on show. Set pinned = None first.")
        with self.hold_sync():
            # The browser can't fix the gauge of a penalty, so it gets θ in that gauge.
            if custom - {self._model.gauge}:
                self._checked(values)  # A refusal must come before θ is replaced.
                self._model = self._given.fix_gauge(custom.pop())
                self._data = pack(self._describe())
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

        return overview(
            self.fixed_model,
            self.region,
            order=self.order,
            pair=self.pair,
            window=self.window,
            limits=self.limits,
            against=self.against,
        )

    def to_code(self) -> str:
        """A few lines of Python that reproduce `figure`, given the variable ``model``."""
        return view_code(self)

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._model)

    def _request(self) -> Request:
        """What the open panels need; `requestOf` in js/engine/view.ts asks the same."""
        pinned = self.pinned if "pinned" in self.panels else None
        return Request(
            self.gauge,
            self.region,
            self.order,
            self.pair,
            pinned,
            selection=pinned and self.selection,
            regions=self.regions if "grid" in self.panels else None,
            probe=self.probe or spec.reference(self._model) if "probe" in self.panels else None,
            terms="terms" in self.panels,
            measured=self.against == "measurements",
        )

    def _answer(self, _: Any, message: dict[str, Any], __: Any) -> None:
        try:
            entries = message["request"]
            values = self._from_browser({name: entries[name] for name in entries.keys() & FIELDS})
            reply = pack(self._engine.view(Request(**{**entries, **values})))
        except Exception as error:
            # The browser waits for an answer, so it must hear of any failure.
            self.send(
                {"id": message["id"], "error": f"The kernel could not compute this view: {error}"}
            )
        else:
            self.send({"id": message["id"], "content": reply["content"]}, reply["buffers"])

    def _describe(self) -> dict[str, Any]:
        data = {"app": "explorer", "spec": spec.describe(self._model), "locked": self._locked}
        if set(self.panels) <= set(CONTROLS):
            return {**data, "model": None, "opening": None}
        if spec.fits_browser(self._model):
            return {**data, "model": spec.model_arrays(self._model), "opening": None}
        view = self._engine.view(self._request())
        return {**data, "model": None, "opening": {"state": self._mirrored, "view": view}}

    def _page_content(
        self,
        title: str | None,
        *,
        panels: Iterable[str] | None = None,
        locked: Iterable[str] = (),
        measurements: bool = False,
    ) -> tuple[str, dict[str, Any], dict[str, Any]]:
        state = {
            **self._mirrored,
            **self._for_browser(self._checked({} if panels is None else {"panels": panels})),
        }
        locked = [
            *self._locked,
            *one_of(locked, FIELDS, "control"),
            *["panels"] * (panels is not None),
        ]
        # Pages are for sharing, and raw measurements may not be.
        model = self._model if measurements else self._model.with_measurements(None)
        described = spec.describe_for_page(model, [self.gauge, self.pinned or self.gauge])
        state["against"] = state["against"] if measurements else "model"
        described["title"] = title or described["title"]
        data = {
            "app": "explorer",
            "spec": described,
            "model": spec.model_arrays(model),
            "opening": None,
            "locked": locked,
        }
        return described["title"], data, state

    def _still(self) -> "Figure | Axes":
        from .. import plot

        # A long model's summary takes seconds to draw, and the widget would wait for it.
        return (plot.summary if len(self.model.space) <= 6 else plot.additive)(self.fixed_model)

    def close(self) -> None:
        """Close the widget, and free its copies of the model."""
        super().close()
        self._fixed = None
        self.__dict__.pop("_engine", None)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {headline(self.model)} · {self.gauge.label}>"


def explore(
    model: Model,
    *,
    regions: Iterable[RegionLike] = (),
    gauge: Gauge | None = None,
    panels: Iterable[str] | None = None,
    locked: Iterable[str] = (),
) -> Explorer:
    """Explore a model live.

    Parameters
    ----------
    model : Model
    regions : list of Region, optional
        Saved regions to switch between. The explorer opens on the first.
    gauge : Gauge, optional
        The gauge to open in; by default the model's own, or the region's hierarchical gauge.
    panels : list of str, optional
        Show just these, of ``gauge``, ``region``, ``additive``, ``pairwise``, ``distribution``,
        ``variance``, ``truncation``, ``pinned``, ``probe``, ``terms`` and ``grid``.
    locked : list of str, optional
        Attributes that can't be changed in the browser, such as ``gauge``, ``region`` or ``order``.
    """
    return Explorer(model, regions=regions, gauge=gauge, panels=panels, locked=locked)
