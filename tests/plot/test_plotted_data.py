"""Each figure holds the model's numbers, under the right labels."""

import logomaker
import numpy as np
import pytest
from matplotlib import pyplot as plt
from numpy.testing import assert_allclose
from support.brute import dead_end_model, random_pairwise
from support.figures import images, words

import gaugeviz as gv
from gaugeviz import gauges, plot


def labels(axis):
    axis.axes.figure.draw_without_rendering()
    return [label.get_text() for label in axis.get_ticklabels()]


def marks(ax, shape):
    return [collection for collection in ax.collections if collection.get_gid() == shape]


def test_additive_heat_map(gb1):
    fixed = gb1.fix_gauge(gauges.hierarchical("..[LF]G"))
    given = plt.subplots(figsize=(4, 5))[1]
    ax = plot.additive(fixed, ax=given)
    rows, top = labels(ax.yaxis), abs(fixed.additive).max().item()
    assert ax is given
    assert labels(ax.xaxis) == ["39", "40", "41", "54"]
    assert "".join(rows).endswith("HKRDE")
    assert_allclose(ax.images[0].get_array(), fixed.additive.sel(character=rows).T)
    assert ax.images[0].get_clim() == (-top, top)
    assert {(x, rows[int(y)]) for x, y in marks(ax, "dot")[0].get_offsets()} == {
        (2, "L"),
        (2, "F"),
        (3, "G"),
    }


def test_wrapped_rows_keep_their_numbering():
    model = gv.Model.random(25, alphabet="dna", order=1, positions=[*range(-13, 11), "214a"])
    ax = plot.additive(model, wrap=10)
    assert_allclose(np.hstack(images(ax.figure)), model.additive.T)
    assert labels(ax.child_axes[0].xaxis)[0] in ("−13", "−12")
    assert labels(ax.xaxis)[0] == "7"


def test_a_window_of_positions():
    model = gv.Model.random(200, alphabet="dna", order=1)
    assert_allclose(
        plot.additive(model, window=(91, 100)).images[0].get_array(), model.additive.loc[91:100].T
    )
    assert len(plot.logo(model, window=(91, 100)).collections[0].get_paths()) == 40


def test_cells_outside_an_alphabet_are_hatched_not_zero():
    ax = plot.additive(gv.Model.random(2, alphabet=["AC", "ACGT"], order=1))
    assert ax.images[0].get_array().mask.sum() == 2
    assert any(patch.get_hatch() for patch in ax.patches)


def test_logo_letters_are_as_tall_as_their_values():
    model = gv.Model.from_arrays(0, [[2, -1, 0.5, 0], [0, 0, -3, 1]], alphabet="dna")
    boxes = [path.get_extents() for path in plot.logo(model).collections[0].get_paths()]
    found = sorted((round((box.x0 + box.x1) / 2), box.y0, box.y1) for box in boxes)
    assert_allclose(
        found, [(0, -1, 0), (0, 0, 0.5), (0, 0.5, 2.5), (1, -3, 0), (1, 0, 1)], atol=0.07
    )
    heights = [
        path.get_extents().height for path in plot.region("[AC]G", "dna").collections[0].get_paths()
    ]
    assert_allclose(heights, [0.5, 0.5, 1], rtol=0.05)


def test_logomaker_schemes_and_logos():
    model = gv.Model.from_arrays(0, [[1, 0, 0, 0]], alphabet="dna", positions=["214a"])
    assert_allclose(
        plot.logo(model, color_scheme="classic").collections[0].get_facecolor(), [[0, 0.5, 0, 1]]
    )
    with pytest.raises(ValueError, match="not one of logomaker's"):
        plot.logo(model, color_scheme="no such scheme")
    logo = plot.to_logomaker(model)
    assert isinstance(logo, logomaker.Logo)
    assert_allclose(logo.df, model.additive)


def test_pairwise_blocks_and_strengths(gb1):
    ax = plot.pairwise(gb1, (54, 41))
    across, down = labels(ax.xaxis), labels(ax.yaxis)
    block = gb1.pairwise.sel(pair=(41, 54)).loc[down, across]
    assert ax.get_xlabel() == "position 54"
    assert_allclose(ax.images[0].get_array(), block)
    assert_allclose(plot.pairwise(gb1).images[-1].get_array(), block.T)
    long = random_pairwise(40)
    strengths = plot.pairwise(long).images[0].get_array()
    assert (
        strengths[2, 30]
        == strengths[30, 2]
        == pytest.approx(long.pairwise.sel(pair=(3, 31)).pipe(np.square).mean() ** 0.5)
    )


def test_comparison_grid(gb1):
    figure = plot.comparison(gb1, gv.examples.gb1_regions())
    x, y = figure.axes[5].collections[0].get_offsets().T
    assert np.corrcoef(x, y)[0, 1] ** 2 == pytest.approx(0.951, abs=0.015)
    assert x.mean() == pytest.approx(-2.77, abs=0.2)
    assert figure.axes[6].texts[0].get_text() == "R² −6.55\nr² 0.66"
    assert len({(ax.get_xlim(), ax.get_ylim()) for ax in figure.axes}) == 1


def test_distribution_and_variance(gb1):
    density, edges, _ = plot.distribution(gb1, "..G.").patches[0].get_data()
    assert (density * np.diff(edges)) @ (edges[1:] + edges[:-1]) / 2 == pytest.approx(
        -2.77, abs=0.1
    )
    heights = [bar.get_height() for bar in plot.variance(gb1, ["....", "..G."]).patches]
    assert_allclose(heights, [58.8, 41.2, 95.1, 4.9], atol=0.1)


def test_gauge_path_runs_from_the_landscape_to_zero_sum():
    model = gv.examples.binary()
    lines = np.concatenate([c.get_segments() for c in plot.gauge_path(model).collections])
    assert_allclose(lines[-8:, 0, 1], model.predict([f"{k:03b}" for k in range(8)]))
    assert_allclose(lines[:, -1, 1], model.fix_gauge(gauges.zero_sum()).theta, atol=1e-12)


def test_compared_panels_share_a_scale(gb1):
    other = gb1.fix_gauge(gauges.wild_type("VDGV"))
    figure = plot.against(gb1, other)
    first, second, difference = images(figure)
    assert_allclose(difference, second - first)
    assert len({ax.images[0].get_clim() for ax in figure.axes[:3]}) == 1
    limits = {image.get_clim() for ax in plot.summary([gb1, other]).axes for image in ax.images}
    assert len(limits) == 2  # One for the additive terms and one for the pairs.


def test_draws_show_intervals():
    model = gv.Model.from_features(
        {"A": [1, 2, 3], "C": [-1, 0, 1], "G": [0, -2, -4], "T": [0, 0, 0]}, alphabet="dna"
    )
    fixed = model.fix_gauge(gauges.wild_type("T"))
    assert_allclose(plot.effects(fixed, 1).collections[0].get_segments()[0][:, 1], [1.05, 2.95])
    (slash,) = marks(plot.additive(fixed), "slash")[0].get_paths()
    assert slash.vertices.mean(axis=0).tolist() == [0, 1]
    assert "95%" in words(plot.logo(fixed))


def test_rounding_error_gives_no_r2():
    assert plot.truncation(dead_end_model(), "..A").texts[0].get_text().startswith("R² undefined")
