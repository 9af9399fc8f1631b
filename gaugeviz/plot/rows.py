"""Long sequences wrapped into rows, all within one Axes."""

import math
from dataclasses import dataclass

from matplotlib.axes import Axes

from ..core.alphabets import Position
from ..core.checks import as_count
from ..core.space import Space
from .canvas import set_labels, size_in_points
from .ticks import label_places

Window = tuple[Position, Position] | None

_LONGEST_ROW = 80
_GAP_POINTS = 22


@dataclass(frozen=True)
class Rows:
    space: Space
    shown: range
    width: int

    @classmethod
    def of(cls, space: Space, wrap: int | None, window: Window = None) -> "Rows":
        ends = (
            [0, len(space) - 1]
            if window is None
            else [space.index(position) for position in window]
        )
        shown = range(min(ends), max(ends) + 1)
        if wrap is not None:
            return cls(space, shown, min(len(shown), as_count(wrap, "wrap", 1)))
        count = math.ceil(len(shown) / _LONGEST_ROW)
        return cls(
            space, shown, len(shown) if count == 1 else math.ceil(len(shown) / count / 10) * 10
        )

    @property
    def slices(self) -> list[slice]:
        return [
            slice(first, min(first + self.width, self.shown.stop))
            for first in self.shown[:: self.width]
        ]

    def figure_size(self, row_height: float) -> tuple[float, float]:
        """Inches for a figure of its own."""
        count = len(self.slices)
        across = min(max(1.7 + 0.17 * self.width, 3.2), 10.5)
        return across, 1.1 + count * row_height + (count - 1) * _GAP_POINTS / 72

    def pitch(self, ax: Axes, row_height: float) -> float:
        """From one row to the next in data units, leaving room for the position labels."""
        count = len(self.slices)
        points = max(size_in_points(ax)[1] - (count - 1) * _GAP_POINTS, _GAP_POINTS) / count
        return row_height * (1 + _GAP_POINTS / points)

    def label(self, ax: Axes, floors: list[float]) -> None:
        """Number each row along its floor."""
        ax.set_xlim(-0.5, self.width - 0.5)
        for row, floor in zip(self.slices, floors, strict=True):
            last = row == self.slices[-1]
            owner = ax if last else ax.secondary_xaxis(floor, transform=ax.transData)
            positions = self.space.positions[row]
            label_places(owner.xaxis, range(len(positions)), positions)
            owner.tick_params(
                axis="x", length=2.5, top=False, labeltop=False, bottom=True, labelbottom=True
            )
            owner.spines[:].set_visible(False)
        set_labels(ax, "position")
