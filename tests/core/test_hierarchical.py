"""The hierarchical gauges against their definitions (Eq. 24–29), by brute force."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from support.brute import cases, matches, order_of, random_case, seeds

import gaugeviz as gv


def fixed(case):
    return case.model.fix_gauge(gv.gauges.hierarchical(case.region))


@given(cases)
def test_predictions_are_unchanged(case):
    assert_allclose(case.model.predict(case.sequences), case.values, atol=1e-10)
    assert_allclose(fixed(case).predict(case.sequences), case.values, atol=1e-10)


@given(cases)
def test_eq_24_every_weighted_marginal_is_zero(case):
    theta = fixed(case).to_series().to_dict()
    for feature in theta:
        for i in (i for i, c in enumerate(feature) if c != "*"):
            terms = [p * theta[feature[:i] + c + feature[i + 1 :]] for c, p in case.p[i].items()]
            assert sum(terms) == pytest.approx(0, abs=1e-10)


@given(cases)
def test_eq_25_to_27_sums_of_parameters_are_conditional_means(case):
    theta = fixed(case).to_series()
    for feature in theta.index[:: max(1, len(theta) // 8)]:
        total = sum(value for other, value in theta.items() if matches(other, feature))
        assert total == pytest.approx(case.mean_after_setting(feature), abs=1e-10)
    assert case.model.mean(case.region) == pytest.approx(case.weights @ case.values)


@given(cases)
def test_eq_28_and_29_orders_are_orthogonal_and_add_up_to_the_variance(case):
    theta = fixed(case).to_series()
    orders = theta.index.map(order_of)
    design = case.design(theta.index)
    parts = np.array([design @ theta.where(orders == k, 0) for k in range(orders.max() + 1)])[1:]
    variances = case.model.variance_by_order(case.region)
    assert_allclose((parts * case.weights) @ parts.T, np.diag(variances), atol=1e-10)
    deviations = case.values - case.weights @ case.values
    assert variances.sum() == pytest.approx(case.weights @ deviations**2, abs=1e-10)


@given(cases)
def test_zero_sum_and_wild_type_gauges(case):
    assert case.model.fix_gauge(gv.gauges.zero_sum()).constant == pytest.approx(case.values.mean())
    wild_type = case.sequences[-1]
    model = case.model.fix_gauge(gv.gauges.wild_type(wild_type.lower()))
    assert model.constant == pytest.approx(case.values[-1])
    for feature, value in model.to_series().items():
        assert value == 0 or not any(f == c for f, c in zip(feature, wild_type, strict=True))


@given(seeds)
def test_approximate_is_the_weighted_least_squares_fit(seed):
    case = random_case(seed, zeros=False)
    for order in (0, 1, 2):
        design = case.design([f for f in case.features if order_of(f) <= order])
        root = np.sqrt(case.weights)
        best = design @ np.linalg.lstsq(design * root[:, None], case.values * root, rcond=1e-10)[0]
        local = case.model.approximate(case.region, order)
        assert_allclose(local.predict(case.sequences), best, atol=1e-8)
        assert_allclose(local.theta, fixed(case).truncate(order).theta, atol=1e-12)


@given(seeds)
def test_compare_equals_enumeration(seed):
    case = random_case(seed, zeros=False, order=3)
    scores = gv.compare(case.model, [gv.Region({}), case.region]).isel(gauge=0, region=1)
    truncated = case.model.approximate(gv.Region({})).predict(case.sequences)
    mse = case.weights @ (truncated - case.values) ** 2
    covariance = np.cov(case.values, truncated, aweights=case.weights, ddof=0)
    assert scores.rmse == pytest.approx(mse**0.5, abs=1e-9)
    assert scores.r2 == pytest.approx(1 - mse / covariance[0, 0])
    assert scores.pearson_r2 == pytest.approx(covariance[0, 1] ** 2 / covariance.diagonal().prod())


def test_one_sequence_has_no_r2(gb1):
    scores = gv.compare(gb1, ["VDGV"])
    assert np.isnan(scores.r2.item())
    assert scores.rmse.item() == pytest.approx(0, abs=1e-12)


def test_truncate_refuses_an_unfixed_model():
    with pytest.raises(ValueError, match="gauge is not fixed"):
        random_case(1).model.truncate(1)
