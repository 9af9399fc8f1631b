import numpy as np
import pytest
from support.brute import dead_end_model

import gaugeviz as gv
from gaugeviz import Region, gauges


def test_gauge_and_region_follow_each_other(gb1):
    explorer = gv.explore(gb1)
    seen = []
    explorer.observe(lambda _: seen.append(explorer.fixed_model.constant), "region")
    explorer.region = "..g."
    assert explorer.gauge == gauges.hierarchical("..G.")
    assert seen == [pytest.approx(-2.77, abs=0.005)]
    explorer.gauge = gauges.hierarchical({54: "G"})
    assert explorer.region == Region({54: "G"})
    explorer.gauge = gauges.zero_sum()
    explorer.region = "..G."
    assert explorer.fixed_model.gauge == gauges.zero_sum()
    explorer.order = 0
    assert explorer.truncated_model.n_parameters == 1


def test_it_opens_on_the_first_region_and_offers_the_whole_space(gb1):
    explorer = gv.explore(gb1, regions=[Region("..[LF]G", name="two"), "..G."])
    assert [region.name for region in explorer.regions] == ["uniform", "two", "..G."]
    assert explorer.gauge == gauges.hierarchical("..[LF]G")


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("region", "..B.", ValueError),
        ("gauge", gauges.wild_type("VDG"), ValueError),
        ("gauge", "zero-sum", TypeError),
        ("order", -1, ValueError),
        ("pair", (39, 39), ValueError),
    ],
)
def test_a_refused_value_changes_nothing(gb1, name, value, error):
    explorer = gv.explore(gb1)
    before = getattr(explorer, name), explorer.gauge, explorer.get_state("_state")
    with pytest.raises(error):
        setattr(explorer, name, value)
    assert (getattr(explorer, name), explorer.gauge, explorer.get_state("_state")) == before


@pytest.mark.parametrize("wrong", [{"order": -1}, {"ordre": 2}])
def test_a_refused_update_does_not_send_its_penalty_gauge(wrong):
    model = gv.Model.random(2, alphabet="01", order=2)
    explorer = gv.explore(model, gauge=gauges.from_penalty(range(1, 10)))
    before = explorer.get_state()
    with pytest.raises((ValueError, TypeError), match="ord"):
        explorer.update(gauge=gauges.from_penalty(range(9, 0, -1)), **wrong)
    assert explorer.get_state() == before


def test_a_gauge_that_cannot_apply_is_offered_with_its_reason():
    explorer = gv.explore(gv.Model.random(30, alphabet="dna", order=2))
    options = explorer.get_state("_data")["_data"]["content"]["spec"]["gauges"]
    refused = {option["name"] for option in options if option["refusal"]}
    assert refused == {"maximum", "trivial", "equitable", "euclidean", "parametric"}
    with pytest.raises(ValueError, match="Use the hierarchical gauge"):
        explorer.gauge = gauges.trivial()


def test_rounding_error_gives_no_r2():
    explorer = gv.explore(dead_end_model(), regions=["..A"], panels=["truncation", "grid"])
    explorer.update(gauge=gauges.zero_sum(), region="..A")
    view = explorer._engine.view(explorer._request())
    assert np.isnan(view["agreement"]["r2"])
    assert np.isnan(view["grid"]["cells"][0][1]["agreement"]["r2"])
