import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.io import loadmat
from scipy.stats import norm
from sklearn.metrics import mutual_info_score
from support.figures import words

import gaugeviz as gv
from gaugeviz import information
from gaugeviz.examples import CRP_SITE, POLYMERASE_SITE


@pytest.fixture(scope="module")
def sortseq(data_folder):
    table = gv.examples.sortseq_measurements()
    return {
        name: (rows["sequence"].tolist(), rows.filter(like="ct_").to_numpy())
        for name, rows in table.groupby("set")
    }


def bits(model, sequences, counts):
    """The plug-in estimate over 20 equal-frequency bins, from one row per read."""
    rows, bins = np.nonzero(counts)
    predictions, bins = (
        values.repeat(counts[rows, bins]) for values in (model.predict(sequences)[rows], bins)
    )
    return mutual_info_score(pd.qcut(predictions, 20, labels=False), bins) / np.log(2)


def agreement(data_folder, energies, name):
    published = loadmat(data_folder / "best_models.mat")[f"best_{name}_fullwt"].T
    return np.corrcoef(
        np.ravel(energies), (published - published.mean(axis=1, keepdims=True)).ravel()
    )[0, 1]


def test_the_additive_sort_seq_model(sortseq, data_folder):
    model = information.fit(*sortseq["training"], order=1, progress=False)
    assert bits(model, *sortseq["test"]) > 0.64
    energies = -model.fix_gauge(gv.gauges.zero_sum()).additive
    assert agreement(data_folder, energies[CRP_SITE], "crp") > 0.97
    assert agreement(data_folder, energies[POLYMERASE_SITE], "rnap") > 0.97
    assert information.fully_explained(model, *sortseq["test"]).p_value < 1e-6


def test_the_thermodynamic_sort_seq_model(sortseq, data_folder):
    model = information.fit_thermodynamic(
        *sortseq["training"], polymerase=POLYMERASE_SITE, activator=CRP_SITE, progress=False
    )
    assert bits(model, *sortseq["test"]) > 0.71
    assert agreement(data_folder, model.activator.additive, "crp") > 0.97
    assert agreement(data_folder, model.polymerase.additive, "rnap") > 0.97
    assert agreement(data_folder, -gv.examples.crp().additive, "crp") > 0.97
    low, high = model.gamma_interval
    assert low < -3.26 / information.KCAL_PER_KT < high
    assert_allclose([low, model.gamma, high], [-6.5, -4.6, -2.5], atol=0.5)
    parts = information.decompose_likelihood(
        model.predict(sortseq["test"][0]), sortseq["test"][1], model.noise_function
    )
    assert abs(parts.divergence) < 0.02
    modes = information.diffeomorphic_modes(model)
    assert (modes.n_modes, modes.n_independent, modes.modes.shape[1]) == (1, 204, 271)


def test_least_squares_is_biased_where_information_is_not(tmp_path):
    rng, wild_type = np.random.default_rng(0), "ACGT" * 5
    effects = rng.normal(-1, 1, (20, 4)) * (np.array(list(wild_type))[:, None] != list("ACGT"))
    truth = gv.Model.from_arrays(0, effects, alphabet="dna").fix_gauge(gv.gauges.zero_sum())
    sequences = gv.Region.around(wild_type, 0.1).sample(20_000, truth)
    values = np.exp(truth.predict(sequences) + rng.normal(0, 0.3, 20_000))

    def error(model):
        return np.linalg.norm((information.align(model, truth) - truth).additive) / np.linalg.norm(
            truth.additive
        )

    model = information.fit(sequences, values, order=1, progress=False)
    assert error(model) < 0.03 < 0.3 < error(gv.fit(sequences, values, order=1, progress=False))
    z = model.predict(sequences)
    assert_allclose([z.mean(), z.std()], [0, 1], atol=1e-9)
    assert np.corrcoef(z, np.log(values))[0, 1] > 0.98

    model.save(tmp_path / "model.nc")
    loaded, middle = gv.load(tmp_path / "model.nc"), np.abs(z) < 0.1
    assert loaded.noise_function.nonlinearity(0) == pytest.approx(values[middle].mean(), rel=0.1)
    x, y = gv.plot.nonlinearity(loaded).lines[0].get_data()
    assert_allclose(y, model.noise_function.nonlinearity(x))
    assert "arbitrary units" in words(gv.plot.noise(loaded))
    assert "arbitrary units" in words(gv.explore(loaded).figure())


