"""The additive terms as a heat map, and one position's terms with their intervals."""

import numpy as np
from matplotlib.axes import Axes

from ..core.alphabets import Position
from ..core.model import Model, as_model
from ..panels import style
from ..panels.parameters import Parameters, largest
from .canvas import (
    MUTED,
    add_key,
    axes_or_new,
    caption,
    number,
    set_labels,
    set_title,
    units,
)
from .heatmap import add_colour_bar, beside, colour_limit, draw_cells, mark_cells
from .rows import Rows, Window
from .ticks import label_characters

HOLDS_ZERO = "95% interval holds 0"


def constant_text(parameters: Parameters) -> str:
    text = f"constant {number(parameters.theta[0])}"
    if parameters.bounds is not None:
        low, high = (number(bound.theta[0]) for bound in parameters.bounds)
        text += f" (95%: {low} to {high})"
    evidence = parameters.model.evidence
    return text + " · wild type not measured" * bool(evidence and evidence.lacks_wild_type)


def map_height(model: Model) -> float:
    """Inches for one row of the heat map."""
    return 0.3 + 0.125 * len(model.space.characters)


def additive(
    model: Model,
    *,
    ax: Axes | None = None,
    limit: float | None = None,
    wrap: int | None = None,
    window: Window = None,
) -> Axes:
    """The additive terms as a heat map, under the constant and the gauge.

    Boxes mark the wild type, and dots the characters that the gauge is centred on.

    Parameters
    ----------
    limit : float, optional
        The value of the strongest colour; by default the largest term.
    wrap : int, optional
        Positions per row; by default at most 80.
    window : two positions, optional
        The first and the last position to draw.
    """
    parameters, space = Parameters(as_model(model)), model.space
    rows, characters = Rows.of(space, wrap, window), style.display_characters(space)
    ax = axes_or_new(ax, *rows.figure_size(map_height(model)))
    limit = colour_limit(limit, largest(parameters.additive))
    marks = {
        ("box", "□ wild type"): parameters.wild_type,
        ("dot", "• centre of the gauge"): parameters.marks,
        ("cross", "× never measured"): parameters.unmeasured,
        ("slash", f"╱ {HOLDS_ZERO}"): parameters.uncertain(lambda bound: bound.additive),
    }
    tops = np.arange(len(rows.slices)) * rows.pitch(ax, len(characters))
    for row, top in zip(rows.slices, tops, strict=True):
        values = parameters.additive[row].T
        image = draw_cells(ax, values, 0, top, limit)
        ax.hlines(
            np.add(style.group_starts(space), top - 0.5),
            -0.5,
            values.shape[1] - 0.5,
            "white",
            lw=0.9,
            zorder=1,
        )
        for (shape, _), chosen in marks.items():
            mark_cells(ax, chosen[row].T, 0, top, shape)
    floors = tops + len(characters) - 0.5
    rows.label(ax, floors.tolist())
    ax.set_ylim(floors[-1], -0.5)
    places = (tops[:, None] + np.arange(len(characters))).ravel().tolist()
    label_characters(ax.yaxis, places, characters * len(tops))
    add_colour_bar(ax, image, units(model), beside(ax))
    add_key(ax, [meaning for (_, meaning), chosen in marks.items() if chosen.any()])
    set_title(ax, caption(model), constant_text(parameters))
    return ax


def effects(model: Model, position: Position, *, ax: Axes | None = None) -> Axes:
    """One position's additive terms as points, with 95% intervals if the model has draws."""
    parameters, index = Parameters(as_model(model)), model.space.index(position)
    present = ~np.isnan(parameters.additive[index])
    characters = "".join(np.array(list(style.display_characters(model.space)))[present])
    ax = axes_or_new(ax, max(3.4, 1.2 + 0.18 * len(characters)), 2.8)
    colours = [style.letter_colours(model.space)[c] for c in characters]
    places, key = range(len(characters)), []
    ax.axhline(0, color=MUTED, lw=0.6)
    if parameters.bounds is not None:
        low, high = (bound.additive[index, present] for bound in parameters.bounds)
        ax.vlines(places, low, high, colours, lw=1.4)
        key.append("bars: 95% intervals")
    ax.scatter(places, parameters.additive[index, present], s=18, c=colours, zorder=3)
    if (unmeasured := np.flatnonzero(parameters.unmeasured[index, present])).size:
        ax.scatter(
            unmeasured,
            parameters.additive[index, present][unmeasured],
            60,
            MUTED,
            marker="x",
            lw=0.7,
        )
        key.append("× never measured")
    add_key(ax, key)
    ax.set_xlim(-0.7, len(characters) - 0.3)
    label_characters(ax.xaxis, places, characters)
    set_labels(ax, f"character at position {position}", units(model))
    set_title(ax, caption(model))
    return ax
