import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from support.brute import all_features, order_of, random_case, seeds

import gaugeviz as gv


@given(seeds)
def test_the_fit_equals_dense_weighted_least_squares(seed):
    case, rng = random_case(seed), np.random.default_rng(seed)
    rows = rng.choice(len(case.sequences), 60, p=case.weights)
    sequences = np.array(case.sequences)[rows]
    values = rng.normal(size=60)
    weights = rng.random(60) + 0.1
    design = case.design([f for f in all_features(case.alphabets) if order_of(f) <= 2])[rows]
    root = np.sqrt(weights)
    expected = design @ np.linalg.lstsq(design * root[:, None], values * root, rcond=1e-10)[0]
    model = gv.fit(sequences, values, order=2, alphabet=case.alphabets, weights=weights, ridge=0)
    assert_allclose(model.predict(sequences), expected, atol=1e-7)


def test_the_gauge_is_that_of_the_data():
    sequences = pd.Series(["aa", "AC", "CA", "AA"], index=[9, 4, 2, 1])
    model = gv.fit(sequences, pd.Series([1.0, 2, 4, 1]), order=1, positions=[5, 9])
    assert model.gauge == gv.gauges.hierarchical(gv.Region.from_sequences(sequences))
    assert model.constant == pytest.approx(2, abs=1e-6)
    assert model.alphabets == ("AC", "AC")


@pytest.mark.parametrize(
    ("sequences", "values", "cause"),
    [
        (["AA", "AC"], [1, np.nan], r"values\[1\] is NaN"),
        (["AA", "AC"], [1], "2 sequences"),
        (["AA", "A"], [1, 2], "length 1"),
        (["AA", "A*"], [1, 2], "stop codon"),
        ([], [], "no sequences"),
    ],
)
def test_bad_input(sequences, values, cause):
    with pytest.raises(ValueError, match=cause):
        gv.fit(sequences, values, order=1)
