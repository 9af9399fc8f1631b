"""What every figure promises: its gauge, legible labels, editable text and no side effects."""

import matplotlib as mpl
import pytest
from support.figures import collisions, words

import gaugeviz as gv
from gaugeviz import plot

NAME = r"cost $5 or $\bad{"


@pytest.mark.parametrize(
    "draw", [plot.additive, plot.logo, plot.pairwise, plot.summary, plot.distribution]
)
def test_a_figure_names_its_gauge_and_keeps_text_as_text(draw):
    model = gv.Model.random(3, alphabet="dna", order=2, positions=["$a$", 2, 3]).labelled(
        name=NAME, units=NAME
    )
    before = dict(mpl.rcParams)
    assert "gauge not fixed" in words(draw(model))
    text = words(draw(model.fix_gauge(gv.gauges.hierarchical(gv.Region("A..", name="$x^$")))))
    assert "hierarchical gauge ($x^$)" in text
    assert NAME in text
    assert {**before, "backend": None} == {**mpl.rcParams, "backend": None}


@pytest.mark.parametrize(
    ("length", "alphabet"),
    [
        (1, "protein"),
        (2, "01"),
        (4, "protein"),
        (6, "protein"),
        (13, "dna"),
        (55, "protein"),
        (500, "dna"),
    ],
)
def test_labels_never_collide(length, alphabet):
    model = gv.Model.random(
        length, alphabet=alphabet, order=2, positions=range(-3, length - 3)
    ).fix_gauge(gv.gauges.zero_sum())
    for draw in (plot.additive, plot.logo, plot.overview, *[plot.pairwise] * (length > 1)):
        assert collisions(draw(model).get_figure(root=True)) == [], draw.__name__


def test_labels_of_the_other_figures_never_collide(gb1):
    regions, other = gv.examples.gb1_regions(), gb1.fix_gauge(gv.gauges.wild_type("VDGV"))
    for drawing in (
        plot.gauge_path(gv.examples.binary()),
        plot.gauge_path(gv.Model.random(2, alphabet="protein", order=2)),
        plot.comparison(gb1, regions),
        plot.against(gb1, other),
        plot.distribution(gb1, regions),
        plot.variance(gb1, regions),
        plot.gauge_spaces(),
    ):
        assert collisions(drawing.get_figure(root=True)) == []


def test_files_are_small_and_their_text_is_editable(tmp_path):
    model = gv.Model.random(120, alphabet="protein", order=2).fix_gauge(gv.gauges.zero_sum())
    figure = plot.summary(model)
    for suffix in ("svg", "pdf"):
        figure.savefig(tmp_path / f"figure.{suffix}")
        assert (tmp_path / f"figure.{suffix}").stat().st_size < 1.5e6
    assert ">position</text>" in (tmp_path / "figure.svg").read_text()
    assert b"/Type3" not in (tmp_path / "figure.pdf").read_bytes()
