"""What the browser needs to know of a model. js/state.ts has the matching types."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from .. import gauges
from ..core.checks import MAX_SEQUENCES, SizeError, check_size
from ..core.evidence import NO_WILD_TYPE
from ..core.gauge import Gauge
from ..core.landscape import best_codes
from ..core.model import Model
from ..core.region import Region
from ..core.summary import headline
from ..panels import style
from ..panels.meanings import MEANINGS
from ..panels.parameters import Parameters, fits_triangle
from ..panels.sampling import measured_pool, sample_size

MAX_IN_BROWSER = 1_000_000
MAX_LIVE_ALL_ORDER = 10_000_000
_AVERAGE = "Use model.average_draws()."


def region_data(model: Model, region: Region) -> dict[str, Any]:
    data = region.in_order(model.space).to_dict()
    return {key: data[key] for key in ("name", "description", "choices")}


def gauge_data(model: Model, gauge: Gauge) -> dict[str, Any]:
    data = replace(gauge, region=None, penalty=None).to_dict()
    return {**data, "region": gauge.region and region_data(model, gauge.region)}


def fits_browser(model: Model) -> bool:
    return model.n_parameters <= MAX_IN_BROWSER


def refusal(model: Model, gauge: Gauge) -> str | None:
    """Why the explorer can't show a model in a gauge, if it can't."""
    try:
        if gauge.name == "maximum":
            _best_sequence(model)
        elif gauge.fills_all_orders and not model.layout.is_all_order:
            what = "A finite λ makes this model all-order, with {} parameters"
            check_size(
                model.layout.all_order_size, MAX_LIVE_ALL_ORDER, what, "Use the hierarchical gauge."
            )
    except ValueError as error:
        return str(error)
    return None


def _best_sequence(model: Model) -> str:
    draws = np.atleast_2d(model.theta)
    if model.order > 1 and model.n_draws and model.space.n_sequences <= MAX_SEQUENCES:
        what = "The maximum gauge must search {} sequences over all draws"
        check_size(len(draws) * model.space.n_sequences, MAX_SEQUENCES, what, _AVERAGE)
    best = set(model.space.decode(np.array([best_codes(model.layout, draw) for draw in draws])))
    if len(best) > 1:
        raise ValueError(f"The draws disagree on the best sequence. {_AVERAGE}")
    return str(best.pop())


def _known_best(model: Model) -> str | None:
    with suppress(ValueError):
        return _best_sequence(model)
    return None


def reference(model: Model) -> str:
    """The sequence to offer where a wild type is wanted."""
    return model.wild_type or _known_best(model) or "".join(a[0] for a in model.alphabets)


def _gauge_options(model: Model, best: str | None) -> list[dict[str, Any]]:
    offered = [
        gauges.hierarchical({}),
        gauges.zero_sum(),
        gauges.wild_type(model.wild_type or best or reference(model)),
        gauges.maximum(),
        gauges.trivial(),
        gauges.equitable({}),
        gauges.euclidean(),
        gauges.parametric(eta=0.8, region={}),
    ]
    if model.gauge and model.gauge.penalty:
        offered.append(model.gauge)
    return [
        {
            "name": gauge.name,
            "meaning": MEANINGS[gauge.name],
            "gauge": gauge_data(model, gauge),
            "refusal": None if best and gauge.name == "maximum" else refusal(model, gauge),
        }
        for gauge in offered
    ]


def describe(model: Model) -> dict[str, Any]:
    space, best = model.space, _known_best(model)
    evidence, data_region = model.evidence, model.data_region
    return {
        "title": headline(model) + (" (their mean is shown)" if model.n_draws else ""),
        "units": model.units or "value",
        "positions": [str(position) for position in space.positions],
        "alphabets": space.alphabets,
        "characters": style.display_characters(space),
        "order": model.order,
        "wildType": model.wild_type,
        "best": best,
        "gauges": _gauge_options(model, best),
        "allOrderFits": model.layout.all_order_size <= MAX_IN_BROWSER,
        "heldOutR2": model.held_out_r2,
        "dataNote": NO_WILD_TYPE if evidence and evidence.lacks_wild_type else None,
        "dataRegion": data_region and region_data(model, data_region),
        "hasMeasurements": bool(evidence and evidence.measured),
        "untestedPairs": Parameters(model).untested_pairs
        if evidence and evidence.coverage
        else None,
        "groupStarts": style.group_starts(space),
        "letterColours": style.letter_colours(space),
        "signedColours": style.SIGNED,
        "strengthColours": style.STRENGTH,
        "unmeasuredColour": style.UNMEASURED,
        "triangle": fits_triangle(space),
        "nSamples": sample_size(model.layout),
    }


def describe_for_page(model: Model, shown: list[Gauge]) -> dict[str, Any]:
    """A page has no kernel, so all that it offers must fit in the browser."""
    megabytes = model.n_parameters * 8 * 4 / 3 / 1e6
    check_size(
        model.n_parameters,
        MAX_IN_BROWSER,
        f"A page would hold {{}} parameters, about {megabytes:,.0f} MB",
        "Export model.approximate(region) instead, or save explorer.figure().",
    )
    described = describe(model)
    if not described["allOrderFits"]:
        reason = "A finite λ gives this model too many parameters for a page."
        if any(gauge.fills_all_orders for gauge in shown):
            raise SizeError(f"{reason} Pick the hierarchical gauge first.")
        for option in described["gauges"]:
            if Gauge.from_dict(option["gauge"]).fills_all_orders:
                option["refusal"] = option["refusal"] or reason
    return described


def model_arrays(model: Model) -> dict[str, Any]:
    orbits = [np.insert(run.orbits, 0, run.order, axis=1).ravel() for run in model.layout.runs]
    evidence, coverage, pool = model.evidence, None, measured_pool(model)
    if evidence and evidence.coverage:
        coverage = {
            "frequencies": evidence.frequencies,
            "distances": evidence.coverage.distances,
            "unmeasured": evidence.coverage.counts_on(model.layout) == 0,
        }
    return {
        "theta": model.average_draws().theta,
        "orbits": np.concatenate(orbits),
        "coverage": coverage,
        "measured": pool and pool._asdict(),
    }
