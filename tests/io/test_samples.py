"""Real files of every format, against the numbers that their own programs give."""

import numpy as np
import pandas as pd
import pytest
from Bio import motifs
from numpy.testing import assert_allclose
from support.figures import words

import gaugeviz as gv

OPTIONS = {"bloom": {"where": {"condition": "Delta-2"}}, "evmutation": {"value": "log"}}


def test_every_sample_is_read(samples):
    for name in pd.read_csv(samples / "SOURCES.tsv", sep="\t")["file"]:
        kind, path = name.split("_")[0], samples / name
        if kind == "potts":
            assert gv.read_potts(path, alphabet="-ACGU" if "RF" in name else None).order == 2
        elif kind == "motif":
            assert {model.alphabets[0] for model in gv.read_motifs(path).values()} == {"ACGT"}
        elif kind == "msa":
            assert_allclose(gv.read_alignment(path).probabilities().sum("character"), 1)
        else:
            read = gv.read_measurements(path, **OPTIONS.get(kind, {}))
            n_rows = sum(not line.startswith("#") for line in path.read_text().splitlines()) - 1
            assert len(read) + len(read.report.rows) == n_rows
            assert gv.fit(read, order=1).held_out_r2 > 0, name


def test_plmc_agrees_with_evcouplings(samples):
    model = gv.read_potts(samples / "potts_plmc_DHFR_q21.model")
    fixed = model.fix_gauge(gv.gauges.wild_type("IMGRWESIGRPL"))
    first, second = fixed[{43: "A"}], fixed[{47: "F"}]
    found = [fixed.constant, first, second, first + second + fixed[{43: "A", 47: "F"}]]
    assert_allclose(found, [63.486556, -8.394397, 0.604757, -7.797725], atol=1e-5)


def test_adabmdca_agrees_with_its_energies_and_its_zero_sum_gauge(samples):
    model, theirs = (
        gv.read_potts(samples / f"potts_adabmdca_RF00379{end}.dat", alphabet="-ACGU")
        for end in ("", "_zerosum")
    )
    assert_allclose(
        model.predict(["-AAUAACAUAAG", "UAAAACCUUUUG"]), [12.365126, 12.034889], atol=1e-4
    )
    assert_allclose(model.fix_gauge(gv.gauges.zero_sum()).theta[1:], theirs.theta[1:], atol=1e-4)


def test_jaspar_agrees_with_biopython_and_with_meme(samples):
    jaspar, meme = (
        gv.read_motifs(samples / f"motif_jaspar2024_head.{end}") for end in ("jaspar", "meme")
    )
    with (samples / "motif_jaspar2024_head.jaspar").open() as file:
        for motif in motifs.parse(file, "jaspar"):
            expected = pd.DataFrame(motif.counts.normalize(0.5).log_odds())
            assert_allclose(jaspar[motif.matrix_id].additive, expected)
    assert_allclose(meme["MA0069.1"].additive, jaspar["MA0069.1"].additive, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "options", "order"),
    [
        ("evmutation_PABP_singles.csv", {"value": "log", "wild_type_value": 0}, 1),
        ("proteingym_TCRG1_1E0L.csv", {"wild_type_value": 0}, 2),
        ("dimsum_pdz_binding_head.txt", {}, 1),
    ],
)
def test_the_fit_keeps_the_wild_types_value(samples, name, options, order):
    read = gv.read_measurements(samples / name, **options)
    assert gv.fit(read, order=order).predict(read.wild_type) == pytest.approx(0, abs=0.02)


def test_tcrg1_knows_what_was_measured(samples):
    read = gv.read_measurements(samples / "proteingym_TCRG1_1E0L.csv")
    model = gv.fit(read, order=2)
    support = model.support.to_series()
    mutations = np.array(
        [
            sum(c not in ("*", w) for c, w in zip(f, read.wild_type, strict=True))
            for f in support[support > 0].index
        ]
    )
    assert (
        np.count_nonzero(mutations == 2)
        == read.table["mutant"].str.contains(":").sum()
        == 326 + 111
    )  # At 25 and 27, and at 9 and 23.
    assert "wild type was not measured" in repr(model)
    assert "extrapolation" not in repr(model)
    zero_sum = model.fix_gauge(gv.gauges.zero_sum())
    assert "extrapolation" in repr(zero_sum)
    assert "extrapolation" in words(gv.plot.additive(zero_sum))
    assert gv.explore(zero_sum).region == gv.explore(model).region == model.data_region
