"""The values of a fit, and how much each row counts."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Floats, as_column
from ..core.labelled import check_paired
from ..core.measurements import Measurements
from ..core.sequences import Sequences

# Past this many times the median weight a row is as good as exact, and more would cost precision.
_HEAVIEST = 1e6


@dataclass(frozen=True)
class Rows:
    values: Floats
    given_weights: Floats
    errors: Floats | None  # If the weights come from these.
    anchors: np.ndarray  # Wild-type rows whose value was stated, or has an error of its own.

    @classmethod
    def of(
        cls,
        source: Sequences | Measurements,
        values: ArrayLike | None,
        weights: ArrayLike | None,
        errors: ArrayLike | None,
        count: int,
    ) -> "Rows":
        if weights is not None and errors is not None:
            raise ValueError("Give weights or errors, not both.")
        for column in (values, weights, errors):
            check_paired(source, column)
        anchors, stated = np.zeros(count, bool), False
        if isinstance(source, Measurements) and values is None:
            values, stated = source.values, source.wild_type_stated
            if weights is None and errors is None:
                errors, weights = source.errors, source.weights
            if errors is not None:
                anchors = np.array([sequence == source.wild_type for sequence in source.sequences])
        elif values is None or isinstance(source, Measurements):
            raise TypeError(
                "Call fit(sequences, values, order=...) or fit(measurements, order=...)."
            )
        sigma = None if errors is None else as_column(errors, "errors", count).copy()
        if sigma is not None:
            if sigma.min() <= 0:
                raise ValueError(
                    f"errors must be positive; errors[{sigma.argmin()}] is {sigma.min()}."
                )
            sigma[-1] = np.median(sigma) / 100 if stated else sigma[-1]
            weights = (np.median(sigma) / sigma) ** 2
        w = np.ones(count) if weights is None else as_column(weights, "weights", count).copy()
        if (w < 0).any() or not w.any():
            raise ValueError("weights must not be negative, nor all zero.")
        if stated:
            anchors[-1], w[-1] = True, 1e4 * np.median(w[w > 0])
        return cls(as_column(values, "values", count).copy(), w, sigma, anchors)

    def subset(self, kept: np.ndarray) -> "Rows":
        return replace(
            self,
            values=self.values[kept],
            given_weights=self.given_weights[kept],
            anchors=self.anchors[kept],
        )

    def weights(self, misfit: float = 0.0) -> Floats:
        """Weights whose median is 1. A misfit adds to each error, except the wild type's."""
        w = self.given_weights
        if self.errors is not None and misfit:
            w = 1 / (self.errors**2 + misfit**2 * ~self.anchors)
        return np.minimum(w / np.median(w), _HEAVIEST)
