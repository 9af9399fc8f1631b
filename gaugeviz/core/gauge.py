"""A gauge: the rule that picks one parameter vector among those that predict the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import Floats
from .region import Region, as_region
from .space import Space


@dataclass(frozen=True)
class Gauge:
    """An immutable, comparable choice of gauge. Make one with a function of `gaugeviz.gauges`.

    Attributes
    ----------
    name : str
        The gauge's name in the paper, such as ``"zero-sum"``.
    lam : float or None
        λ of the parametric family. None where no single λ applies.
    region : Region or None
        The distribution p, for the gauges that take one.
    sequence : str or None
        The wild type of a wild-type gauge.
    """

    name: str
    lam: float | None = None
    region: Region | None = None
    sequence: str | None = None

    @property
    def is_hierarchical(self) -> bool:
        return self.lam == math.inf

    @property
    def label(self) -> str:
        """The gauge in words, for figures and reprs."""
        if self.sequence:
            shown = self.sequence if len(self.sequence) <= 16 else self.sequence[:12] + "…"
            return f"wild-type gauge ({shown})"
        return f"{self.name} gauge" + (f" ({self.region.label})" if self.region else "")

    def probabilities(self, space: Space) -> Floats:
        """The distribution p by (index, code)."""
        if self.sequence:
            return np.eye(max(space.sizes))[space.encode(self.sequence)[0]]
        return as_region(self.region).resolve(space)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON; `from_dict` reads it back."""
        return {
            "name": self.name,
            "lam": "inf" if self.is_hierarchical else self.lam,
            "region": self.region and self.region.to_dict(),
            "sequence": self.sequence,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Gauge":
        return cls(
            data["name"],
            None if data["lam"] is None else float(data["lam"]),
            data["region"] and Region.from_dict(data["region"]),
            data["sequence"],
        )

    def __repr__(self) -> str:
        argument = self.sequence or self.region
        return f"gauges.{self.name.replace('-', '_')}({'' if argument is None else repr(argument)})"


def as_gauge(gauge: Any) -> Gauge:
    if not isinstance(gauge, Gauge):
        hint = "Call it first, as in" if callable(gauge) else "Use one such as"
        raise TypeError(
            f"Expected a gauge, not {gauge!r}. {hint} gv.gauges.zero_sum() or "
            "gv.gauges.hierarchical(region)."
        )
    return gauge


def gauge_label(gauge: Gauge | None) -> str:
    return gauge.label if gauge else "gauge not fixed"
