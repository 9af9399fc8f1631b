import copy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from support.brute import cases, random_pairwise

import gaugeviz as gv

RNG = np.random.default_rng(0)
ADDITIVE = RNG.normal(size=(3, 4))
TRIANGLE = np.triu(np.ones((3, 3)), 1)[:, None, :, None]
UPPER = RNG.normal(size=(3, 4, 3, 4)) * TRIANGLE
MIRROR = UPPER.transpose(2, 3, 0, 1)


@pytest.mark.parametrize("pairs", [UPPER, UPPER + MIRROR, np.where(TRIANGLE, UPPER, np.nan)])
def test_each_pair_counts_once(pairs):
    model = gv.Model.from_arrays(0.5, ADDITIVE.tolist(), pairs, alphabet="DNA")
    singles = ADDITIVE[0, 2] + ADDITIVE[1, 0] + ADDITIVE[2, 3]
    doubles = UPPER[0, 2, 1, 0] + UPPER[0, 2, 2, 3] + UPPER[1, 0, 2, 3]
    assert model.predict("GAT") == pytest.approx(0.5 + singles + doubles)
    assert model["g*t"] == model[{1: "G", 3: "t"}] == UPPER[0, 2, 2, 3]
    assert model.pairwise.sel(pair=(1, 3), character_1="G", character_2="T") == UPPER[0, 2, 2, 3]
    assert model["GAT"] == 0
    assert model.gauge is None


@pytest.mark.parametrize(
    ("additive", "pairs", "cause"),
    [
        (ADDITIVE, UPPER + 2 * MIRROR, "lower triangle"),
        (ADDITIVE, MIRROR, "lower triangle"),
        (ADDITIVE, UPPER + 1, "with itself"),
        (ADDITIVE, np.where(UPPER > 1, np.nan, UPPER), "NaN"),
        (ADDITIVE, UPPER[:2], "must have shape"),
        (ADDITIVE.T, None, "3 columns"),
        (ADDITIVE * [1, np.nan, 1, 1], None, r"additive\[0, 1\] is NaN"),
    ],
)
def test_bad_arrays(additive, pairs, cause):
    with pytest.raises(ValueError, match=cause):
        gv.Model.from_arrays(0, additive, pairs, alphabet="dna")


def test_unequal_alphabets_are_not_padded():
    model = gv.Model.from_arrays(
        0, [[1, 2, np.nan], [3, 4, 5]], alphabet=["GA", "ACT"], positions=[-13, "214a"]
    )
    assert model.n_parameters == 6
    assert model.additive.sel(position=-13, character="A") == 2
    assert np.isnan(model.additive.sel(position="214a", character="G"))
    assert (
        gv.Model.from_arrays(0, model.additive, alphabet=model.alphabets, positions=model.positions)
        == model
    )


def test_labelled_columns_are_matched_by_character():
    table = pd.DataFrame(ADDITIVE, columns=list("TGCA"))
    assert gv.Model.from_arrays(0, table, alphabet="dna")["T**"] == ADDITIVE[0, 0]


@pytest.mark.parametrize(
    "form", [list, tuple, iter, np.array, pd.Series, lambda s: np.array(s, "S")]
)
def test_sequences_in_any_container_and_case(gb1, form):
    assert_allclose(gb1.predict(form(["vdgv", "WWLG"])), [gb1.predict("VDGV"), gb1.predict("WWLG")])


@pytest.mark.parametrize(
    ("sequences", "cause"),
    [
        (["VDGV", "VDG", "VDGVV"], r"index 1\) has length 3; expected length 4"),
        ("VDBV", "Position 41 has no character 'B'; choose from ACD"),
        ("VD*V", r"no character '\*'"),
        ("VDGÅ", "not ASCII"),
        (pd.Series(["VDGV", None]), "index 1 is missing"),
    ],
)
def test_bad_sequences(gb1, sequences, cause):
    with pytest.raises(ValueError, match=cause):
        gb1.predict(sequences)


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ({"A*": 1, "a*": 2}, "twice"),
        ({"A*": np.nan}, "NaN"),
        ({"A*": 1, "A": 1}, "length 1"),
        ({}, "no sequences"),
    ],
)
def test_bad_features(features, cause):
    with pytest.raises(ValueError, match=cause):
        gv.Model.from_features(features, alphabet="dna")


