"""Weighted least squares on a sparse design, with a penalty on each column."""

from collections.abc import Callable

import numpy as np
from scipy import linalg, sparse

from ..core.checks import Floats, Indices

_MAX_DENSE_COLUMNS = 5_000


class Solver:
    """Minimises Σ w (y − Xβ)² + Σ penalty·β² for a matrix X of zeros and ones."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        self.matrix = matrix

    def factor(self, weights: Floats, penalties: Floats) -> Callable[[Floats], Floats]:
        """A function from values to coefficients."""
        matrix = self.matrix
        if matrix.shape[1] <= _MAX_DENSE_COLUMNS:
            gram = (matrix.T @ (matrix * weights[:, None])).toarray()
            factor = linalg.cho_factor(gram + np.diag(penalties))
            return lambda values: linalg.cho_solve(factor, matrix.T @ (weights * values))
        operator = sparse.linalg.LinearOperator(
            (len(penalties),) * 2, lambda v: matrix.T @ (weights * (matrix @ v)) + penalties * v
        )
        jacobi = sparse.diags_array(1 / (matrix.T @ weights + penalties))
        return lambda values: sparse.linalg.cg(
            operator, matrix.T @ (weights * values), M=jacobi, rtol=1e-10
        )[0]

    def exact(self, values: Floats, weights: Floats, orders: Indices) -> Floats:
        """Plain least squares. What the data leave open goes to the lowest order that can take it.

        Refitting the residuals under a small penalty converges to the exact solution whose penalty
        is least, so a pair that was never measured gets no interaction.
        """
        weights = weights / weights.mean()
        shape = np.where(
            orders > 0, 1e-4 ** ((orders.max() - orders) / max(orders.max() - 1, 1)), 0
        )
        coefficients, residuals = np.zeros(len(orders)), values
        for scale, repeats in ((1, 1), (1e-3, 100)):
            solve = self.factor(weights, scale * shape)
            for _ in range(repeats):
                coefficients += solve(residuals)
                previous, residuals = residuals, values - self.matrix @ coefficients
                if np.abs(residuals - previous).max() <= 1e-11 * np.abs(values).max():
                    break
        return coefficients
