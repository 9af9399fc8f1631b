"""The default penalty, the penalties of gauges, and what a fit knows of its data."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import RidgeCV
from sklearn.metrics import r2_score
from support.brute import matches, order_of, random_case, seeds
from support.figures import words

import gaugeviz as gv
from gaugeviz import gauges

TRUTH = gv.Model.random(8, alphabet="dna", order=1) + 0.2 * gv.Model.random(
    8, alphabet="dna", order=2
)
WILD_TYPE = "ACGTACGT"


def noisy(n, region="........", noise=0.5, seed=0):
    sequences = (
        gv.Region(region).sample(n, TRUTH, seed=seed)
        if isinstance(region, str)
        else region.sample(n, TRUTH, seed=seed)
    )
    return sequences, TRUTH.predict(sequences) + np.random.default_rng(seed).normal(0, noise, n)


def one_hot(sequences, features):
    return np.array([[matches(f, s) for f in features] for s in sequences], float)


@pytest.mark.parametrize("seed", range(5))
def test_the_penalty_of_a_gauge_is_eq_20(seed):
    case, rng = random_case(seed, zeros=False, order=2), np.random.default_rng(seed)
    sequences = rng.choice(case.sequences, 25)
    values = rng.normal(3, 1, 25)
    first = case.sequences[0]
    features = list(case.features)
    top = max(map(order_of, features))

    def mutant(f):
        return (f != "*" * len(f)) * (
            1e12 if any(a == b for a, b in zip(f, first, strict=True)) else 1
        )

    for gauge, weight in [
        (gauges.euclidean(), lambda f: 1),
        (
            gauges.parametric(lam=3, region=case.region),
            lambda f: case.probability(f) * 3 ** order_of(f),
        ),
        (gauges.hierarchical(case.region), lambda f: case.probability(f) * (order_of(f) == top)),
        (gauges.wild_type(first), mutant),
    ]:
        design = one_hot(sequences, features)
        stacked = np.vstack([design, np.diag([np.sqrt(0.7 * weight(f)) for f in features])])
        expected = design @ np.linalg.lstsq(stacked, np.append(values, np.zeros(len(features))))[0]
        model = gv.fit(
            sequences,
            values,
            order=2,
            alphabet=case.alphabets,
            positions=case.positions,
            ridge=0.7,
            penalty=gauge,
        )
        assert_allclose(
            model.predict(sequences), expected, atol=1e-3 if gauge.name == "hierarchical" else 1e-7
        )


@pytest.mark.parametrize("region", ["........", gv.Region.around(WILD_TYPE, 0.2)])
def test_the_default_keeps_up_with_a_tuned_ridge_and_reports_honestly(region):
    (train, y), (test, truth) = noisy(200, region), noisy(2000, region, seed=1)
    model, features = gv.fit(train, y, order=2), TRUTH.to_series().index
    peer = RidgeCV(np.logspace(-3, 4, 29)).fit(one_hot(train, features), y)
    score = r2_score(truth, model.predict(test))
    assert score >= r2_score(truth, peer.predict(one_hot(test, features))) - 0.005
    assert model.held_out_r2 == pytest.approx(score, abs=0.08)


def test_a_scan_without_noise_is_reproduced():
    sequences = sorted({WILD_TYPE[:k] + c + WILD_TYPE[k + 1 :] for k in range(8) for c in "ACGT"})
    values = TRUTH.predict(sequences) + 1e6
    assert_allclose(
        gv.fit(sequences, values, order=2, ridge=0).predict(sequences), values, atol=1e-6, rtol=0
    )


def test_a_single_mutant_scan_is_not_shrunk_away_and_its_intervals_follow_its_errors():
    sequences = sorted({WILD_TYPE[:k] + c + WILD_TYPE[k + 1 :] for k in range(8) for c in "ACGT"})
    values = np.random.default_rng(0).normal(-2, 1, len(sequences)) * (
        np.array(sequences) != WILD_TYPE
    )
    assert_allclose(gv.fit(sequences, values, order=2).predict(sequences), values, atol=0.01)
    draws = gv.fit(sequences, values, order=1, errors=[0.01] * len(values), bootstrap=100).predict(
        sequences
    )
    assert np.median(draws.std(axis=0)) == pytest.approx(0.01, rel=0.2)


@pytest.mark.parametrize("ridge", [None, 0])
def test_weights_of_very_different_sizes(ridge):
    truth, sequences = TRUTH.approximate({}), noisy(300)[0]
    errors = [1e-6] + [1] * 299
    model = gv.fit(sequences, truth.predict(sequences), order=1, errors=errors, ridge=ridge)
    assert_allclose(model.predict(sequences), truth.predict(sequences), atol=1e-3)


def test_errors_are_used_but_one_tiny_error_does_not_take_over():
    errors = np.resize([0.05, 10], 600)
    sequences, values = noisy(600, noise=errors)
    errors[0] = 1e-9
    fits = [gv.fit(sequences, values, order=2, **options) for options in ({"errors": errors}, {})]
    weighted, plain = (((fit - TRUTH).variance_by_order().sum()).item() for fit in fits)
    assert weighted < plain / 4


@given(seeds)
def test_support_counts_the_measurements_with_each_feature(seed):
    case = random_case(seed)
    sequences = case.region.sample(30, case.model, seed=seed)
    model = gv.fit(sequences, np.arange(30), order=3, alphabet=case.alphabets, ridge=1)
    support = model.support.to_series()
    assert support.tolist() == one_hot(sequences, support.index).sum(axis=0).tolist()


def test_extrapolation_is_the_share_beyond_the_data_and_survives_saving(tmp_path):
    singles = [WILD_TYPE[:k] + c + WILD_TYPE[k + 1 :] for k in range(8) for c in "ACG"]
    model = gv.fit(singles, TRUTH.predict(singles), order=2, alphabet="dna").fix_gauge(
        gauges.zero_sum()
    )
    model.save(tmp_path / "model.nc")
    loaded = gv.load(tmp_path / "model.nc")
    assert loaded.extrapolation == pytest.approx(1 - len(set(singles)) / 4**8)
    assert repr(loaded) == repr(model)
    assert "never measured" in words(gv.plot.additive(loaded))
    x = gv.plot.truncation(loaded, against="measurements").collections[0].get_offsets()[:, 0]
    assert_allclose(sorted(x), sorted(TRUTH.predict(singles)))
    assert model.truncate(1).held_out_r2 is None


def test_bootstrap_intervals_cover_the_truth():
    sequences, values = noisy(1500)
    model = gv.fit(sequences, values, order=2, ridge=0, bootstrap=200).fix_gauge(gauges.zero_sum())
    truth, found = TRUTH.fix_gauge(gauges.zero_sum()).theta, model.intervals(0.9)
    assert 0.87 < ((found.low < truth) & (truth < found.high)).mean() < 0.98
    assert model.average_draws().predicts_same(gv.fit(sequences, values, order=2, ridge=0))


def test_a_surrogate_is_exact_where_the_region_can_be_enumerated():
    full = gv.Model.random(5, alphabet="dna", order="all")
    region = gv.Region({1: "A", 2: {"C": 1, "G": 1e-9}, 3: "^T"})
    local = gv.Model.from_function(
        lambda batch: full.predict(batch), region, order=2, alphabet=full, batch_size=7
    )
    sequences = gv.Region("A[CG][^T]..").sample(200, full)
    assert_allclose(
        local.predict(sequences), full.approximate(region, 2).predict(sequences), atol=1e-9
    )
    assert local.held_out_r2 == pytest.approx(gv.compare(full, [region], order=2).r2.item())


def test_a_sampled_surrogate_reports_its_fidelity():
    full = gv.Model.random(30, alphabet="dna", order="neighbour")
    region = gv.Region.around("ACG" * 10, 0.2)
    local = gv.Model.from_function(
        lambda batch: full.predict(batch)[:, None], region, order=1, alphabet="dna"
    )
    assert local.gauge == gauges.hierarchical(region)
    assert local.held_out_r2 == pytest.approx(gv.compare(full, [region]).r2.item(), abs=0.02)
    with pytest.raises(ValueError, match="function's output"):
        gv.Model.from_function(lambda batch: [0], region, order=1, alphabet="dna")
