"""Predictions: the sum of the parameters whose features a sequence has."""

import numpy as np

from .checks import Codes, Floats
from .layout import Layout

_SEQUENCES_PER_BATCH = 1 << 14


def predict(layout: Layout, theta: Floats, codes: Codes) -> Floats:
    """Predictions shaped (draw?, sequence), in memory that does not grow with the model."""
    draws = theta.shape[:-1]
    predictions = np.empty((*draws, len(codes)))
    predictions[...] = theta[..., :1]
    for first in range(0, len(codes), _SEQUENCES_PER_BATCH):
        rows = slice(first, first + _SEQUENCES_PER_BATCH)
        batch_codes, total = np.asfortranarray(codes[rows]), predictions[..., rows]
        for run in layout.runs[1:]:
            for batch in run.batches(total.size):
                features = run.features(batch_codes, batch)
                total += theta.take(features, axis=-1, mode="clip").sum(axis=-2)
    return predictions
