"""Fit the shipped models again from the public data: ``python -m gaugeviz.examples.rebuild``."""

from .. import gauges
from ..core.model import Model
from ..fitting.least_squares import fit
from .datasets import gb1_measurements
from .models import FOLDER


def fit_gb1() -> Model:
    table = gb1_measurements()
    model = fit(table["sequence"], table["value"], order=2, positions=[39, 40, 41, 54])
    model = model.labelled(name="GB1", units="ln enrichment", wild_type="VDGV")
    return model.fix_gauge(gauges.zero_sum())


if __name__ == "__main__":
    fit_gb1().save(FOLDER / "gb1.nc")
