"""The prediction for every sequence, and the best sequence."""

import math
from collections import defaultdict

import numpy as np

from .checks import MAX_SEQUENCES, Codes, Floats, check_size
from .layout import Layout
from .views import additive_by_code


def landscape(layout: Layout, theta: Floats) -> Floats:
    """All predictions of one draw, with the last position changing fastest."""
    starting: dict[int, list[tuple[tuple[int, ...], Floats]]] = defaultdict(list)
    for run in layout.runs[1:]:
        for orbit, block in zip(run.orbits.tolist(), run.blocks(theta), strict=True):
            starting[orbit[0]].append((tuple(orbit), block.reshape(1, -1)))
    # Sequences grow one position at a time. Terms that wait for the same later positions are
    # summed into one array of (prefix, their characters), so each is expanded only once.
    waiting: dict[tuple[int, ...], Floats] = {(): theta[:1, None]}
    for index, size in enumerate(layout.sizes):
        n_prefixes, sums = len(waiting[()]), dict[tuple[int, ...], Floats]()
        for orbit, terms in [*waiting.items(), *starting[index]]:
            here = orbit[:1] == (index,)
            later, split = orbit[here:], terms.reshape(len(terms), size if here else 1, -1)
            if later not in sums:
                sums[later] = np.zeros((n_prefixes, size, split.shape[2]))
            sums[later] += split
        waiting = {orbit: terms.reshape(n_prefixes * size, -1) for orbit, terms in sums.items()}
    return waiting[()].ravel()


def best_codes(layout: Layout, theta: Floats) -> Codes:
    """The sequence with the highest prediction, for one draw; the first, if several tie."""
    if layout.order <= 1:
        rows = zip(additive_by_code(layout, theta), layout.sizes, strict=True)
        return np.array([row[:size].argmax() for row, size in rows], np.uint8)
    check_size(
        math.prod(layout.sizes),
        MAX_SEQUENCES,
        "With interactions, the maximum gauge must search all {} sequences",
        "Use the wild-type gauge of a good sequence, or an additive approximation.",
    )
    rank, codes = int(landscape(layout, theta).argmax()), []
    for size in reversed(layout.sizes):
        rank, code = divmod(rank, size)
        codes.append(code)
    return np.array(codes[::-1], np.uint8)
