"""Held-out R² of the default fit, beside a one-hot ridge tuned by scikit-learn's RidgeCV."""

import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeCV
from sklearn.metrics import r2_score

import gaugeviz as gv

from .fitting import PROTEIN
from .measure import heading, row
from .peers import one_hot

REPEATS = 5


def scores(table: pd.DataFrame, alphabet: str, order: int, n: int, seed: int) -> list[float]:
    rows = table.sample(n + 3_000, random_state=seed)
    sequences, values = rows["sequence"].tolist(), rows["value"].to_numpy()
    model = gv.fit(sequences[:n], values[:n], order=order, alphabet=alphabet, progress=False)
    design = one_hot(sequences, alphabet, order)
    design = design[:, np.unique(design[:n].indices)]
    peer = RidgeCV(np.logspace(-3, 5, 33)).fit(design[:n], values[:n])
    return [
        r2_score(values[n:], p) for p in (model.predict(sequences[n:]), peer.predict(design[n:]))
    ]


def main() -> None:
    sortseq = gv.examples.sortseq_measurements()
    counts = sortseq.filter(like="ct_").to_numpy()
    cases = {
        "Wu, pairwise": (gv.examples.gb1_measurements(), PROTEIN, 2),
        "Olson, pairwise": (gv.examples.olson_measurements(), PROTEIN, 2),
        "Sort-Seq, additive": (
            sortseq.assign(value=counts @ range(10) / counts.sum(axis=1)),
            "ACGT",
            1,
        ),
    }
    sizes = (200, 1_000, 3_000)
    heading("Data", *(f"{n:,} rows" for n in sizes))
    for name, case in cases.items():
        means = (
            np.mean([scores(*case, n, seed) for seed in range(REPEATS)], axis=0) for n in sizes
        )
        row(name, *(f"{ours:.3f} ({theirs:.3f})" for ours, theirs in means))
