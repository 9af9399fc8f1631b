"""Gauge fixing, building and predicting, beside GaugeFixer. Both go through the public API."""

import gaugefixer
import numpy as np
import pandas as pd

import gaugeviz as gv

from .measure import duration, heading, peak_bytes, row, seconds

RNG = np.random.default_rng(0)


def both_models(
    length: int, alphabet: str, order: int
) -> tuple[gv.Model, gaugefixer.AllOrderModel]:
    if order == length:
        peer = gaugefixer.AllOrderModel(L=length, alphabet_name=alphabet)
    else:
        peer = gaugefixer.KorderModel(K=order, L=length, alphabet_name=alphabet)
    peer.set_random_params()
    return gv.Model.random(length, alphabet=alphabet, order=order), peer


def new_p(model: gv.Model) -> np.ndarray:
    weights = RNG.random((len(model.positions), len(model.alphabets[0])))
    return weights / weights.sum(axis=1, keepdims=True)


def fix(model: gv.Model) -> gv.Model:
    return model.fix_gauge(gv.gauges.hierarchical(gv.Region.from_probabilities(new_p(model))))


def report(work: str, ours: float, theirs: float, target: int) -> None:
    row(work, duration(ours), duration(theirs), f"{theirs / ours:,.1f}×", f"{target}×")


def fixing(work: str, length: int, alphabet: str, order: int, target: int) -> None:
    model, peer = both_models(length, alphabet, order)
    theirs = seconds(lambda: peer.get_fixed_params("hierarchical", pi_lc=list(new_p(model))))
    report(f"Fix the gauge, {work}", seconds(lambda: fix(model)), theirs, target)


def building() -> None:
    additive = RNG.normal(size=(55, 20))
    pairwise = RNG.normal(size=(55, 20, 55, 20)) * np.triu(np.ones((55, 55)), 1)[:, None, :, None]
    theta: pd.Series = both_models(55, "protein", 2)[1].get_params()
    ours = seconds(lambda: gv.Model.from_arrays(0, additive, pairwise, alphabet="protein"))
    theirs = seconds(lambda: gaugefixer.PairwiseModel(L=55, alphabet_name="protein", theta=theta))
    report("Build a pairwise model, L = 55", ours, theirs, 500)


def predicting() -> None:
    model, peer = both_models(4, "protein", 2)
    sequences = gv.Region({}).sample(100_000, model)
    ours, theirs = seconds(lambda: model.predict(sequences)), seconds(lambda: peer(sequences))
    report("Predict 100,000 sequences, pairwise L = 4", ours, theirs, 300)


def scaling(length: int) -> None:
    model = gv.Model.random(length, alphabet="protein", order=2)
    regions = [gv.Region.from_probabilities(new_p(model)) for _ in range(2)]
    cells = [length, f"{model.n_parameters:,}"]
    for work in (lambda: fix(model), lambda: gv.compare(model, regions)):
        time, memory = seconds(work), peak_bytes(work) / model.theta.nbytes
        cells += [f"{duration(time)} ({time / model.n_parameters * 1e9:.1f} ns)", f"{memory:.2f}×"]
    row(*cells)


def main() -> None:
    heading("Work (protein unless stated)", "gaugeviz", "GaugeFixer", "Ratio", "Target")
    fixing("pairwise L = 55", 55, "protein", 2, 70)
    fixing("pairwise L = 150", 150, "protein", 2, 50)
    fixing("third-order DNA L = 20", 20, "dna", 3, 200)
    fixing("all-order L = 4", 4, "protein", 4, 8)
    fixing("all-order L = 5", 5, "protein", 5, 6)
    fixing("all-order RNA L = 9", 9, "rna", 9, 6)
    building()
    predicting()

    heading(
        "L", "Parameters", "Fix (per parameter)", "Peak / θ", "`compare`, 2 regions", "Peak / θ"
    )
    for length in (150, 300, 500):
        scaling(length)

    model = gv.Model.random(150, alphabet="protein", order=2)
    sequences = gv.Region({}).sample(100_000, model)
    time, memory = (measure(lambda: model.predict(sequences)) for measure in (seconds, peak_bytes))
    print(f"\nPredict 100,000 sequences at L = 150: {duration(time)}, {memory / 1e6:.0f} MB extra.")
