import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support.brute import random_pairwise

import gaugeviz as gv
from gaugeviz import Region

MODEL = random_pairwise(2, positions=[7, "8a"])
HALF = [[0.5, 0, 0.5, 0], [0.25] * 4]


@pytest.mark.parametrize(
    ("region", "expected"),
    [
        (Region("[ag]*"), HALF),
        (Region("[^CT]."), HALF),
        (Region({7: "GA"}), HALF),
        (Region({"8a": {"a": 3, "T": 1}}), [[0.25] * 4, [0.75, 0, 0, 0.25]]),
        (Region.around("ac", 0.3), [[0.7, 0.1, 0.1, 0.1], [0.1, 0.7, 0.1, 0.1]]),
        (Region.from_probabilities(np.array(HALF) * 8), HALF),
        (Region.from_probabilities(HALF, alphabet="TGCA"), np.fliplr(HALF)),
        (Region.from_probabilities(pd.DataFrame({"G": [1], "A": [1]}, index=[7])), HALF),
        (Region.from_probabilities(Region("[AG].").probabilities(MODEL)), HALF),
        (Region.from_sequences(pd.Series(["AA", "ac", "GG", "GT"])), HALF),
    ],
)
def test_constructors(region, expected):
    assert_allclose(region.probabilities(MODEL), expected)
    copy = Region.from_dict(json.loads(json.dumps(region.to_dict())))
    assert copy == region
    assert hash(copy) == hash(region)
    assert_allclose(copy.in_order(MODEL.space).probabilities(MODEL), expected)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Region("..."), "has length 3, but the model has length 2"),
        (lambda: Region("B."), "Position 7 has no character 'B'"),
        (lambda: Region("[^B]."), "no character 'B'"),
        (lambda: Region("[AC."), "unmatched"),
        (lambda: Region("[]."), "empty"),
        (lambda: Region(""), "empty"),
        (lambda: Region("[^ACGT]."), "empty"),
        (lambda: Region({7: ""}), "empty"),
        (lambda: Region({9: "A"}), "no position 9"),
        (lambda: Region({7: {"A": -1}}), "negative"),
        (lambda: Region.from_probabilities([[1, np.nan, 0, 0]] * 2), "NaN"),
        (lambda: Region.from_probabilities([[0] * 4] * 2), "empty"),
        (lambda: Region.from_probabilities([[1] * 3] * 2), "3 columns"),
        (lambda: Region.around("AC", 1.5), "between 0 and 1"),
    ],
)
def test_errors_name_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        MODEL.mean(make())


def test_sampling_is_seeded_and_follows_the_weights():
    region = Region({7: {"A": 3, "T": 1}})
    sequences = region.sample(20_000, MODEL, seed=1)
    assert sequences == region.sample(20_000, MODEL, seed=1) != region.sample(20_000, MODEL, seed=2)
    observed = Region.from_sequences(sequences).probabilities(MODEL)
    assert_allclose(observed, [[0.75, 0, 0, 0.25], [0.25] * 4], atol=0.01)
    assert set(Region("[AC]G").sample(50)) == {"AG", "CG"}


def test_regions_and_gauges_are_values():
    assert Region("[LF]G", name="x") == Region("[fl][G]") != Region("LG")
    assert len({gv.gauges.hierarchical("[LF]G"), gv.gauges.hierarchical(Region("[FL]G"))}) == 1
    assert eval(repr(Region({41: "LF", 54: "[^P]"}))) == Region({41: "LF", 54: "^P"})
    with pytest.raises(AttributeError):
        Region("A").name = "x"
