"""Cross-validation: held-out residuals, and the penalties that make them least."""

import itertools

import numpy as np

from ..core.checks import Codes, Floats, Indices
from ..progress import progress_bar
from .problem import Problem

# A penalty is 10 to the power of half its level.
_LOWEST, _HIGHEST = -12, 12
# A penalty that gains nothing is eased down to these levels: additive terms, then interactions.
# The gap gives what the data leave open to the additive terms.
_EASED = (-6, -2)
# Shrinking biases the parameters, so a stronger penalty must gain more than this share of error.
_WORTHWHILE = 5e-4


class Folds:
    """Rows dealt into folds. Repeats of a sequence go together, or they would leak."""

    def __init__(
        self, problem: Problem, codes: Codes, count: int | None, every_row: bool, seed: int | None
    ) -> None:
        rng, keys = np.random.default_rng(seed), np.zeros(len(codes), np.uint64)
        for column in codes.T:
            keys += rng.integers(0, 2**64, 256, np.uint64)[column]
        distinct, groups = np.unique(keys, return_inverse=True)
        size = problem.design.matrix.nnz
        self.problem = problem
        self.count = min(count or int(np.clip(500_000 // size, 5, 40)), len(distinct))
        # With very many rows, one fold is test enough.
        used = 1 if count is None and size > 1_000_000 and not every_row else self.count
        self._of_row: Indices = groups % self.count
        self._training = self._of_row[:, None] != np.arange(used)
        self.held = np.flatnonzero(self._of_row < used)
        self._latest: Floats | None = None

    def residuals(self, weights: Floats, ridge: Floats) -> Floats:
        """For each held row, from the fit without its fold."""
        problem = self.problem
        self._latest = problem.solve(
            weights[:, None] * self._training, ridge, tolerance=1e-5, start=self._latest
        )
        return (
            problem.values[self.held]
            - problem.predictions(self._latest)[self.held, self._of_row[self.held]]
        )

    def mean(self, terms: Floats, weights: Floats) -> float:
        """The mean over the held rows. Weights are capped, or a few rows would decide it."""
        return float(
            np.average(terms, weights=np.minimum(weights, 10 * np.median(weights))[self.held])
        )

    def r2(self, residuals: Floats, weights: Floats) -> float | None:
        values = self.problem.values[self.held]
        spread = self.mean((values - self.mean(values, weights)) ** 2, weights)
        flat = spread <= 1e-24 * np.abs(values).max() ** 2
        return None if flat else 1 - self.mean(residuals**2, weights) / spread


def weights_with_misfit(folds: Folds, errors: Floats, count: int, progress: bool) -> Floats:
    """1/(error² + misfit²), where the misfit is what held-out rows miss beyond their errors.

    No model is exact, so a row with a tiny error must not outweigh all the others.
    """

    def weights(misfit: float) -> Floats:
        precisions = 1 / (errors**2 + misfit**2)
        return precisions / precisions.mean()

    first = weights(np.median(errors))
    squares = folds.residuals(first, choose_ridge(folds, first, count, progress)) ** 2

    def surprise(misfit: float) -> float:
        variances = errors[folds.held] ** 2 + misfit**2
        return float((np.log(variances) + squares / variances).sum())

    return weights(min(np.sqrt(squares.mean()) * np.logspace(-5, 0, 41), key=surprise))


def choose_ridge(folds: Folds, weights: Floats, count: int, progress: bool) -> Floats:
    """`count` strengths of penalty, by a search along each in turn."""
    errors: dict[tuple[int, ...], float] = {}

    def error(levels: tuple[int, ...]) -> float:
        if levels not in errors:
            residuals = folds.residuals(weights, 10 ** (np.array(levels) / 2))
            errors[levels] = folds.mean(residuals**2, weights)
            bar.update()
        return errors[levels]

    def moved(levels: tuple[int, ...], axis: int, step: int) -> tuple[int, ...]:
        return (
            *levels[:axis],
            min(_HIGHEST, max(_LOWEST, levels[axis] + step)),
            *levels[axis + 1 :],
        )

    with progress_bar("Choosing the penalty", None, progress) as bar:
        best, previous = (1,) * count, None
        while best != previous:
            previous = best
            for axis, step in itertools.product(reversed(range(count)), (2, -2, 1, -1)):
                while error(tried := moved(best, axis, step)) < error(best) * (
                    1 - _WORTHWHILE / 10
                ):
                    best = tried
        allowed = error(best) * (1 + _WORTHWHILE)
        for axis, step in itertools.product(reversed(range(count)), (-4, -1)):
            while (
                best[axis] + step >= _EASED[axis > 0] and error(moved(best, axis, step)) <= allowed
            ):
                best = moved(best, axis, step)
    return 10 ** (np.array(best) / 2)
