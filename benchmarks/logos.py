"""A 55 × 20 logo, from the table to rendered pixels, beside logomaker."""

import logomaker
from matplotlib import pyplot as plt

import gaugeviz as gv

from .measure import duration, heading, row, seconds


def main() -> None:
    plt.switch_backend("agg")
    model = gv.Model.random(55, alphabet="protein", order=1).fix_gauge(gv.gauges.zero_sum())
    table = model.additive.to_pandas()

    def render(ax: plt.Axes) -> None:
        ax.figure.canvas.draw()
        plt.close(ax.figure)

    ours = seconds(lambda: render(gv.plot.logo(model)))
    theirs = seconds(lambda: render(logomaker.Logo(table, color_scheme="chemistry").ax))
    heading("Work", "gaugeviz", "logomaker", "Ratio", "Target")
    row("Draw a 55 × 20 logo", duration(ours), duration(theirs), f"{theirs / ours:.0f}×", "10×")
