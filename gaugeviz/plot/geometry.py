"""Figures of the gauges themselves: the path through the family, and the gauge spaces."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..core.checks import Floats
from ..core.model import Model, as_model
from ..core.region import RegionLike, as_region
from ..core.summary import order_name
from ..gauges import parametric
from ..panels import style
from ..panels.gauge_spaces import GAUGE_SPACES
from .canvas import (
    LABEL_SIZE,
    MUTED,
    TICK_SIZE,
    add_key,
    add_legend,
    axes_or_new,
    new_figure,
    set_labels,
    set_title,
    units,
)


def gauge_path(model: Model, region: RegionLike | None = None, *, ax: Axes | None = None) -> Axes:
    """Every parameter as η runs through the family of gauges, coloured by order (Fig. 3B).

    Of an order with more than 300 parameters, 300 evenly spaced ones are drawn.
    """
    region, sizes = as_region(region), set(as_model(model).space.sizes)
    etas = np.arange(51) / 50
    orders = model.layout.completed().feature_orders()
    chosen = [np.flatnonzero(orders == order) for order in range(len(model.space) + 1)]
    drawn = np.concatenate(
        [f[np.linspace(0, len(f) - 1, min(len(f), 300)).astype(int)] for f in chosen]
    )
    fixed = (model.fix_gauge(parametric(eta=eta, region=region)).theta for eta in etas)
    values = np.array([np.atleast_2d(theta)[:, drawn] for theta in fixed])
    ax, handles = axes_or_new(ax, 5.8, 3.8), []
    for order in range(len(chosen)):
        features, colour = np.flatnonzero(orders[drawn] == order), style.order_colour(order)
        few, curves = len(features) <= 30, values[..., features].T
        lines = [np.column_stack([etas, curve.mean(axis=0)]) for curve in curves]
        ax.add_collection(
            LineCollection(
                lines,
                color=colour,
                lw=1.3 if few else 0.4,
                alpha=1 if few else 0.4,
                zorder=20 - order,
                rasterized=not few,
            )
        )
        for curve in curves if few and model.n_draws else []:
            ax.fill_between(
                etas, *np.quantile(curve, [0.025, 0.975], axis=0), color=colour, alpha=0.12, lw=0
            )
        handles.append(Line2D([], [], color=colour))
    named = {0.0: "trivial", 0.5: "equitable", 1.0: "hierarchical"}
    if len(sizes) == 1 and region.is_uniform(model.space):
        named[max(sizes) / (max(sizes) + 1)] = "Euclidean"
    for eta, name in named.items():
        ax.axvline(eta, color=MUTED, lw=0.6, ls=":")
        # The Euclidean mark can lie close to either neighbour, so it takes a second line.
        lift = 13 if name == "Euclidean" else 3
        ax.annotate(
            name,
            (eta, 1),
            (0, lift),
            ("data", "axes fraction"),
            "offset points",
            ha="center",
            fontsize=TICK_SIZE,
        )
    ax.autoscale_view()
    ax.set_xlim(-0.01, 1.01)
    names = [order_name(order) for order in range(len(handles))]
    add_legend(ax, handles, names, loc="center left", bbox_to_anchor=(1, 0.5))
    set_labels(ax, "η = λ/(1 + λ)", f"parameter ({units(model)})")
    add_key(ax, ["bands: 95% intervals"] * bool(model.n_draws))
    title = " · ".join(filter(None, [model.name, f"parametric gauges ({region.label})"]))
    set_title(ax, title, pad=27)  # Above the names of the gauges.
    return ax


def _on_page(points: Floats | list[list[float]]) -> Floats:
    """An orthographic view, with the third axis upright."""
    turn, tilt = np.radians(-24), np.radians(26)
    right = [np.cos(turn + np.pi / 2), np.sin(turn + np.pi / 2), 0]
    up = [-np.cos(turn) * np.sin(tilt), -np.sin(turn) * np.sin(tilt), np.cos(tilt)]
    return np.asarray(points) @ np.array([right, up]).T


def gauge_spaces() -> Figure:
    """The zero-sum, wild-type and maximum gauge spaces of one DNA position (Fig. 2).

    G and T share an axis, so that the picture has three dimensions. One parameter vector slides
    along the gauge freedom until it meets each space.
    """
    figure, theta = new_figure(9.6, 3.6), np.array([0.85, 0.35, 1.4])

    def arrow(ax: Axes, tip: Floats, colour: str, label: str = "") -> None:
        arrows = {"arrowstyle": "-|>", "color": colour, "lw": 1, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tuple(_on_page(tip)), (0, 0), arrowprops=arrows)
        x, y = _on_page(tip) * (1 + 0.2 / np.hypot(*_on_page(tip)))
        ax.text(x, y, label, ha="center", va="center", fontsize=LABEL_SIZE + 1, color=colour)

    for ax, (name, space) in zip(figure.subplots(1, 3), GAUGE_SPACES.items(), strict=True):
        for face in space.faces:
            ax.fill(*_on_page(face).T, fc=(style.ACCENT, 0.2), ec=style.ACCENT, lw=0.7)
        for axis, letter in zip(np.eye(3) * 1.5, ("A", "C", "G,T"), strict=True):
            arrow(ax, axis, style.BLACK, rf"$\theta^{{\mathrm{{{letter}}}}}$")
            arrow(ax, -axis, "#aab1bc")
        arrow(ax, np.full(3, 0.9), style.HIGHLIGHT, "$G$")
        (x0, y0), (x1, y1) = _on_page(np.array([theta, theta - space.shift(theta)]))
        ax.plot([x0, x1], [y0, y1], "--", color=style.HIGHLIGHT, lw=1)
        ax.scatter(
            [x0, x1],
            [y0, y1],
            30,
            ["white", style.ACCENT],
            edgecolors=[style.HIGHLIGHT, "white"],
            zorder=5,
        )
        ax.set(
            xlim=(-1.9, 1.9),
            ylim=(-1.75, 1.85),
            aspect="equal",
            xticks=[],
            yticks=[],
            frame_on=False,
        )
        set_title(ax, f"{name} gauge")
        set_labels(ax, space.rule)
    key = "Blue: the gauge space Θ.   Orange: the gauge freedom G, along which "
    key += "θ (open point) moves to Θ (filled point)."
    figure.supxlabel(key, fontsize=TICK_SIZE, color=MUTED)
    return figure
