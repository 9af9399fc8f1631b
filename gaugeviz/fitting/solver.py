"""Weighted least squares on a sparse design with a penalty on each column.

Values and weights are shaped (sequence, problem), so that folds or draws are solved together.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from ..core.checks import Floats, Indices

_MAX_DENSE_COLUMNS = 5_000
_MAX_ITERATIONS = 5_000

Solve = Callable[[Floats], Floats]


class Solver:
    """Minimises Σ w (y − Xβ)² + Σ penalty·β².

    A column that only one row has acts as more noise on that row, so it is solved for exactly and
    leaves the system. In a scan of double mutants, that is nearly every column.
    """

    def __init__(self, matrix: sparse.csr_array) -> None:
        self.matrix = matrix
        self._alone = np.bincount(matrix.indices, minlength=matrix.shape[1]) == 1
        self._alone[0] = False  # The constant has no penalty.
        self._shared = matrix[:, ~self._alone] if self._alone.any() else matrix
        self._private = (
            matrix[:, self._alone] if self._alone.any() else sparse.csr_array((matrix.shape[0], 0))
        )

    @cached_property
    def _squares(self) -> sparse.csr_array:
        return self._shared.power(2) if self._shared.data.max() > 1 else self._shared

    def ridge(
        self,
        values: Floats,
        weights: Floats,
        penalties: Floats,
        tolerance: float = 1e-9,
        start: Floats | None = None,
    ) -> Floats:
        """Coefficients shaped (column, problem)."""
        columns = self._shared.shape[1]
        # One factorisation beats about a hundred iterations when the rows are many.
        direct = weights.shape[1] == 1 and columns**3 < 20_000 * self._shared.nnz
        return self._prepare(weights, penalties, None if direct else tolerance, start)(values)

    def _prepare(
        self,
        weights: Floats,
        penalties: Floats,
        tolerance: float | None,
        start: Floats | None = None,
    ) -> Solve:
        """A function from values to coefficients. With no tolerance, it factorises if it can."""
        shared, private, alone = self._shared, self._private, self._alone
        freedom = 1 / penalties[alone, None]
        weights = weights / (1 + weights * (private.power(2) @ freedom))
        own = penalties[~alone, None]
        factor = None
        if tolerance is None and len(own) <= _MAX_DENSE_COLUMNS:
            weighted = shared.copy()
            weighted.data *= weights[:, 0].repeat(np.diff(shared.indptr))
            gram = (shared.T.tocsr() @ weighted).toarray()
            # A trace on the diagonal keeps rounding error from outweighing a tiny penalty.
            np.fill_diagonal(gram, gram.diagonal() * (1 + 1e-13) + own[:, 0])
            factor = linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)

        def solve(values: Floats) -> Floats:
            targets = shared.T @ (weights * values)
            coefficients = np.empty((len(alone), targets.shape[1]))
            if factor is not None:
                found = linalg.cho_solve(factor, targets, check_finite=False)
            else:
                found = _conjugate_gradients(
                    lambda v: shared.T @ (weights * (shared @ v)) + own * v,
                    targets,
                    self._squares.T @ weights + own,
                    tolerance or 1e-9,
                    np.zeros_like(targets) if start is None else start[~alone],
                )
            coefficients[~alone] = found
            if alone.any():
                coefficients[alone] = freedom * (private.T @ (weights * (values - shared @ found)))
            return coefficients

        return solve

    def exact(self, values: Floats, weights: Floats, orders: Indices) -> Floats:
        """Plain least squares. What the data leave open goes to the lowest order that can take it.

        Refitting the residuals under a small penalty converges to the exact solution whose penalty
        is least, so a pair that was never measured gets no interaction.
        """
        if weights.shape[1] > 1:
            return np.hstack([self.exact(values, w[:, None], orders) for w in weights.T])
        top, weights = orders.max(), weights / np.median(weights[weights > 0])
        shape = np.where(orders > 0, 1e-4 ** ((top - orders) / max(top - 1, 1)), 0)
        coefficients, residuals = np.zeros((len(orders), values.shape[1])), values
        for scale, repeats in ((1, 1), (1e-3, 100)):
            solve = self._prepare(weights, scale * shape, None)
            for _ in range(repeats):
                coefficients += solve(residuals)
                previous, residuals = residuals, values - self.matrix @ coefficients
                if np.abs(residuals - previous).max() <= 1e-10 * np.abs(values).max():
                    break
        return coefficients


def _conjugate_gradients(
    apply: Solve, targets: Floats, diagonal: Floats, tolerance: float, found: Floats
) -> Floats:
    """Solves each column's system at once, preconditioned by its diagonal."""

    def dot(a: Floats, b: Floats) -> Floats:
        return np.einsum("ij,ij->j", a, b)

    goal = tolerance**2 * dot(targets, targets / diagonal)
    residual = targets - apply(found) if found.any() else targets.copy()
    direction = residual / diagonal
    size = dot(residual, direction)
    for _ in range(_MAX_ITERATIONS):
        if not (going := size > goal).any():
            break
        image = apply(direction)
        step = np.divide(size, dot(direction, image), out=np.zeros_like(size), where=going)
        found += step * direction
        residual -= step * image
        scaled = residual / diagonal
        size, previous = dot(residual, scaled), size
        direction = (
            scaled + np.divide(size, previous, out=np.zeros_like(size), where=going) * direction
        )
    return found
