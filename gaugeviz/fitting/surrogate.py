"""A local model of any batch predictor."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .. import gauges
from ..core.alphabets import Alphabet, Position
from ..core.checks import MAX_CELLS, Codes, Floats, as_column, as_count, check_size
from ..core.evidence import Coverage, Evidence
from ..core.families import Order, choose_layout
from ..core.layout import Layout
from ..core.model import Model
from ..core.prediction import predict
from ..core.region import RegionLike, as_region, draw_codes
from ..core.space import Space
from ..progress import progress_bar
from .least_squares import fit

_ENUMERABLE = 200_000
_FRESH = 5_000


def from_function(
    function: Callable[[list[str]], Any],
    region: RegionLike,
    order: Order,
    alphabet: Model | Alphabet | None,
    positions: Iterable[Position] | None,
    n: int | None,
    batch_size: int,
    seed: int | None,
    progress: bool,
) -> Model:
    region, batch_size = as_region(region), as_count(batch_size, "batch_size", 1)
    if alphabet is None and isinstance(owner := getattr(function, "__self__", None), Model):
        alphabet = owner
    labels = None if positions is None else list(positions)
    if labels is None or isinstance(alphabet, Model | None):
        own = region.space(alphabet)
        alphabet, labels = own.alphabets, labels or list(own.positions)
    space = Space.create(len(labels), alphabet, labels)
    p, layout = region.resolve(space), choose_layout(space, order)

    def evaluate(codes: Codes) -> Floats:
        batches = []
        with progress_bar("Evaluating", len(codes), progress) as bar:
            for first in range(0, len(codes), batch_size):
                batch = space.decode(codes[first : first + batch_size]).tolist()
                batches.append(as_column(function(batch), "the function's output", len(batch)))
                bar.update(len(batch))
        return np.concatenate(batches)

    allowed = [np.flatnonzero(row).astype(np.uint8) for row in p]
    support = Space(space.positions, tuple("?" * len(codes) for codes in allowed))
    if support.n_sequences <= (_ENUMERABLE if n is None else as_count(n, "n", 10)):
        codes = np.array(
            [own[ranks] for own, ranks in zip(allowed, support.all_codes().T, strict=True)]
        ).T
        values, weights = evaluate(codes), p[np.arange(len(space)), codes].prod(axis=1)
        theta, counts = _exact(layout, codes, values, weights, p)
        evidence = Evidence(p, Coverage(layout, counts, (0, len(space))))
        model = Model(space, layout, theta, evidence=evidence)
    else:
        n = int(np.clip(20 * layout.size, 10_000, _ENUMERABLE)) if n is None else n
        check_size(n * len(space), MAX_CELLS, "The sample has {} characters", "Pass a smaller n.")
        drawn = draw_codes(p, np.random.default_rng(seed).random((n + min(n, _FRESH), len(space))))
        options: dict[str, Any] = {
            "alphabet": space.alphabets,
            "positions": space.positions,
            "seed": seed,
        }
        model = fit(
            space.decode(drawn[:n]), evaluate(drawn[:n]), order=order, progress=progress, **options
        )
        codes, evidence = drawn[n:], model.evidence or Evidence(p)
        values, weights = evaluate(codes), np.ones(len(codes))
    error = np.average((values - predict(layout, model.theta, codes)) ** 2, weights=weights)
    spread = np.average((values - np.average(values, weights=weights)) ** 2, weights=weights)
    fidelity = float(1 - error / spread) if spread > 1e-24 * np.abs(values).max() ** 2 else None
    model = replace(model, evidence=replace(evidence, held_out_r2=fidelity))
    return model.fix_gauge(gauges.hierarchical(region))


def _exact(
    layout: Layout, codes: Codes, values: Floats, weights: Floats, p: Floats
) -> tuple[Floats, np.ndarray]:
    """θ from every sequence of a region, and the count of each feature.

    A block is the table of its conditional means, centred along each axis (Eq. 25–27).
    """
    totals, masses, counts = np.zeros((3, layout.size))
    for run in layout.runs:
        for orbit, start in enumerate(run.offsets):
            within = run.features(codes, slice(orbit, orbit + 1))[0] - start
            for sums, terms in ((totals, weights * values), (masses, weights), (counts, None)):
                sums[start : start + run.block_size] = np.bincount(within, terms, run.block_size)
    theta = np.divide(totals, masses, out=np.zeros(layout.size), where=masses > 0)
    for run in layout.runs:
        blocks = run.blocks(theta)
        for axis in range(run.order):
            blocks -= (blocks * run.along(axis, p)).sum(axis=axis + 1, keepdims=True)
    return theta * (counts > 0), counts.astype(np.int32)
