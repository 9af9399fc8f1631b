"""The numbers behind the explorer's panels, as js/engine/local.ts computes them in the browser."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ..core.checks import Codes, Floats, Indices
from ..core.fixing import centre
from ..core.gauge import Gauge
from ..core.layout import Layout
from ..core.model import Model
from ..core.moments import Agreement, Decomposition, magnitude
from ..core.prediction import predict
from ..core.projection import project
from ..core.region import Region
from ..gauges import hierarchical
from . import terms
from .parameters import Parameters
from .sampling import measured_sample, sample, sample_size

_GRID_POINTS = 150


@dataclass(frozen=True)
class Request:
    """What the open panels need. An entry is None when no open panel needs it."""

    gauge: Gauge
    region: Region
    order: int
    pair: tuple[Any, Any] | None
    pinned: Gauge | None
    selection: str | None
    regions: tuple[Region, ...] | None
    probe: str | None
    terms: bool
    measured: bool


def _scores(agreement: Agreement) -> dict[str, Floats]:
    return {"r2": agreement.r2, "pearsonR2": agreement.pearson_r2, "rmse": agreement.rmse}


class Engine:
    """Answers requests about one model, and remembers its last few projections."""

    def __init__(self, model: Model) -> None:
        self.model = model.average_draws()
        self._size = magnitude(self.model.theta)
        self.in_gauge = lru_cache(3)(lambda gauge: Parameters(self.model.fix_gauge(gauge)))
        self.in_region = lru_cache(1)(self._in_region)
        self.sampled = lru_cache(1)(self._sampled)
        self.grid = lru_cache(1)(self._grid)

    def _in_region(self, region: Region, all_orders: bool) -> Decomposition:
        fixed = self.in_gauge(hierarchical(region)).model
        layout = fixed.layout.completed() if all_orders else fixed.layout
        return Decomposition(
            layout, layout.embed(fixed.theta, fixed.layout), region.resolve(fixed.space), self._size
        )

    def _sampled(self, region: Region) -> tuple[Codes, Floats]:
        codes = sample(region.resolve(self.model.space), sample_size(self.model.layout))
        return codes, predict(self.model.layout, self.model.theta, codes)

    @cached_property
    def _background(self) -> Floats:
        return self._sampled(Region({}))[1]

    def _grid(self, regions: tuple[Region, ...], order: int) -> dict[str, Any]:
        layout, theta = self.model.layout, self.model.theta
        kept = layout.truncated(order)
        distributions = [region.resolve(self.model.space) for region in regions]
        truncations = [project(layout, theta, p, order) for p in distributions]
        full, cells = [], [list[Any]() for _ in regions]
        for p in distributions:
            whole = Decomposition(layout, project(layout, theta, p), p, self._size)
            codes = sample(p, _GRID_POINTS)
            full.append(predict(layout, theta, codes))
            for row, truncated in zip(cells, truncations, strict=True):
                agreement = _scores(whole.agreement(kept, truncated))
                row.append({"agreement": agreement, "truncated": predict(kept, truncated, codes)})
        return {"full": full, "cells": cells}

    def _comparison(self, request: Request, pinned: Gauge, pairs: Indices) -> dict[str, Any]:
        space, gauge = self.model.space, request.gauge
        old, new = self.in_gauge(pinned).model, self.in_gauge(gauge).model
        layout = old.layout.union(new.layout)
        before, after = (layout.embed(model.theta, model.layout) for model in (old, new))
        selection = space.encode(request.selection, augmented=True) if request.selection else None
        ranked, causes = terms.changes(space, layout, before, after, selection), []
        if selection is not None and ranked["selected"] and not gauge.penalty:
            p = centre(space, layout, before, gauge)
            causes = terms.causes(space, layout, before, selection, p, gauge.etas(space))
        shown = self.in_gauge(pinned)
        if layout is not old.layout:
            shown = Parameters(Model(space, layout, before, gauge=pinned))
        pair = (pairs[0, 0], pairs[0, 1]) if len(pairs) else None
        return {**ranked, "pinned": shown.to_dict(pair), "causes": causes}

    def _measured(self, region: Region, kept: Layout, theta: Floats) -> dict[str, Any] | None:
        if (measured := measured_sample(self.model, region.resolve(self.model.space))) is None:
            return None
        return {
            "codes": measured.codes,
            "full": measured.values,
            "truncated": predict(kept, theta, measured.codes),
        }

    def view(self, request: Request) -> dict[str, Any]:
        space, parameters = self.model.space, self.in_gauge(request.gauge)
        layout, theta = parameters.model.layout, parameters.theta
        kept = layout.truncated(request.order)
        whole = self.in_region(request.region, request.gauge.fills_all_orders)
        codes, full = self.sampled(request.region)
        pair = request.pair and (space.index(request.pair[0]), space.index(request.pair[1]))
        shown = parameters.to_dict(pair)
        return {
            "parameters": shown,
            "order": layout.order,
            "mean": whole.fixed[0],
            "variances": whole.variances[: self.model.order].tolist(),
            "agreement": _scores(whole.agreement(kept, theta[: kept.size])),
            "sample": {"codes": codes, "full": full, "truncated": predict(kept, theta, codes)},
            "background": self._background,
            "outside": parameters.model.extrapolation,
            "measured": self._measured(request.region, kept, theta) if request.measured else None,
            "comparison": request.pinned
            and self._comparison(request, request.pinned, shown["pairs"]),
            "grid": None if request.regions is None else self.grid(request.regions, request.order),
            "probe": request.probe and terms.probe(space, layout, theta, request.probe),
            "terms": terms.strongest(space, layout, theta) if request.terms else None,
        }
