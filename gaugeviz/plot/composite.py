"""Figures of several panels."""

from collections.abc import Iterable

import numpy as np
from matplotlib.figure import Figure, SubFigure

from ..core.algebra import on_one_layout
from ..core.alphabets import Position
from ..core.gauge import gauge_label
from ..core.model import Model, as_model
from ..core.region import RegionLike, as_region
from ..core.summary import order_name
from ..gauges import hierarchical
from ..panels import style
from ..panels.parameters import Parameters, fits_triangle, largest
from . import logos
from .additive_terms import additive, constant_text, map_height
from .canvas import (
    MUTED,
    add_legend,
    axes_or_new,
    caption,
    new_figure,
    set_heading,
    set_labels,
    set_title,
)
from .pairwise_terms import pairwise
from .predictions import distribution, share_range, truncation, variance
from .rows import Rows, Window

Pair = tuple[Position, Position] | None


class _Sheet:
    """The parameter panels of some models, which share their layout and their scales."""

    def __init__(
        self, models: list[Model], limits: dict[str, float] | None = None, window: Window = None
    ) -> None:
        self.window = window
        each = [Parameters(model) for model in models]
        self.limits = {key: max(p.limits[key] for p in each) for key in each[0].limits} | (
            limits or {}
        )
        spans = np.array([logos.stack_range(p.additive) for p in each])
        self.span = (spans[:, 0].min(), spans[:, 1].max())
        first = max(models, key=lambda model: len(model.space))
        self.rows = Rows.of(first.space, None, window)
        self.has_pairs = any(m.order > 1 for m in models)
        self.is_short = len(first.space) <= 6
        width, map_inches = self.rows.figure_size(map_height(first))
        logo_inches = self.rows.figure_size(logos.logo_height(first.space))[1]
        if self.is_short:
            side = 5.4 if len(first.space.characters) * (len(first.space) - 1) > 40 else 3.8
            self.ratios = [2.1, 2.4] + [side] * self.has_pairs
            self.size = (
                sum(self.ratios) + 0.4,
                side + 0.4 if self.has_pairs else max(map_inches, 3),
            )
        else:
            self.ratios = [logo_inches - 0.8, map_inches - 0.8] + [4.4] * self.has_pairs
            self.size = (max(width, 9 * self.has_pairs), sum(self.ratios) + 0.9)

    def limit(self, key: str) -> float | None:
        return self.limits[key] if self.limits[key] > 1e-12 else None

    def draw(self, figure: Figure | SubFigure, model: Model, pair: Pair = None) -> None:
        parameters = Parameters(model)
        hidden = f"orders above 2 (up to {model.order}) are not shown" if model.order > 2 else None
        set_heading(figure, f"{caption(model)} · {constant_text(parameters)}", hidden)
        # Margins close to the final ones, since type is sized before the layout runs.
        margins = {
            "left": 0.07,
            "right": 0.95,
            "bottom": 0.12,
            "top": 0.9,
            "wspace": 0.03,
            "hspace": 0.03,
        }
        if self.is_short:
            grid = figure.add_gridspec(1, len(self.ratios), width_ratios=self.ratios, **margins)
        else:
            grid = figure.add_gridspec(len(self.ratios), 1, height_ratios=self.ratios, **margins)
        letters = logos.logo(
            model, ax=figure.add_subplot(grid[0]), span=self.span, window=self.window
        )
        cells = additive(
            model, ax=figure.add_subplot(grid[1]), limit=self.limit("additive"), window=self.window
        )
        set_title(letters, "additive" if self.is_short or self.has_pairs else "")
        set_title(cells, "additive" if self.is_short else "")
        if not self.is_short:
            set_labels(letters, "")
        if model.order < 2:
            return
        if fits_triangle(model.space):
            set_title(
                pairwise(model, ax=figure.add_subplot(grid[2]), limit=self.limit("pairwise")),
                "pairwise",
            )
            return
        halves = grid[2].subgridspec(1, 2)
        left, right = (figure.add_subplot(halves[k]) for k in (0, 1))
        set_title(pairwise(model, ax=left, limit=self.limit("strength")), "pairwise")
        title = "one pair" if pair else "the strongest pair"
        i, j = parameters.pairs_on_show(None)[0]
        shown = pair or (model.positions[i], model.positions[j])
        set_title(pairwise(model, shown, ax=right, limit=self.limit("pairwise")), title)


def summary(model: Model | Iterable[Model]) -> Figure:
    """The constant, additive and pairwise terms together (Fig. 4C).

    Several models, such as one model in several gauges, go one under another on shared scales.
    """
    several = isinstance(model, Iterable) and not isinstance(model, str)
    models = [as_model(each) for each in (model if several else [model])]  # type: ignore[union-attr]
    if not models:
        raise ValueError("Got no models to draw; give at least one.")
    sheet = _Sheet(models)
    figure = new_figure(sheet.size[0], sheet.size[1] * len(models))
    parts = figure.subfigures(len(models), squeeze=False).flat if len(models) > 1 else [figure]
    for part, each in zip(parts, models, strict=True):
        sheet.draw(part, each)
    return figure


