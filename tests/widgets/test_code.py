import pytest
from numpy.testing import assert_allclose
from support.figures import images, words

import gaugeviz as gv
from gaugeviz import Region, gauges


@pytest.mark.parametrize(
    ("gauge", "region"),
    [
        (gauges.hierarchical({41: "LF"}), Region("..G.", name='it\'s "x"\nimport os')),
        (gauges.wild_type("VDGV"), Region.around("VDGV", 0.1, name="near")),
        (gauges.parametric(eta=0.9, region={39: {"A": 1, "C": 2}}), Region("....")),
    ],
)
def test_the_code_reproduces_the_figure(gb1, gauge, region):
    explorer = gv.explore(gb1)
    explorer.update(gauge=gauge, region=region, order=2)
    exec(explorer.to_code(), names := {"model": gb1})
    assert names["region"].name == region.name
    assert_allclose(names["fixed"].theta, explorer.fixed_model.theta, atol=1e-9)
    for own, copied in zip(
        images(figure := explorer.figure()), images(names["figure"]), strict=True
    ):
        assert_allclose(own, copied, atol=1e-9)
    assert "pairwise model" in words(figure)
