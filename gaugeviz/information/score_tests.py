"""Score tests at a fitted model and noise function."""

from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.optimize import nnls
from scipy.special import chdtrc

from ..core.checks import Floats
from .scoring import Point


class Verdict(NamedTuple):
    """A small `p_value` means that the model misses something."""

    p_value: float
    statistic: float
    degrees_of_freedom: int


def calmed_scores(point: Point) -> tuple[Floats, Floats]:
    """Scores and their variances, when the reads of one sequence may scatter together.

    A row's variance is taken as its Fisher weight times a + b × (reads − 1).
    """
    scores, weights, reads = point.scores, point.fisher_weights, point.objective.readout.reads
    shape = np.column_stack([np.ones(len(reads)), np.maximum(reads - 1, 0)])
    spread = np.maximum(reads, 1)
    a, b = nnls(shape * (weights / spread**2)[:, None], scores**2 / spread**2)[0]
    dispersion = np.maximum(a + b * shape[:, 1], 1e-3)
    return scores / dispersion, weights / dispersion


def gram_inverse(columns: sparse.csr_array, weights: Floats) -> tuple[Floats, int]:
    """The pseudoinverse of the weighted Gram matrix, and its rank."""
    return linalg.pinvh(
        (columns.T @ (columns * weights[:, None])).toarray(), rtol=1e-11, return_rank=True
    )


def score_test(
    columns: sparse.csr_array, given: sparse.csr_array, scores: Floats, weights: Floats
) -> Verdict:
    """The score test of some columns, beyond the given ones."""
    statistics, ranks = [], []
    for matrix in (sparse.hstack([columns, given], format="csr"), given):
        inverse, rank = gram_inverse(matrix, weights)
        statistics.append((scores @ matrix) @ inverse @ (scores @ matrix))
        ranks.append(rank)
    statistic, count = max(float(statistics[0] - statistics[1]), 0), max(ranks[0] - ranks[1], 1)
    return Verdict(float(chdtrc(count, statistic)), statistic, count)
