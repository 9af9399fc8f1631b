"""The pairwise terms: a triangle of blocks, a map of pair strengths, or one block."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from ..core.alphabets import Position
from ..core.checks import Indices
from ..core.model import Model, as_model
from ..panels import style
from ..panels.parameters import Parameters, fits_triangle
from .additive_terms import HOLDS_ZERO
from .canvas import (
    LABEL_SIZE,
    add_key,
    axes_or_new,
    caption,
    set_labels,
    set_title,
    size_in_points,
    units,
)
from .heatmap import STRENGTH, add_colour_bar, beside, colour_limit, draw_cells, mark_cells
from .ticks import label_characters, label_places


def pairwise(
    model: Model,
    pair: tuple[Position, Position] | None = None,
    *,
    ax: Axes | None = None,
    limit: float | None = None,
) -> Axes:
    """The pairwise terms as a triangle of blocks, or for a long model as a map of pair strengths.

    A pair's strength is the root mean square of its block.

    Parameters
    ----------
    pair : two positions, optional
        Draw this block alone, with the first position's characters running across.
    limit : float, optional
        The value of the strongest colour; by default the model's largest.
    """
    parameters, space = Parameters(as_model(model)), model.space
    if model.order < 2:
        raise ValueError("The model has no pairwise terms. Use plot.additive or plot.logo.")
    if pair is not None:
        indices = [space.index(position) for position in (pair if np.ndim(pair) else [])]
        if len(indices) != 2 or indices[0] == indices[1]:
            raise ValueError(f"A pair is two different positions, not {pair!r}.")
        ax = axes_or_new(ax, 4.3, 4.0)
        _draw_blocks(ax, parameters, np.array([indices]), indices[:1], indices[1:], limit)
    elif fits_triangle(space):
        side = float(np.clip(1.6 + 0.085 * (len(space) - 1) * len(space.characters), 4.2, 9))
        ax = axes_or_new(ax, side, side)
        every = list(range(len(space)))
        _draw_blocks(ax, parameters, model.layout.orbits_of(2), every[:-1], every[1:], limit)
    else:
        ax = axes_or_new(ax, 5.4, 4.9)
        _draw_strengths(ax, parameters, limit)
    set_title(ax, caption(model))
    return ax


def _draw_blocks(
    ax: Axes,
    parameters: Parameters,
    pairs: Indices,
    across: list[int],
    down: list[int],
    limit: float | None,
) -> None:
    space = parameters.model.space
    characters = style.display_characters(space)
    width = len(characters)
    pitch, limit = width + max(0.4, width / 25), colour_limit(limit, parameters.limits["pairwise"])
    wild_type = parameters.wild_type
    marks = {
        ("box", "□ wild type"): wild_type[pairs[:, 0], :, None] & wild_type[pairs[:, 1], None, :],
        ("cross", "× never measured"): parameters.unmeasured_in(pairs),
        ("slash", f"╱ {HOLDS_ZERO}"): parameters.uncertain(lambda bound: bound.blocks(pairs)),
    }
    for k, (block, (i, j)) in enumerate(zip(parameters.blocks(pairs), pairs, strict=True)):
        left, top = across.index(i) * pitch, down.index(j) * pitch
        image = draw_cells(ax, block.T, left, top, limit)
        for (shape, _), chosen in marks.items():
            mark_cells(ax, chosen[k].T, left, top, shape)
    starts = np.arange(len(across)) * pitch
    end = starts[-1] + width - 0.5
    ax.set(xlim=(-0.5, end), ylim=(end, -0.5), aspect="equal")
    ax.spines[:].set_visible(False)
    points = min(size_in_points(ax)) / (end + 0.5)
    for axis, indices in ((ax.xaxis, across), (ax.yaxis, down)):
        labels = [space.positions[index] for index in indices]
        centres = (starts + (width - 1) / 2).tolist()
        if points < 4.3:
            label_places(axis, centres, labels)
            axis.set_label_text("position", fontsize=LABEL_SIZE)
            continue
        label_characters(
            axis,
            (starts[:, None] + np.arange(width)).ravel().tolist(),
            characters * len(starts),
        )
        if len(labels) == 1:
            axis.set_label_text(f"position {labels[0]}", fontsize=LABEL_SIZE, parse_math=False)
            continue
        outer = (
            ax.secondary_xaxis("bottom").xaxis
            if axis is ax.xaxis
            else ax.secondary_yaxis("left").yaxis
        )
        label_places(outer, centres, labels, LABEL_SIZE)
        outer.set_tick_params(length=0, pad=13)
        outer.axes.spines[:].set_visible(False)
        axis.set_label_text("position", fontsize=LABEL_SIZE)
        axis.labelpad = (
            18 if axis is ax.xaxis else 10 + 6 * max(len(str(label)) for label in labels)
        )
    bounds = (0.84, 0.6, 0.025, 0.38) if len(across) > 2 else beside(ax)
    add_colour_bar(ax, image, units(parameters.model), bounds)
    add_key(ax, [meaning for (_, meaning), chosen in marks.items() if chosen.any()])


def _draw_strengths(ax: Axes, parameters: Parameters, limit: float | None) -> None:
    positions = parameters.model.positions
    strengths = np.fmax(parameters.strengths, parameters.strengths.T)
    limit = colour_limit(limit, parameters.limits["strength"])
    image = ax.imshow(strengths, cmap=STRENGTH, vmin=0, vmax=limit, interpolation="nearest")
    if (untested := parameters.untested_pairs | parameters.untested_pairs.T).any():
        ax.imshow(
            np.ma.masked_equal(untested, 0),
            cmap=ListedColormap([style.UNMEASURED]),
            interpolation="nearest",
        )
        add_key(ax, ["grey: no double mutant was measured"])
    ax.spines[:].set(visible=True, color="#b9c0ca", linewidth=0.5)
    for axis in (ax.xaxis, ax.yaxis):
        label_places(axis, range(len(positions)), positions)
    set_labels(ax, "position", "position")
    add_colour_bar(ax, image, "pair strength (RMS of the block)", beside(ax))
