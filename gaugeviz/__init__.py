"""Read sequence-function models in any gauge."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import examples, gauges, matrices
from .core.checks import SizeError
from .core.comparison import compare
from .core.measurements import Measurements
from .core.model import Model
from .core.region import Region
from .core.sweeps import fix_regions, gauge_path
from .io.netcdf import load

if TYPE_CHECKING:
    from . import information, plot, widgets
    from .fitting.least_squares import fit
    from .io.alignments import read_alignment
    from .io.measurements import read_measurements
    from .io.motifs import read_motifs
    from .io.potts import read_potts
    from .widgets import embed, explore

__all__ = [
    "Measurements",
    "Model",
    "Region",
    "SizeError",
    "compare",
    "embed",
    "examples",
    "explore",
    "fit",
    "fix_regions",
    "gauge_path",
    "gauges",
    "information",
    "load",
    "matrices",
    "plot",
    "read_alignment",
    "read_measurements",
    "read_motifs",
    "read_potts",
    "widgets",
]

# These need SciPy, matplotlib, Biopython or anywidget, so they load on first use.
_LAZY_PACKAGES = {"information", "plot", "widgets"}
_LAZY_NAMES = {
    "embed": "widgets",
    "explore": "widgets",
    "fit": "fitting.least_squares",
    "read_alignment": "io.alignments",
    "read_measurements": "io.measurements",
    "read_motifs": "io.motifs",
    "read_potts": "io.potts",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY_PACKAGES:
        return import_module(f".{name}", __name__)
    if name in _LAZY_NAMES:
        return getattr(import_module(f".{_LAZY_NAMES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
