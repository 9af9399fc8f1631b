"""The paper's matrices, labelled, for models that are small enough to study.

Equation numbers refer to Posfai, Zhou, McCandlish and Kinney (2024).
"""

from dataclasses import replace

import numpy as np
import xarray as xr

from .core.checks import Floats
from .core.freedoms import check_matrix, freedom_basis
from .core.gauge import Gauge, as_gauge
from .core.model import Model, as_model
from .core.views import feature_labels, feature_products

__all__ = ["design", "gauge_freedoms", "penalty", "projection"]


def _labels(model: Model) -> np.ndarray:
    return feature_labels(model.space, model.layout)


def _labelled(matrix: Floats, name: str, **axes: np.ndarray) -> xr.DataArray:
    return xr.DataArray(matrix, coords=list(axes.items()), name=name)


def design(model: Model) -> xr.DataArray:
    """X over ``(sequence, feature)``: 1 where the sequence has the feature (Eq. 6 and 13)."""
    check_matrix(as_model(model).space.n_sequences, model.n_parameters, "design matrix")
    codes = model.space.all_codes()
    matrix = np.zeros((len(codes), model.n_parameters))
    matrix[np.arange(len(codes)), model.layout.features(codes)] = 1
    return _labelled(matrix, "design", sequence=model.space.decode(codes), feature=_labels(model))


def gauge_freedoms(model: Model) -> xr.DataArray:
    """A basis of the vectors g with Xg = 0 (Eq. 6), over ``(freedom, feature)``.

    Each raises the feature that names it by 1, and changes others by ±1 to make up for that.
    """
    named, basis = freedom_basis(as_model(model).layout)
    labels = _labels(model)
    return _labelled(basis, "gauge_freedoms", freedom=labels[named], feature=labels)


def projection(model: Model, gauge: Gauge) -> xr.DataArray:
    """P over ``(fixed_feature, feature)``, with θ_fixed = Pθ (Eq. 11 and 19).

    A finite λ has a row for every feature of the all-order model.
    """
    if not as_gauge(gauge).is_linear:
        raise ValueError("The maximum gauge is not linear, so it has no projection matrix.")
    size = as_model(model).n_parameters
    rows = model.layout.all_order_size if gauge.fills_all_orders else size
    check_matrix(rows, size, "projection matrix")
    fixed = replace(model, theta=np.eye(size)).fix_gauge(gauge)
    return _labelled(
        fixed.theta.T, "projection", fixed_feature=_labels(fixed), feature=_labels(model)
    )


def penalty(model: Model, gauge: Gauge) -> xr.DataArray:
    """Λ over ``(feature_1, feature_2)``, which is diagonal with entries p(s′)λ^order (Eq. 20).

    For an all-order model, the θ with the least θᵀΛθ is the one in `gauge`. It exists for
    0 < λ < ∞ and p > 0; the other gauges of the family are limits.
    """
    check_matrix(as_model(model).n_parameters, model.n_parameters, "penalty matrix")
    if as_gauge(gauge).penalty is not None:
        matrix = gauge.penalty.matrix(model.space, model.layout)  # type: ignore[union-attr]
    else:
        factors = gauge.penalty_factors(model.space)
        matrix = np.diag(feature_products(model.layout, factors))
    return _labelled(matrix, "penalty", feature_1=_labels(model), feature_2=_labels(model))
