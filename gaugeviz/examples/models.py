"""The example models. ``python -m gaugeviz.examples.rebuild`` fits the shipped ones again."""

from pathlib import Path

import numpy as np

from ..core.model import Model
from ..core.region import Region
from ..io.netcdf import load

FOLDER = Path(__file__).parent


def gb1() -> Model:
    """A pairwise model of protein GB1 binding IgG, at positions 39, 40, 41 and 54.

    It is the exact least-squares fit of `gb1_measurements` (Wu et al. 2016), in the zero-sum gauge.
    """
    return load(FOLDER / "gb1.nc")


def gb1_regions() -> list[Region]:
    """The whole GB1 space and its three regions of high fitness (Posfai et al., Fig. 4D)."""
    patterns = {"uniform": "....", "region 1": "..G.", "region 2": "..[LF]G", "region 3": "..[CA]A"}
    return [Region(pattern, name=name) for name, pattern in patterns.items()]


def crp() -> Model:
    """An additive model of CRP binding its 26-base site in the *lac* promoter.

    It is the negative binding energy in kcal/mol, from the thermodynamic fit of all the
    `sortseq_measurements` (Kinney et al. 2010), in the zero-sum gauge.
    """
    return load(FOLDER / "crp.nc")


def binary(seed: int = 4) -> Model:
    """An unfixed all-order model of random activities on binary sequences of length 3 (Fig. 3)."""
    sequences = [f"{number:03b}" for number in range(8)]
    activities = np.random.default_rng(seed).normal(0.7, size=8).round(2)
    return Model.from_landscape(sequences, activities).labelled(name="binary", units="activity")
