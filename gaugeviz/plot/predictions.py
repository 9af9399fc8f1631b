"""Figures of predictions: their distribution, their variance, and truncated against full."""

from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..core.checks import Floats, as_count, check_size
from ..core.comparison import compare
from ..core.model import Model, as_model
from ..core.moments import Decomposition, magnitude
from ..core.prediction import predict
from ..core.projection import project
from ..core.region import Region, RegionLike, as_region, as_regions, distinct_labels
from ..core.summary import order_name
from ..panels import style
from ..panels.sampling import measured_sample, sample, sample_size
from .canvas import (
    LABEL_SIZE,
    MUTED,
    TICK_SIZE,
    add_key,
    add_legend,
    axes_or_new,
    caption,
    new_figure,
    number,
    set_heading,
    set_labels,
    set_title,
    size_in_points,
    units,
    wrapped,
)

Regions = RegionLike | Iterable[RegionLike]


def _listed(regions: Regions | None) -> list[Region]:
    if not (listed := as_regions({} if regions is None else regions)):
        raise ValueError("Got no regions to draw; give at least one.")
    unnamed = [r.name is None and not (r.pattern or "?").strip(".") for r in listed]
    return [r.named("uniform") if bare else r for r, bare in zip(listed, unnamed, strict=True)]


def _sampled(model: Model, region: Region, n: int) -> Floats:
    n = as_count(n, "n", 1)
    check_size(n, 1_000_000, "The sample has {} sequences", "Draw fewer.")
    codes = sample(region.resolve(model.space), n)
    return predict(model.layout, model.average_draws().theta, codes)


def _range(*values: Floats) -> tuple[float, float]:
    low, high = min(map(np.min, values)), max(map(np.max, values))
    margin = 0.05 * (high - low) if high - low > max(1e-9 * abs(high), 1e-12) else 0.5
    return low - margin, high + margin


def _with_interval(draws: Floats) -> str:
    if not np.ndim(draws):
        return number(float(draws))
    low, middle, high = map(number, np.quantile(draws, [0.025, 0.5, 0.975]))
    return f"{middle} ({low} to {high})"


def distribution(
    model: Model, regions: Regions | None = None, *, ax: Axes | None = None, n: int | None = None
) -> Axes:
    """The distribution of predictions in each region, from `n` sequences, with its exact mean."""
    listed = _listed(regions)
    samples = [
        _sampled(as_model(model), region, n or sample_size(model.layout)) for region in listed
    ]
    ax, edges = axes_or_new(ax, 4.8, 3.2), np.linspace(*_range(*samples), 45)
    handles, labels = list[Artist](), []
    for region, label, values, colour in zip(
        listed,
        distinct_labels(listed),
        samples,
        style.region_colours(model.space, listed),
        strict=False,
    ):
        if np.ptp(values) < 1e-9 * np.ptp(edges):  # As a bar, one value would dwarf the rest.
            handles.append(ax.axvline(values[0], color=colour, lw=1.5))
        else:
            density = np.histogram(values, edges, density=True)[0]
            handles.append(
                ax.stairs(density, edges, fill=True, fc=(colour, 0.3), ec=colour, lw=1.1)
            )
        mean = np.asarray(model.mean(region))
        ax.plot(
            mean.mean(), 0, "^", color=colour, ms=6, mec="white", mew=0.5, clip_on=False, zorder=5
        )
        text = f"{label}: mean {_with_interval(mean)}"
        labels.append(wrapped((text,), 0.75 * size_in_points(ax)[0], TICK_SIZE))
    ax.set_ylim(0, ax.get_ylim()[1] * min(1.6, 1.1 + 0.06 * len(listed)))
    add_legend(ax, handles, labels, loc="best")
    set_labels(ax, f"predicted {units(model)}", "density")
    add_key(ax, ["▲ exact mean", "every gauge predicts the same"])
    set_title(ax, caption(model))
    return ax


def variance(model: Model, regions: Regions | None = None, *, ax: Axes | None = None) -> Axes:
    """The share of each region's variance that each order explains (Eq. 29), exactly."""
    listed, ax = _listed(regions), axes_or_new(ax, 4.4, 3.2)
    orders, width = np.arange(1, as_model(model).order + 1), 0.8 / max(len(listed), 1.3)
    handles = []
    for k, (region, colour) in enumerate(
        zip(listed, style.region_colours(model.space, listed), strict=True)
    ):
        variances = np.atleast_2d(model.variance_by_order(region))
        totals = variances.sum(axis=1, keepdims=True)
        shares = 100 * variances / np.where(totals > 1e-24, totals, np.inf)
        places = orders + (k - (len(listed) - 1) / 2) * width
        handles.append(ax.bar(places, shares.mean(axis=0), width * 0.92, color=colour))
        tops = shares.mean(axis=0)
        if model.n_draws:
            low, tops = np.quantile(shares, [0.025, 0.975], axis=0)
            ax.vlines(places, low, tops, style.BLACK, lw=1)
        if size_in_points(ax)[0] / max(len(orders), 1) * width > 16:
            for x, top, share in zip(places, tops, shares.mean(axis=0), strict=True):
                ax.text(x, top + 1.5, f"{share:.0f}", ha="center", fontsize=TICK_SIZE)
    named = len(orders) <= 3
    ax.set_xticks(orders, [order_name(k) if named else str(k) for k in orders.tolist()])
    ax.set_ylim(0, 108)
    labels = distinct_labels(listed)
    if len(listed) > 1:
        add_legend(ax, handles, labels, loc="best")
    set_labels(ax, None if named else "order", "% of the region's variance")
    gauge = (
        "each region's hierarchical gauge"
        if len(listed) > 1
        else f"hierarchical gauge ({labels[0]})"
    )
    set_title(ax, " · ".join(filter(None, [model.name, gauge])))
    return ax


