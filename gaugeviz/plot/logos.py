"""Sequence logos. Cached glyph outlines in one collection are what makes them fast."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator

from ..core.alphabets import Alphabet
from ..core.checks import Floats
from ..core.model import Model, as_model
from ..core.region import RegionLike, as_region
from ..core.space import Space
from ..panels import style
from ..panels.parameters import Parameters, by_character
from .additive_terms import HOLDS_ZERO, constant_text
from .canvas import (
    TICK_SIZE,
    add_key,
    axes_or_new,
    caption,
    set_labels,
    set_title,
    size_in_points,
    units,
)
from .rows import Rows, Window
from .ticks import label_places

if TYPE_CHECKING:
    import logomaker

ColourScheme = str | Mapping[str, Any] | None


def logo_height(space: Space) -> float:
    """Inches for one row of a logo."""
    return 1.2 if len(space.characters) <= 6 else 1.8 if len(space) > 12 else 2.8


@cache
def _glyph(character: str) -> Path:
    """A character's outline, centred on x = 0 and stretched to nearly fill y = 0 to 1."""
    path = TextPath(
        (0, 0),
        character.replace("$", r"\$"),
        1,
        FontProperties(family="DejaVu Sans", weight="bold"),
    )
    box = path.get_extents()
    # A narrow letter such as I is not stretched into a block.
    size = (max(box.width, 0.6) / 0.92, box.height / 0.96)
    return Path(
        (np.asarray(path.vertices) - ((box.x0 + box.x1) / 2, box.y0 - 0.02 * size[1])) / size,
        path.codes,
    )


def _colours(space: Space, scheme: ColourScheme) -> Mapping[str, Any]:
    if scheme is None:
        return style.letter_colours(space)
    from logomaker import LogomakerError
    from logomaker.src.colors import get_color_dict

    try:
        return get_color_dict(scheme, list(space.characters))
    except LogomakerError as error:
        raise ValueError(f"color_scheme {scheme!r} is not one of logomaker's: {error}") from None


def stack_range(values: Floats) -> tuple[float, float]:
    """The lowest and the highest stack of values by (index, character)."""
    low = np.nansum(values.clip(max=0), axis=1).min()
    high = np.nansum(values.clip(min=0), axis=1).max()
    return (low, high) if high - low > 1e-12 else (-1, 1)


def _draw(
    ax: Axes,
    rows: Rows,
    values: Floats,
    pale: np.ndarray,
    scheme: ColourScheme,
    span: tuple[float, float],
) -> None:
    characters, colours = style.display_characters(rows.space), _colours(rows.space, scheme)
    (low, high), count = span, len(rows.slices)
    zeros = -np.arange(count) * rows.pitch(ax, high - low)
    paths, faces = [], []
    for index in rows.shown:
        column = np.nan_to_num(values[index])
        row, x = divmod(index - rows.shown.start, rows.width)
        above = below = zeros[row]
        for k in np.argsort(np.abs(column[::-1]), kind="stable"):
            value, character = column[-1 - k], characters[-1 - k]
            if value > 0:
                floor, above = above, above + value
            else:
                floor = below = below + value
            if abs(value) > 1e-4 * (high - low):
                glyph = _glyph(character)
                paths.append(
                    Path(
                        np.multiply(glyph.vertices, (1, abs(value))) + np.array([x, floor]),
                        glyph.codes,
                    )
                )
                faces.append(
                    to_rgba(
                        colours[character], 0.2 if pale[index, -1 - k] else 1 if value > 0 else 0.6
                    )
                )
    letters = PathCollection(paths, facecolors=faces, linewidths=0, rasterized=len(paths) > 1500)
    ax.add_collection(letters, autolim=False)
    ax.hlines(
        zeros, -0.5, [len(values[row]) - 0.5 for row in rows.slices], "black", lw=0.6, clip_on=False
    )
    rows.label(ax, (zeros + low).tolist())
    ax.set_ylim(zeros[-1] + low, high)
    if count == 1:
        ax.spines["left"].set_visible(True)
        ax.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        return
    room = size_in_points(ax)[1] / count / (3.5 * TICK_SIZE)
    ticks = [
        t
        for t in MaxNLocator(max(2, int(room)), steps=[1, 2, 5, 10]).tick_values(low, high)
        if low <= t <= high
    ]
    labels = [f"{tick:zg}".replace("-", "−") for tick in ticks]
    ax.set_yticks([zero + tick for zero in zeros for tick in ticks], labels * count)
    ax.vlines([-0.5] * count, zeros + low, zeros + high, "black", lw=0.8, clip_on=False)


def logo(
    model: Model,
    *,
    ax: Axes | None = None,
    color_scheme: ColourScheme = None,
    span: tuple[float, float] | None = None,
    wrap: int | None = None,
    window: Window = None,
) -> Axes:
    """The additive terms as a sequence logo, with negative terms faded below zero.

    Parameters
    ----------
    color_scheme : str or dict, optional
        Any of logomaker's, such as ``"classic"`` or ``"chemistry"``, or colours by character.
    span : (float, float), optional
        The vertical range of each row.
    wrap : int, optional
        Positions per row; by default at most 80.
    window : two positions, optional
        The first and the last position to draw.
    """
    parameters, rows = Parameters(as_model(model)), Rows.of(model.space, wrap, window)
    ax = axes_or_new(ax, *rows.figure_size(logo_height(model.space)))
    unsure = parameters.uncertain(lambda bound: bound.additive)
    pale = unsure | parameters.unmeasured
    _draw(
        ax, rows, parameters.additive, pale, color_scheme, span or stack_range(parameters.additive)
    )
    reasons = [HOLDS_ZERO] * bool(unsure.any()) + ["never measured"] * bool(
        parameters.unmeasured.any()
    )
    add_key(ax, [f"pale: {', or '.join(reasons)}"] * bool(reasons))
    set_labels(ax, y=units(model))
    set_title(ax, caption(model), constant_text(parameters))
    return ax


def region(
    region: RegionLike,
    alphabet: Model | Alphabet | None = None,
    *,
    ax: Axes | None = None,
    color_scheme: ColourScheme = None,
    wrap: int | None = None,
    window: Window = None,
) -> Axes:
    """A region as a probability logo, for a model or an alphabet (Fig. 4D)."""
    region = as_region(region)
    rows = Rows.of(space := region.space(alphabet), wrap, window)
    p = by_character(space, region.resolve(space))
    ax = axes_or_new(ax, *rows.figure_size(logo_height(space)))
    _draw(ax, rows, p, np.zeros(p.shape, bool), color_scheme, (0, 1))
    set_labels(ax, y="probability")
    set_title(ax, f"p of the hierarchical gauge ({region.label})")
    return ax


def to_logomaker(model: Model, *, ax: Axes | None = None, **options: Any) -> "logomaker.Logo":
    """The additive terms as a ``logomaker.Logo``, for its styling methods. `options` go to it.

    Its x coordinates are the indices 0…L − 1, labelled with the model's positions.
    """
    import logomaker

    parameters, space = Parameters(as_model(model)), model.space
    ax = axes_or_new(ax, *Rows.of(space, len(space)).figure_size(logo_height(space)))
    table = pd.DataFrame(
        np.nan_to_num(parameters.additive), columns=list(style.display_characters(space))
    )
    defaults = {"color_scheme": style.letter_colours(space), "flip_below": False, "fade_below": 0.4}
    drawn = logomaker.Logo(table, ax=ax, **{**defaults, **options})
    label_places(ax.xaxis, range(len(space)), space.positions)
    set_labels(ax, "position", units(model))
    set_title(ax, caption(model), constant_text(parameters))
    return drawn
