"""Gauge freedoms and diffeomorphic modes: the directions that no data can pin down (Eq. 19)."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike
from scipy import linalg

from ..core.checks import MAX_CELLS, Floats, as_finite, check_size
from ..core.model import Model, as_model
from ..core.region import Region
from ..core.sequences import Sequences, as_sequence_list
from ..core.views import feature_labels
from ..fitting.design import one_hot
from .splines import splines_of
from .thermodynamic import ThermodynamicModel

GAUGE_CUT, MODE_CUT = 1e-10, 1e-6
_NEARLY = 1e-3
_STEP = 2.0**-11
_MAX_PARAMETERS = 5_000


@dataclass(frozen=True, repr=False)
class Modes:
    """The directions in parameter space that change no information.

    Attributes
    ----------
    gauge_freedoms : DataArray over (freedom, parameter)
        Orthonormal directions that change no prediction.
    modes : DataArray over (mode, parameter)
        Orthonormal directions that change each prediction by a function of the prediction alone.
    spectrum : ndarray
        Ascending, for every other direction: the share of its change that is no such function.
        A mode is a value below 1e-6; values just above that are nearly modes.
    """

    gauge_freedoms: xr.DataArray
    modes: xr.DataArray
    spectrum: Floats

    @property
    def n_modes(self) -> int:
        return len(self.modes)

    @property
    def n_gauge_freedoms(self) -> int:
        return len(self.gauge_freedoms)

    @property
    def n_independent(self) -> int:
        """The number of parameters, less the gauge freedoms."""
        return len(self.spectrum)

    def __repr__(self) -> str:
        start = ", ".join(f"{value:.1e}" for value in self.spectrum[: self.n_modes + 3])
        near = np.count_nonzero(self.spectrum < _NEARLY) - self.n_modes
        nearly = f" and {near} nearly so" if near else ""
        return (
            f"<Modes: {self.n_modes} diffeomorphic{nearly}, of {self.n_independent:,} independent "
            f"parameters; {self.n_gauge_freedoms:,} gauge freedoms; spectrum {start}, …>"
        )


def _functions_of(predictions: Floats, n_distinct: int) -> Floats:
    """A basis for smooth functions of predictions shaped (row, dimension)."""
    count = int(np.clip(n_distinct / 12 / predictions.shape[1], 6, 100))
    columns = [
        splines_of(values, count, min(7, count - 1), tails=count > 20) for values in predictions.T
    ]
    for a, b in itertools.combinations([splines_of(values, 4) for values in predictions.T], 2):
        columns.append((a[:, :, None] * b[:, None]).reshape(len(a), -1))
    return linalg.orth(np.hstack(columns))


def _by_differences(
    function: Callable[[Floats], ArrayLike], parameters: Floats
) -> tuple[Floats, Floats, Floats]:
    """Predictions by (row, dimension), their Jacobian, and the unit of each parameter in it.

    The derivatives are five-point central differences.
    """

    def at(index: int, step: float) -> Floats:
        moved = parameters.copy()
        moved.flat[index] += step
        if getattr(output := function(moved), "itemsize", 8) < 8:
            raise ValueError("The function must compute in double precision for its modes to show.")
        values = as_finite(output, "The function's output")
        return values.reshape(len(np.atleast_1d(values)), -1)

    predictions, sizes = at(0, 0), np.abs(parameters.ravel())
    _check_size(predictions.size, parameters.size)
    # A very large or very small parameter, such as a binding constant, is in units of its own.
    units = np.where((sizes > 1) | ((sizes > 1e-13) & (sizes < 1e-3)), sizes, 1)
    columns = [
        (8 * (at(k, h) - at(k, -h)) - at(k, 2 * h) + at(k, -2 * h)) / (12 * _STEP)
        for k, h in enumerate(_STEP * units)
    ]
    return predictions, np.stack(columns, axis=-1), units


def _check_size(n_outputs: int, n_parameters: int) -> None:
    check_size(
        n_parameters,
        _MAX_PARAMETERS,
        "The model has {} parameters",
        "A linear model with one output always has two modes: its offset and its scale.",
    )
    check_size(
        n_outputs * n_parameters, MAX_CELLS, "The Jacobian has {} entries", "Use fewer sequences."
    )


def _labels(models: Sequence[Model], prefixes: Sequence[str]) -> list[str]:
    return [
        prefix + label
        for model, prefix in zip(models, prefixes, strict=True)
        for label in feature_labels(model.space, model.layout).tolist()
    ]


def diffeomorphic_modes(
    model: Model | Sequence[Model] | ThermodynamicModel | Callable[..., ArrayLike],
    sequences: Sequences | None = None,
    *,
    parameters: ArrayLike | None = None,
    seed: int | None = 0,
) -> Modes:
    """Find a model's gauge freedoms and diffeomorphic modes, numerically (Eq. 19).

    Parameters
    ----------
    model
        A `Model`; a list of them, for a prediction of several dimensions; a `ThermodynamicModel`;
        or a function. That is called as ``function(parameters)``, or with `sequences` as a second
        argument if they are given, and returns predictions of shape (N,) or (N, dimensions).
    sequences : list of str, optional
        Over twice as many as there are independent parameters. By default, a sample.
    parameters : array
        For a function, the point at which to look.
    """
    listed = None if sequences is None else as_sequence_list(sequences)
    labels: Any
    if callable(model):
        if parameters is None or not (point := as_finite(parameters, "parameters")).size:
            raise ValueError("A function needs parameters=, the point at which to look for modes.")
        inputs = (
            []
            if sequences is None
            else [sequences if isinstance(sequences, np.ndarray) else listed]
        )
        return _analyse(
            *_by_differences(lambda moved: model(moved, *inputs), point), range(point.size)
        )
    if isinstance(model, ThermodynamicModel):
        labels = [*_labels([model.polymerase, model.activator], ["P ", "Q "]), "γ"]
        listed = model.sample(max(2_000, 10 * len(labels)), seed) if listed is None else listed
        _check_size(len(listed), len(labels))
        return _analyse(
            np.reshape(model.predict(listed), (-1, 1)),
            model.jacobian(listed).toarray()[:, None],
            1.0,
            labels,
        )
    models = [
        as_model(each).average_draws()
        for each in (model if isinstance(model, list | tuple) else [model])
    ]
    sizes = [each.n_parameters for each in models]
    _check_size(len(models) * len(listed or ""), sum(sizes))
    listed = (
        Region({}).sample(max(2_000, 5 * sum(sizes)), models[0], seed=seed)
        if listed is None
        else listed
    )
    jacobian = np.zeros((len(listed), len(models), sum(sizes)))
    for k, (each, stop) in enumerate(zip(models, np.cumsum(sizes), strict=True)):
        jacobian[:, k, stop - each.n_parameters : stop] = one_hot(
            each.layout, each.space.encode(listed)
        ).toarray()
    labels = _labels(models, [f"{k} " * (len(models) > 1) for k in range(len(models))])
    modes = _analyse(
        np.column_stack([each.predict(listed) for each in models]), jacobian, 1.0, labels
    )
    if (unseen := modes.n_gauge_freedoms - sum(each.n_gauge_freedoms for each in models)) > 0:
        raise ValueError(
            f"Too few sequences to tell: they leave {unseen:,} of the model's independent "
            "parameters undetermined. Give more varied ones, or none for a uniform sample."
        )
    return modes


def _analyse(predictions: Floats, jacobian: Floats, units: Floats | float, labels: Any) -> Modes:
    """`jacobian` is shaped (row, dimension, parameter), with each parameter in its `units`."""
    n_rows, n_dimensions, n_parameters = jacobian.shape
    fingerprints = jacobian.reshape(n_rows, -1) @ np.cos(np.arange(jacobian[0].size))
    n_distinct = len(np.unique(np.column_stack([predictions, fingerprints]), axis=0))
    smooth, flat = _functions_of(predictions, n_distinct), jacobian.reshape(-1, n_parameters)
    changes, sizes, directions = np.linalg.svd(flat, full_matrices=len(flat) < n_parameters)
    rank = np.count_nonzero(sizes > GAUGE_CUT * sizes[0])
    if n_distinct < (needed := 2 * rank // n_dimensions + 2 * smooth.shape[1]):
        raise ValueError(
            f"Too few sequences to tell: with {n_distinct:,} different ones, any change looks like "
            f"a mode. These parameters need {needed:,} or more."
        )
    rough = changes[:, :rank].reshape(n_rows, n_dimensions * rank)
    rough = (rough - smooth @ (smooth.T @ rough)).reshape(n_rows * n_dimensions, rank)
    _, spectrum, mixtures = np.linalg.svd(np.linalg.qr(rough, mode="r"))
    modes = (mixtures[spectrum < MODE_CUT] / sizes[:rank]) @ directions[:rank]

    def labelled(rows: Floats, name: str) -> xr.DataArray:
        orthonormal = np.linalg.qr((rows * units).T)[0].T
        return xr.DataArray(orthonormal, {"parameter": list(labels)}, (name, "parameter"))

    return Modes(labelled(directions[rank:], "freedom"), labelled(modes, "mode"), spectrum[::-1])
