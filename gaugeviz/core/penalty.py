"""A positive-definite matrix Λ, held as an immutable value so that it can define a gauge."""

import base64
import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from .checks import Floats, as_finite
from .freedoms import check_matrix
from .layout import Layout
from .space import Space


@dataclass(frozen=True)
class Penalty:
    compressed: bytes = field(repr=False)
    features: tuple[str, ...] | None  # None: in the order of θ.

    @classmethod
    def create(cls, values: Any) -> "Penalty":
        table = values.to_pandas() if isinstance(values, xr.DataArray) else values
        labelled = isinstance(table, pd.Series | pd.DataFrame) and isinstance(table.index[0], str)
        if labelled and table.ndim == 2 and set(table.columns) == set(table.index):
            table = table[table.index]
        matrix = as_finite(table, "The penalty")
        if matrix.ndim not in (1, 2) or not matrix.size or len(set(matrix.shape)) > 1:
            raise ValueError(
                f"The penalty must be square, or a diagonal, not shape {matrix.shape}."
            )
        check_matrix(len(matrix), len(matrix), "penalty")
        matrix = np.diag(matrix) if matrix.ndim == 1 else matrix
        if np.abs(matrix - matrix.T).max() > 1e-10 * np.abs(matrix).max():
            raise ValueError("The penalty must be symmetric; use (Λ + Λᵀ)/2.")
        try:
            np.linalg.cholesky(matrix)
        except np.linalg.LinAlgError:
            raise ValueError("The penalty must be positive definite to fix a gauge.") from None
        data = zlib.compress(matrix.astype("<f8").tobytes(), 1)
        return cls(data, tuple(table.index) if labelled else None)

    def matrix(self, space: Space, layout: Layout) -> Floats:
        """Λ in the order of a model's θ."""
        values = np.frombuffer(zlib.decompress(self.compressed), "<f8")
        size = math.isqrt(len(values))
        if size != layout.size:
            raise ValueError(
                f"The penalty has {size:,} rows, but the model has {layout.size:,} parameters."
            )
        matrix = values.reshape(size, size)
        if self.features is None:
            return matrix
        found = layout.find(space.encode(self.features, augmented=True))
        if not np.array_equal(np.sort(found), np.arange(size)):
            raise ValueError("The penalty's labels are not the model's features.")
        return matrix[np.ix_(*[np.argsort(found)] * 2)]

    def to_dict(self) -> dict[str, Any]:
        return {"zlib": base64.b64encode(self.compressed).decode(), "features": self.features}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Penalty":
        return cls(base64.b64decode(data["zlib"]), data["features"] and tuple(data["features"]))
