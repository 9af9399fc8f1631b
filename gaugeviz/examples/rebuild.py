"""Fit the shipped models again from the public data: ``python -m gaugeviz.examples.rebuild``."""

from .. import gauges
from ..core.model import Model
from ..fitting.least_squares import fit
from ..information import KCAL_PER_KT, fit_thermodynamic
from .datasets import (
    CRP_SITE,
    LAC_POSITIONS,
    LAC_PROMOTER,
    POLYMERASE_SITE,
    gb1_measurements,
    sortseq_measurements,
)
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
    thermodynamic = fit_thermodynamic(
        table["sequence"],
        table.filter(like="ct_"),
        polymerase=POLYMERASE_SITE,
        activator=CRP_SITE,
        positions=LAC_POSITIONS,
    )
    # Negated as in Posfai et al., so that the best site has the highest value.
    affinity = -KCAL_PER_KT * thermodynamic.activator
    return affinity.labelled(name="CRP", units="−ΔG (kcal/mol)", wild_type=LAC_PROMOTER[CRP_SITE])


if __name__ == "__main__":
    fit_crp().save(FOLDER / "crp.nc")
    fit_gb1().save(FOLDER / "gb1.nc")
