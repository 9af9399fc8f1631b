"""Making figures, labelling them and saving them."""

import textwrap
from os import PathLike
from typing import Any

import matplotlib as mpl
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from ..core.evidence import EXTRAPOLATING
from ..core.gauge import gauge_label
from ..core.model import Model

TITLE_SIZE, LABEL_SIZE, TICK_SIZE = 10, 9, 8
MUTED = "#5d6675"


class EditableFigure(Figure):
    """A Figure whose ``savefig`` is `save`."""

    def savefig(self, fname: Any, **options: Any) -> None:
        save(self, fname, **options)


def save(drawing: Figure | Axes, path: str | PathLike[str], **options: Any) -> None:
    """Save any figure at 300 dpi, with text that stays editable in PDF and SVG.

    The figures that gaugeviz makes do this in their own ``savefig``. `options` go to matplotlib.
    """
    with mpl.rc_context({"svg.fonttype": "none", "pdf.fonttype": 42, "ps.fonttype": 42}):
        figure: Any = drawing.get_figure(root=True)
        Figure.savefig(figure, path, **{"dpi": 300, **options})


def new_figure(width: float, height: float) -> Figure:
    layout = ConstrainedLayoutEngine(w_pad=0.07, h_pad=0.06)
    return plt.figure(figsize=(width, height), layout=layout, FigureClass=EditableFigure)


def axes_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    if not isinstance(ax, Axes | None):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}.")
    ax = new_figure(width, height).add_subplot() if ax is None else ax
    ax.tick_params(labelsize=TICK_SIZE, length=2.5, pad=2)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def size_in_points(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def wrapped(lines: tuple[str | None, ...], points: float, font_size: float) -> str:
    width = max(22, int(points / (0.54 * font_size)))
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines if line)


def set_title(ax: Axes, *lines: str | None, pad: float | None = None) -> None:
    text = wrapped(lines, size_in_points(ax)[0] * 1.15, TITLE_SIZE)
    ax.set_title(text, fontsize=TITLE_SIZE, pad=pad, parse_math=False)


def set_heading(figure: Figure | SubFigure, *lines: str | None) -> None:
    text = wrapped(lines, figure.bbox.width * 72 / figure.dpi * 0.9, TITLE_SIZE + 1)
    figure.suptitle(text, fontsize=TITLE_SIZE + 1, fontweight="bold", parse_math=False)


def set_labels(ax: Axes, x: str | None = None, y: str | None = None) -> None:
    for axis, label in ((ax.xaxis, x), (ax.yaxis, y)):
        if label is not None:
            axis.set_label_text(label, fontsize=LABEL_SIZE, parse_math=False)


def add_key(ax: Axes, entries: list[str]) -> None:
    """What the marks mean, in small print under the x label."""
    joined = "   ".join(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)
    ax.annotate(
        wrapped((joined,), size_in_points(ax)[0] * 1.15, TICK_SIZE - 1),
        xy=(0.5, 0),
        xycoords=ax.xaxis.label,
        xytext=(0, -3),
        textcoords="offset points",
        ha="center",
        va="top",
        color=MUTED,
        fontsize=TICK_SIZE - 1,
    )


def add_legend(ax: Axes, handles: list[Any], labels: list[str], **options: Any) -> None:
    legend = ax.legend(handles, labels, frameon=False, fontsize=TICK_SIZE, **options)
    for text in legend.get_texts():
        text.set_parse_math(False)


def number(value: float) -> str:
    """Two decimals, or two significant digits where those would show nothing."""
    return (
        format(value, ".2g" if 1e-12 < abs(value) < 0.005 else "z.2f")
        .replace("-", "−")
        .replace("nan", "undefined")
    )


def caption(model: Model) -> str:
    """The model's name and its gauge, which every figure carries."""
    caution = "extrapolation beyond the data" if model.extrapolation > EXTRAPOLATING else None
    return " · ".join(filter(None, [model.name, gauge_label(model.gauge), caution]))


def units(model: Model) -> str:
    return model.units or "value"
