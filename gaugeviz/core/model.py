"""The model: an immutable parameter vector that knows its space, its orbits and its gauge."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from . import algebra, construction, dataset, interop, summary, views
from .alphabets import Alphabet, Position
from .checks import Floats, as_column, as_count, as_number, frozen
from .evidence import Evidence, Measured
from .families import Orbits, Order, choose_layout
from .fixing import fix, share_outside
from .gauge import Gauge, as_gauge, gauge_label
from .layout import Layout
from .measurements import Measurements
from .moments import covariance_by_order
from .noise import NoiseFunction
from .prediction import predict
from .projection import project
from .region import Region, RegionLike, as_region
from .sequences import Sequences
from .space import Space


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A one-hot model of a sequence-function relationship.

    Build one with a ``from_`` method, `gaugeviz.fit` or a reader. Models are immutable, and every
    operation returns a new one. If the model has draws, results gain a first dimension ``draw``.

    Attributes
    ----------
    theta : ndarray, shape (draw?, feature)
        The parameters, read-only, in the order of `to_series`.
    gauge : Gauge or None
        The gauge that the parameters are in; None while unfixed.
    name, units, wild_type : str or None
        Labels for figures and widgets. Set them with `labelled`.
    """

    space: Space
    layout: Layout
    theta: Floats
    _: KW_ONLY
    gauge: Gauge | None = None
    name: str | None = None
    units: str | None = None
    wild_type: str | None = None
    evidence: Evidence | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "theta", frozen(self.theta))

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, theta=frozen(state["theta"]))  # Copies come back writable.

    @classmethod
    def from_arrays(
        cls,
        constant: ArrayLike,
        additive: ArrayLike,
        pairwise: ArrayLike | None = None,
        *,
        alphabet: Alphabet,
        positions: Iterable[Position] | None = None,
    ) -> "Model":
        """An unfixed additive or pairwise model. A further first axis on the arrays holds draws.

        Parameters
        ----------
        constant : float
        additive : array, shape (L, α)
            Column j is the j-th character of that position's alphabet; shorter alphabets are
            padded with zero or NaN. A DataFrame or DataArray is matched by its labels.
        pairwise : array, shape (L, α, L, α), optional
            Each pair counts once: the lower triangle is zero, NaN or the mirror of the upper one.
            A DataArray like `Model.pairwise` also works.
        alphabet : str or list of str
            ``"dna"``, ``"rna"``, ``"protein"``, a string of characters, or one per position.
        positions : list, optional
            Labels such as 39, -13 or ``"214a"``; 1…L by default.
        """
        return cls(*construction.from_arrays(constant, additive, pairwise, alphabet, positions))

    @classmethod
    def from_features(
        cls,
        mapping: Mapping[str, Any],
        *,
        alphabet: Alphabet,
        positions: Iterable[Position] | None = None,
    ) -> "Model":
        """An unfixed model from a dict or Series of augmented sequences and their values.

        It has the orbits that the features mention, and their subsets; features left out are zero.
        A list of values per feature, or a DataFrame with a column per draw, gives draws.

        Examples
        --------
        >>> Model.from_features({"**": 1.0, "A*": 0.5, "AG": 2.0}, alphabet="dna").predict("AG")
        3.5
        """
        return cls(*construction.from_features(mapping, alphabet, positions))

    @classmethod
    def from_blocks(
        cls, blocks: Mapping[Any, ArrayLike], *, alphabet: Alphabet, positions: Iterable[Position]
    ) -> "Model":
        """An unfixed model of any orbits, from a dict of positions to their block of values.

        ``{(): 1.0, (39,): vector, (39, 41, 54): cube}`` has a constant, an additive block and a
        third-order block. Subsets of the orbits are added, with zeros.
        """
        return cls(*construction.from_blocks(blocks, alphabet, positions))

    @classmethod
    def from_landscape(
        cls, sequences: Sequences, values: ArrayLike, *, positions: Iterable[Position] | None = None
    ) -> "Model":
        """The unfixed all-order model of a complete table, in any row order."""
        return cls(*construction.from_landscape(sequences, values, positions))

    @classmethod
    def from_draws(cls, models: Iterable["Model"]) -> "Model":
        """A model whose draws are the given models, such as replicates or posterior samples."""
        listed = [as_model(model) for model in models]
        if not listed:
            raise ValueError("Got no models; give at least one.")
        layout, thetas, shared = algebra.on_one_layout(listed)
        return cls(listed[0].space, layout, np.vstack(thetas), **shared)

    @classmethod
    def random(
        cls,
        length: int,
        *,
        alphabet: Alphabet,
        order: Order,
        orbits: Orbits = (),
        positions: Iterable[Position] | None = None,
        seed: int | None = 0,
    ) -> "Model":
        """An unfixed model with standard normal parameters.

        `order` is a number, ``"additive"``, ``"neighbour"``, ``"pairwise"`` or ``"all"``, and
        `orbits` lists further sets of interacting positions.
        """
        space = Space.create(as_count(length, "length", 1), alphabet, positions)
        layout = choose_layout(space, order, orbits)
        return cls(space, layout, np.random.default_rng(seed).standard_normal(layout.size))

    @classmethod
    def from_function(
        cls,
        function: Callable[[list[str]], ArrayLike],
        region: RegionLike,
        *,
        order: Order,
        alphabet: "Model | Alphabet | None" = None,
        positions: Iterable[Position] | None = None,
        n: int | None = None,
        batch_size: int = 10_000,
        seed: int | None = 0,
        progress: bool = True,
    ) -> "Model":
        """A local surrogate of any batch predictor, in the region's hierarchical gauge.

        A region of up to `n` sequences (200,000 by default) is enumerated, and the result is exact.
        A larger one is sampled `n` times. `held_out_r2` is the fidelity: exact, or on up to 5,000
        fresh samples. `alphabet` is needed unless the region names all its characters.
        """
        from ..fitting.surrogate import from_function

        return from_function(
            function, region, order, alphabet, positions, n, batch_size, seed, progress
        )

    @classmethod
    def from_mavenn(
        cls, theta: Mapping[str, Any], *, positions: Iterable[Position] | None = None
    ) -> "Model":
        """The unfixed model of the latent phenotype, from MAVE-NN's ``get_theta()``.

        A character that is NaN there was never observed, and leaves that position's alphabet.
        """
        return cls(*interop.from_mavenn(theta, positions)).labelled(units="latent phenotype")

    @classmethod
    def from_gaugefixer(
        cls,
        theta: pd.Series,
        *,
        alphabet: Alphabet | None = None,
        positions: Iterable[Position] | None = None,
    ) -> "Model":
        """An unfixed model from GaugeFixer's Series of parameters."""
        return cls(*interop.from_gaugefixer(theta, alphabet, positions))

    @classmethod
    def from_xarray(cls, data: xr.Dataset) -> "Model":
        """The inverse of `to_xarray`. If θ was edited and has left its gauge, it is unfixed."""
        model = cls(**dataset.from_dataset(data))
        if model.gauge is None:
            return model
        tolerance = 1e-8 * np.abs(model.theta).max()
        fixed = model.fix_gauge(model.gauge)
        moved = fixed.theta - fixed.layout.embed(model.theta, model.layout)
        return model if np.abs(moved).max() <= tolerance else replace(model, gauge=None)

    def labelled(
        self, *, name: str | None = None, units: str | None = None, wild_type: str | None = None
    ) -> "Model":
        """The same model with a name, the units of its predictions or a wild type, for display."""
        given = {"name": name, "units": units, "wild_type": wild_type}
        changes: dict[str, Any] = {key: text for key, text in given.items() if text is not None}
        for key, text in changes.items():
            if not isinstance(text, str):
                raise TypeError(f"{key} must be a string, not {text!r}.")
        if wild_type is not None:
            changes["wild_type"] = str(self.space.decode(self.space.encode(wild_type))[0])
        return replace(self, **changes)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The user's label of each position."""
        return self.space.positions

    @property
    def alphabets(self) -> tuple[str, ...]:
        """The characters of each position."""
        return self.space.alphabets

    @property
    def order(self) -> int:
        """The largest number of positions that interact."""
        return self.layout.order

    @property
    def orbits(self) -> list[tuple[Position, ...]]:
        """The sets of interacting positions, in the order of θ."""
        rows = (row for run in self.layout.runs for row in run.orbits.tolist())
        return [tuple(self.positions[index] for index in row) for row in rows]

    @property
    def n_parameters(self) -> int:
        """The number of features."""
        return self.layout.size

    @property
    def n_gauge_freedoms(self) -> int:
        """The number of directions in which θ can move without changing a prediction."""
        return self.layout.n_gauge_freedoms

    @property
    def n_draws(self) -> int | None:
        """The number of draws; None without a draw dimension."""
        return len(self.theta) if self.theta.ndim == 2 else None

    @property
    def held_out_r2(self) -> float | None:
        """How well the fit predicted sequences that it had not seen; None if that is not known."""
        return self.evidence.held_out_r2 if self.evidence else None

    @property
    def ridge(self) -> tuple[float, ...] | None:
        """The strength of the fit's penalty on each order from 1."""
        return self.evidence.ridge if self.evidence else None

    @property
    def noise_function(self) -> NoiseFunction | None:
        """π(measurement | prediction) and its ``nonlinearity``, as `information.fit` learned it."""
        return self.evidence.noise if self.evidence else None

    @property
    def data_region(self) -> Region | None:
        """The character frequencies of the data behind the model."""
        return self.evidence.region(self.space) if self.evidence else None

    @property
    def support(self) -> xr.DataArray | None:
        """The number of measurements that have each feature; -1 in an orbit that was not fitted."""
        if not (self.evidence and self.evidence.coverage):
            return None
        counts = self.evidence.coverage.counts_on(self.layout).copy()
        return xr.DataArray(
            counts, dataset.feature_coordinates(self.space, self.layout), name="support"
        )

    @property
    def extrapolation(self) -> float:
        """The share of the gauge's region that lies outside the data. Above 0.5 it is flagged."""
        return share_outside(self.space, self.layout, self.theta, self.gauge, self.evidence)

    def with_measurements(self, measurements: Measurements | None) -> "Model":
        """The same model with these measurements attached for the explorer, or with none."""
        if measurements is None:
            return replace(self, evidence=self.evidence and replace(self.evidence, measured=None))
        if not isinstance(measurements, Measurements):
            raise TypeError(
                f"Expected the result of read_measurements, not {type(measurements).__name__}."
            )
        codes = self.space.encode(measurements.sequences)
        evidence = self.evidence or Evidence(self.space.frequencies(codes))
        measured = Measured(codes, as_column(measurements.values, "values", len(codes)))
        return replace(self, evidence=replace(evidence, measured=measured))

    def _reduced(self, layout: Layout, theta: Floats, gauge: Gauge | None) -> "Model":
        """The model with fewer terms, to which the fit's R² and noise function don't apply."""
        evidence = self.evidence
        if evidence and layout.order < self.order:
            evidence = replace(evidence, held_out_r2=None, noise=None)
        return replace(self, layout=layout, theta=theta, gauge=gauge, evidence=evidence)

    def _in_gauge(self, array: xr.DataArray, name: str) -> xr.DataArray:
        return array.rename(name).assign_attrs(gauge=gauge_label(self.gauge))

    def _per_draw(self, values: Floats) -> Any:
        return xr.DataArray(values, dims="draw") if self.n_draws else float(values)

    @property
    def constant(self) -> Any:
        """The constant term: a float, or a DataArray over ``draw``."""
        return self._per_draw(self.theta[..., 0])

    @property
    def additive(self) -> xr.DataArray:
        """The additive terms over ``(position, character)``; NaN outside a position's alphabet."""
        by_code = views.additive_by_code(self.layout, self.theta)
        return self._in_gauge(self.space.table(by_code, np.nan), "additive")

    @property
    def pairwise(self) -> xr.DataArray:
        """The pairwise terms over ``(pair, character_1, character_2)``: ``.sel(pair=(41, 54))``."""
        return self._in_gauge(views.pairwise_array(self.space, self.layout, self.theta), "pairwise")

    def __getitem__(self, key: str | Mapping[Any, str]) -> Any:
        """One parameter: ``model["**LG"]`` or ``model[{41: "L", 54: "G"}]``.

        An interaction that the model does not have is zero.
        """
        (feature,) = self.layout.find(views.feature_codes(self.space, key))
        values = self.theta[..., feature]
        return self._per_draw(values if feature >= 0 else np.zeros_like(values))

    def predict(self, sequences: Sequences) -> Any:
        """Predictions shaped (draw?, sequence). One string gives a float, or one per draw."""
        predictions = predict(self.layout, self.theta, self.space.encode(sequences))
        if not isinstance(sequences, str):
            return predictions
        return predictions[:, 0] if self.n_draws else float(predictions[0])

    def fix_gauge(self, gauge: Gauge) -> "Model":
        """The model with the same predictions whose parameters are in `gauge` (Eq. 19).

        A finite λ gives an all-order model, of at most 50 million values.
        """
        layout, theta = fix(self.space, self.layout, self.theta, as_gauge(gauge))
        return replace(self, layout=layout, theta=theta, gauge=gauge)

    def random_gauge_transformation(self, *, scale: float = 1.0, seed: int | None = 0) -> "Model":
        """An unfixed model with the same predictions, moved along random gauge freedoms (Eq. 5)."""
        spread = as_number(scale, "scale", 0, 1e300)
        step = np.random.default_rng(seed).normal(0, spread, self.theta.shape)
        step -= project(self.layout, step, as_region(None).resolve(self.space))
        return replace(self, theta=self.theta + step, gauge=None)

    def predicts_same(self, other: "Model", *, tolerance: float = 1e-9) -> bool:
        """Whether two models agree on every sequence, whatever their gauges and orbits.

        `tolerance` is relative to the largest parameter. No sequence is enumerated.
        """
        return algebra.predict_same(self, as_model(other), tolerance)

    def _fixed_gauge(self, consequence: str) -> Gauge:
        if self.gauge is None:
            raise ValueError(
                f"The gauge is not fixed, so {consequence} would be arbitrary. Call "
                ".fix_gauge(...) first, or use .approximate(region)."
            )
        return self.gauge

    def truncate(self, order: int) -> "Model":
        """The model without its terms above `order`. The gauge must be fixed.

        Dropping terms keeps a model in a hierarchical gauge. In the others it leaves it unfixed.
        """
        gauge = self._fixed_gauge("what truncation leaves")
        layout = self.layout.truncated(as_count(order, "order"))
        stays = gauge.is_hierarchical or order >= self.order or (not gauge.is_linear and order <= 1)
        theta = self.theta[..., : layout.size].copy()
        return self._reduced(layout, theta, gauge if stays else None)

    def approximate(self, region: RegionLike, order: int = 1) -> "Model":
        """The model of `order` that is closest to this one in `region`, by mean squared error.

        It is the truncation in the region's hierarchical gauge.
        """
        gauge, order = Gauge("hierarchical", np.inf, as_region(region)), as_count(order, "order")
        theta = project(self.layout, self.theta, gauge.probabilities(self.space), order)
        return self._reduced(self.layout.truncated(order), theta, gauge)

    def draw(self, index: int) -> "Model":
        """One draw, as a model without draws."""
        if as_count(index, "index") >= (self.n_draws or 0):
            raise ValueError(
                f"There is no draw {index}; the model has {self.n_draws or 'no'} draws."
            )
        return replace(self, theta=self.theta[index].copy())

    def average_draws(self) -> "Model":
        """The model whose predictions are the mean over the draws."""
        if not self.n_draws:
            return self
        gauge = self.gauge if self.gauge and self.gauge.is_linear else None
        return replace(self, theta=self.theta.mean(axis=0), gauge=gauge)

    def intervals(self, level: float = 0.95) -> xr.Dataset:
        """Each parameter's ``mean`` over the draws and central interval, ``low`` to ``high``."""
        gauge = self._fixed_gauge("the intervals")
        if not self.n_draws:
            raise ValueError(
                "The model has no draws. Use Model.from_draws, or fit with bootstrap=."
            )
        tail = (1 - as_number(level, "level", 0, 1)) / 2
        low, high = np.quantile(self.theta, [tail, 1 - tail], axis=0)
        columns = {"mean": self.theta.mean(axis=0), "low": low, "high": high}
        return xr.Dataset(
            {name: ("feature", values) for name, values in columns.items()},
            coords=dataset.feature_coordinates(self.space, self.layout),
            attrs={"gauge": gauge.label, "level": level},
        )

    def mean(self, region: RegionLike | None = None) -> Any:
        """The exact mean prediction in `region` (Eq. 25); in the whole space by default."""
        return self.approximate(as_region(region), 0).constant

    def variance_by_order(self, region: RegionLike | None = None) -> xr.DataArray:
        """The exact variance in `region` that each order, from 1, adds (Eq. 28 and 29)."""
        p = as_region(region).resolve(self.space)
        fixed = project(self.layout, self.theta, p)
        return xr.DataArray(
            covariance_by_order(self.layout, fixed, fixed, p),
            dims=("draw", "order")[-self.theta.ndim :],
            coords={"order": np.arange(1, self.order + 1)},
            name="variance",
        )

    def to_xarray(self) -> xr.Dataset:
        """A Dataset with a read-only ``theta(draw?, feature)``, labelled by augmented sequence."""
        return dataset.to_dataset(self)

    def to_series(self) -> pd.Series:
        """The parameters by augmented sequence; with draws, by (draw, augmented sequence)."""
        index = pd.Index(views.feature_labels(self.space, self.layout), name="feature")
        if self.n_draws:
            index = pd.MultiIndex.from_product(
                [range(self.n_draws), index], names=["draw", "feature"]
            )
        return pd.Series(self.theta.flatten(), index=index, name=gauge_label(self.gauge))

    def to_mavenn(self) -> dict[str, Any]:
        """The parameters as MAVE-NN's ``get_theta()`` gives them. Draws are averaged."""
        return interop.to_mavenn(self.space, self.layout, self.average_draws().theta)

    def to_gaugefixer(self) -> pd.Series:
        """The Series that GaugeFixer's ``set_params`` takes; with draws, a DataFrame."""
        return interop.to_gaugefixer(self.space, self.layout, self.theta)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a netCDF file for `gaugeviz.load`. A failure leaves an existing file as it was."""
        from ..io.netcdf import save

        save(self, path)

    __array_ufunc__ = None  # So that a NumPy scalar times a model comes here.

    def __add__(self, other: "Model") -> "Model":
        return algebra.add(self, other, 1) if isinstance(other, Model) else NotImplemented

    def __sub__(self, other: "Model") -> "Model":
        return algebra.add(self, other, -1) if isinstance(other, Model) else NotImplemented

    def __mul__(self, factor: float) -> "Model":
        return algebra.scale(self, factor) if isinstance(factor, Real) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Model":
        return self * (1 / divisor)

    def __neg__(self) -> "Model":
        return self * -1

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Model)
            and (self.space, self.layout, self.gauge) == (other.space, other.layout, other.gauge)
            and np.array_equal(self.theta, other.theta)
        )

    def __hash__(self) -> int:
        return hash((self.space, self.theta.shape))

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)


def as_model(model: Any) -> Model:
    if not isinstance(model, Model):
        raise TypeError(
            f"Expected a Model, not {type(model).__name__}. Build one with gv.fit or a "
            "Model.from_ method."
        )
    return model