@pytest.mark.parametrize(("order", "dense_limit"), [("neighbour", 4000), (2, 4000), (2, 0)])
def test_interactions_through_a_falling_nonlinearity(order, dense_limit, monkeypatch):
    monkeypatch.setattr(information.scoring, "_MAX_DENSE", dense_limit)
    truth = gv.Model.random(5, alphabet="dna", order=order).fix_gauge(gv.gauges.zero_sum())
    sequences = gv.Region({}).sample(3000, truth)
    values = np.exp(-truth.predict(sequences) + np.random.default_rng(0).normal(0, 1, 3000))
    measurements = gv.read_measurements(pd.DataFrame({"x": sequences, "y": values}))
    model = information.fit(measurements, order=order, progress=False)
    assert np.corrcoef(model.predict(sequences), truth.predict(sequences))[0, 1] < -0.99


def test_eq_18_is_calibrated_and_finds_a_hidden_interaction():
    def p_value(seed, hidden):
        rng = np.random.default_rng(seed)
        truth = gv.Model.random(6, alphabet="dna", order=1, seed=seed)
        sequences = gv.Region({}).sample(1500, truth, seed=seed)
        latent = truth.predict(sequences) + hidden * np.array(
            [s[1] + s[4] == "AG" for s in sequences]
        )
        values = np.tanh((latent - latent.mean()) / 3) + rng.normal(0, 0.25, 1500)
        model = information.fit(sequences, values, order=1, bins=6, progress=False)
        return information.fully_explained(model, sequences, values, bins=6).p_value

    right = np.array([p_value(seed, 0) for seed in range(100)])
    assert 1 <= (right < 0.05).sum() <= 10
    assert 0.4 < right.mean() < 0.6
    assert sum(p_value(seed, 2) < 0.05 for seed in range(20)) >= 19


def test_eq_18_with_uneven_overdispersed_reads_and_with_wrong_parameters():
    rng, truth = np.random.default_rng(0), gv.Model.random(6, alphabet="dna", order=1)
    sequences = gv.Region({}).sample(3000, truth)
    hidden = np.array([s[:2] == "AC" for s in sequences])

    def counts(extra):
        latent = (truth.predict(sequences) - truth.mean()) / 2 + extra + rng.normal(0, 0.5, 3000)
        p = np.diff(norm.cdf(np.array([-np.inf, -1, 0, 1, np.inf]) - latent[:, None]))
        return rng.multinomial(1 + rng.lognormal(3, 1.5, 3000).astype(int), p)

    def p_value(model, data):
        return information.fully_explained(model, sequences, data, features=hidden).p_value

    assert p_value(truth, counts(0)) > 0.05
    assert p_value(truth, counts(0.5 * hidden)) < 1e-4
    assert (
        p_value(truth + 0.5 * gv.Model.random(6, alphabet="dna", order=1, seed=1), counts(0)) < 1e-4
    )


@pytest.mark.parametrize("gamma", [-4, 0])
def test_a_simulated_promoter_with_a_falling_readout(gamma):
    rng = np.random.default_rng(3)
    sites = [
        gv.Model.from_arrays(c, rng.uniform(0.3, top, (6, 4)) * [0, 1, 1, 1], alphabet="dna")
        for c, top in ((0, 1), (-2, 3))
    ]
    truth = information.ThermodynamicModel(*sites, gamma, (slice(0, 6), slice(6, 12)))
    sequences = gv.Region.around("A" * 12, 0.2).sample(4000, "dna")
    values = rng.normal(-truth.predict(sequences), 0.4)
    model = information.fit_thermodynamic(
        sequences,
        values,
        polymerase=slice(0, 6),
        activator=slice(6, 12),
        increasing=False,
        bins=8,
        progress=False,
    )
    assert model.gamma_interval[0] <= gamma <= model.gamma_interval[1]
    assert np.corrcoef(model.energies(sequences)[0], truth.energies(sequences)[0])[0, 1] > 0.98
    assert ("no effect of the activator" in repr(model)) == (gamma == 0)


def test_a_fit_to_noise_warns():
    with pytest.warns(UserWarning, match="may be noise"):
        information.fit(
            gv.Region("....").sample(200, "dna"), np.random.default_rng(0).normal(size=200), order=1
        )
