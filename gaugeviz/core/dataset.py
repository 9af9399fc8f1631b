"""A model as an xarray Dataset, which is also the content of a saved file."""

import json
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import xarray as xr
from xarray.core.indexing import IndexSelResult
from xarray.indexes import CoordinateTransform, CoordinateTransformIndex

from .checks import as_finite, frozen
from .evidence import Coverage, Evidence, Measured
from .gauge import Gauge, gauge_label
from .layout import Layout
from .noise import NoiseFunction
from .space import Space
from .views import feature_labels

if TYPE_CHECKING:
    from .model import Model

FORMAT_VERSION = 1


class _Labels(CoordinateTransform):
    """Augmented sequences, computed when asked for: stored, they would outweigh θ many times."""

    def __init__(self, space: Space, layout: Layout) -> None:
        super().__init__(["feature"], {"feature": layout.size}, np.dtype(f"U{len(space)}"))
        self.space, self.layout = space, layout

    def forward(self, dim_positions: dict[str, Any]) -> dict[Hashable, Any]:
        features = np.asarray(dim_positions[self.dims[0]])
        labels = feature_labels(self.space, self.layout, features.ravel())
        return {self.coord_names[0]: labels.reshape(features.shape)}

    def equals(self, other: CoordinateTransform, **_: Any) -> bool:
        return isinstance(other, _Labels) and (self.space, self.layout) == (
            other.space,
            other.layout,
        )


class FeatureIndex(CoordinateTransformIndex):
    """Lets ``.sel(feature="**LG")`` work on the computed labels."""

    transform: _Labels

    def join(self, other: Any, how: Any = "inner") -> Any:
        raise ValueError(
            "These arrays have different features. Add or subtract the models themselves, or "
            "compare the arrays' .to_series()."
        )

    def to_pandas_index(self) -> pd.Index:
        labels = feature_labels(self.transform.space, self.transform.layout)
        return pd.Index(labels, name=self.transform.coord_names[0])

    def sel(self, labels: dict[Any, Any], method: Any = None, tolerance: Any = None) -> Any:
        wanted = np.asarray(next(iter(labels.values())))
        augmented = self.transform.space.encode(wanted.ravel(), augmented=True)
        features = self.transform.layout.find(augmented)
        if (features < 0).any():
            raise KeyError(f"The model has no feature {wanted.ravel()[features.argmin()]}.")
        return IndexSelResult({self.transform.dims[0]: features.reshape(wanted.shape)[()]})


def feature_coordinates(space: Space, layout: Layout) -> xr.Coordinates:
    return xr.Coordinates.from_xindex(FeatureIndex(_Labels(space, layout)))


def _orbit_table(layout: Layout) -> np.ndarray:
    """The position indices of each orbit in the order of θ, padded with -1."""
    width = max(layout.order, 1)
    rows = [
        np.pad(r.orbits, ((0, 0), (0, width - r.order)), constant_values=-1) for r in layout.runs
    ]
    return np.concatenate(rows).astype(np.int32)


def _read_layout(space: Space, table: np.ndarray) -> Layout:
    return Layout.closure(space.sizes, [[i for i in row if i >= 0] for row in table.tolist()])


def _evidence_parts(evidence: Evidence | None) -> tuple[dict[str, Any] | None, dict[str, Any]]:
    """Its metadata and its variables."""
    if evidence is None:
        return None, {}
    facts: dict[str, Any] = {"held_out_r2": evidence.held_out_r2, "ridge": evidence.ridge}
    facts["noise"] = evidence.noise and evidence.noise.to_dict()
    variables: dict[str, Any] = {"frequencies": (("index", "code"), evidence.frequencies)}
    if coverage := evidence.coverage:
        facts["distances"] = coverage.distances
        variables["counts"] = ("counted_feature", coverage.counts)
        variables["counted_orbits"] = (
            ("counted_orbit", "counted_member"),
            _orbit_table(coverage.layout),
        )
    if measured := evidence.measured:
        variables["measured_codes"] = (("row", "index"), measured.codes)
        variables["measured_values"] = ("row", measured.values)
    return facts, {name: (dims, frozen(values)) for name, (dims, values) in variables.items()}


