"""Each named gauge against Eq. 11 by dense pseudoinverse, and against GaugeFixer."""

import tracemalloc

import gaugefixer
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from support.brute import all_features, cases, order_of, random_case, random_pairwise, seeds

import gaugeviz as gv
from gaugeviz import gauges


def eq_11(design, penalty):
    values, vectors = np.linalg.eigh(penalty)
    inverse_root = vectors / np.sqrt(values) @ vectors.T
    return inverse_root @ np.linalg.pinv(design @ inverse_root, rcond=1e-13) @ design


def least_norm(case, weight):
    """The all-order θ with the least Σ weight·θ²."""
    features = all_features(case.alphabets)
    scale = np.array([weight(f) for f in features]) ** -0.5
    return pd.Series(
        scale * (np.linalg.pinv(case.design(features) * scale, rcond=1e-15) @ case.values), features
    )


@pytest.mark.parametrize("seed", range(8))
def test_named_gauges_equal_eq_11_with_eq_20(seed):
    case = random_case(seed, zeros=False)
    first = case.sequences[0]

    def family(lam, p=case.probability):
        return lambda f: p(f) * lam ** order_of(f)

    def uniform(f):
        return np.prod([1 / len(a) for a, c in zip(case.alphabets, f, strict=True) if c != "*"])

    def near_first(f):
        return np.prod([1e-4 for c, own in zip(f, first, strict=True) if c not in ("*", own)])

    exact = [
        (gauges.euclidean(), lambda f: 1),
        (gauges.equitable(), uniform),
        (gauges.equitable(case.region), case.probability),
        (gauges.parametric(lam=0.3, region=case.region), family(0.3)),
        (gauges.parametric(eta=0.9), family(9, uniform)),
    ]
    limits = [
        (gauges.trivial(), family(1e-4)),
        (gauges.hierarchical(case.region), family(1e4)),
        (gauges.zero_sum(), family(1e4, uniform)),
        (gauges.wild_type(first), family(1e4, near_first)),
    ]
    for definitions, tolerance in ((exact, 1e-9), (limits, 0.02)):
        for gauge, weight in definitions:
            expected = least_norm(case, weight)
            fixed = case.model.fix_gauge(gauge).to_series().reindex(expected.index, fill_value=0)
            assert_allclose(fixed, expected, atol=tolerance, err_msg=gauge.label)


@pytest.mark.parametrize("lam", [0.0, 0.7, 4.0, np.inf])
def test_gaugefixer_agrees(lam):
    alphabets, rng = ["ACGT", "AG", "ACDEFGHIKL"], np.random.default_rng(0)
    p = [rng.dirichlet(np.ones(len(a))) for a in alphabets]
    region = gv.Region({k + 1: dict(zip(alphabets[k], p[k], strict=True)) for k in range(3)})
    peer = gaugefixer.AllOrderModel(alphabet_list=[list(a) for a in alphabets])
    peer.set_params(pd.Series(rng.normal(size=peer.n_features), peer.features))

    def relabel(theta):
        names = [
            "".join(dict(zip(*key, strict=True)).get(k, "*") for k in range(3))
            for key in theta.index
        ]
        return pd.Series(theta.to_numpy(), names)

    model = gv.Model.from_features(relabel(peer.get_params()), alphabet=alphabets)
    expected = relabel(peer.get_fixed_params(lda=lam, pi_lc=p))
    fixed = model.fix_gauge(gauges.parametric(lam=lam, region=region))
    assert_allclose(fixed.to_series()[expected.index], expected, atol=1e-10)


@given(cases)
def test_the_maximum_gauge_is_the_wild_type_gauge_of_the_best_sequence(case):
    fixed = case.model.fix_gauge(gauges.maximum())
    best = case.model.fix_gauge(gauges.wild_type(case.sequences[case.values.argmax()]))
    assert_allclose(fixed.theta, best.theta, atol=1e-10)


def test_the_maximum_gauge_of_a_long_additive_model_and_of_draws():
    fixed = gv.Model.random(500, alphabet="protein", order=1).fix_gauge(gauges.maximum())
    assert (fixed.additive.max("character") == 0).all()
    model = random_pairwise(3, draws=(4,))
    best = model.predict(gv.matrices.design(model).sequence.values).max(axis=1)
    assert_allclose(model.fix_gauge(gauges.maximum()).constant, best)


@pytest.mark.parametrize(
    ("gauge", "cause"), [(gauges.euclidean(), "hierarchical"), (gauges.maximum(), "search all")]
)
def test_what_does_not_fit_is_refused_before_allocating(gauge, cause):
    model = gv.Model.random(300, alphabet="dna", order="neighbour")
    tracemalloc.start()
    with pytest.raises(gv.SizeError, match=cause):
        model.fix_gauge(gauge)
    assert tracemalloc.get_traced_memory()[1] < 2e6
    tracemalloc.stop()


@given(seeds)
def test_the_gauge_of_any_penalty(seed):
    case = random_case(seed, order=2)
    features = list(case.features)
    root = np.random.default_rng(seed).normal(size=(len(features),) * 2)
    penalty = pd.DataFrame(root @ root.T + np.eye(len(root)), features, features)
    expected = eq_11(case.design(features), penalty) @ list(case.features.values())
    fixed = case.model.fix_gauge(gauges.from_penalty(penalty))
    assert_allclose(fixed.to_series()[features], expected, atol=1e-8)
    assert gv.Model.from_xarray(fixed.to_xarray()) == fixed


@pytest.mark.parametrize("seed", range(5))
def test_matrices(seed):
    case = random_case(seed, zeros=False, order=4)
    model, gauge = case.model, gauges.parametric(lam=2.5, region=case.region)
    design, basis = gv.matrices.design(model), gv.matrices.gauge_freedoms(model)
    assert_allclose(design.loc[case.sequences], case.design(design.feature.values))
    assert not (design @ basis).any()
    assert np.linalg.matrix_rank(basis) == len(basis) == model.n_gauge_freedoms
    penalty = gv.matrices.penalty(model, gauge)
    assert_allclose(
        np.diag(penalty), [case.probability(f) * 2.5 ** order_of(f) for f in design.feature.values]
    )
    assert_allclose(
        gv.matrices.projection(model, gauge), eq_11(design.values, penalty.values), atol=1e-9
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gauges.parametric(), "neither"),
        (lambda: gauges.parametric(lam=1, eta=0.5), "both"),
        (lambda: gauges.parametric(lam=-1), "between"),
        (lambda: gauges.parametric(eta=np.nan), "between"),
        (lambda: gauges.from_penalty([[1, 2], [2, 1]]), "positive definite"),
        (lambda: gv.matrices.penalty(random_pairwise(2), gauges.zero_sum()), "0 < λ < ∞"),
        (lambda: gv.matrices.projection(random_pairwise(2), gauges.maximum()), "not linear"),
        (lambda: gv.matrices.design(random_pairwise(30)), "the limit"),
    ],
)
def test_errors(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_the_path_passes_through_the_named_gauges():
    model = gv.Model.random(3, alphabet="01", order=2)
    named = {
        0: gauges.trivial(),
        0.5: gauges.equitable(),
        2 / 3: gauges.euclidean(),
        1: gauges.zero_sum(),
    }
    path = gv.gauge_path(model, eta=list(named))
    for eta, gauge in named.items():
        fixed = model.fix_gauge(gauge)
        assert_allclose(path.sel(eta=eta), [fixed[f] for f in path.feature.values], atol=1e-12)
    assert path.order.sel(feature="1*0") == 2
    assert gauges.parametric(eta=2 / 3) == gauges.parametric(lam=2)
