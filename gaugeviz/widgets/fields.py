"""The explorer's state, entry by entry: how each is checked, and how the browser holds it."""

from typing import Any

from ..core.checks import as_count
from ..core.gauge import Gauge, as_gauge
from ..core.model import Model
from ..core.region import Region, as_region, as_regions, distinct_labels
from .base import Field
from .spec import gauge_data, refusal, region_data


def _check_gauge(model: Model, gauge: Any) -> Gauge:
    as_gauge(gauge).probabilities(model.space)
    if reason := refusal(model, gauge):
        raise ValueError(reason)
    return gauge


def _read_gauge(model: Model, data: dict[str, Any]) -> Gauge | None:
    # A penalty matrix never travels: the browser has θ in that gauge instead.
    return model.gauge if data["name"] == "penalty" else Gauge.from_dict(data)


def _check_region(model: Model, value: Any) -> Region:
    region = as_region(value)
    region.resolve(model.space)
    return region


def _check_regions(model: Model, value: Any) -> tuple[Region, ...]:
    """The browser tells saved regions apart by name, so each gets its own."""
    regions = [_check_region(model, region) for region in as_regions(value)]
    return tuple(map(Region.named, regions, distinct_labels(regions)))


def _check_pair(model: Model, pair: Any) -> tuple[Any, ...] | None:
    if pair is None:
        return None
    indices = sorted({model.space.index(position) for position in pair})
    if len(indices) != 2:
        raise ValueError(f"A pair is two different positions, not {pair!r}.")
    return _positions(model, indices)


def _indices(model: Model, positions: Any) -> list[int]:
    return [model.space.index(position) for position in positions]


def _positions(model: Model, indices: list[int]) -> tuple[Any, ...]:
    return tuple(model.positions[index] for index in indices)


FIELDS = {
    "gauge": Field(_check_gauge, gauge_data, _read_gauge),
    "region": Field(_check_region, region_data, lambda _, data: Region.from_dict(data)),
    "regions": Field(
        _check_regions,
        lambda model, regions: [region_data(model, region) for region in regions],
        lambda _, data: tuple(map(Region.from_dict, data)),
    ),
    "order": Field(lambda _, order: as_count(order, "order")),
    "pair": Field(_check_pair, _indices, _positions),
}
