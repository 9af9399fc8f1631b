import numpy as np
import pytest
from scipy.stats import chi2_contingency, entropy
from sklearn.metrics import mutual_info_score

from gaugeviz import information

TABLE = np.array([[30, 10, 0], [10, 20, 10], [5, 5, 60]])


def test_a_table_of_counts_against_other_programs():
    predictions = [0.1, 0.2, 0.3]
    bits = information.mutual_information(predictions, TABLE, bins=3)
    assert bits == pytest.approx(mutual_info_score(None, None, contingency=TABLE) / np.log(2))
    chi_squared = chi2_contingency(TABLE).statistic / TABLE.sum()
    assert information.f_information(predictions, TABLE, "chi-squared", bins=3) == pytest.approx(
        chi_squared
    )
    assert information.f_information(predictions, TABLE, "renyi", bins=3) == pytest.approx(
        1 + chi_squared
    )


def test_gaussians_of_one_and_two_dimensions_and_the_error_bar():
    def simulate(seed, n):
        x, noise = np.split(np.random.default_rng(seed).normal(size=(n, 3)), [2], axis=1)
        return x, x.sum(axis=1) + np.sqrt(2) * noise[:, 0]

    x, y = simulate(0, 100_000)
    assert information.mutual_information(np.exp(x.sum(axis=1)), y**3) == pytest.approx(
        0.5, abs=0.03
    )
    assert information.mutual_information(x, y) == pytest.approx(0.5, abs=0.04)
    estimates = [
        information.mutual_information(x[:, 0], y)
        for x, y in (simulate(k, 2000) for k in range(30))
    ]
    assert estimates[0].error == pytest.approx(np.std(estimates), rel=0.35)


def test_chance_and_ties_give_no_information():
    rng = np.random.default_rng(0)
    assert information.mutual_information(rng.normal(size=300), rng.normal(size=300)) < 0.05
    assert information.mutual_information(np.zeros(500), np.arange(500)) == pytest.approx(0)


def test_eq_4():
    def decompose(assumed):
        return information.decompose_likelihood([0, 1, 2], TABLE, lambda _: assumed, bins=3)

    flat = decompose(np.full((3, 3), 1 / 3))
    own = decompose(TABLE / TABLE.sum(axis=1, keepdims=True))
    assert flat.likelihood == pytest.approx(-np.log2(3))
    assert flat.likelihood == pytest.approx(flat.information - flat.divergence - flat.entropy)
    assert flat.entropy == pytest.approx(entropy(TABLE.sum(axis=0), base=2))
    assert own.divergence == pytest.approx(0)


def test_eq_16_from_replicates():
    rng = np.random.default_rng(0)
    p = rng.dirichlet(np.ones(5), 2000)
    sequences = [f"{k:011b}" for k in range(2000)] * 2
    counts = np.vstack([rng.multinomial(8, p) for _ in range(2)])
    expected = entropy(p.mean(axis=0), base=2) - entropy(p, base=2, axis=1).mean()
    assert information.total_information(sequences, counts) == pytest.approx(expected, abs=0.03)
    assert abs(information.total_information(sequences[:500] * 5, rng.normal(size=2500))) < 0.03
    with pytest.raises(ValueError, match="too few"):
        information.total_information(sequences, rng.normal(size=4000))


@pytest.mark.parametrize(
    ("measurements", "cause"),
    [
        ([1, 2], "3 values"),
        ([1, np.nan, 2], "NaN"),
        (-TABLE, "negative"),
        (TABLE + 0.5, "Stack replicates"),
    ],
)
def test_bad_measurements(measurements, cause):
    with pytest.raises(ValueError, match=cause):
        information.mutual_information([1, 2, 3], measurements)
