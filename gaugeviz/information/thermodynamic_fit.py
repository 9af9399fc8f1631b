"""Fitting Eq. 23, and the profile interval of γ."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from .. import gauges
from ..core.alphabets import Alphabet, Position
from ..core.checks import Floats
from ..core.layout import Layout
from ..core.measurements import Measurements
from ..core.model import Model
from ..core.sequences import Sequences
from ..core.space import Space
from ..core.views import additive_by_code
from ..fitting.design import Design
from ..fitting.observations import Observations
from ..progress import progress_bar
from .linear import least_squares_start, observed
from .readout import Readout
from .score_tests import calmed_scores, score_test
from .scoring import Objective, Point, maximise
from .splines import splines_of
from .thermodynamic import ThermodynamicModel, response

_HALF_CHI_SQUARED_95 = 1.9207
_STRONGEST_GAMMA, _WEAKEST_GAMMA = -20.0, -0.01  # The profile is followed no further.
# Enough to keep a barely measured energy finite. A real ridge would collapse γ.
_PRECISION = 1e-2


def fit_thermodynamic(
    sequences: Sequences | Measurements,
    measurements: ArrayLike | None = None,
    *,
    polymerase: slice,
    activator: slice,
    alphabet: Alphabet | None = None,
    positions: Iterable[Position] | None = None,
    increasing: bool = True,
    bins: int = 20,
    progress: bool = True,
) -> ThermodynamicModel:
    """Fit Eq. 23 by maximising information. `polymerase` and `activator` slice the sequences.

    The model's one mode is fixed by P = 0 for the consensus. Its two exact symmetries are fixed by
    γ ≤ 0, and by whether the measurement is `increasing` with transcription. Both energy models
    are in the zero-sum gauge. The other arguments are those of `fit`.
    """
    data, readout = observed(sequences, measurements, alphabet, positions, bins)
    sites = [
        _Site(data, name, site)
        for name, site in (("polymerase", polymerase), ("activator", activator))
    ]
    if set(sites[0].data.space.positions) & set(sites[1].data.space.positions):
        raise ValueError("The two sites overlap, so their energies can't be told apart.")
    p, q = (site.design.matrix for site in sites)
    precisions = np.full(p.shape[1] + q.shape[1] + 1, _PRECISION)
    precisions[-1] = 0
    objective = Objective(lambda parameters: response(p, q, parameters), readout, precisions)
    split, start = p.shape[1], _start(data, readout, sites)
    # The activator may be mostly bound or mostly free, and a climb seldom crosses between the two.
    climbs = []
    for offset in (0, -start[-1]):
        start[split] = offset
        climbs.append(
            maximise(
                maximise(Point(objective, start.copy()), noise_only=True, enough=5), enough=0.5
            )
        )
    best = maximise(max(climbs, key=lambda point: point.value), progress=progress)
    best, ends = _by_convention(best, split, increasing), [-np.inf, 0.0]
    if _activator_matters(best, p, q):
        with progress_bar("Profiling γ", 2, progress) as bar:
            for side, direction in enumerate((-1, 1)):
                ends[side] = _profile_end(best, direction)
                bar.update()
    energies = np.split(best.parameters[:-1], [p.shape[1]])
    noise = replace(best.noise_function(), centre=best.centre + energies[0][0])
    energies[0] = np.append(0, energies[0][1:])
    return ThermodynamicModel(
        sites[0].model(energies[0]),
        sites[1].model(energies[1]),
        float(best.parameters[-1]),
        (polymerase, activator),
        (ends[0], ends[1]),
        noise,
        data.region,
    )


class _Site:
    """One binding site's part of the data, encoded relative to its consensus."""

    def __init__(self, data: Observations, name: str, site: slice) -> None:
        if not isinstance(site, slice):
            raise TypeError(
                f"{name} must be a slice of the sequence, such as slice(34, 75), not {site!r}."
            )
        if not data.space.positions[site] or max(site.start or 0, site.stop or 0) > len(data.space):
            raise ValueError(
                f"The {name} site {site} is empty or runs past the {len(data.space)} positions."
            )
        space = Space(data.space.positions[site], data.space.alphabets[site])
        wild_type = data.labels.get("wild_type")
        self.site = site
        self.data = Observations(
            space,
            data.codes[:, site],
            {"name": name, "units": "kT", "wild_type": wild_type and wild_type[site]},
        )
        self.design = Design.build(
            Layout.up_to(space.sizes, 1), self.data.codes, self.data.consensus
        )

    def coefficients(self, additive: Floats) -> Floats:
        """Effects relative to the consensus, from a whole sequence's terms by (index, code)."""
        own, theta = additive[self.site], np.zeros(self.design.layout.size)
        own = own - own[np.arange(len(own)), self.data.consensus, None]
        for run in self.design.layout.runs_of(1):
            run.blocks(theta)[...] = own[run.orbits[:, 0], : run.shape[0]]
        return theta[self.design.features]

    def model(self, coefficients: Floats) -> Model:
        model = self.data.model(self.design, self.design.theta(coefficients))
        return model.fix_gauge(gauges.zero_sum())