@given(cases)
def test_series_and_xarray_hold_every_feature(case):
    model = case.model
    assert model.to_series().to_dict() == case.features
    labels = list(case.features)[::-1]
    assert model.to_xarray().theta.sel(feature=labels).values.tolist() == [
        case.features[f] for f in labels
    ]
    assert gv.Model.from_xarray(model.to_xarray()) == model
    assert model.n_gauge_freedoms == len(labels) - np.linalg.matrix_rank(case.design(labels))


def test_an_edited_dataset_does_not_keep_a_false_gauge(gb1):
    data = gb1.to_xarray()
    assert gv.Model.from_xarray(data).gauge == gv.gauges.zero_sum()
    assert gv.Model.from_xarray(data.assign(theta=data.theta + 1)).gauge is None
    with pytest.raises(ValueError, match="in their order"):
        gv.Model.from_xarray(data.isel(feature=slice(None, None, -1)))


def test_models_are_immutable(gb1):
    source = ADDITIVE.copy()
    model = gv.Model.from_arrays(0, source, alphabet="dna")
    source[0, 0] = 99
    assert model["A**"] == ADDITIVE[0, 0]
    for array in (gb1.theta, gb1.to_xarray().theta.values, gb1.pairwise.values):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        gb1.gauge = None


def test_each_draw_is_a_model_of_its_own():
    model, regions = random_pairwise(3, draws=(5,)), ["...", "A[CG]."]
    one = gv.Model.from_features(model.to_series()[3], alphabet="dna")
    assert_allclose(model.predict(["ACG", "TTT"])[3], one.predict(["ACG", "TTT"]))
    assert_allclose(model.approximate("A..").additive[3], one.approximate("A..").additive)
    assert_allclose(model.variance_by_order("A..")[3], one.variance_by_order("A.."))
    assert_allclose(model.mean("A..")[3], one.mean("A.."))
    assert_allclose(gv.compare(model, regions).r2.isel(draw=3), gv.compare(one, regions).r2)


def test_reprs_name_the_gauge_and_keep_text_as_text(gb1):
    assert "zero-sum" in repr(gb1)
    assert "not fixed" in random_pairwise(2)._repr_html_()
    assert "&lt;b&gt;x" in gb1.labelled(name="<b>x")._repr_html_()


def test_a_huge_model_is_refused():
    with pytest.raises(gv.SizeError, match="the limit is"):
        gv.Model.from_features({"A" * 12: 1}, alphabet="protein")


def test_import_is_light():
    code = "import sys, gaugeviz; print({'scipy', 'matplotlib', 'anywidget'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_labelled_inputs_are_never_matched_by_place(gb1):
    table = pd.DataFrame(ADDITIVE, columns=list("TGCA"), index=[41, 39, 40])
    assert (
        gv.Model.from_arrays(0, table, alphabet="dna", positions=[39, 40, 41])[{39: "T"}]
        == table.loc[39, "T"]
    )
    with pytest.raises(ValueError, match="ambiguous"):
        gv.Model.from_arrays(0, table, UPPER, alphabet="dna")
    rebuilt = gv.Model.from_arrays(gb1.constant, gb1.additive.T, gb1.pairwise, alphabet="protein")
    assert rebuilt.predicts_same(gb1)
    block = pd.DataFrame([[1, 2], [3, 4]], index=list("CA"), columns=list("CA"))
    assert gv.Model.from_blocks({(1, 2): block}, alphabet="AC", positions=[1, 2])["CA"] == 2
    with pytest.raises(ValueError, match="different orders"):
        gv.Model.from_landscape(pd.Series(["A", "C"]), pd.Series([1, 2])[::-1])


def test_copies_stay_immutable_and_draws_round_trip():
    model = random_pairwise(2, draws=(3,))
    assert not copy.deepcopy(model).theta.flags.writeable
    assert gv.Model.from_features(model.to_series(), alphabet="dna") == model


def test_rounding_error_has_no_r2(gb1):
    assert gv.compare(gb1 - gb1.random_gauge_transformation(), ["....", "..G."]).r2.isnull().all()
