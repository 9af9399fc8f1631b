"""Whether a model's predictions hold all that the sequences say of the measurements (Eq. 18)."""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import chdtrc

from ..core.checks import MAX_CELLS, Codes, Floats, as_finite, check_size
from ..core.layout import Layout
from ..core.measurements import Measurements
from ..core.model import Model, as_model
from ..core.sequences import Sequences
from ..fitting.design import Design, choose_reference
from ..fitting.observations import Observations
from .readout import paired
from .score_tests import Verdict, calmed_scores, gram_inverse, score_test
from .scoring import Objective, Point, maximise
from .splines import splines_of
from .thermodynamic import ThermodynamicModel

_MAX_COLUMNS = 5_000
_FAR_BITS = 0.02  # Per sequence, that better parameters would gain beyond chance.
_MOST_PAIR_FEATURES, _MOST_SEGMENTS = 1_000, 20


def fully_explained(
    model: Model | ThermodynamicModel,
    sequences: Sequences | Measurements,
    measurements: ArrayLike | None = None,
    *,
    features: ArrayLike | Callable[[list[str]], ArrayLike] | None = None,
    bins: int = 20,
) -> Verdict:
    """Test whether any of `features` tells more of the measurements than the prediction does.

    It is a score test of Eq. 18, which allows for the model's parameters and the noise function
    having been fitted. So it holds for the rows that the model was fitted to, and for fresh ones.
    A model whose own parameters are far from the best ones is rejected for that.

    Parameters
    ----------
    features : array of shape (N,) or (N, k), or a function of the sequences, optional
        What the model may have missed. By default, pairwise interactions: every pair of
        characters where the data allow, or else products of the effects of segments. A model that
        has pairs is tested with products of three.
    """
    listed, readout = paired(sequences, measurements, bins)
    if isinstance(model, ThermodynamicModel):
        jacobian = model.jacobian(listed)
    else:
        model, codes = as_model(model).average_draws(), model.space.encode(listed)
        jacobian = Design.build(
            model.layout, codes, choose_reference(model.space.frequencies(codes))
        ).matrix
    check_size(
        jacobian.shape[1],
        _MAX_COLUMNS,
        "The test must allow for {} parameters",
        "Test a smaller model.",
    )
    predictions = np.asarray(model.predict(listed))
    fixed = Objective(lambda _: (predictions, jacobian[:, :1]), readout, np.zeros(1))
    point = maximise(Point(fixed, np.zeros(1)), noise_only=True)
    scores, weights = calmed_scores(point)
    smooth = sparse.csr_array(splines_of(point.z, 20))
    if features is None:
        extra = _interactions(listed, point.z, 3 if getattr(model, "order", 1) > 1 else 2)
    else:
        extra = as_finite(features(listed) if callable(features) else features, "features")
        if extra.ndim not in (1, 2) or len(extra) != len(listed):
            raise ValueError(
                f"features must have a row for each of the {len(listed):,} sequences, not shape "
                f"{extra.shape}."
            )
        extra = extra.reshape(len(listed), -1) - extra.mean(axis=0)

    # A model far from its own best parameters fails before any new feature is tried.
    own = score_test(jacobian, smooth, scores, weights)
    if (own.statistic - 3 * own.degrees_of_freedom) / (2 * np.log(2) * len(listed)) > _FAR_BITS:
        return own
    # What the fit could have absorbed is taken out, by regression with the Fisher weights.
    known = sparse.hstack([jacobian, smooth], format="csr")
    weighted, sizes = (known * weights[:, None]).T.tocsr(), np.sqrt(weights @ extra**2)
    extra = extra - known @ (gram_inverse(known, weights)[0] @ (weighted @ extra))
    extra /= np.maximum(sizes, 1e-300)
    variances, axes = np.linalg.eigh(extra.T @ (extra * weights[:, None]))
    if not (count := np.count_nonzero(variances > 1e-7)):
        raise ValueError(
            "The model's family already holds the features, so they can't test it. Pass others as "
            "features=."
        )
    if len(listed) < 5 * (count + 20) + jacobian.shape[1]:
        raise ValueError(
            f"{len(listed):,} sequences are too few to test {count:,} features of this model."
        )
    # The scores' own scatter gives the variance, since rare features make the expected one too
    # small.
    terms = extra @ axes[:, -count:] * scores[:, None]
    totals = terms.sum(axis=0)
    statistic = float(totals @ np.linalg.lstsq(terms.T @ terms, totals)[0])
    return Verdict(float(chdtrc(count, statistic)), statistic, int(count))


def _interactions(sequences: list[str], z: Floats, order: int) -> Floats:
    data = Observations.of(sequences, None, None)
    space, codes = data.space, data.codes
    n_pairs = sum((a - 1) * (b - 1) for a, b in itertools.combinations(space.sizes, 2))
    if order == 2 and 0 < n_pairs <= min(_MOST_PAIR_FEATURES, len(codes) / 10):
        design = Design.build(Layout.up_to(space.sizes, 2), codes, data.consensus)
        pairs = design.matrix[:, design.orders == 2]
        # The χ² distribution does not hold for a feature that only a few rows have.
        if pairs.shape[1] and np.bincount(pairs.indices).min() >= 30:
            check_size(
                pairs.shape[0] * pairs.shape[1],
                MAX_CELLS,
                "The features have {} entries",
                "Pass features=.",
            )
            return pairs.toarray()
    return _segment_products(codes, z, order)


def _segment_products(codes: Codes, z: Floats, order: int) -> Floats:
    """Products of the summed effects of up to 20 stretches of the sequence."""
    effects = np.array(
        [
            (np.bincount(column, z) / np.maximum(np.bincount(column), 1))[column]
            for column in codes.T
        ]
    )
    count = int(min(_MOST_SEGMENTS, len(effects), max(2, np.sqrt(len(codes) / 20))))
    parts = np.array_split(effects, count if order == 2 else min(len(effects), max(3, count // 2)))
    sums = [part.sum(axis=0) for part in parts]
    if order == 3 and len(sums) >= 3:
        return np.column_stack([a * b * c for a, b, c in itertools.combinations(sums, 3)])
    within = [total**2 - (part**2).sum(axis=0) for total, part in zip(sums, parts, strict=True)]
    return np.column_stack([*within, *(a * b for a, b in itertools.combinations(sums, 2))])
