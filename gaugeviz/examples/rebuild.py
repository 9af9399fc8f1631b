"""Fit the shipped models again from the public data: ``python -m gaugeviz.examples.rebuild``."""

from .. import gauges
from ..core.model import Model
from ..fitting.least_squares import fit
from .datasets import CRP_SITE, LAC_POSITIONS, LAC_PROMOTER, gb1_measurements, sortseq_measurements
from .models import FOLDER


def fit_gb1() -> Model:
    table = gb1_measurements()
    model = fit(
        table["sequence"], table["value"], order=2, positions=[39, 40, 41, 54], ridge=0, folds=5
    )
    model = model.labelled(name="GB1", units="ln enrichment", wild_type="VDGV")
    return model.with_measurements(None).fix_gauge(gauges.zero_sum())


def fit_crp() -> Model:
    table = sortseq_measurements()
    counts = table.filter(like="ct_").to_numpy()
    reads = counts.sum(axis=1)
    whole = fit(
        table["sequence"], counts @ range(10) / reads, order=1, alphabet="dna", weights=reads
    )
    model = Model.from_arrays(
        whole.constant, whole.additive[CRP_SITE], alphabet="dna", positions=LAC_POSITIONS[CRP_SITE]
    )
    model = model.labelled(name="CRP", units="mean bin", wild_type=LAC_PROMOTER[CRP_SITE])
    return model.fix_gauge(gauges.zero_sum())


if __name__ == "__main__":
    fit_crp().save(FOLDER / "crp.nc")
    fit_gb1().save(FOLDER / "gb1.nc")
