"""Kinds of model, sums of models, and draws."""

import math

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from support.brute import cases, random_pairwise

import gaugeviz as gv
from gaugeviz import gauges


def test_kinds_of_model():
    def orbits(order, **options):
        return gv.Model.random(
            3, alphabet="dna", order=order, positions=[5, 9, "9a"], **options
        ).orbits[4:]

    assert orbits("additive") == []
    assert orbits("neighbour") == [(5, 9), (9, "9a")]
    assert orbits(1, orbits=[("9a", 5)]) == [(5, "9a")]
    assert orbits("all") == orbits(7) == [*orbits("pairwise"), (5, 9, "9a")]


def test_gauge_freedoms_are_counted_at_any_size():
    model = gv.Model.random(200, alphabet="protein", order=2)
    assert model.n_gauge_freedoms == 200 + math.comb(200, 2) * (2 * 20 - 1)  # Eq. 7 and 8


def test_blocks_of_long_orbits_in_any_position_order():
    block = np.arange(2**10.0).reshape((2,) * 10)
    model = gv.Model.from_blocks(
        {(): 0.5, tuple(range(200, 0, -20)): block}, alphabet="01", positions=range(1, 201)
    )
    assert model.fix_gauge(gauges.zero_sum()).predict("0" * 199 + "1") == pytest.approx(512.5)


@given(cases)
def test_a_landscape_in_any_row_order(case):
    model = gv.Model.from_landscape(case.sequences[::-1], case.values[::-1])
    assert_allclose(model.predict(case.sequences), case.values)


@pytest.mark.parametrize(
    ("sequences", "cause"),
    [(["00", "01", "10"], "3 of the 4"), (["0", "1", "0"], "more than once")],
)
def test_a_landscape_must_be_complete(sequences, cause):
    with pytest.raises(ValueError, match=cause):
        gv.Model.from_landscape(sequences, [1, 2, 3])


@given(cases)
def test_sums_and_multiples(case):
    other = gv.Model.random(
        len(case.alphabets), alphabet=case.alphabets, order="neighbour", positions=case.positions
    )
    combined = np.float64(2) * case.model - other / 4 + (-other)
    assert_allclose(
        combined.predict(case.sequences),
        2 * case.values - 1.25 * other.predict(case.sequences),
        atol=1e-10,
    )


def test_a_sum_keeps_only_a_shared_linear_gauge(gb1):
    best = gb1.fix_gauge(gauges.maximum())
    assert (gb1 + gb1.truncate(1)).gauge == gauges.zero_sum()
    assert (gb1 - best).gauge is (best + best).gauge is (-best).gauge is None
    assert gb1.fix_gauge(gauges.euclidean()).truncate(1).gauge is None
    with pytest.raises(ValueError, match="different positions"):
        gb1 + random_pairwise(4, "protein")


@given(cases)
def test_gauge_transformations_predict_the_same(case):
    moved = case.model.random_gauge_transformation(seed=3)
    assert moved == case.model.random_gauge_transformation(seed=3)
    assert case.model.order == 0 or not np.allclose(moved.theta, case.model.theta)
    assert_allclose(moved.predict(case.sequences), case.values, atol=1e-10)
    assert moved.predicts_same(case.model.fix_gauge(gauges.euclidean()))
    bump = gv.Model.from_features(
        {case.sequences[-1]: 1e-5}, alphabet=case.alphabets, positions=case.positions
    )
    assert not moved.predicts_same(case.model + bump)


def test_intervals_summarise_the_fixed_draws():
    draws = [random_pairwise(3, seed=seed) for seed in range(20)]
    model = gv.Model.from_draws(draws)
    with pytest.raises(ValueError, match="not fixed"):
        model.intervals()
    for gauge in (gauges.equitable("A.."), gauges.maximum()):
        values = [draw.fix_gauge(gauge)["*C*"] for draw in draws]
        found = model.fix_gauge(gauge).intervals(0.8).sel(feature="*C*")
        assert_allclose([found.low, found.high], np.quantile(values, [0.1, 0.9]))
    assert model.draw(7) == draws[7]
    assert model.average_draws().predict("ACG") == pytest.approx(model.predict("ACG").mean())


def test_many_regions_in_one_call(gb1):
    fixed = gv.fix_regions(gb1, gv.examples.gb1_regions())
    assert fixed.sel(region="region 1", feature="****") == pytest.approx(-2.77, abs=0.005)
    assert gv.fix_regions(random_pairwise(3, draws=(2,)), ["A..", "A.."], order=1).shape == (
        2,
        2,
        13,
    )
