"""Saving and loading models as versioned netCDF files."""

from os import PathLike
from pathlib import Path

import xarray as xr

from ..core.dataset import from_dataset
from ..core.model import Model
from .atomic import replacing


def save(model: Model, path: str | PathLike[str]) -> None:
    dataset = model.to_xarray().drop_vars("feature")
    encoding = {name: {"fletcher32": True, "zlib": name != "theta"} for name in dataset.data_vars}
    with replacing(path) as scratch:
        dataset.to_netcdf(scratch, engine="h5netcdf", encoding=encoding)


def load(path: str | PathLike[str]) -> Model:
    """Read a model that `Model.save` wrote, with its gauge and labels."""
    with Path(path).expanduser().open("rb") as file:
        try:
            dataset = xr.load_dataset(file, engine="h5netcdf")
        except (OSError, ValueError, KeyError, RuntimeError) as error:
            raise ValueError(
                f"{path} is truncated, damaged or not a saved gaugeviz model ({error}). "
                "Copy or save it again."
            ) from error
    try:
        return Model(**from_dataset(dataset))
    except ValueError as error:
        raise ValueError(f"Can't load {path}. {error}") from error
