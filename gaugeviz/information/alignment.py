"""Moving one model along its diffeomorphic modes, so that it can be compared with another."""

from dataclasses import replace

import numpy as np

from ..core.model import Model, as_model
from ..core.region import RegionLike, as_region
from .thermodynamic import ThermodynamicModel

Fitted = Model | ThermodynamicModel


def align(model: Fitted, reference: Fitted, region: RegionLike | None = None) -> Fitted:
    """`model`, moved along its modes to match `reference`, in the reference's gauge.

    A `Model` takes the reference's mean and variance in `region`, and the sign that makes the two
    agree; that is the reference's data by default, or else the whole space. Regression would
    instead shrink a noisy replicate. A `ThermodynamicModel` takes the reference's mean P.
    """
    if isinstance(model, ThermodynamicModel):
        if not isinstance(reference, ThermodynamicModel):
            raise TypeError("A ThermodynamicModel can be aligned only with another.")
        own, theirs = model.polymerase, reference.polymerase
        region = as_region(theirs.data_region if region is None else region)
        shift = theirs.mean(region) - own.mean(region)
        noise = model.noise_function and replace(
            model.noise_function, centre=model.noise_function.centre - shift
        )
        return replace(model, polymerase=_shifted(own, shift), noise_function=noise)
    reference = as_model(reference)
    own, theirs = as_model(model).average_draws(), reference.average_draws()
    region = as_region(reference.data_region if region is None else region)
    first, second, both = (
        float(each.variance_by_order(region).sum()) for each in (own, theirs, own + theirs)
    )
    if not (first > 0 and second > 0):
        raise ValueError(
            f"A model does not vary in the region {region.label}, so it has no scale there."
        )
    factor = float(np.copysign(np.sqrt(second / first), both - first - second))
    shift = theirs.mean(region) - factor * own.mean(region)
    moved = replace(_shifted(model * factor, shift), units=reference.units)
    if moved.evidence and (noise := model.noise_function):
        noise = replace(noise, centre=factor * noise.centre + shift, scale=factor * noise.scale)
        moved = replace(moved, evidence=replace(moved.evidence, noise=noise))
    return moved.fix_gauge(reference.gauge) if reference.gauge else moved


def _shifted(model: Model, shift: float) -> Model:
    theta = model.theta.copy()
    theta[..., 0] += shift
    moved = replace(model, theta=theta)
    return moved.fix_gauge(model.gauge) if model.gauge else moved
