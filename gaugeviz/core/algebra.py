"""Sums and multiples of models over one space."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from .checks import Floats, as_finite
from .freedoms import project_to_first
from .layout import Layout

if TYPE_CHECKING:
    from .model import Model


def on_one_layout(models: Sequence["Model"]) -> tuple[Layout, list[Floats], dict[str, Any]]:
    """The union of the models' orbits, their θ on it, and the labels that they all share."""
    first = models[0]
    for model in models[1:]:
        if model.positions != first.positions:
            raise ValueError(
                f"The models have different positions: {first.space.positions_text()} and "
                f"{model.space.positions_text()}."
            )
        for position, own, other in zip(
            first.positions, first.alphabets, model.alphabets, strict=True
        ):
            if own != other:
                raise ValueError(
                    f"The models have different alphabets at position {position}: {own} and "
                    f"{other}. Build both with the same alphabet=."
                )
    if len({model.n_draws for model in models} - {None}) > 1:
        raise ValueError(f"The models have {' and '.join(str(m.n_draws) for m in models)} draws.")
    layout = reduce(Layout.union, (model.layout for model in models))
    shared = {
        name: getattr(first, name)
        for name in ("name", "units", "wild_type")
        if all(getattr(model, name) == getattr(first, name) for model in models)
    }
    if first.gauge and all(first.gauge.same_as(model.gauge, first.space) for model in models):
        shared["gauge"] = first.gauge
    return layout, [layout.embed(model.theta, model.layout) for model in models], shared


def add(first: "Model", second: "Model", sign: int) -> "Model":
    layout, (a, b), shared = on_one_layout([first, second])
    # A linear gauge is a vector space, so a sum stays in it. The maximum gauge is not.
    gauge = shared.get("gauge")
    shared.update(name=None, gauge=gauge if gauge and gauge.is_linear else None)
    return type(first)(first.space, layout, a + sign * b, **shared)


def scale(model: "Model", factor: float) -> "Model":
    as_finite(factor, "The factor")
    gauge = model.gauge if model.gauge and (model.gauge.is_linear or factor > 0) else None
    units = model.units if abs(factor) == 1 else None
    # The measurements are on the old scale, but what was measured is the same.
    evidence = model.evidence and replace(
        model.evidence, measured=None, held_out_r2=None, noise=None
    )
    return replace(
        model, theta=model.theta * float(factor), gauge=gauge, units=units, evidence=evidence
    )


def predict_same(first: "Model", second: "Model", tolerance: float) -> bool:
    layout, thetas, _ = on_one_layout([first, second])
    a, b = (project_to_first(layout, theta) for theta in thetas)
    size = max(np.abs(theta).max() for theta in thetas)
    return bool(np.abs(a - b).max() <= tolerance * size)
