"""Figures of an information fit: its noise function, and the spectrum of its modes."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..core.model import Model
from ..core.noise import NoiseFunction
from ..panels import style
from .canvas import MUTED, add_key, axes_or_new, caption, set_labels, set_title
from .heatmap import STRENGTH, add_colour_bar, beside

if TYPE_CHECKING:
    from ..information import Modes, ThermodynamicModel


def _prepare(
    model: "Model | ThermodynamicModel", ax: Axes | None
) -> tuple[Axes, NoiseFunction, np.ndarray]:
    noise = getattr(model, "noise_function", None)
    if noise is None:
        raise ValueError("This model has no noise function. Fit it with gv.information.fit.")
    ax = axes_or_new(ax, 4.6, 3.4)
    linear = isinstance(model, Model)
    set_labels(ax, "prediction (arbitrary units)" if linear else "log R (arbitrary offset)")
    set_title(
        ax, caption(model) if isinstance(model, Model) else "thermodynamic model, in any gauge"
    )
    return ax, noise, noise.centre + abs(noise.scale) * np.linspace(-3, 3, 241)


def noise(model: "Model | ThermodynamicModel", *, ax: Axes | None = None) -> Axes:
    """The learned noise function π(bin | prediction), over three standard deviations each way."""
    ax, function, grid = _prepare(model, ax)
    probabilities = function(grid)
    bins = np.arange(probabilities.shape[1])
    extent = (grid[0], grid[-1], -0.5, len(bins) - 0.5)
    image = ax.imshow(
        probabilities.T,
        cmap=STRENGTH,
        vmin=0,
        extent=extent,
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )
    ax.plot(grid, probabilities @ bins, color=style.HIGHLIGHT)
    ax.yaxis.set_major_locator(MaxNLocator(10, integer=True))
    set_labels(ax, y="quantile of the measurement" if len(function.edges) else "bin")
    add_colour_bar(ax, image, "probability", beside(ax))
    add_key(ax, ["line: the mean bin"])
    return ax


def nonlinearity(model: "Model | ThermodynamicModel", *, ax: Axes | None = None) -> Axes:
    """The expected measurement against the prediction, with the central 80% of measurements."""
    ax, function, grid = _prepare(model, ax)
    probabilities = function(grid)
    middles = probabilities.cumsum(axis=1) - probabilities / 2
    low, high = np.array([np.interp([0.1, 0.9], row, function.levels) for row in middles]).T
    ax.fill_between(grid, low, high, color=style.ACCENT, alpha=0.18, lw=0)
    ax.plot(grid, function.nonlinearity(grid), color=style.ACCENT)
    set_labels(ax, y="measurement" if len(function.edges) else "bin")
    add_key(ax, ["line: mean", "band: central 80%", "flat beyond the outer bins"])
    return ax


def spectrum(modes: "Modes", *, ax: Axes | None = None) -> Axes:
    """The smallest singular values of `diffeomorphic_modes`. Those under the line are modes."""
    from ..information.modes import MODE_CUT

    values, ax = np.maximum(modes.spectrum[: modes.n_modes + 20], 1e-17), axes_or_new(ax, 4.4, 3.2)
    ranks = np.arange(1, len(values) + 1)
    ax.axhline(MODE_CUT, color=MUTED, lw=0.7, ls="--")
    ax.scatter(
        ranks, values, 18, np.where(values < MODE_CUT, style.HIGHLIGHT, style.ACCENT).tolist()
    )
    ax.set_yscale("log")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    set_labels(ax, "direction", "singular value")
    set_title(ax, f"diffeomorphic modes: {modes.n_modes}", "gauge freedoms are left out")
    return ax
