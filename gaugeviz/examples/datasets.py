"""Public measurements, downloaded once or read from the folder in ``GAUGEVIZ_DATA``."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

_POSFAI = (
    "https://raw.githubusercontent.com/jbkinney/23_posfai/"
    "e9bf9d6754383fbd20a02281a947e6247c343f24/paper1/data/"
)
_FILES = {
    "Wu-2016-measurements.csv": (
        _POSFAI,
        "bde734de91751b27918786630b8bdd2b0ea306412b5afce23c33c9dc231b4396",
    ),
}


def fetch(name: str) -> Path:
    """The path of a data file whose SHA-256 sum has been checked."""
    import pooch

    source, digest = _FILES[name]
    if not (folder := os.environ.get("GAUGEVIZ_DATA")):
        return Path(pooch.retrieve(source + name, digest, name, pooch.os_cache("gaugeviz")))
    path = Path(folder).expanduser() / name
    if not path.is_file():
        raise FileNotFoundError(
            f"GAUGEVIZ_DATA is {folder}, which has no {name}. Put {source + name} there, or unset "
            "the variable to download it."
        )
    if pooch.file_hash(str(path)) != digest:
        raise ValueError(f"{path} differs from the published file. Get it from {source + name}.")
    return path


def gb1_measurements() -> pd.DataFrame:
    """Read counts of 149,361 GB1 variants at positions 39, 40, 41 and 54 (Wu et al. 2016).

    The columns are ``sequence``, ``input``, ``selected`` and ``value``. The value is
    ln[(selected + 1)/(input + 1)], less the same for the wild type VDGV.
    """
    names = {"Variants": "sequence", "Count input": "input", "Count selected": "selected"}
    raw = pd.read_csv(fetch("Wu-2016-measurements.csv"), keep_default_na=False)
    table = raw[list(names)].rename(columns=names)
    ratio = np.log((table["selected"] + 1) / (table["input"] + 1))
    return table.assign(value=ratio - ratio[table["sequence"] == "VDGV"].item())
