"""The thermodynamic model of a promoter with one activator (Eq. 23)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from ..core.checks import Codes, Floats, as_number
from ..core.model import Model, as_model
from ..core.noise import NoiseFunction
from ..core.prediction import predict
from ..core.region import Region
from ..core.sequences import Sequences, as_sequence_list, ascii_columns
from ..fitting.design import one_hot

KCAL_PER_KT = 0.616  # At 37 °C.


def log_regulation(p: Floats, q: Floats, gamma: float) -> Floats:
    return np.logaddexp(0, -q - gamma) - np.logaddexp(0, -q) - p


def response(
    p_matrix: sparse.csr_array, q_matrix: sparse.csr_array, parameters: Floats
) -> tuple[Floats, sparse.csr_array]:
    """log R and its Jacobian, for the parameters of P, then those of Q, then γ."""
    split, gamma = p_matrix.shape[1], parameters[-1]
    p, q = p_matrix @ parameters[:split], q_matrix @ parameters[split:-1]
    together = expit(-q - gamma)[:, None]
    blocks = [
        -p_matrix,
        (q_matrix * (expit(-q)[:, None] - together)).tocsr(),
        sparse.csr_array(-together),
    ]
    return log_regulation(p, q, gamma), sparse.hstack(blocks, format="csr")


@dataclass(frozen=True, repr=False)
class ThermodynamicModel:
    """log R = −P + log(1 + e^(−Q−γ)) − log(1 + e^(−Q)), with energies in kT.

    Attributes
    ----------
    polymerase, activator : Model
        The binding energies P and Q of each site; lower is tighter.
    gamma : float
        Their interaction energy.
    sites : two slices
        Where the polymerase and the activator bind in a sequence.
    gamma_interval : (float, float) or None
        The 95% profile-likelihood interval, for a fitted model.
    noise_function : NoiseFunction or None
        Of log R, for a fitted model.
    region : Region or None
        The frequencies of the whole sequences that it was fitted to.
    """

    polymerase: Model
    activator: Model
    gamma: float
    sites: tuple[slice, slice]
    gamma_interval: tuple[float, float] | None = None
    noise_function: NoiseFunction | None = None
    region: Region | None = None

    def __post_init__(self) -> None:
        as_number(self.gamma, "gamma", -1e3, 1e3)
        if as_model(self.polymerase).n_draws or as_model(self.activator).n_draws:
            raise ValueError("The energy models must have no draws; use .average_draws().")

    def site_codes(self, sequences: Sequences) -> list[Codes]:
        listed = as_sequence_list(sequences)
        ascii_columns(listed, len(self.region.space()) if self.region else None)  # Checks lengths.
        models = (self.polymerase, self.activator)
        return [
            model.space.encode([s[site] for s in listed])
            for model, site in zip(models, self.sites, strict=True)
        ]

    def sample(self, n: int, seed: int | None = 0) -> list[str]:
        """Whole sequences like those that it was fitted to."""
        if self.region is None:
            raise ValueError("This model was not fitted, so it knows no sequences. Pass some.")
        return self.region.sample(n, seed=seed)

    def energies(self, sequences: Sequences) -> tuple[Floats, Floats]:
        """P and Q for whole sequences."""
        p, q = (
            predict(m.layout, m.theta, c)
            for m, c in zip(
                (self.polymerase, self.activator), self.site_codes(sequences), strict=True
            )
        )
        return p, q

    def predict(self, sequences: Sequences) -> Floats | float:
        """log R for whole sequences; a float for one string."""
        values = log_regulation(*self.energies(sequences), self.gamma)
        return float(values[0]) if isinstance(sequences, str) else values

    def jacobian(self, sequences: Sequences) -> sparse.csr_array:
        """The derivatives of log R in every one-hot parameter of P, of Q, and then γ."""
        models = (self.polymerase, self.activator)
        p, q = (
            one_hot(model.layout, codes)
            for model, codes in zip(models, self.site_codes(sequences), strict=True)
        )
        return response(
            p, q, np.concatenate([self.polymerase.theta, self.activator.theta, [self.gamma]])
        )[1]

    def __repr__(self) -> str:
        interval = (
            " (95%: {:.2f} to {:.2f})".format(*self.gamma_interval) if self.gamma_interval else ""
        )
        low, high = self.gamma_interval or (self.gamma,) * 2
        caution = "; the energies' scale is as uncertain as γ" if low < 3 * high else ""
        if (low, high) == (-np.inf, 0):
            caution = "; the data show no effect of the activator, so Q and the scale are unknown"
        return f"<ThermodynamicModel: γ = {self.gamma:.2f} kT{interval}{caution}>"