def overview(
    model: Model,
    region: RegionLike | None = None,
    *,
    order: int = 1,
    against: str = "model",
    pair: Pair = None,
    window: Window = None,
    limits: dict[str, float] | None = None,
) -> Figure:
    """The explorer's panels for a gauge-fixed model: `summary`, and the model within a region.

    Parameters
    ----------
    region : Region, optional
        By default the gauge's own.
    order : int, default 1
        The order of the truncation.
    against : {"model", "measurements"}
        What the truncation is plotted against.
    pair : two positions, optional
        The block to show for a long model; by default the strongest.
    window : two positions, optional
        The first and the last position of the logos and the heat map.
    limits : dict, optional
        The colour limits ``"additive"``, ``"pairwise"`` and ``"strength"``.
    """
    as_model(model).truncate(order)  # Refuses an unfixed model before a figure is opened.
    region = as_region(model.gauge.region if region is None and model.gauge else region)
    region.resolve(model.space)
    sheet = _Sheet([model], limits, window)
    band = 0 if sheet.is_short else sheet.rows.figure_size(0.9)[1] - 0.3
    figure = new_figure(max(sheet.size[0], 11), sheet.size[1] + band + 3.1)
    heights = [sheet.size[1], band + 3.1]
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
    sheet.draw(top, model, pair)
    if sheet.is_short:
        letters, spread, bars, points = bottom.subplots(1, 4, width_ratios=[0.7, 1.3, 0.8, 1])
    else:
        mosaic = bottom.subplot_mosaic("aaa;bcd", height_ratios=[band - 0.6, 2.3])
        letters, spread, bars, points = mosaic.values()
    set_title(logos.region(region, model, ax=letters, window=window), region.label)
    regions = (
        [region]
        if region.is_uniform(model.space)
        else [as_region(None).named("all sequences"), region]
    )
    set_title(distribution(model, regions, ax=spread), "predictions")
    in_own_gauge = hierarchical(region).same_as(model.gauge, model.space)
    own = None if in_own_gauge else "in the region's own gauge"
    set_title(variance(model, region, ax=bars), "variance by order", own)
    truncation(model, region, order=order, against=against, ax=points)
    set_title(points, f"truncated against {'full' if against == 'model' else 'measured'}")
    return figure


def against(first: Model, second: Model) -> Figure:
    """Two gauges, or two models, against each other.

    Their additive terms and the difference share one scale, and a scatter plot compares every
    parameter, by order. Fix each model's gauge first.
    """
    layout, thetas, _ = on_one_layout([as_model(first), as_model(second)])
    models = [first, second, second - first]
    limit = max(largest(Parameters(model).additive) for model in models) or None
    width, height = Rows.of(first.space, None).figure_size(map_height(first))
    if len(first.space) <= 12:
        figure = new_figure(3 * width + 3.4, max(height, 3.6))
        *maps, ax = figure.subplots(1, 4, width_ratios=[width - 1.2] * 3 + [3])
    else:
        figure = new_figure(width, 3 * height + 3.8)
        *maps, ax = figure.subplots(4, 1, height_ratios=[height - 1] * 3 + [3])
    for model, panel in zip(models, maps, strict=True):
        additive(model, ax=panel, limit=limit)
    set_title(maps[2], "second minus first", constant_text(Parameters(models[2])))
    x, y = (np.atleast_2d(theta).mean(axis=0) for theta in thetas)
    orders, handles = layout.feature_orders(), []
    axes_or_new(ax, 0, 0).axline((0, 0), slope=1, color=MUTED, lw=0.7, ls="--")
    for order in range(layout.order + 1):
        features = np.flatnonzero(orders == order)
        # A picture can't show millions of points, so those that change most stand for the rest.
        if len(features) > 20_000:
            changed = features[np.argpartition(-np.abs(x - y)[features], 5_000)[:5_000]]
            features = np.union1d(changed, features[:: len(features) // 15_000])
        size = 30 if order == 0 else 12 if len(features) < 500 else 3
        colour = style.order_colour(order)
        handles.append(
            ax.scatter(
                x[features],
                y[features],
                size,
                colour,
                linewidths=0,
                alpha=0.75,
                zorder=20 - order,
                rasterized=True,
            )
        )
    share_range(ax, x, y)
    add_legend(ax, handles, [order_name(order) for order in range(len(handles))], loc="best")
    set_labels(ax, gauge_label(first.gauge), gauge_label(second.gauge))
    set_title(ax, "all parameters")
    return figure
