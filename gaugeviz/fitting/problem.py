"""One least-squares problem, to be solved under different weights and penalties."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.checks import Floats
from ..progress import progress_bar
from .design import Design
from .solver import Solver


@dataclass(frozen=True)
class Problem:
    design: Design
    scaled: Floats  # Each column's penalty for a ridge of 1.
    fixed: Floats | float  # And the part that no ridge changes.
    values: Floats

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.design.matrix)

    @cached_property
    def _offset(self) -> float:
        """Where the constant is free, taking out the mean keeps it from swamping tolerances."""
        return 0.0 if self.scaled[0] else float(self.values.mean())

    def solve(
        self,
        weights: Floats,
        ridge: Floats,
        noise: Floats | float = 0.0,
        tolerance: float = 1e-8,
        start: Floats | None = None,
    ) -> Floats:
        """Coefficients by (column, problem), for weights or added noise by (row, problem).

        `ridge` has one strength for each order from 1, or one for all.
        """
        targets = self.values[:, None] - self._offset + noise
        if not ridge.any():
            return self.solver.exact(targets, weights, self.design.orders)
        return self.solver.ridge(targets, weights, self.penalties(ridge), tolerance, start)

    def penalties(self, ridge: Floats) -> Floats:
        return self.scaled * ridge[np.clip(self.design.orders - 1, 0, len(ridge) - 1)] + self.fixed

    def predictions(self, coefficients: Floats) -> Floats:
        return self.design.matrix @ coefficients + self._offset

    def thetas(self, coefficients: Floats) -> Floats:
        """One-hot parameters by (problem, feature)."""
        thetas = np.array([self.design.theta(column) for column in coefficients.T])
        thetas[:, 0] += self._offset
        return thetas

    def bootstrap(
        self,
        weights: Floats,
        ridge: Floats,
        sizes: Floats,
        count: int,
        seed: int | None,
        progress: bool,
    ) -> Floats:
        """Draws of θ, from refits with noise of each row's own `sizes` added.

        Resampling rows would instead drop the only measurement of many terms.
        """
        draws, rng = np.empty((count, self.design.layout.size)), np.random.default_rng(seed)
        step = 2 * max(1, min(16, 1_000_000 // len(weights)))
        with progress_bar("Bootstrap", count, progress) as bar:
            for first in range(0, count, step):
                # Opposite pairs make the mean of the draws the fit itself.
                signs = np.kron(rng.standard_normal((len(weights), step // 2)), [1, -1])
                noise = sizes[:, None] * signs[:, : count - first]
                draws[first : first + step] = self.thetas(
                    self.solve(weights[:, None], ridge, noise)
                )
                bar.update(noise.shape[1])
        return draws
