"""One model in many gauges, as one labelled array."""

from collections.abc import Iterable

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from .all_order import project_all_order
from .checks import MAX_ALL_ORDER, MAX_PARAMETERS, as_count, as_finite, check_size
from .dataset import feature_coordinates
from .model import Model, as_model
from .projection import project
from .region import RegionLike, as_region, as_regions, distinct_labels


def gauge_path(
    model: Model, region: RegionLike | None = None, *, eta: ArrayLike | None = None
) -> xr.DataArray:
    """Every parameter as η = λ/(1 + λ) runs from the trivial to the hierarchical gauge (Fig. 3).

    Parameters
    ----------
    model : Model
    region : Region, optional
        The distribution p; uniform by default.
    eta : array, optional
        Values from 0 to 1; 101 evenly spaced ones by default.

    Returns
    -------
    xarray.DataArray
        Over ``(eta, draw?, feature)`` for the all-order model, with each feature's ``order``.
    """
    etas = np.arange(101) / 100 if eta is None else as_finite(eta, "eta").ravel()
    if not len(etas) or etas.min() < 0 or etas.max() > 1:
        raise ValueError("eta must be one or more values between 0 and 1.")
    space, p = as_model(model).space, as_region(region).resolve(model.space)
    layout = model.layout.completed(n_copies=model.n_draws or 1)
    count, remedy = len(etas) * layout.size * (model.n_draws or 1), "Pass fewer values of eta."
    check_size(count, MAX_ALL_ORDER, "The path has {} values", remedy)
    theta = layout.embed(model.theta, model.layout)
    path = np.stack([project_all_order(layout, theta, p, np.full(len(space), e)) for e in etas])
    return xr.DataArray(
        path,
        dims=("eta", *("draw", "feature")[-theta.ndim :]),
        coords=feature_coordinates(space, layout),
        name="theta",
        attrs={"gauge": f"parametric gauges ({as_region(region).label})"},
    ).assign_coords(eta=etas, order=("feature", layout.feature_orders()))


def fix_regions(
    model: Model, regions: Iterable[RegionLike], *, order: int | None = None
) -> xr.DataArray:
    """The parameters in each region's hierarchical gauge, over ``(region, draw?, feature)``.

    With `order`, only the terms up to that order are computed and kept.
    """
    model, listed = as_model(model), as_regions(regions)
    order = model.order if order is None else as_count(order, "order")
    layout = model.layout.truncated(order)
    shape = (len(listed), *model.theta.shape[:-1], layout.size)
    remedy = "Pass fewer regions, or order=1 for the additive terms alone."
    check_size(int(np.prod(shape)), MAX_PARAMETERS, "The result has {} values", remedy)
    fixed = np.empty(shape)
    for out, region in zip(fixed, listed, strict=True):
        out[...] = project(model.layout, model.theta, region.resolve(model.space), order)
    return xr.DataArray(
        fixed,
        dims=("region", *("draw", "feature")[-model.theta.ndim :]),
        coords=feature_coordinates(model.space, layout),
        name="theta",
        attrs={"gauge": "each region's hierarchical gauge"},
    ).assign_coords(region=distinct_labels(listed))
