"""Maximally informative models and diffeomorphic modes (Kinney and Atwal).

When a measurement is an unknown, noisy function of a model's prediction, least squares is biased.
These functions need no assumption about that function. Equation numbers are that paper's.
"""

from ..core.noise import NoiseFunction
from .alignment import align
from .estimates import (
    Estimate,
    decompose_likelihood,
    f_information,
    mutual_information,
    total_information,
)
from .explained import fully_explained
from .linear import fit
from .modes import Modes, diffeomorphic_modes
from .thermodynamic import KCAL_PER_KT, ThermodynamicModel
from .thermodynamic_fit import fit_thermodynamic

__all__ = [
    "KCAL_PER_KT",
    "Estimate",
    "Modes",
    "NoiseFunction",
    "ThermodynamicModel",
    "align",
    "decompose_likelihood",
    "diffeomorphic_modes",
    "f_information",
    "fit",
    "fit_thermodynamic",
    "fully_explained",
    "mutual_information",
    "total_information",
]
