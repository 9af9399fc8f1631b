"""The explorer's state, entry by entry: how each is checked, and how the browser holds it."""

from collections.abc import Callable
from typing import Any

from ..core.checks import as_count, as_number
from ..core.gauge import Gauge, as_gauge
from ..core.model import Model
from ..core.region import Region, as_region, as_regions, distinct_labels
from ..core.views import feature_codes
from ..panels.terms import as_feature
from .base import Field, one_of
from .spec import gauge_data, refusal, region_data

CONTROLS = ("gauge", "region")
MAIN_PANELS = (*CONTROLS, "additive", "pairwise", "distribution", "variance", "truncation")
PANELS = (*MAIN_PANELS, "pinned", "probe", "terms", "grid")
_LIMITS = ("additive", "pairwise", "strength")


def _optional(check: Callable[[Model, Any], Any]) -> Callable[[Model, Any], Any]:
    return lambda model, value: None if value is None else check(model, value)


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


def _check_pair(model: Model, pair: Any) -> tuple[Any, ...]:
    indices = sorted({model.space.index(position) for position in pair})
    if len(indices) != 2:
        raise ValueError(f"Expected two different positions, not {pair!r}.")
    return _positions(model, indices)


def _indices(model: Model, positions: Any) -> list[int]:
    return [model.space.index(position) for position in positions]


def _positions(model: Model, indices: list[int]) -> tuple[Any, ...]:
    return tuple(model.positions[index] for index in indices)


def _check_sequence(model: Model, sequence: Any) -> str:
    if not isinstance(sequence, str):
        raise TypeError(f"The probe is one sequence, not {sequence!r}.")
    return str(model.space.decode(model.space.encode(sequence))[0])


def _check_feature(model: Model, key: Any) -> str:
    return str(model.space.decode(feature_codes(model.space, key))[0])


def _read_feature(model: Model, data: dict[str, Any]) -> str:
    return _check_feature(
        model, dict(zip(_positions(model, data["indices"]), data["characters"], strict=True))
    )


def _check_limits(_: Model, limits: Any) -> dict[str, float]:
    if not isinstance(limits, dict) or set(limits) != set(_LIMITS):
        raise ValueError(
            f"limits must be a dict with the keys {', '.join(_LIMITS)}; not {limits!r}."
        )
    return {key: as_number(limits[key], f"The {key} limit", 0, 1e300) for key in _LIMITS}


def _check_against(model: Model, name: Any) -> str:
    if one_of([name], ("model", "measurements"), "comparison") == ["measurements"] and not (
        model.evidence and model.evidence.measured
    ):
        raise ValueError(
            "The model has no measurements attached; use model.with_measurements(...)."
        )
    return name


FIELDS = {
    "gauge": Field(_check_gauge, gauge_data, _read_gauge),
    "region": Field(_check_region, region_data, lambda _, data: Region.from_dict(data)),
    "regions": Field(
        _check_regions,
        lambda model, regions: [region_data(model, region) for region in regions],
        lambda _, data: tuple(map(Region.from_dict, data)),
    ),
    "order": Field(lambda model, order: min(as_count(order, "order"), len(model.space))),
    "pinned": Field(_optional(_check_gauge), gauge_data, _read_gauge),
    "probe": Field(_optional(_check_sequence)),
    "selection": Field(
        _optional(_check_feature), lambda _, label: as_feature(label), _read_feature
    ),
    "pair": Field(_optional(_check_pair), _indices, _positions),
    "window": Field(_optional(_check_pair), _indices, _positions),
    "against": Field(_check_against),
    "limits": Field(_optional(_check_limits)),
    "panels": Field(
        lambda _, names: tuple(one_of(names, PANELS, "panel")),
        lambda _, names: list(names),
        lambda _, names: tuple(names),
    ),
}
