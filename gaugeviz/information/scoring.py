"""Maximum likelihood over both a model and its noise function, by damped Fisher scoring.

With a flexible enough noise function, that maximises the mutual information (Eq. 4).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..core.checks import Floats
from ..core.noise import NoiseFunction, log_softmax, spline_basis
from ..progress import progress_bar
from .readout import Readout

Response = Callable[[Floats], tuple[Floats, sparse.csr_array]]  # Predictions and their Jacobian.

_SPLINES = 14
_SMOOTHING = 0.05
_MAX_DENSE = 4_000
_MAX_ITERATIONS = 200
_ROWS_PER_BATCH = 4_096
_DIFFERENCES = np.diff(np.eye(_SPLINES), 2, axis=0)
_ROUGHNESS = _SMOOTHING * _DIFFERENCES.T @ _DIFFERENCES + 1e-5 * np.eye(_SPLINES)


@dataclass(frozen=True)
class Objective:
    """The log likelihood, less penalties on the parameters and on a rough noise function."""

    response: Response
    readout: Readout
    precisions: Floats  # Of a normal prior on each parameter.
    relative: bool = False  # Whether that prior is on the parameters of the standardised model.


class Point:
    """The objective at some parameters and noise coefficients."""

    def __init__(
        self, objective: Objective, parameters: Floats, coefficients: Floats | None = None
    ) -> None:
        counts = objective.readout.counts
        self.objective, self.parameters = objective, parameters
        self.coefficients = (
            np.zeros((_SPLINES, counts.shape[1])) if coefficients is None else coefficients
        )
        predictions, self.jacobian = objective.response(parameters)
        self.centre, self.scale = float(predictions.mean()), float(predictions.std())
        if not self.scale > 1e-12 * abs(self.centre):
            raise ValueError("The predictions don't vary, so they say nothing of the measurements.")
        self.z = (predictions - self.centre) / self.scale
        self.basis, self._slopes = spline_basis(self.z, _SPLINES)
        logs = log_softmax(self.basis @ self.coefficients)
        self.pi = np.exp(logs)
        self.precisions = objective.precisions / (self.scale**2 if objective.relative else 1)
        penalty = self.precisions @ parameters**2 + np.vdot(
            self.coefficients, _ROUGHNESS @ self.coefficients
        )
        self.value = float(np.vdot(counts, logs) - penalty / 2)

    @cached_property
    def u(self) -> Floats:
        """∂ log π / ∂z, by (row, bin)."""
        slopes = self._slopes @ self.coefficients
        return slopes - np.vecdot(self.pi, slopes)[:, None]

    @property
    def scores(self) -> Floats:
        """Each row's derivative of the log likelihood in z."""
        return np.vecdot(self.objective.readout.counts, self.u)

    @property
    def fisher_weights(self) -> Floats:
        return self.objective.readout.reads * np.vecdot(self.pi, self.u**2)

    def noise_function(self) -> NoiseFunction:
        readout = self.objective.readout
        return NoiseFunction(
            self.coefficients, self.centre, self.scale, readout.levels, readout.edges
        )


class _Curvature:
    """The gradient and Fisher information at a point, which give a step for any damping."""

    def __init__(self, point: Point) -> None:
        readout, self.jacobian = point.objective.readout, point.jacobian / point.scale
        n_bins, reads = point.pi.shape[1], readout.reads
        # Standardising takes a shift and a stretch out of each change: dz = (J − A Bᵀ) dθ.
        self.a = np.column_stack([np.ones(len(point.z)), point.z])
        self.b = self.jacobian.T @ self.a / len(point.z)
        self.weights, self.precisions = point.fisher_weights, point.precisions
        size = _SPLINES * n_bins
        self.noise, self.cross = np.zeros((size, size)), np.zeros((len(point.parameters), size))
        own = np.zeros((_SPLINES, size))
        for first in range(0, len(reads), _ROWS_PER_BATCH):
            rows = slice(first, first + _ROWS_PER_BATCH)
            root = np.sqrt(reads[rows, None])
            spread = (point.basis[rows, :, None] * (root * point.pi[rows])[:, None]).reshape(
                -1, size
            )
            self.noise -= spread.T @ spread
            own += (root * point.basis[rows]).T @ spread
            spread.reshape(-1, _SPLINES, n_bins)[...] *= (root * point.u[rows])[:, None]
            self.cross += self.jacobian[rows].T @ spread - self.b @ (self.a[rows].T @ spread)
        by_bin = own.reshape(_SPLINES, _SPLINES, n_bins) + _ROUGHNESS[:, :, None]
        self.noise += np.einsum("klb,bc->kblc", by_bin, np.eye(n_bins)).reshape(size, size)
        pull = point.precisions * point.parameters
        self.gradient = self._back(point.scores) - pull
        if point.objective.relative:
            self.gradient += (pull @ point.parameters) * self.b[:, 1]
        residuals = readout.counts - reads[:, None] * point.pi
        self.noise_gradient = (point.basis.T @ residuals - _ROUGHNESS @ point.coefficients).ravel()
        self.diagonal = self.jacobian.power(2).T @ self.weights + self.precisions + 1e-9

    def _back(self, by_row: Floats) -> Floats:
        return self.jacobian.T @ by_row - self.b @ (self.a.T @ by_row)

    @cached_property
    def _gram(self) -> Floats:
        weighted = self.a * self.weights[:, None]
        mixed = (self.jacobian.T @ weighted - self.b @ (self.a.T @ weighted) / 2) @ self.b.T
        return (
            (self.jacobian.T @ (self.jacobian * self.weights[:, None])).toarray() - mixed - mixed.T
        )

    def step(self, damping: float, noise_only: bool) -> tuple[Floats, Floats]:
        # NumPy's solver, not SciPy's: their two pools of threads would take turns waiting.
        inverse = np.linalg.inv(self.noise + damping * np.diag(self.noise.diagonal()))
        change = np.zeros(len(self.gradient))
        if not noise_only:
            # The noise function's best response to each parameter is eliminated first.
            response = inverse @ self.cross.T
            target = self.gradient - self.noise_gradient @ response
            extra = self.precisions + damping * self.diagonal
            if len(target) <= _MAX_DENSE:
                change = np.linalg.solve(
                    self._gram - self.cross @ response + np.diag(extra), target
                )
            else:

                def apply(v: Floats) -> Floats:
                    dz = self.jacobian @ v - self.a @ (v @ self.b)
                    return self._back(self.weights * dz) - self.cross @ (response @ v) + extra * v

                operator = sparse.linalg.LinearOperator((len(target),) * 2, apply)
                jacobi = sparse.diags_array(1 / self.diagonal)
                change = sparse.linalg.cg(operator, target, M=jacobi, rtol=1e-3, maxiter=200)[0]
        return change, inverse @ (self.noise_gradient - change @ self.cross)


def maximise(
    point: Point, *, noise_only: bool = False, enough: float = 0.02, progress: bool = False
) -> Point:
    """Climb until a step gains less than `enough`, in natural-log units of the total likelihood."""
    damping = 1e-4
    with progress_bar("Maximising information", None, progress) as bar:
        for _ in range(_MAX_ITERATIONS):
            curvature = _Curvature(point)
            while damping < 1e6:
                change, noise_change = curvature.step(damping, noise_only)
                coefficients = point.coefficients + noise_change.reshape(_SPLINES, -1)
                tried = Point(point.objective, point.parameters + change, coefficients)
                if tried.value > point.value:
                    break
                damping *= 10
            else:
                break
            gain, point, damping = tried.value - point.value, tried, max(damping / 10, 1e-8)
            bar.update()
            if gain < enough:
                break
    return point
