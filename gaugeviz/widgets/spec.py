"""What the browser needs to know of a model. js/state.ts has the matching types."""

from typing import Any

import numpy as np

from .. import gauges
from ..core.gauge import Gauge
from ..core.model import Model
from ..core.region import Region
from ..core.summary import headline
from ..panels import style
from ..panels.meanings import MEANINGS
from ..panels.parameters import Parameters, fits_triangle
from ..panels.sampling import sample_size


def region_data(model: Model, region: Region) -> dict[str, Any]:
    data = region.in_order(model.space).to_dict()
    return {key: data[key] for key in ("name", "description", "choices")}


def gauge_data(model: Model, gauge: Gauge) -> dict[str, Any]:
    return {**gauge.to_dict(), "region": gauge.region and region_data(model, gauge.region)}


def _gauge_options(model: Model) -> list[dict[str, Any]]:
    reference = model.wild_type or "".join(alphabet[0] for alphabet in model.alphabets)
    offered = [gauges.hierarchical({}), gauges.zero_sum(), gauges.wild_type(reference)]
    return [
        {"name": gauge.name, "meaning": MEANINGS[gauge.name], "gauge": gauge_data(model, gauge)}
        for gauge in offered
    ]


def describe(model: Model) -> dict[str, Any]:
    space = model.space
    return {
        "title": headline(model),
        "units": model.units or "value",
        "positions": [str(position) for position in space.positions],
        "alphabets": space.alphabets,
        "characters": style.display_characters(space),
        "order": model.order,
        "wildType": model.wild_type,
        "gauges": _gauge_options(model),
        "groupStarts": style.group_starts(space),
        "letterColours": style.letter_colours(space),
        "signedColours": style.SIGNED,
        "strengthColours": style.STRENGTH,
        "triangle": fits_triangle(space),
        "nSamples": sample_size(model.layout),
    }


def model_data(model: Model) -> dict[str, Any]:
    orbits = [np.insert(run.orbits, 0, run.order, axis=1).ravel() for run in model.layout.runs]
    return {"theta": Parameters(model).theta, "orbits": np.concatenate(orbits)}
