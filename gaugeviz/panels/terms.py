"""Ranked terms, as js/engine/terms.ts ranks them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.all_order import position_map
from ..core.checks import Codes, Floats, Indices
from ..core.layout import Layout
from ..core.space import STAR, Space
from ..core.views import feature_products

PER_ORDER, LISTED, PROBE_TERMS = 30, 8, 12
_FLOOR = 1e-9  # Smaller scores are rounding error.
_BATCH = 1 << 16

Term = dict[str, Any]


def top(count: int, start: int, stop: int, score: Callable[[slice], Floats]) -> Indices:
    """The offsets in [start, stop) with the highest scores, highest first."""
    offsets, scores = np.empty(0, np.intp), np.empty(0)
    for first in range(start, stop, _BATCH):
        batch = score(slice(first, min(first + _BATCH, stop)))
        better = np.flatnonzero(batch > (scores[-1] if len(scores) == count else _FLOOR))
        offsets, scores = np.append(offsets, first + better), np.append(scores, batch[better])
        best = np.argsort(-scores, kind="stable")[:count]
        offsets, scores = offsets[best], scores[best]
    return offsets


def as_feature(label: str) -> Term:
    """An augmented sequence in the browser's form."""
    indices = [index for index, character in enumerate(label) if character != "*"]
    return {"indices": indices, "characters": label.replace("*", "")}


def terms_at(space: Space, layout: Layout, offsets: Indices, **columns: Floats) -> list[Term]:
    labels = space.decode(layout.augmented(offsets)).tolist()
    return [
        {**as_feature(label), **{name: values[offset] for name, values in columns.items()}}
        for label, offset in zip(labels, offsets, strict=True)
    ]


def strongest(space: Space, layout: Layout, theta: Floats) -> list[list[Term]]:
    spans = (
        (runs[0].start, runs[-1].stop) for runs in map(layout.runs_of, range(1, layout.order + 1))
    )
    rankings = (top(PER_ORDER, *span, lambda part: np.abs(theta[part])) for span in spans)
    return [terms_at(space, layout, offsets, value=theta) for offsets in rankings]


def probe(space: Space, layout: Layout, theta: Floats, sequence: str) -> Term:
    offsets = layout.features(space.encode(sequence))[:, 0]
    largest = top(PROBE_TERMS, 1, len(offsets), lambda part: np.abs(theta[offsets[part]]))
    return {
        "total": theta[offsets].sum(),
        "terms": terms_at(space, layout, offsets[largest], value=theta),
    }


def changes(
    space: Space, layout: Layout, before: Floats, after: Floats, selection: Codes | None
) -> Term:
    def listed(offsets: Indices) -> list[Term]:
        return terms_at(space, layout, offsets, value=after, before=before)

    def flip(part: slice) -> Floats:
        return np.minimum(np.abs(before[part]), np.abs(after[part])) * (
            before[part] * after[part] < 0
        )

    selected = np.array([-1]) if selection is None else layout.find(selection)
    return {
        "changes": listed(
            top(LISTED, 0, layout.size, lambda part: np.abs(after[part] - before[part]))
        ),
        "flips": listed(top(LISTED, 0, layout.size, flip)),
        "selected": listed(selected)[0] if selected[0] >= 0 else None,
    }


def causes(
    space: Space, layout: Layout, theta: Floats, feature: Codes, p: Floats, etas: Floats
) -> list[Term]:
    """The largest parts of a feature's change on moving to (η, p): its row of (P − I)θ."""
    rows = np.array(
        [
            position_map(weights, eta)[0 if code == STAR else code + 1]
            for weights, eta, code in zip(p, etas, feature[0], strict=True)
        ]
    )
    parts = feature_products(layout, rows[:, 1:])
    parts *= theta
    # Positions outside an orbit give their wild-card factors, of which most are 1.
    notable = np.flatnonzero(rows[:, 0] != 1)
    for run in layout.runs:
        inside = (run.orbits[:, :, None] == notable).any(axis=1)
        outside = np.where(inside, 1, rows[notable, 0]).prod(axis=1)
        run.blocks(parts).reshape(len(outside), -1)[...] *= outside[:, None]
    own = layout.find(feature)
    parts[own] -= theta[own]
    return terms_at(
        space, layout, top(LISTED, 0, layout.size, lambda part: np.abs(parts[part])), value=parts
    )
