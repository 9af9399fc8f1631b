"""How well each region's truncated model does in each region (Posfai et al., Fig. 5)."""

from collections.abc import Iterable

import numpy as np
import xarray as xr

from .checks import as_count
from .model import Model, as_model
from .moments import Agreement, Decomposition, magnitude
from .projection import project
from .region import RegionLike, as_regions, distinct_labels


def compare(model: Model, regions: Iterable[RegionLike], *, order: int = 1) -> xr.Dataset:
    """Judge each region's truncated model in every region, exactly and without sampling.

    Parameters
    ----------
    model : Model
        The full model, in any gauge or none.
    regions : list of Region
    order : int, default 1
        The highest order that the truncated models keep.

    Returns
    -------
    xarray.Dataset
        ``r2`` (1 − MSE/variance), ``pearson_r2`` and ``rmse`` over ``(draw?, gauge, region)``.
        ``gauge`` is the region whose hierarchical gauge gave the truncated model, and ``region``
        is where it is judged. Where the predictions don't vary, R² is NaN.
    """
    model, listed, order = as_model(model), as_regions(regions), as_count(order, "order")
    if not listed:
        raise ValueError("Got no regions to compare; give at least one.")
    distributions = [region.resolve(model.space) for region in listed]
    kept = model.layout.truncated(order)
    truncations = [project(model.layout, model.theta, p, order) for p in distributions]
    size = magnitude(model.theta)
    columns = []
    for p in distributions:
        full = Decomposition(model.layout, project(model.layout, model.theta, p), p, size)
        columns.append([full.agreement(kept, theta) for theta in truncations])
        del full  # One projected copy of θ at a time.
    scores = np.moveaxis(np.array(columns), (0, 1), (-1, -2))
    dims = ("draw", "gauge", "region")[1 - scores.ndim :]
    labels = distinct_labels(listed)
    return xr.Dataset(
        {name: (dims, values) for name, values in zip(Agreement._fields, scores, strict=True)},
        coords={"gauge": labels, "region": labels},
        attrs={"order": order},
    )