def _scatter(
    ax: Axes, full: Floats, truncated: Floats, colour: str, scores: dict[str, Floats]
) -> None:
    ax.axline((full[0], full[0]), slope=1, color=MUTED, lw=0.7, ls="--")
    ax.scatter(full, truncated, s=7, color=colour, alpha=0.5, linewidths=0, rasterized=True)
    text = "\n".join(f"{name} {_with_interval(value)}" for name, value in scores.items())
    box = {"fc": "white", "ec": "none", "alpha": 0.7, "pad": 1}
    ax.text(0.04, 0.97, text, transform=ax.transAxes, va="top", fontsize=TICK_SIZE, bbox=box)


def share_range(ax: Axes, *values: Floats) -> None:
    """Give both axes one range, which holds all the values."""
    ax.set(xlim=_range(*values), ylim=_range(*values), box_aspect=1)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def truncation(
    model: Model,
    region: RegionLike | None = None,
    *,
    order: int = 1,
    against: str = "model",
    ax: Axes | None = None,
    n: int = 500,
) -> Axes:
    """A gauge-fixed model's truncation against the model itself, for `n` sequences of a region.

    The region is the gauge's own by default. R² and RMSE are exact, over the whole region. With
    ``against="measurements"``, the points are the attached measurements that the region allows, and
    R² and RMSE are those of a sample of up to 3,000.
    """
    truncated = as_model(model).truncate(order)
    region = as_region(model.gauge.region if region is None and model.gauge else region)
    p = region.resolve(model.space)
    if against == "model":
        fixed = project(model.layout, model.theta, p)
        whole = Decomposition(model.layout, fixed, p, magnitude(model.theta))
        r2, _, rmse = whole.agreement(truncated.layout, truncated.theta)
        x, y = _sampled(model, region, n), _sampled(truncated, region, n)
    elif against == "measurements" and (measured := measured_sample(model, p)):
        x = measured.values
        y = predict(truncated.layout, truncated.average_draws().theta, measured.codes)
        if not len(x):
            raise ValueError(f"No measured sequence is in the region {region.label}.")
        rmse = np.sqrt(np.mean((x - y) ** 2))
        r2, x, y = 1 - rmse**2 / (x.var() or np.nan), x[:n], y[:n]
    else:
        raise ValueError(
            "against must be 'model', or 'measurements' if the model has them attached; not "
            f"{against!r}."
        )
    ax = axes_or_new(ax, 3.6, 3.7)
    _scatter(ax, x, y, style.ACCENT, {"R²": r2, "RMSE": rmse})
    share_range(ax, x, y)
    truth = "full model" if against == "model" else "measured"
    set_labels(ax, f"{truth} ({units(model)})", f"{order_name(order)} model")
    set_title(ax, caption(model), f"sequences from {region.label}")
    return ax


def comparison(model: Model, regions: Regions, *, order: int = 1, n: int = 500) -> Figure:
    """Each region's truncated model (rows) against the full model in each region (columns).

    This is Fig. 5. R² (1 − MSE/variance) and the squared correlation r² are exact, and `n`
    sequences are drawn in each panel.
    """
    listed = _listed(regions)
    scores, count = compare(model, listed, order=order), len(listed)
    figure = new_figure(1.6 + 1.75 * count, 1.4 + 1.75 * count)
    grid = figure.subplots(count, count, sharex=True, sharey=True, squeeze=False)
    full = [_sampled(model, region, n) for region in listed]
    drawn = list(full)
    for row, (gauge, label) in enumerate(zip(listed, distinct_labels(listed), strict=True)):
        local = model.approximate(gauge, order)
        for column, region in enumerate(listed):
            cell, ax = scores.isel(gauge=row, region=column), axes_or_new(grid[row, column], 0, 0)
            drawn.append(_sampled(local, region, n))
            colour = style.ACCENT if row == column else "#7d8795"
            _scatter(
                ax,
                full[column],
                drawn[-1],
                colour,
                {"R²": cell.r2.values, "r²": cell.pearson_r2.values},
            )
        set_title(grid[0, row], "sequences from", label)
        set_labels(grid[row, 0], y=wrapped(("hierarchical gauge", f"({label})"), 120, LABEL_SIZE))
    for ax in grid.flat:
        share_range(ax, *drawn)
    figure.supxlabel(f"full model ({units(model)})", fontsize=LABEL_SIZE + 1, parse_math=False)
    figure.supylabel(f"truncated ({order_name(order)}) model", fontsize=LABEL_SIZE + 1)
    set_heading(figure, model.name)
    return figure