def _start(data: Observations, readout: Readout, sites: list[_Site]) -> Floats:
    """From least squares, scaled so that Q spreads over a few kT. Random starts do worse."""
    design, coefficients, _ = least_squares_start(
        data, Layout.up_to(data.space.sizes, 1), readout, False
    )
    additive = additive_by_code(design.layout, design.theta(coefficients))
    p, q = (-site.coefficients(additive) for site in sites)
    spread = (sites[1].design.matrix @ q).std()
    if not spread > 0:
        raise ValueError("The activator's site does not vary, so its energy can't be fitted.")
    # At Q = 0 and γ = −4, log R falls by about half of any rise in Q.
    return np.concatenate([p / spread, 2 * q / spread, [-4.0]])


def _activator_matters(best: Point, p: sparse.csr_array, q: sparse.csr_array) -> bool:
    """Whether its site adds to the polymerase. At γ = 0 all of Q drops out, so a profile fails."""
    split, full = p.shape[1], best.objective
    objective = Objective(
        lambda parameters: (-(p @ parameters), -p), full.readout, full.precisions[:split]
    )
    alone = maximise(Point(objective, best.parameters[:split], best.coefficients), enough=0.5)
    given = sparse.hstack([p, sparse.csr_array(splines_of(alone.z, 20))], format="csr")
    return score_test(q, given, *calmed_scores(alone)).p_value < 0.05


def _by_convention(point: Point, split: int, increasing: bool) -> Point:
    """The same likelihood, with R in the stated direction and γ ≤ 0."""
    parameters, coefficients = point.parameters.copy(), point.coefficients
    rising = point.z @ point.objective.readout.mean_bins > 0
    if rising != increasing:  # (P, Q, γ) → (−P, Q + γ, −γ)
        parameters[:split] *= -1
        parameters[split] += parameters[-1]
        parameters[-1] *= -1
        coefficients = coefficients[::-1]
    if parameters[-1] > 0:  # (Q, γ) → (−Q, −γ)
        parameters[split:] *= -1
    return Point(point.objective, parameters, coefficients)


def _profile_end(best: Point, direction: int) -> float:
    """Where the likelihood, maximised over all else, has fallen to the edge of the 95% interval."""
    full, point, inside = best.objective, best, (float(best.parameters[-1]), 0.0)
    edge, step = np.sqrt(_HALF_CHI_SQUARED_95), 0.15 * max(abs(inside[0]), 0.5)
    free, outside = best.parameters[:-1], None
    for _ in range(20):
        if outside is None:
            gamma = float(np.clip(inside[0] + direction * step, _STRONGEST_GAMMA, _WEAKEST_GAMMA))
        else:  # The root of the fall is close to linear in γ.
            gamma = inside[0] + (outside[0] - inside[0]) * (edge - inside[1]) / (
                outside[1] - inside[1]
            )
            if min(edge - inside[1], outside[1] - edge) < 0.15:
                break

        def held(parameters: Floats, gamma: float = gamma) -> tuple[Floats, sparse.csr_array]:
            values, jacobian = full.response(np.append(parameters, gamma))
            return values, jacobian[:, :-1]

        point = maximise(
            Point(Objective(held, full.readout, full.precisions[:-1]), free, point.coefficients),
            enough=0.05,
        )
        free, fall = point.parameters, np.sqrt(max(best.value - point.value, 0))
        if fall >= edge:
            outside = (gamma, fall)
        elif outside is None and gamma in (_STRONGEST_GAMMA, _WEAKEST_GAMMA):
            return -np.inf if direction < 0 else 0.0
        else:
            inside, step = (gamma, fall), 1.5 * step
    return float(gamma) if gamma < 2 * _WEAKEST_GAMMA else 0.0
