"""Cross-validation: held-out residuals, and the penalties that make them least."""

import itertools

import numpy as np

from ..core.checks import Floats, Indices
from ..progress import progress_bar
from .problem import Problem
from .rows import Rows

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
        self,
        problem: Problem,
        groups: Indices,
        anchors: np.ndarray,
        count: int | None = None,
        every_row: bool = False,
        seed: int | None = 0,
    ) -> None:
        """`groups` numbers the distinct sequences. `anchors` are rows that every fit keeps."""
        size, free = problem.design.matrix.nnz, np.unique(groups[~anchors])
        self.problem = problem
        self.count = min(count or int(np.clip(500_000 // size, 5, 40)), len(free))
        # With very many rows, one fold is test enough.
        used = 1 if count is None and size > 1_000_000 and not every_row else self.count
        dealt = np.full(groups.max() + 1, -1)
        dealt[np.random.default_rng(seed).permutation(free)] = np.arange(len(free)) % max(
            self.count, 1
        )
        self._of_row = np.where(anchors, -1, dealt[groups])
        self._training = self._of_row[:, None] != np.arange(used)
        self.held = np.flatnonzero((self._of_row >= 0) & (self._of_row < used))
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


def weights_with_misfit(folds: Folds, rows: Rows, count: int, progress: bool) -> Floats:
    """1/(error² + misfit²), where the misfit is what held-out rows miss beyond their errors.

    No model is exact, so a row with a tiny error must not outweigh all the others.
    """
    if rows.errors is None:
        return rows.weights()
    errors, first = rows.errors[folds.held], rows.weights(np.median(rows.errors))
    squares = folds.residuals(first, choose_ridge(folds, first, count, progress)) ** 2

    def surprise(misfit: float) -> float:
        variances = errors**2 + misfit**2
        return float((np.log(variances) + squares / variances).sum())

    candidates = np.sqrt(squares.mean()) * np.logspace(-5, 0, 41)
    return rows.weights(max(min(candidates, key=surprise), np.median(errors) / 100))


def noise_sizes(
    folds: Folds, rows: Rows, groups: Indices, held_out: Floats, fitted: Floats
) -> Floats:
    """How far each row's value might have fallen from where it did."""
    values, repeats = rows.values, np.bincount(groups)
    own, new = values - fitted, np.zeros(len(values))
    new[folds.held] = held_out
    known = rows.errors
    if known is None and len(repeats) < len(values):
        scatter = values - (np.bincount(groups, values) / repeats)[groups]
        known = np.full(len(values), np.sqrt(scatter @ scatter / (len(values) - len(repeats))))
    # A residual is too small and a held-out one too large, by the same factor. Where a sequence
    # has a term to itself neither says anything, and errors or repeats must.
    weights = rows.weights()
    by_sequence = np.bincount(groups, own * weights) / np.bincount(groups, weights)
    matched = np.abs(by_sequence)[groups] <= 0.02 * np.abs(new)
    return np.where(matched, new if known is None else known, np.sqrt(np.abs(own * new)))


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
