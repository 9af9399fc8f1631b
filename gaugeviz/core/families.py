"""The orbits that a user means by `order` or `orbits`."""

from collections.abc import Iterable
from typing import Any

from .alphabets import Position
from .checks import as_count
from .layout import Layout
from .space import Space

Order = int | str
Orbits = Iterable[Iterable[Position]]


def orbit_indices(space: Space, orbit: Any) -> list[int]:
    lone = isinstance(orbit, str) or not isinstance(orbit, Iterable)
    indices = [space.index(position) for position in ([orbit] if lone else orbit)]
    if len(set(indices)) < len(indices):
        raise ValueError(f"The orbit {orbit!r} names a position twice.")
    return indices


def choose_layout(space: Space, order: Order, orbits: Orbits = ()) -> Layout:
    """All orbits of `order`, and the listed ones with their subsets."""
    listed = [orbit_indices(space, orbit) for orbit in orbits]
    if isinstance(order, str):
        named = {"additive": 1, "neighbour": 1, "neighbor": 1, "pairwise": 2, "all": len(space)}
        if order.lower() not in named:
            raise ValueError(
                "order must be a number, 'additive', 'neighbour', 'pairwise' or 'all', "
                f"not {order!r}."
            )
        if order.lower().startswith("neighbo"):
            listed += [[index, index + 1] for index in range(len(space) - 1)]
        order = named[order.lower()]
    layout = Layout.up_to(space.sizes, as_count(order, "order"))
    return layout.union(Layout.closure(space.sizes, listed)) if listed else layout
