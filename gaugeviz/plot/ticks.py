"""Ticks for positions and characters, which thin out rather than collide."""

import itertools
from collections.abc import Sequence
from typing import Any

from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, Locator

from .canvas import TICK_SIZE, size_in_points


class ThinningLocator(Locator):
    """As many of the places as have room when the figure is drawn; round numbers if possible."""

    def __init__(
        self, places: Sequence[float], labels: Sequence[str], size: float, shrink: bool
    ) -> None:
        self.places, self.labels, self.size, self.shrink = places, labels, size, shrink

    def _font_size(self, points_per_unit: float) -> float:
        """Smaller type before fewer labels, if so asked and the user has not chosen a size."""
        axis: Any = self.axis
        size = axis.get_major_ticks(1)[0].label1.get_size()
        if self.shrink and size == self.size:
            size = self.size = min(TICK_SIZE, max(3.5, round(0.92 * points_per_unit, 1)))
            axis.set_tick_params(labelsize=size)
        return size

    def __call__(self) -> list[float]:
        axis: Any = self.axis
        across, (low, high) = axis.axis_name == "x", sorted(axis.get_view_interval())
        points_per_unit = max(size_in_points(axis.axes)[not across], 1) / (high - low)
        longest = max(map(len, self.labels))
        ems = 1.0 if not across or longest == 1 else 0.64 * longest + 0.35
        if not (across or self.shrink):
            ems = 1.5
        need = ems * self._font_size(points_per_unit) / points_per_unit
        numbers = [_as_number(label) for label in self.labels]
        consecutive = all(a is not None and b == a + 1 for a, b in itertools.pairwise(numbers))
        keys = [n or 0 for n in numbers] if consecutive else range(len(numbers))
        for step in (factor * 10**power for power in range(7) for factor in (1, 2, 5)):
            kept = [place for place, key in zip(self.places, keys, strict=True) if key % step == 0]
            if all(abs(b - a) >= need for a, b in itertools.pairwise(kept)):
                break
        return kept or list(self.places[:1])


def _as_number(label: str) -> int | None:
    return int(label) if label.removeprefix("-").isdecimal() else None


def label_places(
    axis: Axis,
    places: Sequence[float],
    labels: Sequence[Any],
    size: float = TICK_SIZE,
    shrink: bool = False,
) -> None:
    names = [str(label) for label in labels]
    shown = {
        place: (name if _as_number(name) is None else name.replace("-", "−")).replace("$", r"\$")
        for place, name in zip(places, names, strict=True)
    }
    axis.set_major_locator(ThinningLocator(places, names, size, shrink))
    axis.set_major_formatter(FuncFormatter(lambda place, _: shown.get(place, "")))
    axis.set_tick_params(labelsize=size, pad=2)


def label_characters(axis: Axis, places: Sequence[float], characters: str) -> None:
    label_places(axis, places, list(characters), shrink=True)
    axis.set_tick_params(length=0)
