"""The example models. ``python -m gaugeviz.examples.rebuild`` fits the shipped ones again."""

from pathlib import Path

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
