"""Potts models, motifs, alignments, and other packages' parameters."""

import gaugefixer
import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.brute import random_case

import gaugeviz as gv


@pytest.mark.parametrize(
    "text",
    [
        "J 0 1 1 2 0.5\nh 0 1 1\nh 1 0 -3\nh 1 4 0\n",
        "# from one\nj 1 2 2 3 0.5\nJ 2 1 3 2 0.5\nH 1 2 1\nh 2 1 -3\nh 2 5 0\n",
        "J 0 1 A C 0.5\r\nh 0 a 1\r\nh 1 - -3\r\n",
    ],
)
def test_potts_text(write, text):
    assert_allclose(
        gv.read_potts(write(text), alphabet="rna").predict(["AC", "A-", "CA"]), [1.5, -2, 0]
    )


def test_potts_binary(write):
    def numbers(kind, *values):
        return np.array(values, kind).tobytes()

    data = (
        numbers("<i4", 2, 2, 1, 0, 9) + bytes(20) + b"-A" + bytes(4) + b"AA" + numbers("<i4", 7, 12)
    )
    data += numbers("<f4", 0.25, 0.75, 0.5, 0.5, 1, 2, 3, 4, 0, 0, 0, 0, 10, 20, 30, 40)
    model = gv.read_potts(write(data))
    assert (model.positions, model.wild_type, model.predict("A-")) == ((7, 12), "AA", 2 + 3 + 30)
    assert_allclose(model.data_region.probabilities(model), [[0.25, 0.75], [0.5, 0.5]])
    with pytest.raises(ValueError, match="truncated"):
        gv.read_potts(write(data[:-4]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("h 0 4 1", "alphabet="),
        ("h 0 1 1\nJ 0 1 0 0", "Line 2"),
        ("h 0 1 1\nh 0 1 2", "another value"),
        ("h 0 1 nan", "NaN"),
        ("h 0 1 1\nh 999999 1 1", "limit"),
    ],
)
def test_bad_potts_text(write, text, cause):
    with pytest.raises(ValueError, match=cause):
        gv.read_potts(write(text))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (">m name\nt [ 0 3 ]\nA [ 7 1 ]\nG [ 0 0 ]\nC [ 1 4 ]\n", {}),
        ("7 1\n1 4\n0 0\n0 3\n", {}),
        (
            "MEME version 4\nALPHABET= ACGT\nMOTIF m\nletter-probability matrix: w= 2 nsites= "
            "8\n.875 .125 0 0\n.125 .5 0 .375\n",
            {},
        ),
        ("pos;T;G;C;A\n1;0;0;1;7\n2;3;0;4;1\n", {"kind": "counts"}),
    ],
)
def test_motifs_become_log_odds(write, text, options):
    (model,) = gv.read_motifs(write(text, "m.txt"), **options).values()
    assert_allclose(
        model.additive, np.log2((np.array([[7, 1, 0, 0], [1, 4, 0, 3]]) + 0.5) / 10 / 0.25)
    )
    assert "pseudocount 0.5" in model.units


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pos,A,C\n0,1,2\n", "kind="),
        (">m\nA [1 2]\nC [1]\nG [1 2]\nT [1 2]", "uneven"),
        ("MOTIF m\nletter-probability matrix: w= 2\n1 0 0 0\n", "cut short"),
    ],
)
def test_bad_motifs(write, text, cause):
    with pytest.raises(ValueError, match=cause):
        gv.read_motifs(write(text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.fa", "# note\n>a\nAC\nG\n>b\na-t\n>c\nNCT\n"),
        ("a.a3m", ">a\nACG\n>b\nAtt-T\n>c\n-CT\n"),
        ("a.sto", "# STOCKHOLM 1.0\na AC\nb A.\nc -C\n\na G\nb U\nc U\n//\n"),
    ],
)
def test_alignments(write, name, text):
    p = gv.read_alignment(write(text, name), alphabet="dna").probabilities("dna")
    assert_allclose(p, [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1 / 3, 2 / 3]])


def test_a2m_numbering_and_gaps(write):
    region = gv.read_alignment(write(">p/10-13\nMkL-W\n>q\n-.LEF\n", "a.a2m"), alphabet="-FLMW")
    p = region.probabilities()
    assert p.position.values.tolist() == [10, 12, 13]
    assert p.sel(position=10, character="-") == 0.5


@pytest.mark.parametrize("seed", range(4))
def test_mavenn_round_trip(seed):
    case = random_case(seed, order=2)
    theta = case.model.to_mavenn()
    one_hot = np.array(
        [[[c == k for k in theta["alphabet"]] for c in s] for s in case.sequences], float
    )
    singles, doubles = np.nan_to_num(theta["theta_lc"]), np.nan_to_num(theta["theta_lclc"])
    phi = (
        theta["theta_0"]
        + np.einsum("nlc,lc->n", one_hot, singles)
        + np.einsum("nlc,lcmd,nmd->n", one_hot, doubles, one_hot)
    )
    assert_allclose(phi, case.values)
    assert_allclose(gv.Model.from_mavenn(theta).predict(case.sequences), case.values)


def test_gaugefixer_round_trip():
    peer = gaugefixer.NeighborModel(L=3, alphabet_name="dna")
    model = gv.Model.random(3, alphabet="dna", order="neighbour")
    peer.set_params(model.to_gaugefixer())
    assert_allclose(peer(["ACG", "TTA"]), model.predict(["ACG", "TTA"]))
    back = gv.Model.from_gaugefixer(peer.get_fixed_params("zero-sum"))
    assert_allclose(back.theta, model.fix_gauge(gv.gauges.zero_sum()).theta, atol=1e-12)
