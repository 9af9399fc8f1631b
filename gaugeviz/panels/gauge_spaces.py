"""The gauge spaces of one position with three additive parameters (Posfai et al., Fig. 2)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..core.checks import Floats


class GaugeSpace(NamedTuple):
    rule: str
    faces: list[list[list[float]]]
    shift: Callable[[Floats], float]  # What fixing the gauge takes from each parameter.


_R = 1.15
_HEXAGON = [[_R, -_R, 0], [_R, 0, -_R], [0, _R, -_R], [-_R, _R, 0], [-_R, 0, _R], [0, -_R, _R]]
_QUADRANT = np.array([[0, 0, 0], [0, -_R, 0], [0, -_R, -_R], [0, 0, -_R]])

GAUGE_SPACES = {
    "zero-sum": GaugeSpace("the parameters sum to zero", [_HEXAGON], np.mean),
    "wild-type": GaugeSpace(
        "the wild type's parameter (A) is zero",
        [[[0, _R, _R], [0, _R, -_R], [0, -_R, -_R], [0, -_R, _R]]],
        lambda theta: theta[0],
    ),
    "maximum": GaugeSpace(
        "the largest parameter is zero",
        [np.roll(_QUADRANT, axis, axis=1).tolist() for axis in range(3)],
        np.max,
    ),
}
