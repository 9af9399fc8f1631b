"""A widget that moves a model along a gauge freedom, a diffeomorphic mode and any other way."""

from typing import TYPE_CHECKING, Any

import numpy as np
import traitlets

from ..core.checks import as_number
from ..core.model import Model
from ..core.region import Region
from ..panels import style
from .base import Field, Widget

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LENGTH, _BINS, _NOISE = 6, 8, 0.08
_SLIDERS = ("freedom", "mode", "ordinary")


class Directions(Widget):
    """Slide a model three ways, and watch its predictions, likelihood and information.

    The measurements are simulated: a logistic function of an additive model, plus normal noise. The
    likelihood assumes that same function and noise.

    Attributes
    ----------
    freedom, mode, ordinary : float
        From −1 to 1: how far the model has moved along a gauge freedom, along the mode that
        rescales it, and in a random direction.
    sequences, measurements
        The simulated data.
    """

    freedom: Any = traitlets.Any()
    mode: Any = traitlets.Any()
    ordinary: Any = traitlets.Any()
    _fields = dict.fromkeys(
        _SLIDERS, Field(lambda _, value: as_number(value, "The distance", -1, 1))
    )

    def __init__(self, seed: int = 1) -> None:
        def random(offset: int) -> Model:
            model = Model.random(_LENGTH, alphabet="dna", order=1, seed=seed + offset)
            return 0.7 * model.approximate({}) - 0.7 * model.approximate({}, 0)

        truth = random(0)
        self._ordinary = random(1).theta
        self._freedom = np.append(-0.6 * _LENGTH, np.full(4 * _LENGTH, 0.6))
        self.sequences = sorted(set(Region({}).sample(700, truth, seed=seed)))
        noise = np.random.default_rng(seed).normal(0, _NOISE, len(self.sequences))
        self.measurements = 1 / (1 + np.exp(-truth.predict(self.sequences))) + noise
        super().__init__(truth, dict.fromkeys(_SLIDERS, 0.0))

    @property
    def model(self) -> Model:
        """The model on show."""
        theta = 3**self.mode * (self._model.theta + self.ordinary * self._ordinary)
        return Model(self._model.space, self._model.layout, theta + self.freedom * self._freedom)

    def _describe(self) -> dict[str, Any]:
        space = self._model.space
        return {
            "app": "directions",
            "title": "Three ways to move a model",
            "theta": self._model.theta,
            "freedom": self._freedom,
            "ordinary": self._ordinary,
            "codes": space.encode(self.sequences),
            "measurements": self.measurements,
            "noise": _NOISE,
            "bins": _BINS,
            "characters": space.characters,
            "colours": style.SIGNED,
        }

    def _still(self) -> "Axes":
        from .. import plot

        return plot.additive(self.model)
