"""The gauge and the regions that an explorer opens with."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .. import gauges
from ..core.evidence import EXTRAPOLATING
from ..core.gauge import Gauge, as_gauge
from ..core.model import Model
from ..core.region import Region, RegionLike, as_regions, distinct_labels


def _covers_everything(model: Model) -> bool:
    """Whether the data, if there are any, are spread over the whole space."""
    evidence, uniform = model.evidence, Region({}).resolve(model.space)
    return evidence is None or (
        evidence.coverage is not None
        and evidence.share_outside(uniform) < 0.01
        and np.abs(evidence.frequencies - uniform).max() < 0.05
    )


def _own_gauge(model: Model) -> Gauge:
    """The model's gauge, or that of the data where that one is arbitrary or an extrapolation."""
    zero_sum = model.gauge == gauges.zero_sum()
    if model.gauge is None or (zero_sum and model.extrapolation > EXTRAPOLATING):
        return gauges.hierarchical(model.data_region or {})
    # Zero-sum opens as the uniform region's gauge: the same numbers, but they follow edits.
    return gauges.hierarchical({}) if zero_sum else model.gauge


def opening(model: Model, regions: Iterable[RegionLike], gauge: Gauge | None) -> dict[str, Any]:
    saved = as_regions(regions)
    if gauge is None:
        gauge = _own_gauge(model)
        if gauge.region and saved:
            gauge = replace(gauge, region=saved[0])

    def index_of(region: Region) -> int:
        p = region.resolve(model.space)
        matches = (np.allclose(other.resolve(model.space), p, 0, 1e-12) for other in saved)
        return next((index for index, match in enumerate(matches) if match), -1)

    uniform = Region("." * len(model.space), name="uniform")
    region = as_gauge(gauge).region or (saved[0] if saved else uniform)
    if index_of(uniform) < 0:
        saved.insert(0, uniform)
    if index_of(region) < 0:
        saved.append(region)
    if (data := model.data_region) and index_of(data) < 0 and not _covers_everything(model):
        saved.append(data)
    saved = list(map(Region.named, saved, distinct_labels(saved)))
    region = saved[index_of(region)]
    gauge = replace(gauge, region=region) if gauge.region else gauge
    return {"gauge": gauge, "region": region, "regions": saved}
