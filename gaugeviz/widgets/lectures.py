"""Two small widgets for a first lecture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import traitlets

from ..core.checks import as_column, as_number, check_size
from ..core.model import Model, as_model
from ..examples import binary
from ..gauges import parametric
from ..panels import style
from ..panels.gauge_spaces import GAUGE_SPACES
from ..panels.meanings import MEANINGS
from .base import Field, Widget, one_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_REACH = 2.0


class GaugeFreedom(Widget):
    """Move parameters along a gauge freedom while the predictions stand still (Fig. 2).

    The model has one position and the three letters A, C and G, so that its geometry can be drawn.

    Parameters
    ----------
    constant : float
    effects : three floats
        The additive terms. These and the constant lie between −2 and 2.

    Attributes
    ----------
    shift : float
        What each additive term has gained, and the constant has lost.
    space : {"zero-sum", "wild-type", "maximum"}
        The gauge space on show.
    """

    shift: Any = traitlets.Any()
    space: Any = traitlets.Any()
    _fields = {
        "shift": Field(lambda _, shift: as_number(shift, "shift", -_REACH, _REACH)),
        "space": Field(lambda _, space: one_of([space], GAUGE_SPACES, "gauge space")[0]),
    }

    def __init__(self, constant: float = 0.5, effects: Sequence[float] = (0.8, 0.2, 1.1)) -> None:
        terms = [as_number(term, "Each term", -_REACH, _REACH) for term in (constant, *effects)]
        model = Model.from_arrays(terms[0], [terms[1:]], alphabet="ACG")
        super().__init__(model, {"shift": 0.0, "space": "zero-sum"})

    @property
    def model(self) -> Model:
        """The model with the parameters on show."""
        constant, *effects = self._model.theta
        return Model.from_arrays(
            constant - self.shift, [np.add(effects, self.shift)], alphabet="ACG"
        )

    def _describe(self) -> dict[str, Any]:
        constant, effects = self._model.theta[0], self._model.theta[1:]
        return {
            "app": "freedom",
            "title": "A gauge freedom: one position, three letters",
            "constant": constant,
            "effects": effects.tolist(),
            "characters": "ACG",
            "colours": list(style.letter_colours(self._model.space).values()),
            "reach": _REACH,
            "spaces": {
                name: {"rule": space.rule, "faces": space.faces, "shift": -space.shift(effects)}
                for name, space in GAUGE_SPACES.items()
            },
        }

    def _still(self) -> "Figure":
        from .. import plot

        return plot.gauge_spaces()


class GaugeFamily(Widget):
    """Drag a small landscape, and slide η through the family of gauges (Fig. 3).

    Parameters
    ----------
    model : Model, optional
        A model of at most 32 sequences; `gaugeviz.examples.binary` by default.

    Attributes
    ----------
    values : tuple of float
        The landscape, with the last position changing fastest.
    eta : float
    """

    values: Any = traitlets.Any()
    eta: Any = traitlets.Any()
    _fields = {
        "values": Field(
            lambda model, values: tuple(
                as_column(values, "values", model.space.n_sequences).tolist()
            ),
            lambda _, values: list(values),
            lambda _, values: tuple(values),
        ),
        "eta": Field(lambda _, eta: as_number(eta, "eta", 0, 1)),
    }

    def __init__(self, model: Model | None = None) -> None:
        model = binary() if model is None else as_model(model).average_draws()
        remedy = "Use gv.explore, which has an η slider too."
        check_size(
            max(model.space.n_sequences, 2 ** len(model.space)),
            32,
            "The landscape has {} bars",
            remedy,
        )
        self._sequences = model.space.decode(model.space.all_codes()).tolist()
        super().__init__(model, {"values": model.predict(self._sequences), "eta": 0.0})

    @property
    def fixed_model(self) -> Model:
        """The landscape on show, in the gauge on show."""
        given, values = self._model, dict(zip(self._sequences, self.values, strict=True))
        model = Model.from_features(values, alphabet=given.alphabets, positions=given.positions)
        return model.labelled(name=given.name, units=given.units).fix_gauge(
            parametric(eta=self.eta)
        )

    def _describe(self) -> dict[str, Any]:
        space = self._model.space
        return {
            "app": "family",
            "title": "The family of gauges",
            "units": self._model.units or "value",
            "space": {
                "positions": list(map(str, space.positions)),
                "alphabets": space.alphabets,
                "characters": space.characters,
            },
            "sequences": self._sequences,
            "colours": [style.order_colour(order + 1) for order in range(len(space))],
            "meanings": MEANINGS,
        }

    def _still(self) -> "Axes":
        from .. import plot

        return plot.gauge_path(self.fixed_model)
