"""A learned noise function π(M | R): the chance of each bin of measurement, given a prediction."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, as_finite

# The four uniform cubic B-splines over one interval, by power of the distance into it.
_CUBIC = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6


def spline_basis(z: Floats, count: int) -> tuple[Floats, Floats]:
    """Cubic B-splines of tanh(z/2) by (row, spline), and their derivatives in z."""
    squashed = np.tanh(z / 2)
    place = (squashed + 1) / 2 * (count - 3)
    interval = np.minimum(place.astype(int), count - 4)
    t = (place - interval)[:, None]
    powers = np.hstack([np.ones_like(t), t, t * t, t * t * t])
    values, slopes = np.zeros((2, len(z), count))
    cells = np.arange(len(z))[:, None], interval[:, None] + np.arange(4)
    values[cells] = powers @ _CUBIC
    slopes[cells] = (
        (powers[:, :3] * [1, 2, 3]) @ _CUBIC[1:] * ((count - 3) * (1 - squashed**2) / 4)[:, None]
    )
    return values, slopes


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


@dataclass(frozen=True, eq=False)
class NoiseFunction:
    """A softmax over splines of the standardised prediction. Call it for π by (prediction, bin).

    Attributes
    ----------
    levels : ndarray, shape (bins,)
        The mean measurement in each bin, or the bin's number.
    edges : ndarray, shape (bins − 1,)
        Where continuous measurements were cut into bins; empty for counts.
    """

    coefficients: Floats  # (spline, bin)
    centre: float
    scale: float
    levels: Floats
    edges: Floats

    def __call__(self, predictions: ArrayLike) -> Floats:
        z = (as_finite(predictions, "predictions") - self.centre) / self.scale
        logits = spline_basis(z.ravel(), len(self.coefficients))[0] @ self.coefficients
        return np.exp(log_softmax(logits)).reshape(*z.shape, -1)

    def nonlinearity(self, predictions: ArrayLike) -> Floats:
        """The expected measurement, or bin number, at each prediction."""
        return self(predictions) @ self.levels

    def to_dict(self) -> dict[str, Any]:
        return {
            field.name: np.asarray(getattr(self, field.name)).tolist() for field in fields(self)
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "NoiseFunction":
        coefficients, levels, edges = (
            np.array(data[key], float) for key in ("coefficients", "levels", "edges")
        )
        return cls(coefficients, data["centre"], data["scale"], levels, edges)
