"""The published GB1 numbers, from the raw counts."""

import hashlib

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.servers import serve

import gaugeviz as gv
from gaugeviz.examples import datasets
from gaugeviz.examples.rebuild import fit_gb1

PEARSON_R2 = [
    [0.588, 0.285, 0.453, 0.430],
    [0.218, 0.951, 0.659, 0.677],
    [0.324, 0.325, 0.965, 0.848],
    [0.353, 0.494, 0.880, 0.944],
]
R2 = [
    [0.588, 0.275, -2.75, -1.82],
    [-0.73, 0.951, -6.55, -1.46],
    [-4.57, -3.68, 0.965, -1.90],
    [-4.30, -1.12, -2.80, 0.944],
]


@pytest.fixture(scope="module")
def model(data_folder):
    return fit_gb1()


def assert_published_parameters(model, tolerance):
    zero_sum = model.fix_gauge(gv.gauges.zero_sum())
    local = model.fix_gauge(gv.gauges.hierarchical("..[LF]G"))
    off_41 = [c for c in model.alphabets[2] if c not in "LF"]
    off_54 = [c for c in model.alphabets[3] if c != "G"]
    pairs = [
        (zero_sum.constant, -4.666),
        (model.predict("VDGV"), -0.154),
        (sum(zero_sum[f] for f in ("V***", "*D**", "**G*", "***V")), 2.333),
        (zero_sum["**GV"], 1.277),
        (zero_sum["V*G*"], 0.936),
        (zero_sum["*DG*"], -0.502),
        (local.additive.loc[41, off_41].mean(), -3.483),
        (local.additive.loc[54, off_54].mean(), -3.873),
        (local.pairwise.sel(pair=(41, 54)).loc[off_41, off_54].mean(), 2.972),
    ]
    assert_allclose(*np.array(pairs).T, atol=tolerance)


def test_parameters(model):
    table = gv.examples.gb1_measurements()
    assert table.value.mean() == pytest.approx(-4.778, abs=0.001)
    residuals = table.value - model.predict(table.sequence)
    assert 1 - residuals.var() / table.value.var() == pytest.approx(0.824, abs=0.001)
    assert (model.n_parameters, model.n_gauge_freedoms) == (2481, 238)
    assert_published_parameters(model, 0.01)


def test_unmeasured_pairs_have_no_zero_sum_interaction(model):
    assert_allclose([model[f] for f in ("A**D", "D**D", "T**D")], 0, atol=1e-4)


def test_figure_5(model):
    scores = gv.compare(model, gv.examples.gb1_regions())
    assert_allclose(scores.pearson_r2, PEARSON_R2, atol=0.01)
    assert_allclose(scores.r2, R2, atol=0.03)


def test_the_shipped_model_is_this_fit(model, gb1):
    assert_allclose(gb1.theta, model.theta, atol=1e-6)


def test_a_wrong_data_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("GAUGEVIZ_DATA", str(tmp_path))
    with pytest.raises(FileNotFoundError, match="has no Wu-2016"):
        gv.examples.gb1_measurements()
    (tmp_path / "Wu-2016-measurements.csv").write_text("Variants\n")
    with pytest.raises(ValueError, match="differs from the published file"):
        gv.examples.gb1_measurements()


def test_the_default_penalty_leaves_the_numbers(data_folder):
    table = gv.examples.gb1_measurements()
    model = gv.fit(table.sequence, table.value, order=2, positions=[39, 40, 41, 54], progress=False)
    assert_published_parameters(model, 0.02)
    assert_allclose(gv.compare(model, gv.examples.gb1_regions()).pearson_r2, PEARSON_R2, atol=0.02)
    assert model.fix_gauge(gv.gauges.zero_sum())["A**D"] == pytest.approx(0, abs=0.01)


def test_a_download_is_checked_against_its_hash(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("x")
    monkeypatch.delenv("GAUGEVIZ_DATA", raising=False)
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    with serve(tmp_path, "http.server", "--bind=127.0.0.1", port_option="") as url:
        monkeypatch.setitem(datasets._FILES, "a.csv", (f"{url}/", "0" * 64))
        with pytest.raises(ValueError, match="hash"):
            datasets.fetch("a.csv")
        monkeypatch.setitem(datasets._FILES, "a.csv", (f"{url}/", hashlib.sha256(b"x").hexdigest()))
        assert datasets.fetch("a.csv").read_text() == "x"
