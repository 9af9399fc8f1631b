"""A pairwise fit beside scikit-learn's Ridge, from strings, with the same penalty and accuracy."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import Ridge

import gaugeviz as gv

from .measure import duration, heading, peak_bytes, row, seconds
from .peers import mutations, one_hot

PROTEIN = "ACDEFGHIKLMNPQRSTVWY"
OLSON_WILD_TYPE = "QYKLILNGKTLKGETTTEAVDAATAEKVFKQYANDNGVDGEWTYDDATKTFTVTE"
AGREEMENTS = (1e-6, 1e-3)


def race(
    name: str,
    table: pd.DataFrame,
    gauge: gv.gauges.Gauge,
    encode: Callable[[list[str]], sparse.csr_matrix],
    target: str,
) -> None:
    sequences, values = table["sequence"].tolist(), table["value"].to_numpy()

    def ours() -> gv.Model:
        return gv.fit(sequences, values, order=2, ridge=1, penalty=gauge)

    def theirs(tolerance: float) -> Ridge:
        # Eq. 20 penalises the constant too, except in its limit, the wild-type gauge.
        peer = Ridge(1, fit_intercept=gauge.is_hierarchical, solver="sparse_cg", tol=tolerance)
        return peer.fit(encode(sequences), values)

    expected, design, own = ours().predict(sequences), encode(sequences), seconds(ours)
    cells = [name, duration(own)]
    for agreement in AGREEMENTS:
        # scikit-learn gets the loosest tolerance at which its predictions agree this well.
        tolerance = next(
            tolerance
            for tolerance in 10.0 ** -np.arange(3, 13)
            if np.abs(theirs(tolerance).predict(design) - expected).max() < agreement
        )
        peer = seconds(partial(theirs, tolerance))
        cells.append(f"{duration(peer)} ({peer / own:.1f}×)")
    default = partial(gv.fit, sequences, values, order=2, progress=False)
    row(*cells, target, f"{duration(seconds(default, 0))}, {peak_bytes(default) / 1e6:.0f} MB")


def main() -> None:
    peers = (f"`Ridge` to {agreement:g}" for agreement in AGREEMENTS)
    heading("Data", "gaugeviz", *peers, "Target", "Default fit, with cross-validation")
    race(
        "Wu",
        gv.examples.gb1_measurements(),
        gv.gauges.euclidean(),
        lambda s: one_hot(s, PROTEIN, 2),
        "1×",
    )
    race(
        "Olson",
        gv.examples.olson_measurements(),
        gv.gauges.wild_type(OLSON_WILD_TYPE),
        lambda sequences: mutations(sequences, PROTEIN, OLSON_WILD_TYPE),
        "3×",
    )