def _read_evidence(dataset: xr.Dataset, space: Space, facts: Mapping[str, Any]) -> Evidence:
    def read(name: str) -> np.ndarray:
        return dataset[name].to_numpy().copy()

    coverage = measured = None
    if "counts" in dataset:
        coverage = Coverage(
            _read_layout(space, read("counted_orbits")), read("counts"), tuple(facts["distances"])
        )
    if "measured_codes" in dataset:
        measured = Measured(read("measured_codes"), read("measured_values"))
    ridge = None if facts["ridge"] is None else tuple(facts["ridge"])
    noise = NoiseFunction.from_dict(facts["noise"]) if facts["noise"] else None
    return Evidence(read("frequencies"), coverage, facts["held_out_r2"], ridge, measured, noise)


def to_dataset(model: "Model") -> xr.Dataset:
    evidence, variables = _evidence_parts(model.evidence)
    # netCDF attributes can't hold None, dicts or one-item lists, so the metadata are one string.
    metadata = {
        "format_version": FORMAT_VERSION,
        "positions": model.positions,
        "alphabets": model.alphabets,
        "gauge": model.gauge and model.gauge.to_dict(),
        "name": model.name,
        "units": model.units,
        "wild_type": model.wild_type,
        "evidence": evidence,
    }
    return xr.Dataset(
        {
            "theta": (("draw", "feature")[-model.theta.ndim :], model.theta),
            "orbit_indices": (("orbit", "member"), _orbit_table(model.layout)),
            "orbit_offset": ("orbit", np.concatenate([r.offsets for r in model.layout.runs])),
            **variables,
        },
        coords=feature_coordinates(model.space, model.layout),
        attrs={"gauge": gauge_label(model.gauge), "gaugeviz": json.dumps(metadata)},
    )


def from_dataset(dataset: xr.Dataset) -> dict[str, Any]:
    """The fields of the model that `to_dataset` described."""
    if not isinstance(dataset, xr.Dataset):
        raise TypeError(f"Expected the Dataset of to_xarray(), not {type(dataset).__name__}.")
    if "gaugeviz" not in dataset.attrs:
        raise ValueError("This is not a gaugeviz model: it has no 'gaugeviz' attribute.")
    try:
        metadata = json.loads(dataset.attrs["gaugeviz"])
        if metadata["format_version"] > FORMAT_VERSION:
            raise ValueError(
                f"The model has format version {metadata['format_version']}, newer than this "
                f"gaugeviz reads (version {FORMAT_VERSION}). Upgrade gaugeviz."
            )
        return _read_fields(dataset, metadata)
    except (KeyError, IndexError, TypeError, json.JSONDecodeError) as error:
        raise ValueError(f"The model's description is incomplete or damaged: {error!r}") from error


def _read_fields(dataset: xr.Dataset, metadata: Mapping[str, Any]) -> dict[str, Any]:
    space = Space(tuple(metadata["positions"]), tuple(metadata["alphabets"]))
    table = dataset["orbit_indices"].to_numpy()
    layout = _read_layout(space, table)
    theta = as_finite(dataset["theta"].transpose(..., "feature").to_numpy(), "theta").copy()
    reordered = "feature" in dataset.coords and not (
        isinstance(dataset.xindexes.get("feature"), FeatureIndex)
        or np.array_equal(dataset["feature"], feature_labels(space, layout))
    )
    if (
        theta.shape[-1] != layout.size
        or reordered
        or not np.array_equal(table, _orbit_table(layout))
    ):
        raise ValueError(
            f"theta does not hold the {layout.size:,} features of its orbits in their order. "
            "To build a model from a selection of features, use Model.from_features."
        )
    return {
        "space": space,
        "layout": layout,
        "theta": theta,
        "gauge": metadata["gauge"] and Gauge.from_dict(metadata["gauge"]),
        "evidence": metadata["evidence"] and _read_evidence(dataset, space, metadata["evidence"]),
        **{key: metadata[key] for key in ("name", "units", "wild_type")},
    }
