"""Heat maps, their marks and their colour bars."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.image import AxesImage
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from ..core.checks import Floats, as_number
from ..panels import style
from .canvas import LABEL_SIZE, TICK_SIZE, size_in_points

SIGNED = LinearSegmentedColormap.from_list("gaugeviz_signed", style.SIGNED, 255)
STRENGTH = LinearSegmentedColormap.from_list("gaugeviz_strength", style.STRENGTH, 255)


def colour_limit(given: float | None, own: float) -> float:
    # A limit at the size of rounding error would paint noise in full colour.
    return (
        as_number(given, "limit", 1e-300, 1e300) if given is not None else own if own > 1e-12 else 1
    )


def draw_cells(ax: Axes, values: Floats, left: float, top: float, limit: float) -> AxesImage:
    """Signed values by (row, column), with the first cell centred on (left, top)."""
    rows, columns = values.shape
    corner = (left - 0.5, top - 0.5)
    if np.isnan(values).any():
        # Stripes show through the cells that are outside an alphabet.
        ax.add_patch(
            Rectangle(
                corner, columns, rows, fc="#d5dae1", ec="#8a93a1", lw=0, hatch="//////", zorder=-1
            )
        )
    ax.add_patch(Rectangle(corner, columns, rows, fill=False, ec="#b9c0ca", lw=0.5, clip_on=False))
    extent = (corner[0], corner[0] + columns, corner[1] + rows, corner[1])
    return ax.imshow(
        values,
        cmap=SIGNED,
        vmin=-limit,
        vmax=limit,
        extent=extent,
        interpolation="nearest",
        aspect="auto",
    )


_OUTLINES = {
    "box": [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)],
    "cross": [(-0.2, -0.2), (0.2, 0.2), (0, 0), (-0.2, 0.2), (0.2, -0.2)],
    "slash": [(-0.3, 0.3), (0.3, -0.3)],
}


def mark_cells(ax: Axes, chosen: np.ndarray, left: float, top: float, shape: str) -> None:
    """Draw a shape on the chosen cells of a (row, column) mask."""
    centres = np.argwhere(chosen)[:, ::-1] + (left, top)
    if not len(centres):
        return
    if shape == "dot":
        ax.scatter(
            centres[:, 0],
            centres[:, 1],
            s=9,
            c=style.BLACK,
            edgecolors="white",
            linewidths=0.4,
            zorder=3,
            gid=shape,
        )
        return
    boxed = shape == "box"
    outlines: Any = centres[:, None] + _OUTLINES[shape]
    ax.add_collection(
        PolyCollection(
            outlines,
            closed=boxed,
            facecolors="none",
            edgecolors=style.BLACK if boxed else "#6f7885",
            linewidths=0.7 if boxed else 0.4,
            rasterized=len(centres) > 2000,
            snap=False,
            zorder=2,
            gid=shape,
        ),
        autolim=False,
    )


def add_colour_bar(
    ax: Axes, image: AxesImage, label: str, bounds: tuple[float, float, float, float]
) -> None:
    """A colour bar at `bounds`, in fractions of the Axes."""
    # With no layout engine to make room beside the Axes, the bar must take it from the Axes.
    figure: Any = ax.get_figure(root=True)
    crowded = bounds[0] > 1 and figure.get_layout_engine() is None
    place: Any = {"ax": ax, "pad": 0.03} if crowded else {"cax": ax.inset_axes(bounds)}
    bar = ax.figure.colorbar(image, **place, ticks=MaxNLocator(6, steps=[1, 2, 5, 10]))
    bar.set_label(label, fontsize=LABEL_SIZE - 1, parse_math=False)
    bar.ax.tick_params(labelsize=TICK_SIZE - 1, length=2, pad=1.5)
    bar.ax.spines[:].set_linewidth(0.4)


def beside(ax: Axes) -> tuple[float, float, float, float]:
    """The bounds of a slim colour bar at the top right of an Axes."""
    width, height = size_in_points(ax)
    tall = min(1, 130 / height)
    return 1 + 7 / width, 1 - tall, 7 / width, tall
